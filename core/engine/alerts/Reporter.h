#pragma once

#include "core/engine/loop/ArchiveMonitor.h"
#include "core/engine/loop/HostMonitor.h"

namespace pulldesk {

/// What the loop is doing at the end of a turn.
enum class Pace {
    Busy,
    AtRest,
    Ending, ///< At rest, and stopping.
};

/// The one rule for what is worth telling. A message is written in the same turn that notes it as told, so a kill
/// neither loses nor repeats it.
class Reporter
{
public:
    static constexpr Duration quietAfterRun = 3s;
    /// A run's retries belong to it, but a pull that waits for hours must not hold up the news...
    static constexpr Duration quietWithRetries = 6min;
    /// ...and nor must an engine that never rests.
    static constexpr Duration longestRun = 1h;
    /// An alert that fails for a moment is not worth another.
    static constexpr Duration patienceWithAlerts = 10min;

    Reporter(LoopContext& context, const HostMonitor& hosts, const ArchiveMonitor& archive);

    /// Within a turn's transaction. Returns whether it has written a message.
    bool review(Pace pace);

private:
    void reportStarts();
    void reportEnds();
    bool hasEnded(const Incident& incident) const;
    void reportNotices();
    void followRun(Pace pace);
    void reportRun(NewsMark told);
    MessageId tell(const Message& message, AlertStore::Audience audience = AlertStore::Audience::Everyone);

    LoopContext& m_context;
    Stores& m_stores;
    const HostMonitor& m_hosts;
    const ArchiveMonitor& m_archive;
    std::unique_ptr<Timer> m_timer;
    QList<Incident> m_incidents;
    NewsMark m_seen;
    bool m_hasTold = false;

    // By the clock's uptime.
    Duration m_lookAt{};
    Duration m_busyAt{};
    Duration m_lastNewsAt{};
    std::optional<Duration> m_firstNewsAt;
    bool m_wasBusy = false;
};

} // namespace pulldesk
