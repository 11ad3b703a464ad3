#include "core/store/PastVersionStore.h"

#include "core/domain/Text.h"
#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

constexpr auto pastColumns = "v.id, f.document_id, v.document_id, v.settled, v.file_key, v.marker, v.locator, "
                             "v.file_name, v.label, v.issued_on, "_L1;
constexpr auto pastWithFile =
    " FROM past_versions v JOIN vendor_files f ON f.listing_id = v.listing_id AND f.key = v.file_key "_L1;

} // namespace

static void readFrom(Rows& rows, KnownPastVersion& version)
{
    rows.read(version.id, version.owner, version.document, version.isSettled, version.fileKey, version.marker,
              version.locator, version.fileName, version.edition.label, version.edition.issuedOn, version.rank);
}

bool PastVersionStore::save(DocumentId listing, const PastVersion& version)
{
    return m_db
        .query(u"INSERT INTO past_versions (listing_id, file_key, marker, rank, locator, file_name, label, issued_on) "
               "VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (listing_id, file_key, marker) DO UPDATE SET "
               "rank = excluded.rank, locator = excluded.locator, file_name = excluded.file_name, "
               "label = excluded.label, issued_on = excluded.issued_on RETURNING NOT settled"_s,
               listing, version.fileKey, version.marker, version.rank, version.locator, version.fileName,
               singleLine(version.edition.label), version.edition.issuedOn)
        .one<bool>();
}

std::optional<KnownPastVersion> PastVersionStore::of(DocumentId document)
{
    return m_db.query(u"SELECT "_s + pastColumns + "v.rank"_L1 + pastWithFile + "WHERE v.document_id = ?"_L1, document)
        .first<KnownPastVersion>();
}

QHash<QString, qint64> PastVersionStore::ranksOf(DocumentId owner)
{
    QHash<QString, qint64> ranks;
    for (auto rows = m_db.query(u"SELECT v.marker, v.rank"_s + pastWithFile + "WHERE f.document_id = ?"_L1, owner);
         rows.next();) {
        QString marker;
        rows.read(marker);
        rows.read(ranks[marker]);
    }
    return ranks;
}

QList<KnownPastVersion> PastVersionStore::next(const Listing& listing, std::optional<DocumentId> owner)
{
    const QString ofFiles =
        owner ? u" AND v.listing_id = ? AND v.file_key = (SELECT key FROM vendor_files WHERE document_id = ?)"_s
              : u" AND v.listing_id = ? AND ? IS NULL"_s;
    m_db.execute(u"UPDATE revisions SET label = n.label, issued_on = n.issued_on "
                 "FROM (SELECT o.id AS owner, v.marker, v.label, v.issued_on FROM "_s
                     + wantedPast + ofFiles
                     + " AND v.marker != f.marker) n WHERE document_id = n.owner AND revisions.marker = n.marker "
                       "AND revisions.label = '' AND revisions.issued_on = ''"_L1,
                 listing.document, owner);
    m_db.execute(u"UPDATE past_versions SET settled = TRUE WHERE id IN (SELECT v.id FROM "_s + wantedPast + ofFiles
                     + " AND v.document_id IS NULL "
                       "AND EXISTS (SELECT 1 FROM revisions WHERE document_id = o.id AND marker = v.marker))"_L1,
                 listing.document, owner);
    auto versions =
        m_db.query(u"SELECT "_s + pastColumns + "v.rank FROM "_L1 + wantedPast + ofFiles
                       + " AND f.marker = f.stored_marker AND v.marker != f.marker AND o.latest_sequence IS NOT NULL "
                         "AND v.queued_in_pass != ? AND (? OR NOT EXISTS "
                         "(SELECT 1 FROM documents WHERE id = v.document_id AND failing)) "
                         "AND NOT EXISTS (SELECT 1 FROM past_versions b CROSS JOIN pulls p ON p.document_id = "
                         "b.document_id "
                         "WHERE b.listing_id = v.listing_id AND b.file_key = v.file_key AND NOT b.settled) "
                         "ORDER BY v.file_key, v.rank DESC, v.id"_L1,
                   listing.document, owner, listing.pass, listing.passKind == PassKind::Reread)
            .all<KnownPastVersion>();
    const auto isOfSameFile = [](const PastVersion& a, const PastVersion& b) { return a.fileKey == b.fileKey; };
    versions.erase(std::unique(versions.begin(), versions.end(), isOfSameFile), versions.end());
    return versions;
}

void PastVersionStore::markQueued(PastVersionId id, DocumentId document, qint64 pass)
{
    m_db.execute(u"UPDATE past_versions SET document_id = ?, queued_in_pass = ? WHERE id = ?"_s, document, pass, id);
}

void PastVersionStore::settle(DocumentId document)
{
    m_db.execute(u"UPDATE past_versions SET settled = TRUE WHERE document_id = ?"_s, document);
}

void PastVersionStore::markAbsent(PastVersionId id)
{
    m_db.execute(u"UPDATE past_versions SET absent = TRUE WHERE id = ?"_s, id);
}

QStringList PastVersionStore::caveats(DocumentId listing)
{
    QStringList caveats;
    if (isRefused(listing))
        caveats << Tr::tr("Left out: earlier versions, which this account may not see. Ask for access to the files' "
                          "history, then re-enqueue their dead letters.");
    const auto absent =
        m_db.query(u"SELECT count(DISTINCT file_key) FROM past_versions WHERE listing_id = ? AND absent"_s, listing)
            .one<qint64>();
    if (absent > 0)
        caveats << Tr::tr("The vendor shows this account no list of earlier versions for %1.")
                       .arg(counted(absent, Tr::tr("%1 file"), Tr::tr("%1 files")));
    return caveats;
}

QList<DocumentId> PastVersionStore::openDocuments(DocumentId listing)
{
    return m_db
        .query(
            u"SELECT document_id FROM past_versions WHERE listing_id = ? AND NOT settled AND document_id IS NOT NULL"_s,
            listing)
        .all<DocumentId>();
}

QList<DocumentId> PastVersionStore::openDocumentsOf(const QList<DocumentId>& owners)
{
    return m_db
        .query(u"SELECT v.document_id"_s + pastWithFile
                   + "WHERE NOT v.settled AND v.document_id IS NOT NULL AND f.document_id"_L1 + inList,
               owners)
        .all<DocumentId>();
}

bool PastVersionStore::isBeingStored(DocumentId owner, const QString& sha256)
{
    return m_db
        .query(u"SELECT 1"_s + pastWithFile
                   + "JOIN publications p ON p.document_id = v.document_id WHERE f.document_id = ? AND p.sha256 = ?"_L1,
               owner, sha256)
        .next();
}

bool PastVersionStore::isRefused(DocumentId listing)
{
    return m_db
        .query(u"SELECT iif(count(*) < 3, FALSE, NOT EXISTS "
               "(SELECT 1 FROM past_versions WHERE listing_id = ? AND settled AND document_id IS NOT NULL)) "
               "FROM dead_letters l CROSS JOIN past_versions v ON v.document_id = l.document_id "
               "WHERE l.live AND l.error_code = 'http_403' AND v.listing_id = ?"_s,
               listing, listing)
        .one<bool>();
}

bool PastVersionStore::forgetOrphans(DocumentId listing)
{
    return !m_db.query(
                    u"DELETE FROM past_versions AS v WHERE listing_id = ? AND document_id IS NULL AND NOT settled AND "
                    u"NOT EXISTS "
                    "(SELECT 1 FROM vendor_files WHERE listing_id = v.listing_id AND key = v.file_key) RETURNING id"_s,
                    listing)
                .all<PastVersionId>()
                .isEmpty();
}

} // namespace pulldesk
