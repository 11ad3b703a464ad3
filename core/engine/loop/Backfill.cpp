#include "core/engine/loop/Backfill.h"

#include "core/archive/SafeNames.h"

namespace pulldesk {

Backfill::Backfill(LoopContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

void Backfill::take(DocumentId listing, const QList<PastVersion>& versions)
{
    for (const PastVersion& version : versions) {
        if (m_stores.pastVersions.save(listing, version) && version.source)
            m_context.sources.keep(listing, version.locator, version.marker, *version.source);
    }
}

void Backfill::takeEarlier(DocumentId listing, const KnownPastVersion& standIn, EarlierVersions earlier)
{
    for (PastVersion& version : earlier.versions)
        version.fileKey = standIn.fileKey;
    take(listing, earlier.versions);

    // The list may have given another version since.
    const VendorFile file = m_stores.vendorRecords.file(standIn.owner);
    if (earlier.latest.isEmpty() || file.marker != file.storedMarker
        || standIn.marker != PastVersion::markerBefore(file.marker))
        return;
    Document owner = m_stores.documents.get(standIn.owner);
    owner.facts.edition = earlier.latest;
    makeSingleLines(owner);
    m_stores.documents.update(owner);
    const auto scope = m_context.record();
    if (const auto current = m_stores.revisions.current(owner.id); current && !current->unconfirmed)
        m_context.editions.noteServed(owner, *current);
}

void Backfill::queueNext(DocumentId listing, Priority priority, std::optional<DocumentId> owner)
{
    const Listing state = m_stores.watches.listing(listing);
    // A pass that is under way has the first claim on the quota, and comes here when it ends.
    if (!state.withPast || m_stores.pulls.find(listing) || !m_stores.documents.get(listing).pulling)
        return;
    const QList<KnownPastVersion> next = m_stores.pastVersions.next(state, owner);
    const bool isWeeklyTry = !owner && state.passKind == PassKind::Reread;
    if (!next.isEmpty() && !isWeeklyTry && m_stores.pastVersions.isRefused(listing))
        return;
    QList<DocumentId> documents;
    // Those that a schedule has queued are now waited for by a person.
    if (!owner && isAskedFor(priority)) {
        documents = m_stores.pastVersions.openDocuments(listing);
        documents.removeIf(
            [this](DocumentId id) { return m_stores.pulls.find(id).value_or(Pull{}).priority != Priority::Past; });
    }
    for (const KnownPastVersion& version : next) {
        documents << (version.document ? *version.document : addDocument(version));
        m_stores.pastVersions.markQueued(version.id, documents.last(), state.pass);
    }
    if (!documents.isEmpty())
        m_stores.pulls.enqueue(documents, pastPriority(priority), m_context.now());
}

DocumentId Backfill::addDocument(const KnownPastVersion& version)
{
    Document document = m_stores.documents.get(version.owner);
    document.kind = DocumentKind::PastVersion;
    document.facts = {.edition = version.edition};
    document.title = (version.edition.label.isEmpty()
                          ? Tr::tr("%1 (earlier versions)").arg(document.title)
                          : Tr::tr("%1 (earlier: %2)").arg(document.title, describeLabel(version.edition.label)))
                         .trimmed();
    return m_stores.documents.add(document);
}

// The latest versions come first, so a revision of unknown rank that is still unmatched is an earlier one.
qsizetype Backfill::placeAmong(const QList<Revision>& revisions, const KnownPastVersion& version)
{
    const QHash<QString, qint64> ranks = m_stores.pastVersions.ranksOf(version.owner);
    const QString latest = m_stores.vendorRecords.file(version.owner).marker;
    const auto isLater = [&](const Revision& revision) {
        return revision.current || revision.marker == latest
               || ranks.value(revision.marker, version.rank) > version.rank;
    };
    return std::ranges::find_if(revisions, isLater) - revisions.begin();
}

bool Backfill::isOfUnknownVersion(const Revision& revision)
{
    return !revision.current && revision.marker != m_stores.vendorRecords.file(revision.document).marker
           && !m_stores.pastVersions.ranksOf(revision.document).contains(revision.marker);
}

QList<Revision> Backfill::possibleTwins(const KnownPastVersion& version)
{
    const QList<Revision> revisions = m_stores.revisions.list(version.owner);
    const qsizetype place = placeAmong(revisions, version);
    QList<Revision> twins;
    for (qsizetype i = revisions.size() - 1; i >= 0; --i) {
        if (i == place || i == place - 1 || revisions[i].marker == version.marker || isOfUnknownVersion(revisions[i]))
            twins << revisions[i];
    }
    return twins;
}

bool Backfill::hasGainedTwin(const KnownPastVersion& version, const Publication& publication)
{
    return std::ranges::count(possibleTwins(version), publication.sha256, &Revision::sha256) > 0
           || m_stores.pastVersions.isBeingStored(version.owner, publication.sha256);
}

void Backfill::noteTwin(const KnownPastVersion& version, const Revision& twin)
{
    if (!isOfUnknownVersion(twin))
        return;
    m_stores.revisions.setMarker(twin.id, version.marker);
    if (twin.edition.isEmpty())
        m_stores.revisions.setEdition(twin.id, version.edition);
    putInOrder(version.owner);
}

void Backfill::putInOrder(DocumentId owner)
{
    QList<Revision> revisions = m_stores.revisions.list(owner);
    if (std::ranges::none_of(revisions, &Revision::backfilled))
        return;
    const QHash<QString, qint64> ranks = m_stores.pastVersions.ranksOf(owner);
    const auto isRanked = [&](const Revision& revision) {
        return !revision.current && ranks.contains(revision.marker);
    };
    QList<Revision> ranked;
    std::ranges::copy_if(revisions, std::back_inserter(ranked), isRanked);
    std::ranges::stable_sort(ranked, {}, [&](const Revision& revision) { return ranks.value(revision.marker); });
    QList<RevisionId> order;
    for (const Revision& revision : std::as_const(revisions))
        order << (isRanked(revision) ? ranked.takeFirst() : revision).id;
    m_stores.revisions.arrange(owner, order);
}

Revision Backfill::revisionFor(const KnownPastVersion& version, const Publication& publication)
{
    Revision revision{Content(publication)};
    revision.document = version.owner;
    revision.sequence = int(placeAmong(m_stores.revisions.list(version.owner), version)) + 1;
    revision.current = false;
    revision.storedAt = m_context.now();
    revision.edition = version.edition;
    revision.marker = version.marker;
    revision.backfilled = true;
    return revision;
}

void Backfill::insert(const KnownPastVersion& version, const Revision& revision)
{
    const QList<Revision> revisions = m_stores.revisions.list(version.owner);
    QList<RevisionId> order;
    for (const Revision& each : revisions)
        order << each.id;
    const qsizetype place = placeAmong(revisions, version);
    m_stores.revisions.add(revision, pathKey(revision.path));
    order.insert(place, m_stores.revisions.latestId());
    m_stores.revisions.arrange(version.owner, order);
    // The owner's files may have moved since this one's path was chosen.
    if (!revisions.isEmpty() && revision.path.section(u'/', 0, -3) != revisions.last().path.section(u'/', 0, -2))
        m_stores.refilings.request({version.owner});
}

} // namespace pulldesk
