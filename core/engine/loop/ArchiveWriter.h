#pragma once

#include "core/archive/Placer.h"
#include "core/engine/loop/ArchiveMonitor.h"

namespace pulldesk {

/// Carries out one batch of renames at a time, on a worker, once the intent is on disk.
class ArchiveWriter : public QObject
{
public:
    using Renames = std::function<QList<PlaceResult>(Placer& placer)>;

    ArchiveWriter(LoopContext& context, ArchiveMonitor& archive);

    /// Whether a batch may be planned.
    bool isReady() const { return isIdle() && m_archive.isUsable(); }
    bool isIdle() const { return !m_record; }

    /// Within the turn that records the intent. `record` gets a result for each of the `count` files, in a later turn.
    void plan(qsizetype count, Renames renames, std::function<void(const QList<PlaceResult>&)> record);
    /// After that turn's commit.
    void dispatch();
    /// Within a turn.
    void recordFinishedWork();

private:
    struct Written
    {
        ArchiveFolder archive;
        QString identity;
        QList<PlaceResult> results;
    };

    LoopContext& m_context;
    ArchiveMonitor& m_archive;
    QString m_databaseLog;
    std::shared_ptr<Placer> m_placer;

    qsizetype m_count = 0;
    QString m_write;   ///< The batch's id, by which another workstation's writes are told from ours.
    Renames m_renames; ///< Until it is with a worker.
    std::function<void(const QList<PlaceResult>&)> m_record;
    std::optional<Written> m_written;
};

} // namespace pulldesk
