#include "core/engine/loop/Publisher.h"

#include "core/archive/SafeNames.h"
#include "core/domain/Text.h"
#include "core/engine/Log.h"
#include "core/engine/loop/AlwaysChanging.h"
#include "core/engine/loop/Backfill.h"
#include "core/engine/loop/Shelving.h"

namespace pulldesk {
namespace {

// A flush costs about the same for one file as for a hundred, so while more are coming they wait for each other.
constexpr Duration longestGathering = 200ms;
constexpr qsizetype fullBatch = 200;
constexpr qsizetype mostUnflushed = 4 * fullBatch;
constexpr int mostNameClashes = 50;
constexpr Duration longestLockWait = 30s;
// After so many tries, or eight seconds, "access denied" is no longer put down to a file that is open.
constexpr int triesUntilDenied = 5;

const Publication& publicationOf(const TransferResult& result)
{
    return std::get<ending::Received>(result.ending).publication;
}

/// A result for each. One file that a virus scanner has taken or holds open must not fail the others.
QList<StorageResult> flushEach(const QStringList& paths)
{
    using Kind = StorageFault::Kind;
    const StorageResult together = flushFiles(paths);
    // Any other fault may be reported once only, so that a second flush would seem to pass.
    const auto isOfOneFile = [](const StorageFault& fault) {
        return fault.kind == Kind::Missing || fault.kind == Kind::Infected || fault.mayBeLock();
    };
    if (together || !isOfOneFile(together.error()))
        return {paths.size(), together};
    QList<StorageResult> results;
    for (const QString& path : paths)
        results << flushFiles({path});
    return results;
}

} // namespace

Publisher::Publisher(LoopContext& context, Recorder& recorder, ArchiveMonitor& archive, ArchiveWriter& writer)
    : m_context(context)
    , m_stores(context.stores)
    , m_recorder(recorder)
    , m_archive(archive)
    , m_writer(writer)
{
}

void Publisher::add(const TransferResult& result)
{
    if (m_unflushed.isEmpty())
        m_flushAt = m_context.clock.uptime() + longestGathering;
    m_unflushed << result;
}

bool Publisher::isFlushing(DocumentId document) const
{
    const auto isIt = [document](const TransferResult& result) { return result.plan.document.id == document; };
    return std::ranges::any_of(m_unflushed, isIt) || std::ranges::any_of(m_flushing, isIt);
}

bool Publisher::isBacklogged() const
{
    return m_unflushed.size() >= mostUnflushed;
}

bool Publisher::isIdle() const
{
    return m_unflushed.isEmpty() && m_flushing.isEmpty() && m_writer.isIdle();
}

std::optional<Instant> Publisher::nextDeadline() const
{
    const bool gathers = !m_unflushed.isEmpty() && m_flushing.isEmpty();

    return earliest({gathers ? std::optional(m_context.now() + m_flushAt - m_context.clock.uptime()) : std::nullopt,
                     m_writer.isReady() ? m_stores.revisions.earliestPublication() : std::nullopt});
}

void Publisher::dispatch(bool hurry)
{
    const bool isTime = hurry || m_unflushed.size() >= fullBatch || m_flushAt <= m_context.clock.uptime();
    if (m_flushing.isEmpty() && !m_unflushed.isEmpty() && isTime)
        flush();
}

void Publisher::flush()
{
    m_flushing = std::exchange(m_unflushed, {});
    QStringList paths;
    for (const TransferResult& result : std::as_const(m_flushing))
        paths << result.plan.archive.workingPath(publicationOf(result).workingName);
    m_context.workers.run([paths] { return flushEach(paths); }, this,
                          [this](const QList<StorageResult>& flushed) {
                              m_flushResults = flushed;
                              m_context.wake();
                          });
}

void Publisher::planNextBatch()
{
    const auto due = m_writer.isReady() ? m_stores.revisions.earliestPublication() : std::nullopt;
    if (!due || *due > m_context.now())
        return;
    const QList<PlaceJob> jobs = plan(m_stores.revisions.publicationsDue(m_context.now(), mostUnflushed));
    std::optional<QSet<QString>> ownPaths;
    if (m_stores.settings.flag(Memo::ArchiveShared)) {
        const QStringList keys = m_stores.revisions.pathKeys();
        ownPaths.emplace(keys.cbegin(), keys.cend());
    }
    m_writer.plan(
        jobs.size(), [jobs, ownPaths](Placer& placer) { return placer.place(jobs, ownPaths); },
        [this, jobs](const QList<PlaceResult>& results) { recordPlacing(jobs, results); });
}

QList<PlaceJob> Publisher::plan(QList<Publication> publications)
{
    QList<DocumentId> ids;
    for (const Publication& publication : std::as_const(publications))
        ids << publication.document;
    const auto documents = m_stores.documents.get(ids);
    const auto currents = m_stores.revisions.current(ids);
    const auto earlier = m_stores.revisions.earlierThan(currents);
    place(publications, documents, currents);

    QList<PlaceJob> jobs;
    for (const Publication& publication : std::as_const(publications)) {
        const auto current = currents[publication.document];
        jobs << PlaceJob{publication, m_trusted.contains(publication.document), current, earlier[publication.document],
                         sourceOf(documents[publication.document], publication)};
    }
    return jobs;
}

// Few names are taken, so all are presumed free, and one question finds those that have to be chosen with care.
void Publisher::place(QList<Publication>& publications, const QHash<DocumentId, Document>& documents,
                      const QHash<DocumentId, std::optional<Revision>>& currents)
{
    const auto placeTheUnplaced = [&](Shelving::Names names) {
        Shelving shelving(m_context, names);
        QList<DocumentId> placed;
        for (Publication& publication : publications) {
            if (publication.placement || (names == Shelving::Names::PresumedFree && publication.nameClashes > 0))
                continue;
            const Document& document = documents[publication.document];
            const auto past = pastVersionOf(document);
            publication.placement =
                past ? shelving.placePast(publication, Backfill(m_context).revisionFor(*past, publication))
                     : shelving.place(document, publication, currents[document.id]);
            save(publication);
            placed << document.id;
        }
        return placed;
    };
    const auto clashing = m_stores.revisions.placedOnTakenPaths(placeTheUnplaced(Shelving::Names::PresumedFree));
    for (Publication& publication : publications) {
        if (clashing.contains(publication.document)) {
            publication.placement.reset();
            save(publication);
        }
    }
    placeTheUnplaced(Shelving::Names::Checked);
}

std::optional<KnownPastVersion> Publisher::pastVersionOf(const Document& document)
{
    return document.kind == DocumentKind::PastVersion ? m_stores.pastVersions.of(document.id) : std::nullopt;
}

void Publisher::save(const Publication& publication)
{
    const Placement placement = publication.placement.value_or(Placement{});
    m_stores.revisions.updatePublication(
        publication, {.target = pathKey(placement.target), .occupantTarget = pathKey(placement.occupantTarget)});
}

void Publisher::recordFinishedWork()
{
    if (const auto results = std::exchange(m_flushResults, std::nullopt)) {
        QList<TransferResult> transfers = std::exchange(m_flushing, {});
        Recorder::Results received;
        for (qsizetype i = 0; i < transfers.size(); ++i) {
            TransferResult& transfer = transfers[i];
            // A locked file is not downloaded again: the placer flushes it, with a rename's patience.
            if (const StorageResult& flushed = results->at(i))
                m_trusted << transfer.plan.document.id;
            else if (flushed.error().mayBeLock())
                m_trusted.remove(transfer.plan.document.id);
            else
                transfer.ending = ending::ArchiveFault{flushed.error(), publicationOf(transfer).size};
            if (Recorder::isPlain(transfer))
                received.emplace_back(transfer);
            else
                m_recorder.record({transfer});
        }
        m_recorder.record(received);
    }
    // The other workstation gives its working files the same names.
    if (m_archive.isInUseElsewhere())
        m_trusted.clear();
}

void Publisher::recordPlacing(const QList<PlaceJob>& jobs, const QList<PlaceResult>& results)
{
    const auto scope = m_context.record();
    QList<DocumentId> ids;
    for (const PlaceJob& job : jobs)
        ids << job.publication.document;
    const auto documents = m_stores.documents.get(ids);
    const auto currents = m_stores.revisions.current(ids);
    QList<Success> successes;
    for (qsizetype i = 0; i < jobs.size(); ++i) {
        const Publication& publication = jobs[i].publication;
        const Document& document = documents[publication.document];
        if (results.at(i).status == PlaceResult::Status::Placed)
            successes << recordPlaced(document, currents[document.id], publication, results.at(i));
        else
            recordUnplaced(document, publication, results.at(i));
    }
    completePulls(m_context, successes);
}

void Publisher::forget(DocumentId document)
{
    m_trusted.remove(document);
    m_stores.revisions.removePublication(document);
}

Success Publisher::recordPlaced(const Document& document, const std::optional<Revision>& current,
                                const Publication& publication, const PlaceResult& placed)
{
    forget(document.id);
    Success success{document, Outcome::Stored, publication.checkedAt, publication.source};
    if (const auto past = pastVersionOf(document)) {
        Backfill backfill(m_context);
        Revision revision = backfill.revisionFor(*past, publication);
        revision.path = placed.placement.target;
        backfill.insert(*past, revision);
    } else {
        commit(document, current, publication, placed);
        success.validators = publication.validators;
    }
    return success;
}

void Publisher::recordUnplaced(const Document& document, Publication publication, const PlaceResult& result)
{
    using Status = PlaceResult::Status;
    if (result.status == Status::NameTaken && ++publication.nameClashes <= mostNameClashes) {
        publication.placement.reset();
        return save(publication);
    }
    if (result.status == Status::Fault && !result.fault.isFinal())
        return retryLater(publication, result.fault);

    forget(document.id);
    Pull pull = m_stores.pulls.find(document.id).value_or(Pull{});
    if (result.status == Status::Lost && publication.source == RevisionSource::Pulled
        && ++pull.storageFaults <= Pull::mostStorageFaults) {
        qCWarning(lcPull) << "The working file of document" << document.id.value << "was lost; pulling it again";
        pull.state = PullState::Queued;
        return m_stores.pulls.save(pull);
    }
    const QString cause = result.status == Status::Lost
                              ? Tr::tr("Its working file vanished. Is a virus scanner removing it?")
                          : result.status == Status::NameTaken ? Tr::tr("Every name for it is taken.")
                                                               : result.fault.message;
    failPull(m_context, document,
             {.failure = {ErrorKind::StorageFailed, Tr::tr("The file could not be stored. %1").arg(cause)},
              .attemptCount = pull.attemptsCharged + 1,
              .marker = publication.marker});
}

void Publisher::retryLater(Publication& publication, const StorageFault& fault)
{
    const bool locked = fault.mayBeLock();
    const bool lacksRight = fault.kind == StorageFault::Kind::Denied && publication.lockedTries >= triesUntilDenied;
    if (publication.lockedTries == 0)
        qCWarning(lcPull).noquote()
            << u"Document %1 cannot be put in place yet: %2"_s.arg(publication.document.value).arg(fault.message);
    if (!locked || publication.lockedTries == 0)
        m_archive.suspect();
    const Duration wait = std::min<Duration>(250ms * (1 << std::min(publication.lockedTries++, 10)), longestLockWait);
    publication.dueAt = m_context.now() + wait;
    save(publication);
    // What happened to the working file in the meantime, or halfway through the renames, is not known.
    if (!locked)
        m_trusted.remove(publication.document);

    if (auto pull = m_stores.pulls.find(publication.document)) {
        pull->dueAt = publication.dueAt;
        pull->waitReason = locked && !lacksRight ? WaitReason::LockedFile : WaitReason::Archive;
        pull->waitDetail = lacksRight ? fault.message + u' ' + adviceOnRights()
                           : locked   ? Tr::tr("Close it in the program that has it open. %1").arg(fault.message)
                                      : fault.message;
        m_stores.pulls.save(*pull);
    }
}

void Publisher::commit(const Document& document, const std::optional<Revision>& current, const Publication& publication,
                       const PlaceResult& placed)
{
    RevisionStore& revisions = m_stores.revisions;
    const Placement& placement = placed.placement;
    Revision revision{Content(publication)};
    revision.document = document.id;
    revision.path = placement.target;
    revision.condition.stamp = placed.stamp;
    revision.unconfirmed = publication.source == RevisionSource::ByHand;
    if (current && current->sha256 == publication.sha256) {
        revision.id = current->id;
        revisions.move(revision, placement.target, pathKey(placement.target));
        revisions.saveConditions({revision});
        revisions.setUnconfirmed(revision.id, revision.unconfirmed);
        revision.edition = publication.edition.value_or(document.facts.edition);
        if (publication.edition)
            m_context.editions.relabel(*current, revision.edition);
        else
            m_context.editions.noteServed(document, *current);
        revisions.setOutdated(document.id, false);
    } else {
        revision.edition = Editions::ofNext(document, current, publication);
        m_context.editions.noteSuperseding(current);
        if (current)
            revisions.move(*current, placement.occupantTarget, pathKey(placement.occupantTarget));

        revision.etag = publication.validators.etag;
        revision.marker = publication.source == RevisionSource::ByHand ? QString() : publication.marker;
        revision.storedAt = m_context.now();
        revisions.add(revision, pathKey(placement.target));
    }
    m_context.editions.noteStored(document, revision);
    if (document.kind == DocumentKind::VendorFile)
        m_stores.vendorRecords.setStoredMarker(document.id, publication.marker);
    if (document.kind == DocumentKind::VendorFile && current)
        Backfill(m_context).putInOrder(document.id);
    // The earlier check was of other bytes.
    if (publication.source == RevisionSource::Accepted && !publication.checkedAt)
        m_stores.documents.markUnchecked(document.id);
    if (current && !publication.edition && revision.edition.isEmpty())
        noteIfAlwaysChanging(m_context, document);
}

} // namespace pulldesk
