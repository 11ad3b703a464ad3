#include "core/engine/loop/Refiler.h"

#include "core/archive/SafeNames.h"
#include "core/engine/loop/Shelving.h"

namespace pulldesk {
namespace {

constexpr int refilingsPerTurn = 200;
constexpr Duration waitAfterFailedMove = 30s;

} // namespace

Refiler::Refiler(LoopContext& context, ArchiveMonitor& archive, ArchiveWriter& writer)
    : m_context(context)
    , m_stores(context.stores)
    , m_archive(archive)
    , m_writer(writer)
{
}

void Refiler::recover()
{
    m_stores.refilings.hurry();
    m_isMoving = !m_stores.refilings.moves().isEmpty();
}

void Refiler::resumeMoves()
{
    if (!m_isMoving || !m_writer.isReady())
        return;
    QList<Move> moves = m_stores.refilings.moves();
    for (Move& move : moves)
        move.isResumed = true;
    carryOut(moves);
}

void Refiler::planNextBatch()
{
    const auto due = m_writer.isReady() ? m_stores.refilings.due(m_context.now(), refilingsPerTurn) : QList<Refiling>();
    if (due.isEmpty())
        return;
    Shelving shelving(m_context);
    QList<Move> moves;
    for (const Refiling& refiling : due) {
        const QList<Move> own = movesFor(refiling, shelving);
        if (own.isEmpty())
            m_stores.refilings.finish(refiling.document);
        moves += own;
    }
    if (!moves.isEmpty())
        return carryOut(moves);
    if (m_stores.refilings.count().stuck == 0)
        m_stores.notices.remove(NoticeKind::MoveFailed);
    m_context.wake();
}

QList<Move> Refiler::movesFor(const Refiling& refiling, Shelving& shelving)
{
    const Document document = m_stores.documents.get(refiling.document);
    QList<Move> moves;
    for (const Revision& revision : m_stores.revisions.list(document.id)) {
        // The name that the current file wants may be one that another is only about to give up.
        if (revision.current && refiling.renames && !moves.isEmpty())
            break;
        if (const auto target = shelving.refile(document, revision, refiling))
            m_stores.refilings.addMove(moves.emplace_back(Move{revision, *target}), pathKey(*target));
    }
    return moves;
}

void Refiler::carryOut(const QList<Move>& moves)
{
    m_isMoving = true;
    m_writer.plan(
        moves.size(), [moves](Placer& placer) { return placer.refile(moves); },
        [this, moves](const QList<PlaceResult>& results) {
            m_isMoving = false;
            for (qsizetype i = 0; i < moves.size(); ++i)
                record(moves[i], results.at(i));
        });
}

void Refiler::record(const Move& move, const PlaceResult& result)
{
    using Status = PlaceResult::Status;
    const Revision& revision = move.revision;
    RefilingStore& refilings = m_stores.refilings;
    // Whether this one was renamed is not known, so its intent stays.
    if (result.status == Status::Fault) {
        m_isMoving = true;
        return m_archive.suspect();
    }

    refilings.removeMove(revision.id);
    if (result.status == Status::NameTaken)
        return refilings.countNameClash(revision.document);
    if (result.status == Status::Placed) {
        m_stores.revisions.move(revision, move.target, pathKey(move.target));
        if (revision.current)
            refilings.markRenamed(revision.document);
        return;
    }
    refilings.putOff(revision.document, m_context.now() + waitAfterFailedMove);
    const StorageFault& fault = result.fault;
    const QString advice = fault.kind == StorageFault::Kind::Denied
                               ? Tr::tr("Is it open? If not: %1").arg(adviceOnRights())
                           : fault.mayBeLock() ? Tr::tr("Is it open?")
                                               : QString();
    m_stores.notices.raise({NoticeKind::MoveFailed,
                            Tr::tr("%1 could not be moved to its new place, and stays where it is for now. %2 %3")
                                .arg(revision.path, fault.message, advice)
                                .trimmed(),
                            m_context.now()});
}

} // namespace pulldesk
