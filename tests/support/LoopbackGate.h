#pragma once

#include "core/http/RequestGate.h"

namespace pulldesk::test {

/// Ends the test program, before anything is sent, unless the host is on this computer.
inline void requireLoopback(const Host& host)
{
    const QString name = QUrl(host.toString()).host();
    if (name != u"127.0.0.1" && name != u"localhost")
        qFatal("%s is not on loopback", qPrintable(host.toString()));
}

/// A gate for tests that have no holds.
class LoopbackGate final : public RequestGate
{
public:
    bool mayAsk(const Host& host) override
    {
        requireLoopback(host);
        return true;
    }
    void noteReply(const ReplyHead& /*head*/) override {}
};

} // namespace pulldesk::test
