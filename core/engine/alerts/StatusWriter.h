#pragma once

#include "core/engine/alerts/Reporter.h"

namespace pulldesk {

/// Decides when the status page is rewritten, and has a worker do it.
class StatusWriter : public QObject
{
public:
    // The least time between two writes.
    static constexpr Duration gapAtRest = 10s;
    static constexpr Duration gapWhileBusy = 5min;

    StatusWriter(LoopContext& context, const ArchiveMonitor& archive);

    /// The page may no longer say what the database does.
    void noteChange() { m_isBehind = true; }
    /// After the turn.
    void dispatch(Pace pace);
    bool isIdle() const { return !m_isWriting; }

private:
    void write(bool isLast);

    LoopContext& m_context;
    const ArchiveMonitor& m_archive;
    std::unique_ptr<Timer> m_timer;
    Duration m_writtenAt; ///< By the clock's uptime.
    QString m_problem;
    bool m_isBehind = true;
    bool m_isWriting = false;
    bool m_hasWrittenLast = false;
};

} // namespace pulldesk
