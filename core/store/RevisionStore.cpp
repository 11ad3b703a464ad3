#include "core/store/RevisionStore.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

constexpr auto selectPublications =
    "SELECT document_id, working_name, file_name, size, sha256, original_name, source, etag, last_modified, "
    "validator_source, marker, target, occupant, occupant_target, name_clashes, locked_tries, due_at, "
    "checked_at, label, issued_on FROM publications "_L1;

QString selectRevisions(const QString& rest)
{
    return "SELECT "_L1 + revisionColumns + " FROM revisions r "_L1 + rest;
}

/// For the document of `p`. `isOwn` is about a revision `r`.
QString pathIsTaken(const QString& key, const QString& isOwn)
{
    return u"(EXISTS (SELECT 1 FROM revisions r WHERE r.path_key = %1 AND NOT (%2)) "
           "OR EXISTS (SELECT 1 FROM publications o WHERE o.target_key = %1 AND o.document_id != p.document_id) "
           "OR EXISTS (SELECT 1 FROM publications o WHERE o.occupant_target_key = %1 AND o.document_id != "
           "p.document_id) "
           "OR EXISTS (SELECT 1 FROM moves m WHERE m.target_key = %1))"_s.arg(key, isOwn);
}

std::pair<std::optional<qint64>, std::optional<Instant>> columnsOf(const FileCondition& condition)
{
    if (!condition.stamp)
        return {};
    return {condition.stamp->size, condition.stamp->modifiedAt};
}

std::pair<std::optional<QString>, std::optional<QDate>> columnsOf(const std::optional<Edition>& edition)
{
    if (!edition)
        return {};
    return {edition->label, edition->issuedOn};
}

} // namespace

static void readFrom(Rows& rows, Publication& publication)
{
    Placement placement;
    rows.read(publication.document, publication.workingName, publication.fileName, publication.size, publication.sha256,
              publication.originalName, publication.source, publication.validators.etag,
              publication.validators.lastModified, publication.validators.source, publication.marker, placement.target,
              placement.occupant, placement.occupantTarget, publication.nameClashes, publication.lockedTries,
              publication.dueAt, publication.checkedAt);
    publication.edition = readOptionalEdition(rows);
    if (!placement.target.isEmpty())
        publication.placement = placement;
}

std::optional<Revision> RevisionStore::find(RevisionId id)
{
    return m_db.query(selectRevisions(u"WHERE id = ?"_s), id).first<Revision>();
}

std::optional<Revision> RevisionStore::current(DocumentId document)
{
    return m_db.query(selectRevisions(u"WHERE document_id = ? ORDER BY sequence DESC LIMIT 1"_s), document)
        .first<Revision>();
}

QHash<DocumentId, std::optional<Revision>> RevisionStore::current(const QList<DocumentId>& documents)
{
    QHash<DocumentId, std::optional<Revision>> revisions;
    for (const Revision& revision :
         m_db.query(selectRevisions(u"WHERE current AND document_id"_s + inList), documents).all<Revision>())
        revisions.insert(revision.document, revision);
    return revisions;
}

std::optional<Revision> RevisionStore::lastFromVendor(DocumentId document)
{
    return m_db
        .query(selectRevisions(
                   u"WHERE document_id = ? AND NOT (source = ? AND unconfirmed) ORDER BY sequence DESC LIMIT 1"_s),
               document, RevisionSource::ByHand)
        .first<Revision>();
}

QHash<DocumentId, QList<Revision>>
RevisionStore::earlierThan(const QHash<DocumentId, std::optional<Revision>>& revisions)
{
    QList<DocumentId> documents;
    for (const auto& revision : revisions) {
        if (revision && revision->sequence > 1)
            documents << revision->document;
    }
    QHash<DocumentId, QList<Revision>> earlier;
    if (documents.isEmpty())
        return earlier;
    for (const Revision& revision :
         m_db.query(selectRevisions(u"WHERE NOT current AND document_id"_s + inList + " ORDER BY sequence DESC"_L1),
                    documents)
             .all<Revision>())
        earlier[revision.document] << revision;
    return earlier;
}

QList<Revision> RevisionStore::currentOfList(DocumentId listing)
{
    return m_db
        .query(
            selectRevisions(
                u"WHERE current AND document_id IN (SELECT id FROM documents WHERE listing_id = ? AND listed AND pulling)"_s),
            listing)
        .all<Revision>();
}

void RevisionStore::saveConditions(const QList<Revision>& revisions)
{
    for (const Revision& revision : revisions) {
        const auto [size, modifiedAt] = columnsOf(revision.condition);
        m_db.executeFor(
            revision.document,
            u"UPDATE revisions SET file_state = ?, file_size = ?, file_modified_at = ? WHERE id = ? AND current "
            "AND path = ? AND id NOT IN (SELECT revision_id FROM moves) "
            "AND NOT EXISTS (SELECT 1 FROM publications p WHERE p.document_id = revisions.document_id)"_s,
            revision.condition.state, size, modifiedAt, revision.id, revision.path);
    }
}

void RevisionStore::setOutdated(DocumentId document, bool outdated)
{
    m_db.executeFor(document,
                    u"UPDATE revisions SET outdated = ? WHERE document_id = ? AND current AND outdated != ?"_s,
                    outdated, document, outdated);
}

void RevisionStore::setUnconfirmed(RevisionId id, bool unconfirmed)
{
    m_db.execute(u"UPDATE revisions SET unconfirmed = ? WHERE id = ?"_s, unconfirmed, id);
}

void RevisionStore::setMarker(RevisionId id, const QString& marker)
{
    m_db.execute(u"UPDATE revisions SET marker = ? WHERE id = ?"_s, marker, id);
}

void RevisionStore::setEdition(RevisionId id, const Edition& edition, const std::optional<Edition>& former)
{
    const auto [formerLabel, formerDate] = columnsOf(former);
    m_db.execute(
        u"UPDATE revisions SET label = ?, issued_on = ?, former_label = ?, former_issued_on = ? WHERE id = ?"_s,
        edition.label, edition.issuedOn, formerLabel, formerDate, id);
}

void RevisionStore::setOutranked(DocumentId document, bool outranked)
{
    m_db.executeFor(document,
                    u"UPDATE revisions SET outranked = ? WHERE document_id = ? AND current AND outranked != ?"_s,
                    outranked, document, outranked);
}

void RevisionStore::arrange(DocumentId document, const QList<RevisionId>& revisions)
{
    // No two may share a sequence, not even between two statements.
    m_db.execute(u"UPDATE revisions SET sequence = -id, document_id = ? WHERE id"_s + inList, document, revisions);
    for (qsizetype i = 0; i < revisions.size(); ++i)
        m_db.execute(u"UPDATE revisions SET sequence = ?, current = ? WHERE id = ?"_s, i + 1, i + 1 == revisions.size(),
                     revisions[i]);
    m_db.execute(u"UPDATE documents SET latest_sequence = nullif(?, 0) WHERE id = ?"_s, revisions.size(), document);
}

QList<Revision> RevisionStore::list(std::optional<DocumentId> document, RevisionId after)
{
    Conditions where;
    where.add(u"id > ?"_s, after);
    where.addIfSet(u"document_id = ?"_s, document);
    return m_db
        .queryWith(selectRevisions(where.sql() + (document ? " ORDER BY sequence"_L1 : " ORDER BY id"_L1)),
                   where.values())
        .all<Revision>();
}

RevisionId RevisionStore::latestId()
{
    return m_db.query(u"SELECT coalesce(max(id), 0) FROM revisions"_s).one<RevisionId>();
}

QStringList RevisionStore::latestPaths(int most)
{
    return m_db.query(u"SELECT path FROM revisions WHERE current ORDER BY id DESC LIMIT ?"_s, most).all<QString>();
}

void RevisionStore::add(const Revision& revision, const QString& pathKey)
{
    const auto [size, modifiedAt] = columnsOf(revision.condition);
    m_db.executeFor(revision.document, u"UPDATE revisions SET current = FALSE WHERE document_id = ? AND current"_s,
                    revision.document);
    m_db.executeFor(
        revision.document,
        u"INSERT INTO revisions (document_id, sequence, current, path, path_key, size, sha256, original_name, "
        "source, etag, stored_at, file_size, file_modified_at, unconfirmed, label, issued_on, marker, backfilled) "
        "VALUES (?, (SELECT coalesce(max(sequence), 0) + 1 FROM revisions WHERE document_id = ?), "
        "TRUE, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"_s,
        revision.document, revision.document, revision.path, pathKey, revision.size, revision.sha256,
        revision.originalName, revision.source, revision.etag, revision.storedAt, size, modifiedAt,
        revision.unconfirmed, revision.edition.label, revision.edition.issuedOn, revision.marker, revision.backfilled);
}

void RevisionStore::move(const Revision& revision, const QString& path, const QString& pathKey)
{
    m_db.executeFor(revision.document, u"UPDATE revisions SET path = ?, path_key = ? WHERE id = ?"_s, path, pathKey,
                    revision.id);
}

bool RevisionStore::isTaken(const QString& pathKey, DocumentId document, std::optional<RevisionId> own)
{
    return m_db
        .query(u"SELECT %1 FROM (SELECT ? AS key, ? AS document_id, ? AS own) p"_s.arg(
                   pathIsTaken(u"p.key"_s, u"r.id = p.own"_s)),
               pathKey, document, own.value_or(RevisionId()))
        .one<bool>();
}

QList<DocumentId> RevisionStore::placedOnTakenPaths(const QList<DocumentId>& documents)
{
    if (documents.isEmpty())
        return {};
    const QString isOwn = u"r.document_id = p.document_id AND r.current"_s;
    return m_db
        .query(
            u"SELECT document_id FROM publications p WHERE (%1 OR p.occupant_target_key != '' AND %2) AND document_id"_s
                    .arg(pathIsTaken(u"p.target_key"_s, isOwn), pathIsTaken(u"p.occupant_target_key"_s, isOwn))
                + inList,
            documents)
        .all<DocumentId>();
}

QStringList RevisionStore::pathKeys()
{
    return m_db.query(u"SELECT path_key FROM revisions UNION ALL SELECT target_key FROM publications"_s).all<QString>();
}

std::optional<QString> RevisionStore::anyPathIn(const QString& folderKey)
{
    // '0' follows '/', so this range is exactly the paths below the folder.
    const QString from = folderKey + u'/';
    const QString to = folderKey + u'0';
    return m_db
        .query(u"SELECT path FROM revisions WHERE path_key > ? AND path_key < ? UNION ALL "
               "SELECT target FROM publications WHERE target_key > ? AND target_key < ? UNION ALL "
               "SELECT target FROM moves WHERE target_key > ? AND target_key < ? LIMIT 1"_s,
               from, to, from, to, from, to)
        .first<QString>();
}

void RevisionStore::savePublication(const Publication& publication)
{
    const auto [label, issuedOn] = columnsOf(publication.edition);
    m_db.executeFor(publication.document,
                    u"INSERT INTO publications (document_id, working_name, file_name, size, sha256, original_name, "
                    "source, etag, last_modified, validator_source, marker, due_at, checked_at, label, issued_on) "
                    "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"_s,
                    publication.document, publication.workingName, publication.fileName, publication.size,
                    publication.sha256, publication.originalName, publication.source, publication.validators.etag,
                    publication.validators.lastModified, publication.validators.source, publication.marker,
                    publication.dueAt, publication.checkedAt, label, issuedOn);
}

void RevisionStore::updatePublication(const Publication& publication, const Placement& pathKeys)
{
    const Placement placement = publication.placement.value_or(Placement{});
    m_db.executeFor(publication.document,
                    u"UPDATE publications SET target = ?, target_key = ?, occupant = ?, occupant_target = ?, "
                    "occupant_target_key = ?, name_clashes = ?, locked_tries = ?, due_at = ? WHERE document_id = ?"_s,
                    placement.target, pathKeys.target, placement.occupant, placement.occupantTarget,
                    pathKeys.occupantTarget, publication.nameClashes, publication.lockedTries, publication.dueAt,
                    publication.document);
}

void RevisionStore::removePublication(DocumentId document)
{
    m_db.executeFor(document, u"DELETE FROM publications WHERE document_id = ?"_s, document);
}

QList<Publication> RevisionStore::publicationsDue(Instant now, int most)
{
    return m_db.query(selectPublications + u"WHERE due_at <= ? ORDER BY document_id LIMIT ?"_s, now, most)
        .all<Publication>();
}

QList<Publication> RevisionStore::publications()
{
    return m_db.query(selectPublications).all<Publication>();
}

std::optional<Instant> RevisionStore::earliestPublication()
{
    return m_db.query(u"SELECT min(due_at) FROM publications"_s).one<std::optional<Instant>>();
}

void RevisionStore::hurryPublications(const QList<DocumentId>& documents, Instant now)
{
    m_db.execute(u"UPDATE publications SET due_at = ? WHERE locked_tries > 0 AND document_id"_s + inList, now,
                 documents);
}

} // namespace pulldesk
