#include "core/engine/alerts/Alerts.h"

namespace pulldesk {

Alerts::Alerts(LoopContext& context, const HostMonitor& hosts, const ArchiveMonitor& archive, const Sessions& sessions)
    : m_isOnDuty(context.duty != Duty::PublishOnly)
    , m_reporter(context, hosts, archive)
    , m_courier(context, sessions)
    , m_heartbeat(context, sessions, archive)
    , m_page(context, archive)
{
}

void Alerts::reload()
{
    m_courier.reload();
    m_heartbeat.reload();
    m_page.noteChange();
}

void Alerts::review(Pace pace)
{
    m_pace = pace;
    if (!m_isOnDuty)
        return;
    m_courier.review();
    m_heartbeat.review();
    if (m_reporter.review(pace)) {
        m_courier.reload();
        m_page.noteChange();
    }
}

void Alerts::dispatch()
{
    if (!m_isOnDuty)
        return;
    m_courier.dispatch();
    m_heartbeat.dispatch();
    m_page.dispatch(m_pace);
}

void Alerts::stop()
{
    m_courier.stop();
    m_heartbeat.stopWithin(Courier::patienceAtStop);
}

bool Alerts::hasStopped() const
{
    return m_pace == Pace::Ending && !isSending() && !isWritingPage();
}

} // namespace pulldesk
