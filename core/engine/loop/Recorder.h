#pragma once

#include "core/engine/loop/ArchiveMonitor.h"
#include "core/engine/loop/HostMonitor.h"
#include "core/engine/loop/Passes.h"
#include "core/engine/loop/PullEnd.h"

namespace pulldesk {

/// Writes down how an attempt ended, and what follows from it: a retry, a hold, a dead letter, the end of the pull.
class Recorder
{
public:
    using Results = std::vector<std::reference_wrapper<const TransferResult>>;

    Recorder(LoopContext& context, HostMonitor& hosts, ArchiveMonitor& archive, Passes& passes);

    /// Whether it leaves other pulls alone, so that it may be recorded together with others of which that holds.
    static bool isPlain(const TransferResult& result);
    /// A received file must have been flushed. If a result cannot be recorded, its pull alone fails.
    void record(const Results& results);

private:
    /// What is being written down: an attempt, and its pull as it is stored now.
    struct Entry
    {
        const TransferResult& result;
        const Document& document;
        const RetryPolicy& policy;
        Pull pull;
        Attempt attempt;
        std::optional<Success> success{}; ///< Where the attempt ends its pull well.
    };

    void apply(const Results& results);
    void recordEnding(Entry& entry, const ending::Stopped& stopped);
    void recordEnding(Entry& entry, const ending::Unchanged& unchanged);
    void recordEnding(Entry& entry, const ending::Received& received);
    void recordEnding(Entry& entry, const ending::PageRead& read);
    void recordEnding(Entry& entry, const ending::PastSettled& settled);
    void recordEnding(Entry& entry, const ending::Failed& failed);
    void recordEnding(Entry& entry, const ending::Deferred& deferred);
    void recordEnding(Entry& entry, const ending::ArchiveFault& fault);

    /// Returns the caveat of a pass that `page` ends.
    QString goOnAfter(Entry& entry, const ListPage& page);
    void askForFreshLink(Entry& entry, const Failure& failure);
    void awaitJob(Entry& entry, const JobPending& pending);
    bool keepsEarlierEntry(const Entry& entry, const QList<DeadLetterId>& earlier, const Failure& failure);
    void holdAccount(Entry& entry, const ending::Failed& failed);
    void holdProxy(Entry& entry, const ending::Failed& failed);
    void giveUp(Entry& entry, const ending::Failed& failed, bool transient);
    /// Puts the pull back in the queue, now or after a wait.
    void carryOn(Entry& entry, const std::optional<Wait>& wait = {});

    LoopContext& m_context;
    Stores& m_stores;
    HostMonitor& m_hosts;
    ArchiveMonitor& m_archive;
    Passes& m_passes;
};

} // namespace pulldesk
