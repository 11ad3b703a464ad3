#pragma once

#include "core/domain/Host.h"

#include <functional>

class QObject;

namespace pulldesk {

struct ReplyHead;

/// Stands between a sender and the holds: asked before every request, and told of every reply.
class RequestGate
{
public:
    virtual ~RequestGate() = default;

    /// Learns of the holds that others have raised or ended, and then calls `next` unless `context` is gone.
    virtual void catchUp(QObject* /*context*/, const std::function<void()>& next) { next(); }
    /// Asked at each hop. After a yes, the request goes out at once.
    virtual bool mayAsk(const Host& host) = 0;
    /// Comes with the reply's head, so that a refusal or a spent quota counts before anything else is sent.
    virtual void noteReply(const ReplyHead& head) = 0;
};

} // namespace pulldesk
