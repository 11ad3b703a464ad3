#pragma once

#include "core/engine/loop/Context.h"

namespace pulldesk {

/// Acts on the calendar: queues the runs that are due, and keeps deadlines right when the clock or the
/// time zone is changed.
class Scheduler
{
public:
    explicit Scheduler(LoopContext& context);

    /// Mends what a clock that was set back while no engine ran has left far in the future.
    void recover();
    bool hasClockChanged() const;
    /// Returns by how much the clock has been set, if it has.
    std::optional<Duration> followClock();

    void queueDueRuns();

private:
    Duration clockOffset() const;
    void followZone();
    /// Finds the stored times that no right clock can have written, whichever process wrote them.
    void mendFutureTimes();

    LoopContext& m_context;
    Duration m_clockOffset;
    QTimeZone m_zone;
    Duration m_zoneCheckAt{};
};

} // namespace pulldesk
