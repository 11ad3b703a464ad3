#pragma once

#include "core/engine/alerts/Courier.h"
#include "core/engine/alerts/Heartbeat.h"
#include "core/engine/alerts/StatusWriter.h"

namespace pulldesk {

/// The parts of the loop that reach a person who is elsewhere. An engine that only publishes leaves them to the next.
class Alerts
{
public:
    Alerts(LoopContext& context, const HostMonitor& hosts, const ArchiveMonitor& archive, const Sessions& sessions);

    /// After another connection has written.
    void reload();
    /// Last in a turn's transaction.
    void review(Pace pace);
    /// After the turn, so that nothing is sent which could yet be rolled back.
    void dispatch();
    void stop();

    bool isWritingPage() const { return !m_page.isIdle(); }
    bool isSending() const { return !m_courier.isIdle() || !m_heartbeat.isIdle(); }
    /// The last run has been told, and nothing is under way.
    bool hasStopped() const;

private:
    bool m_isOnDuty;
    Pace m_pace = Pace::Busy;
    Reporter m_reporter;
    Courier m_courier;
    Heartbeat m_heartbeat;
    StatusWriter m_page;
};

} // namespace pulldesk
