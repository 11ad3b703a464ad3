#include "core/engine/loop/Publisher.h"

#include "core/archive/ArchiveClaim.h"
#include "core/archive/ArchiveLayout.h"
#include "core/archive/SafeNames.h"
#include "core/domain/Text.h"
#include "core/engine/Log.h"
#include "core/engine/loop/PullEnd.h"
#include <QUuid>

namespace pulldesk {
namespace {

// A flush costs about the same for one file as for a hundred, so while more are coming they wait for each other.
constexpr Duration longestGathering = 200ms;
constexpr qsizetype fullBatch = 200;
constexpr qsizetype mostUnflushed = 4 * fullBatch;
constexpr int mostNameClashes = 50;
constexpr Duration longestLockWait = 30s;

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
    if (together || (together.error().kind != Kind::Missing && together.error().kind != Kind::Locked))
        return {paths.size(), together};
    QList<StorageResult> results;
    for (const QString& path : paths)
        results << flushFiles({path});
    return results;
}

} // namespace

Publisher::Publisher(LoopContext& context, Recorder& recorder, ArchiveMonitor& archive)
    : m_context(context)
    , m_stores(context.stores)
    , m_recorder(recorder)
    , m_archive(archive)
    , m_databaseLog(m_stores.database.logPath())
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
    return m_unflushed.isEmpty() && m_flushing.isEmpty() && m_placing.isEmpty();
}

std::optional<Instant> Publisher::nextDeadline() const
{
    const bool gathers = !m_unflushed.isEmpty() && m_flushing.isEmpty();
    const bool mayPlace = m_placing.isEmpty() && m_archive.isUsable();
    return earliest({gathers ? std::optional(m_context.now() + m_flushAt - m_context.clock.uptime()) : std::nullopt,
                     mayPlace ? m_stores.revisions.earliestPublication() : std::nullopt});
}

void Publisher::dispatch(bool hurry)
{
    const bool isTime = hurry || m_unflushed.size() >= fullBatch || m_flushAt <= m_context.clock.uptime();
    if (m_flushing.isEmpty() && !m_unflushed.isEmpty() && isTime)
        flush();
    if (!m_plannedWrite.isEmpty())
        place();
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
    const auto due =
        m_placing.isEmpty() && m_archive.isUsable() ? m_stores.revisions.earliestPublication() : std::nullopt;
    if (!due || *due > m_context.now())
        return;
    QList<Publication> publications = m_stores.revisions.publicationsDue(m_context.now(), mostUnflushed);
    plan(publications);
    m_plannedWrite = QUuid::createUuid().toString(QUuid::Id128);
    m_stores.settings.setMemo(Memo::ArchiveWrite, m_plannedWrite);
}

void Publisher::place()
{
    if (!m_placer || m_placer->archive() != m_context.archive)
        m_placer = std::make_shared<Placer>(m_context.archive);
    std::optional<QSet<QString>> ownPaths;
    if (m_stores.settings.flag(Memo::ArchiveShared)) {
        const QStringList keys = m_stores.revisions.pathKeys();
        ownPaths.emplace(keys.cbegin(), keys.cend());
    }

    const auto work = [ownPaths, log = m_databaseLog, archive = m_context.archive, placer = m_placer, jobs = m_placing,
                       dataDir = m_context.folder.path(), write = std::exchange(m_plannedWrite, {}),
                       now = m_context.now()]() -> PlacedBatch {
        // The intent must be on disk before any rename. A durable commit would have every transfer wait for that.
        if (const auto flushed = flushFiles({log}); !flushed)
            throw StoreError(Tr::tr("The database failed: %1").arg(flushed.error().message), false);
        const auto there = archive.checkIsThere();
        const auto identity = there ? archive.takeIdentity() : there.error();
        if (!identity)
            return {.results = {jobs.size(), {PlaceResult::Status::Fault, identity.error()}}};
        ArchiveClaim(archive, dataDir).signWrite(write, now);
        return {archive, *identity, placer->place(jobs, ownPaths)};
    };
    m_context.workers.run(work, this, [this](const PlacedBatch& batch) {
        m_placed = batch;
        m_context.wake();
    });
}

void Publisher::plan(QList<Publication>& publications)
{
    RevisionStore& revisions = m_stores.revisions;
    QList<DocumentId> ids;
    for (const Publication& publication : std::as_const(publications))
        ids << publication.document;
    const auto documents = m_stores.documents.get(ids);
    const auto currents = revisions.current(ids);
    const auto names = NameTemplate::parse(m_context.settings.nameTemplate);
    const ArchiveLayout layout(names ? *names : NameTemplate(), m_context.archive.root().size());
    QHash<QString, std::optional<QString>> examples;
    const auto anyPathIn = [&](const QString& key) {
        std::optional<QString>& example = examples[key];
        if (!example)
            example = revisions.anyPathIn(key);
        return example;
    };

    for (Publication& publication : publications) {
        const Document document = documents[publication.document];
        const auto current = currents[document.id];
        const auto own = current ? std::optional(current->id) : std::nullopt;
        const auto isTaken = [&](const QString& key) { return revisions.isTaken(key, document.id, own); };
        if (!publication.placement) {
            const QStringList folders = document.kind == DocumentKind::VendorFile
                                            ? m_stores.vendorRecords.file(document.id).folders
                                            : QStringList();
            publication.placement = layout.place(document, folders, publication, current, {isTaken, anyPathIn});
            save(publication);
        }
        m_placing << PlaceJob{publication, m_trusted.contains(document.id), current,
                              current ? revisions.earlierThan(*current) : QList<Revision>()};
    }
}

void Publisher::save(const Publication& publication)
{
    const Placement placement = publication.placement.value_or(Placement{});
    m_stores.revisions.updatePublication(
        publication, {.target = pathKey(placement.target), .occupantTarget = pathKey(placement.occupantTarget)});
}

void Publisher::recordFinishedWork()
{
    if (const auto batch = std::exchange(m_placed, std::nullopt))
        recordPlacing(*batch);
    if (const auto results = std::exchange(m_flushResults, std::nullopt)) {
        QList<TransferResult> transfers = std::exchange(m_flushing, {});
        for (qsizetype i = 0; i < transfers.size(); ++i) {
            TransferResult& transfer = transfers[i];
            if (const StorageResult& flushed = results->at(i))
                m_trusted << transfer.plan.document.id;
            else
                transfer.ending = ending::ArchiveFault{flushed.error(), publicationOf(transfer).size};
            m_recorder.record(transfer);
        }
    }
    // The other workstation gives its working files the same names.
    if (m_archive.isInUseElsewhere())
        m_trusted.clear();
}

void Publisher::recordPlacing(const PlacedBatch& batch)
{
    if (batch.archive == m_context.archive && m_context.archive.identity().isEmpty())
        m_archive.adopt({batch.identity});
    const QList<PlaceJob> jobs = std::exchange(m_placing, {});
    QList<DocumentId> ids;
    for (const PlaceJob& job : jobs)
        ids << job.publication.document;
    const auto documents = m_stores.documents.get(ids);
    const auto currents = m_stores.revisions.current(ids);
    for (qsizetype i = 0; i < jobs.size(); ++i)
        recordPlacement(jobs[i].publication, batch.results.at(i), documents[ids[i]], currents[ids[i]]);
}

void Publisher::recordPlacement(Publication publication, const PlaceResult& result, const Document& document,
                                const std::optional<Revision>& current)
{
    using Status = PlaceResult::Status;
    if (result.status == Status::NameTaken && ++publication.nameClashes <= mostNameClashes) {
        publication.placement.reset();
        return save(publication);
    }
    if (result.status == Status::Fault && result.fault.kind != StorageFault::Kind::Other)
        return retryLater(publication, result.fault);

    m_trusted.remove(document.id);
    m_stores.revisions.removePublication(document.id);
    if (result.status == Status::Placed)
        return commit(document, current, publication, result);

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
    const bool locked = fault.kind == StorageFault::Kind::Locked;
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
        pull->waitReason = locked ? WaitReason::LockedFile : WaitReason::Archive;
        pull->waitDetail =
            locked ? Tr::tr("Close it in the program that has it open. %1").arg(fault.message) : fault.message;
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
    revision.condition.stamp = placed.stamp;
    revision.unconfirmed = publication.source == RevisionSource::ByHand;
    if (current && current->sha256 == publication.sha256) {
        revision.id = current->id;
        revisions.move(revision.id, placement.target, pathKey(placement.target));
        revisions.saveConditions({revision});
        revisions.setUnconfirmed(revision.id, revision.unconfirmed);
        revisions.setOutdated(document.id, false);
    } else {
        if (current)
            revisions.move(current->id, placement.occupantTarget, pathKey(placement.occupantTarget));
        revision.path = placement.target;
        revision.etag = publication.validators.etag;
        revision.storedAt = m_context.now();
        revisions.add(revision, pathKey(placement.target));
    }
    m_stores.documents.setValidators(document.id, publication.validators);
    if (document.kind == DocumentKind::VendorFile)
        m_stores.vendorRecords.setStoredMarker(document.id, publication.marker);
    // The earlier check was of other bytes.
    if (publication.source == RevisionSource::Accepted && !publication.checkedAt)
        m_stores.documents.markUnchecked(document.id);
    completePull(m_context, document, {Outcome::Stored, publication.checkedAt, publication.source});
}

} // namespace pulldesk
