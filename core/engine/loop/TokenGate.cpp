#include "core/engine/loop/TokenGate.h"

#include "core/engine/VendorHold.h"
#include "core/http/Exchange.h"

namespace pulldesk {

TokenGate::TokenGate(LoopContext& context)
    : m_context(&context)
{
}

bool TokenGate::mayAsk(const Host& host)
{
    if (!m_context || !m_context->isPuller())
        return false;
    const Instant now = m_context->now();
    const auto covers = [&](const AskedWait& wait) { return wait.host == host && !wait.document && wait.until > now; };
    return !holdAgainst(host, m_context->holds.all(), now)
           && std::ranges::none_of(m_context->memory.unsavedWaits, covers);
}

void TokenGate::noteReply(const ReplyHead& head)
{
    if (!m_context)
        return;
    if (const auto hold = holdAskedBy(head, m_context->policies[DocumentType::Other], m_context->now())) {
        m_context->memory.unsavedWaits << AskedWait{Host(head.url), {}, hold->until.value(), hold->reason};
        m_context->wake();
    }
}

} // namespace pulldesk
