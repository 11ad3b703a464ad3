#include "core/store/VendorRecordStore.h"

#include "core/store/RowMappers.h"
#include "core/store/StandingSql.h"

namespace pulldesk {
namespace {

// Of `vendor_files f`: its stored file was seen as it is now, and need not be pulled again.
constexpr auto fileIsAccountedFor = "EXISTS (SELECT 1 FROM revisions WHERE document_id = f.document_id AND current "
                                    "AND file_size IS NOT NULL AND file_state != 'lost')"_L1;

} // namespace

static void readFrom(Rows& rows, VendorFile& file)
{
    QString folders;
    rows.read(file.marker, file.storedMarker, file.locator, file.fileName, folders, file.isObsolete, file.queuedInPass,
              file.listedAt);
    file.folders = folders.split(u'\n', Qt::SkipEmptyParts);
}

QString VendorRecordStore::marker(DocumentId listing, const QString& recordKey)
{
    return m_db.query(u"SELECT marker FROM records WHERE listing_id = ? AND key = ?"_s, listing, recordKey)
        .first<QString>()
        .value_or(QString());
}

void VendorRecordStore::markSeen(const Listing& listing, const ListedRecord& record)
{
    const bool isUnchanged = record.state == ListedRecord::State::Unchanged;
    m_db.execute(u"INSERT INTO records (listing_id, key, marker, caveat, seen_in_pass) VALUES (?, ?, ?, ?, ?) "
                 "ON CONFLICT (listing_id, key) DO UPDATE SET marker = iif(?, records.marker, excluded.marker), "
                 "caveat = iif(?, records.caveat, excluded.caveat), seen_in_pass = excluded.seen_in_pass"_s,
                 listing.document, record.key, record.state == ListedRecord::State::Read ? record.marker : QString(),
                 singleLine(record.caveat), listing.pass, isUnchanged, isUnchanged);
}

QStringList VendorRecordStore::caveats(DocumentId listing)
{
    return m_db
        .query(u"SELECT DISTINCT caveat FROM records WHERE listing_id = ? AND caveat != '' ORDER BY 1"_s, listing)
        .all<QString>();
}

QList<DocumentId> VendorRecordStore::forgetUnseen(const Listing& listing)
{
    auto documents =
        m_db.query(u"SELECT f.document_id FROM records r JOIN vendor_files f ON f.listing_id = r.listing_id "
                   "AND f.record_key = r.key WHERE r.listing_id = ? AND r.seen_in_pass != ?"_s,
                   listing.document, listing.pass)
            .all<DocumentId>();
    m_db.execute(u"DELETE FROM records WHERE listing_id = ? AND seen_in_pass != ?"_s, listing.document, listing.pass);
    return documents;
}

qint64 VendorRecordStore::count(DocumentId listing)
{
    return m_db.query(u"SELECT count(*) FROM records WHERE listing_id = ?"_s, listing).one<qint64>();
}

std::optional<DocumentId> VendorRecordStore::findFile(DocumentId listing, const QString& key)
{
    return m_db.query(u"SELECT document_id FROM vendor_files WHERE listing_id = ? AND key = ?"_s, listing, key)
        .first<DocumentId>();
}

std::optional<DocumentId> VendorRecordStore::findCopy(DocumentId listing, const QString& likeness,
                                                      const QString& recordKey)
{
    return m_db
        .query(u"SELECT document_id FROM vendor_files WHERE listing_id = ? AND likeness = ? AND likeness != '' "
               "AND record_key != ? ORDER BY document_id"_s,
               listing, likeness, recordKey)
        .first<DocumentId>();
}

bool VendorRecordStore::wasUnreadable(const Listing& listing, DocumentId file)
{
    return m_db
        .query(u"SELECT 1 FROM vendor_files f JOIN records r ON r.listing_id = f.listing_id AND r.key = f.record_key "
               "WHERE f.document_id = ? AND r.seen_in_pass = ? AND r.marker = ''"_s,
               file, listing.pass)
        .next();
}

VendorFile VendorRecordStore::file(DocumentId document)
{
    return m_db
        .query(u"SELECT marker, stored_marker, locator, file_name, folders, obsolete, queued_in_pass, "
               "max(listed_at, iif(d.listed AND d.id NOT IN ("_s
                   + filesOfUnreadRecords
                   + "), coalesce(s.last_pass_at, 0), 0)) FROM vendor_files f JOIN documents d ON d.id = f.document_id "
                     "JOIN listings s ON s.document_id = f.listing_id WHERE f.document_id = ?"_L1,
               document)
        .one<VendorFile>();
}

void VendorRecordStore::saveFile(DocumentId document, const Listing& listing, const QString& recordKey,
                                 const ListedFile& file)
{
    QStringList folders = file.folders;
    for (QString& folder : folders)
        folder = singleLine(folder);
    m_db.execute(
        u"INSERT INTO vendor_files (document_id, listing_id, key, record_key, marker, locator, file_name, folders, "
        "likeness, listed_at, obsolete) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (document_id) DO UPDATE "
        "SET "
        "key = excluded.key, record_key = excluded.record_key, marker = excluded.marker, locator = excluded.locator, "
        "file_name = excluded.file_name, folders = excluded.folders, likeness = excluded.likeness, "
        "listed_at = excluded.listed_at, obsolete = excluded.obsolete, "
        "queued_in_pass = iif(vendor_files.marker = excluded.marker, vendor_files.queued_in_pass, 0)"_s,
        document, listing.document, file.key, recordKey, file.marker, file.locator, file.fileName, folders.join(u'\n'),
        file.likeness, listing.passStartedAt.value_or(Instant()), file.isObsolete);
}

void VendorRecordStore::setStoredMarker(DocumentId document, const QString& marker)
{
    m_db.execute(u"UPDATE vendor_files SET stored_marker = ? WHERE document_id = ?"_s, marker, document);
}

QList<DocumentId> VendorRecordStore::documentsOf(DocumentId listing, const QString& recordKey, DocumentKind kind)
{
    return m_db
        .query(u"SELECT d.id FROM vendor_files f CROSS JOIN documents d ON d.id = f.document_id "
               "WHERE f.listing_id = ? AND f.record_key = ? AND d.kind = ?"_s,
               listing, recordKey, kind)
        .all<DocumentId>();
}

void VendorRecordStore::markUnlisted(const QList<DocumentId>& documents)
{
    m_db.execute(u"UPDATE documents SET listed = FALSE WHERE listed AND id"_s + inList, documents);
}

void VendorRecordStore::markQueued(const QList<DocumentId>& documents, qint64 pass)
{
    m_db.execute(u"UPDATE vendor_files SET queued_in_pass = ? WHERE document_id"_s + inList, pass, documents);
}

QList<DocumentId> VendorRecordStore::files(DocumentId listing, Files which)
{
    return m_db
        .query(
            u"SELECT d.id FROM listings s CROSS JOIN vendor_files f ON f.listing_id = s.document_id "
            "CROSS JOIN documents d ON d.id = f.document_id WHERE s.document_id = ? "
            "AND d.kind = 'vendor_file' AND d.listed AND d.pulling "
            "AND (? OR f.obsolete = ? AND f.queued_in_pass != s.pass AND (f.marker != f.stored_marker OR f.marker = '' "
            "OR d.failing OR d.id IN (SELECT document_id FROM decisions) OR NOT "_s
                + fileIsAccountedFor + "))"_L1,
            listing, which == Files::All, which == Files::OutdatedAndObsolete)
        .all<DocumentId>();
}

void VendorRecordStore::markFilesChecked(DocumentId listing, Instant at)
{
    m_db.execute(u"UPDATE documents SET last_checked_at = ?, due_since = NULL, "
                 "last_outcome = coalesce(last_outcome, 'unchanged') "
                 "WHERE listed AND pulling AND id IN (SELECT document_id FROM vendor_files f WHERE listing_id = ? "
                 "AND marker = stored_marker AND marker != '' AND "_s
                     + fileIsAccountedFor + ") AND id NOT IN ("_L1 + filesOfUnreadRecords + u')',
                 at, listing);
}

void VendorRecordStore::forgetMarkersOf(const QList<DocumentId>& files)
{
    // No vendor gives this marker, and the empty one stands for a record that could not be read.
    m_db.execute(u"UPDATE records SET marker = 'to be read again' WHERE marker != '' AND (listing_id, key) IN "
                 "(SELECT listing_id, record_key FROM vendor_files WHERE document_id"_s
                     + inList + u')',
                 files);
}

QList<DocumentId> VendorRecordStore::unreadable(const QList<DocumentId>& listings)
{
    return m_db
        .query(u"SELECT id FROM documents WHERE kind = 'unreadable_record' AND listed AND listing_id"_s + inList,
               listings)
        .all<DocumentId>();
}

} // namespace pulldesk
