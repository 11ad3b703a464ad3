#pragma once

#include "core/engine/DataFolder.h"

// A team goes by one clock and one time zone, whatever its workstations are set to.

namespace pulldesk {

struct Stores;

/// The system's clock. In a team it tells the server's time, once a connection of `folder` has heard that.
class TeamClock final : public Clock
{
public:
    explicit TeamClock(const DataFolder& folder)
        : m_session(folder.teamSession())
    {
    }

    Instant now() const override { return m_session->now().value_or(m_system.now()); }
    Duration uptime() const override { return m_system.uptime(); }
    QTimeZone zone() const override { return m_system.zone(); }
    std::unique_ptr<Timer> makeTimer(std::function<void()> onTimeout) override
    {
        return m_system.makeTimer(std::move(onTimeout));
    }

private:
    SystemClock m_system;
    std::shared_ptr<const TeamSession> m_session;
};

/// The zone of the schedules' times of day: the clock's, or the one in which the team was created.
QTimeZone scheduleZone(Stores& stores, const Clock& clock);

} // namespace pulldesk
