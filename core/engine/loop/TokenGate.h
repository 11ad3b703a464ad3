#pragma once

#include "core/engine/loop/Context.h"
#include "core/http/RequestGate.h"

namespace pulldesk {

/// The gate of the engine's token requests, which belong to no one attempt and often go to a host of their own.
class TokenGate final : public RequestGate
{
public:
    explicit TokenGate(LoopContext& context);

    bool mayAsk(const Host& host) override;
    void noteReply(const ReplyHead& head) override;

    /// For when the loop ends: a renewal that is on the wire finishes, and no other starts.
    void close() { m_context = nullptr; }

private:
    LoopContext* m_context;
};

} // namespace pulldesk
