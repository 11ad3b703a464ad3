#include "core/store/LogView.h"

#include "core/store/ListQuery.h"
#include "core/store/RowMappers.h"
#include "core/store/SearchText.h"

namespace pulldesk {
namespace {

constexpr int sampleSize = 200;

// Both kinds of row have the same columns, in the order of readFrom(), and then two to search and sort by. A plain
// test of r.key would have SQLite begin with the records of every type.
constexpr auto vendorsRows =
    "SELECT e.id, s.project, s.type, e.number, e.title, e.revision_label, e.issued_on, e.issuer_status, e.due_on, "
    "e.ball_in_court, e.discipline, e.category, e.web_page, iif(r.key IS NULL, FALSE, TRUE) AS listed, r.caveat, "
    "s.last_checked_at, "
    "(SELECT name FROM accounts WHERE id = s.account_id) AS account, FALSE AS expected, s.pulling, e.search_text, "
    "e.sort_name FROM %1 "
    "LEFT JOIN records r ON r.listing_id = e.listing_id AND r.key = e.key WHERE e.stands_under = e.key"_L1;

// The two ways to fill that in: for a log, and for given entries.
constexpr auto listsFirst =
    "listings v CROSS JOIN documents s ON s.id = v.document_id CROSS JOIN record_entries e ON e.listing_id = s.id"_L1;
constexpr auto entriesFirst = "record_entries e CROSS JOIN documents s ON s.id = e.listing_id"_L1;

constexpr auto documentsRows =
    "SELECT -d.id AS id, d.project, d.type, d.number, d.title, d.revision_label, d.issued_on, d.issuer_status, "
    "d.due_on, d.ball_in_court, d.discipline, d.category, d.web_page, d.listed, '', d.last_checked_at, "
    "(SELECT name FROM accounts WHERE id = d.account_id) AS account, CASE d.kind WHEN 'unlinked' THEN NOT EXISTS "
    "(SELECT 1 FROM revisions WHERE document_id = d.id) ELSE FALSE END AS expected, NOT d.suspended AS pulling, "
    "d.search_text, "
    "d.sort_name FROM documents d "
    "WHERE d.presence = 'tracked' AND (d.kind IN ('url', 'unlinked') OR d.kind = 'vendor_file' AND NOT EXISTS "
    "(SELECT 1 FROM vendor_files f CROSS JOIN record_entries e ON e.listing_id = f.listing_id AND e.key = f.record_key "
    "WHERE f.document_id = d.id))"_L1;

/// Each kind of row is asked by itself, so that SQLite reads no more of it than `columns` and `where` need.
Rows selectFromLog(Database& database, const QString& columns, bool withDocuments, const Conditions& where,
                   const QString& tail)
{
    const auto select = [&](const QString& rows) {
        return u"SELECT %1 FROM (%2) entries"_s.arg(columns, rows) + where.sql();
    };
    if (!withDocuments)
        return database.queryWith(select(vendorsRows.arg(listsFirst)) + tail, where.values());
    return database.queryWith(select(vendorsRows.arg(listsFirst)) + " UNION ALL "_L1 + select(documentsRows) + tail,
                              where.values() + where.values());
}

/// Of any type, in one of its spellings, and the empty one. It leaps along an index from each to the next.
QStringList everyStatus(Database& database)
{
    const auto of = [&](QLatin1StringView table) {
        return database
            .query(
                u"WITH RECURSIVE known (status) AS (SELECT '' COLLATE NOCASE UNION ALL SELECT (SELECT "
                u"issuer_status COLLATE NOCASE FROM %1 "
                "WHERE issuer_status > status COLLATE NOCASE ORDER BY issuer_status COLLATE NOCASE LIMIT 1) "
                "FROM known WHERE status IS NOT NULL) SELECT status FROM known WHERE status IS NOT NULL"_s.arg(table))
            .all<QString>();
    };
    const auto [ofDocuments, ofEntries] =
        database.readAtOnce([&] { return of("documents"_L1); }, [&] { return of("record_entries"_L1); });
    return ofDocuments + ofEntries;
}

QString sortColumn(RecordKey key)
{
    switch (key) {
    case RecordKey::Name:
        return u"sort_name"_s;
    case RecordKey::Title:
        return u"title COLLATE NOCASE"_s;
    case RecordKey::Project:
        return u"project"_s;
    case RecordKey::Label:
        return u"revision_label COLLATE NOCASE"_s;
    case RecordKey::Status:
        return u"issuer_status COLLATE NOCASE"_s;
    case RecordKey::IssuedOn:
        return u"issued_on"_s;
    case RecordKey::DueOn:
        return u"CASE due_on WHEN '' THEN 'none' ELSE due_on END"_s;
    case RecordKey::BallInCourt:
        return u"ball_in_court COLLATE NOCASE"_s;
    case RecordKey::Discipline:
        return u"discipline COLLATE NOCASE"_s;
    case RecordKey::Account:
        return u"coalesce(account, '')"_s;
    case RecordKey::Files:
        return u"iif(expected, 'yes', 'no')"_s;
    case RecordKey::Category:
        return u"category COLLATE NOCASE"_s;
    }
    Q_UNREACHABLE();
}

/// Leaves little more than a log's start, which costs less than sorting all for it: none of the start lies behind the
/// last of any so many rows.
void keepStart(Database& database, Conditions& where, const QString& key, bool withDocuments, Qt::SortOrder direction)
{
    const auto descending = direction == Qt::AscendingOrder ? ""_L1 : " DESC"_L1;
    const auto sample = [&](const QString& rows, const QString& order) {
        return u"SELECT * FROM (SELECT %1, sort_name FROM (%2)%3%4 LIMIT %5)"_s.arg(key, rows, where.sql(), order,
                                                                                    QString::number(sampleSize));
    };
    Sql samples{sample(vendorsRows.arg(listsFirst), {}), where.values()};
    // Names settle ties, so these are taken from the right end.
    if (withDocuments) {
        samples.text += " UNION ALL "_L1 + sample(documentsRows, " ORDER BY sort_name"_L1 + descending);
        samples.values += where.values();
    }
    std::optional<QString> last;
    QString lastName;
    if (auto rows = database.queryWith(
            samples.text + u" ORDER BY 1%1, 2%1 LIMIT 1 OFFSET %2"_s.arg(descending).arg(longestStart - 1),
            samples.values);
        rows.next())
        rows.read(last, lastName);
    if (!last)
        return;
    Conditions bounded;
    bounded.add(u"(%1, sort_name) %2 (?, ?)"_s.arg(key, descending.isEmpty() ? "<="_L1 : ">="_L1), *last, lastName);
    bounded.add(where);
    where = bounded;
}

} // namespace

static void readFrom(Rows& rows, RecordEntry& entry)
{
    IssuerFacts& facts = entry.facts;
    rows.read(entry.id, entry.project, entry.type, entry.number, entry.title, facts.edition.label,
              facts.edition.issuedOn, facts.status, facts.dueOn, facts.ballInCourt, facts.discipline, facts.category,
              entry.webPage, entry.listed, entry.caveat, entry.checkedAt, entry.account, entry.isExpected,
              entry.isFollowed);
}

QList<RecordId> LogView::ids(const RecordFilter& filter, Order<RecordKey> order, QDate today, Extent extent)
{
    Conditions where;
    where.addIfSet(u"project = ?"_s, filter.project);
    where.addIfSet(u"type = ?"_s, filter.type);
    addWords(where, u"search_text"_s, filter.text);
    if (filter.progression != Progression::Any && hasWorkflow(filter.type.value())) {
        QStringList open = everyStatus(m_db);
        open.removeIf([&](const QString& status) { return filter.closed.contains(status); });
        where.add(u"listed AND +issuer_status COLLATE NOCASE"_s + inList, open);
    } else if (filter.progression != Progression::Any) {
        where.add(u"expected"_s);
    }
    if (filter.progression != Progression::Any)
        where.add(u"pulling"_s);
    if (filter.progression == Progression::Overdue)
        where.add(u"due_on != '' AND due_on < ?"_s, today);
    // Two orders have an index, a rare word would have the sample read the whole log, and a server needs no such help.
    const bool hasIndex = order.key == RecordKey::Name || order.key == RecordKey::DueOn;
    if (extent == Extent::Start && !hasIndex && filter.text.isEmpty() && !m_db.team())
        keepStart(m_db, where, sortColumn(order.key), filter.withDocuments, order.direction);
    const QString limit = extent == Extent::Start ? u" LIMIT %1"_s.arg(longestStart) : QString();
    return selectFromLog(
               m_db, u"id, %1, sort_name"_s.arg(sortColumn(order.key)), filter.withDocuments, where,
               (order.direction == Qt::AscendingOrder ? " ORDER BY 2, 3, 1"_L1 : " ORDER BY 2 DESC, 3 DESC, 1 DESC"_L1)
                   + limit)
        .all<RecordId>();
}

QList<RecordEntry> LogView::entries(const QList<RecordId>& ids)
{
    const auto readEntries = [&] {
        return m_db
            .query(vendorsRows.arg(entriesFirst) + u" AND e.id"_s + inList + " UNION ALL "_L1 + documentsRows
                       + " AND d.id IN (SELECT -value FROM json_each(?))"_L1,
                   ids, ids)
            .all<RecordEntry>();
    };
    const auto readFiles = [&] {
        QHash<RecordId, QList<DocumentId>> files;
        for (auto rows =
                 m_db.query(u"SELECT e.id, d.id FROM json_each(?) j CROSS JOIN record_entries e ON e.id = j.value "
                            "CROSS JOIN record_entries c ON c.listing_id = e.listing_id AND c.stands_under = e.key "
                            "CROSS JOIN vendor_files f ON f.listing_id = c.listing_id AND f.record_key = c.key "
                            "CROSS JOIN documents d ON d.id = f.document_id WHERE d.presence = 'tracked' "
                            "AND (d.kind = 'vendor_file' OR d.listed) ORDER BY d.id"_s,
                            ids);
             rows.next();) {
            RecordId id;
            rows.read(id);
            rows.read(files[id].emplace_back());
        }
        return files;
    };
    const auto [unordered, files] = m_db.readAtOnce(readEntries, readFiles);

    QHash<RecordId, RecordEntry> found;
    for (const RecordEntry& entry : unordered)
        found.insert(entry.id, entry);

    QList<RecordEntry> entries;
    for (const RecordId id : ids) {
        RecordEntry entry = found.value(id);
        entry.files = id.value < 0 ? QList{DocumentId{-id.value}} : files[id];
        if (entry.id == id)
            entries << entry;
    }
    return entries;
}

QStringList LogView::statuses(DocumentType type)
{
    Conditions where;
    where.add(u"type = ? AND issuer_status != ''"_s, type);
    auto all = selectFromLog(m_db, u"DISTINCT issuer_status"_s, true, where, {}).all<QString>();
    all.removeDuplicates();
    all.sort();
    return all;
}

} // namespace pulldesk
