#include "core/engine/alerts/Heartbeat.h"

#include "core/engine/Log.h"

namespace pulldesk {

Heartbeat::Heartbeat(LoopContext& context, const Sessions& sessions, const ArchiveMonitor& archive)
    : m_context(context)
    , m_sessions(sessions)
    , m_archive(archive)
    , m_timer(context.clock.makeTimer(context.wake))
{
}

void Heartbeat::reload()
{
    const QUrl url(m_context.stores.settings.memo(Memo::HeartbeatUrl));
    if (std::exchange(m_url, url) == url)
        return;
    m_call.reset();
    m_dueAt = {};
    m_failures = 0;
}

void Heartbeat::review()
{
    if (!m_call || !m_call->outcome())
        return;
    const HookOutcome outcome = *std::exchange(m_call, nullptr)->outcome();
    m_failures = outcome.problem.isEmpty() ? 0 : m_failures + 1;
    const Duration rest = m_failures == 0 ? interval : std::max(retryInterval, outcome.wait.value_or(0ms));
    m_dueAt = m_context.clock.uptime() + rest;
    m_timer->start(rest);

    if (m_failures == 0)
        return m_context.stores.notices.remove(NoticeKind::HeartbeatFailed);
    const QString message = Tr::tr("The heartbeat cannot be sent. %1").arg(outcome.problem);
    if (m_failures == 1)
        qCWarning(lcEngine).noquote() << message;
    if (m_failures == failuresWorthNotice)
        m_context.stores.notices.raise({NoticeKind::HeartbeatFailed, message, m_context.now()});
}

void Heartbeat::dispatch()
{
    if (m_url.isEmpty() || m_call || m_stopping || m_context.clock.uptime() < m_dueAt || !canWork())
        return;
    m_call = std::make_unique<HookCall>(m_sessions.services());
    QObject::connect(m_call.get(), &HookCall::finished, m_call.get(), m_context.wake);
    m_call->ping(m_url);
}

void Heartbeat::stopWithin(Duration length)
{
    m_stopping = true;
    if (m_call)
        m_call->limitTo(length);
}

// One vendor's trouble does not count: the others are still pulled, and it is told as an incident.
bool Heartbeat::canWork() const
{
    return m_sessions.isReady() && m_archive.wasSound() && !m_archive.isLooking()
           && !m_context.holds.has(HoldScope::everything()) && !m_context.holds.has(HoldScope::proxy());
}

} // namespace pulldesk
