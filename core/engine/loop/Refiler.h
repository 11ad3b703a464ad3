#pragma once

#include "core/engine/loop/ArchiveWriter.h"

namespace pulldesk {

class Shelving;

/// Moves stored files to where their documents' details put them, in batches: record the moves, rename, and only then
/// record the new paths. The next start can finish from any step.
class Refiler
{
public:
    Refiler(LoopContext& context, ArchiveMonitor& archive, ArchiveWriter& writer);

    /// Whether a file may lie elsewhere than its revision says. No pull may start then, as it would miss the file.
    bool isMoving() const { return m_isMoving; }

    // Within a turn's transaction.
    void recover();
    /// Takes up the moves that a crash or a fault has left undecided, before anything else is renamed.
    void resumeMoves();
    void planNextBatch();

private:
    QList<Move> movesFor(const Refiling& refiling, Shelving& shelving);
    void carryOut(const QList<Move>& moves);
    void record(const Move& move, const PlaceResult& result);

    LoopContext& m_context;
    Stores& m_stores;
    ArchiveMonitor& m_archive;
    ArchiveWriter& m_writer;
    bool m_isMoving = false;
};

} // namespace pulldesk
