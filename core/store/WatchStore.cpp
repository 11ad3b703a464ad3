#include "core/store/WatchStore.h"

#include "core/store/PastVersionStore.h"
#include "core/store/RowMappers.h"

namespace pulldesk {

static void readFrom(Rows& rows, Listing& listing)
{
    QString leftOut;
    rows.read(listing.document, listing.projectId, listing.rule, listing.passKind, listing.pass, listing.passStartedAt,
              listing.lastPassAt, listing.lastFullPassAt, listing.lastRereadAt, leftOut, listing.skippedInARow,
              listing.blindInPass, listing.withPast, listing.runAfterPass);
    listing.leftOut = leftOut.split(u'\n', Qt::SkipEmptyParts);
}

QList<Watch> WatchStore::all()
{
    QList<Watch> watches;
    auto rows = m_db.query(
        u"SELECT w.id, w.account_id, w.project_id, w.project_name, d.schedule, s.with_past, d.type, s.rule, d.id, "
        "d.last_checked_at, (SELECT count(*) FROM records WHERE listing_id = d.id), s.notice, "
        "(SELECT count(*) FROM "_s
        + wantedPast
        + " AND v.listing_id = d.id AND s.with_past "
          "AND NOT EXISTS (SELECT 1 FROM dead_letters WHERE live AND document_id = v.document_id)) "
          "FROM watches w JOIN listings s ON s.watch_id = w.id "
          "JOIN documents d ON d.id = s.document_id ORDER BY w.id, d.id"_L1);
    while (rows.next()) {
        Watch watch;
        Watch::Type type;
        rows.read(watch.id, watch.account, watch.project.id, watch.project.name, watch.schedule, watch.withPast,
                  type.type, type.rule, type.listing, type.lastCheckedAt, type.records, type.caveat, type.pastToCome);
        if (watches.isEmpty() || watches.last().id != watch.id)
            watches << watch;
        watches.last().types << type;
    }
    return watches;
}

WatchId WatchStore::add(AccountId account, const VendorProject& project)
{
    return m_db
        .query(u"INSERT INTO watches (account_id, project_id, project_name) VALUES (?, ?, ?) "
               "ON CONFLICT (account_id, project_id) DO UPDATE SET project_name = excluded.project_name RETURNING id"_s,
               account, project.id, project.name)
        .one<WatchId>();
}

void WatchStore::remove(WatchId id)
{
    m_db.execute(u"DELETE FROM watches WHERE id = ?"_s, id);
}

std::optional<DocumentId> WatchStore::findListing(AccountKind vendor, const Host& host, const QString& projectId,
                                                  DocumentType type)
{
    return m_db
        .query(u"SELECT d.id FROM listings s CROSS JOIN documents d ON d.id = s.document_id WHERE s.vendor = ? "
               "AND d.host = ? AND s.project_id = ? AND d.type = ?"_s,
               vendor, host, projectId, type)
        .first<DocumentId>();
}

void WatchStore::attach(DocumentId listing, WatchId watch, const Account& account, const QString& projectId,
                        const QString& rule, bool withPast)
{
    m_db.execute(
        u"INSERT INTO listings (document_id, watch_id, vendor, project_id, rule, with_past) VALUES (?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (document_id) DO UPDATE SET watch_id = excluded.watch_id, rule = excluded.rule, "
        "with_past = excluded.with_past, run_after_pass = 0"_s,
        listing, watch, account.kind, projectId, rule, withPast);
}

void WatchStore::detach(DocumentId listing)
{
    m_db.execute(u"UPDATE listings SET watch_id = NULL WHERE document_id = ?"_s, listing);
}

Listing WatchStore::listing(DocumentId document)
{
    return m_db
        .query(
            u"SELECT document_id, project_id, rule, pass_kind, pass, pass_started_at, last_pass_at, "
            "last_full_pass_at, last_reread_at, left_out, skipped_in_a_row, blind_in_pass, with_past, run_after_pass "
            "FROM listings WHERE document_id = ?"_s,
            document)
        .one<Listing>();
}

void WatchStore::save(const Listing& listing)
{
    m_db.execute(u"UPDATE listings SET pass_kind = ?, pass = ?, pass_started_at = ?, last_pass_at = ?, "
                 "last_full_pass_at = ?, last_reread_at = ?, left_out = ?, skipped_in_a_row = ?, blind_in_pass = ?, "
                 "run_after_pass = ? "
                 "WHERE document_id = ?"_s,
                 listing.passKind, listing.pass, listing.passStartedAt, listing.lastPassAt, listing.lastFullPassAt,
                 listing.lastRereadAt, listing.leftOut.join(u'\n'), listing.skippedInARow, listing.blindInPass,
                 listing.runAfterPass, listing.document);
}

void WatchStore::distrustPassesAfter(Instant now)
{
    m_db.execute(u"UPDATE listings SET last_pass_at = NULL, last_full_pass_at = NULL WHERE last_pass_at > ?"_s, now);
}

void WatchStore::setCaveat(DocumentId listing, const QString& caveat)
{
    m_db.execute(u"UPDATE listings SET notice = ? WHERE document_id = ?"_s, caveat, listing);
}

QList<DocumentType> WatchStore::typesOf(AccountId account)
{
    return m_db
        .query(u"SELECT DISTINCT d.type FROM listings s CROSS JOIN documents d ON d.id = s.document_id "
               "WHERE s.watch_id IS NOT NULL AND d.account_id = ? ORDER BY 1"_s,
               account)
        .all<DocumentType>();
}

} // namespace pulldesk
