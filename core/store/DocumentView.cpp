#include "core/store/DocumentView.h"

#include "core/store/Columns.h"
#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

constexpr auto realDocument = "d.kind IN ('url', 'vendor_file')"_L1;

// A vendor's file is only as fresh as the list that vouches for it.
constexpr auto isOnTime = "(d.next_run_at < (SELECT at FROM cutoff) OR d.id IN late_pulls "
                          "OR d.listing_id IN late_lists) IS NOT TRUE"_L1;

QString when(const QString& condition, Health health)
{
    return u" WHEN %1 THEN %2"_s.arg(condition).arg(int(health));
}

/// The kinds of Health that hold whenever the last check was.
QString whenSetApart()
{
    return when(u"d.letter_state = 'dismissed'"_s, Health::Dismissed)
           + when(u"d.letter_state IS NOT NULL"_s, Health::Failed) + when(u"NOT d.listed"_s, Health::NoLongerListed)
           + when(u"NOT d.pulling OR d.listing_id IN stopped_lists"_s, Health::Stopped);
}

/// The Health of `documents d`, as a number. It needs `withLateness`, whose one parameter is the time before which a
/// run is overdue.
QString healthSql()
{
    return "CASE"_L1 + whenSetApart() + when(u"d.last_checked_at IS NULL"_s, Health::NotChecked)
           + when(isOnTime, Health::Current) + u" ELSE %1 END"_s.arg(int(Health::Overdue));
}

constexpr auto withLateness =
    "WITH cutoff AS MATERIALIZED (SELECT ? AS at), "
    "late_pulls AS MATERIALIZED (SELECT document_id FROM pulls WHERE queued_at < (SELECT at FROM cutoff)), "
    "lists AS (SELECT d.* FROM listings CROSS JOIN documents d ON d.id = document_id), "
    "stopped_lists AS MATERIALIZED (SELECT id FROM lists WHERE NOT pulling), "
    "late_lists AS MATERIALIZED (SELECT id FROM lists WHERE letter_state IS NOT NULL "
    "OR next_run_at < (SELECT at FROM cutoff) OR id IN late_pulls) "_L1;

SortColumn sortColumn(DocumentKey key)
{
    constexpr auto number = SortColumn::Kind::Number;
    switch (key) {
    case DocumentKey::Added:
        return {u"d.id"_s, number};
    case DocumentKey::Name:
        return {u"d.sort_name"_s};
    case DocumentKey::Project:
        return {u"d.project"_s};
    case DocumentKey::Type:
        return {u"d.type"_s};
    case DocumentKey::Health:
        return {healthSql(), number};
    case DocumentKey::Revision:
        return {u"d.latest_sequence"_s, number};
    case DocumentKey::Schedule:
        return {u"d.schedule"_s};
    case DocumentKey::LastCheck:
        return {u"d.last_checked_at"_s, number};
    case DocumentKey::NextCheck:
        return {u"d.next_run_at"_s, number};
    }
    Q_UNREACHABLE();
}

/// Documents that differ in health only by their last and next check.
struct Cohort
{
    QString project;
    DocumentType type{};
    DocumentKind kind{};
    std::optional<Health> setApart;
    qint64 all = 0;
    qint64 checked = 0;
    qint64 onTime = 0;
    std::optional<Instant> oldestCheckOnTime;

    QList<std::pair<Health, qint64>> counts() const
    {
        if (setApart)
            return {{*setApart, all}};
        return {{Health::NotChecked, all - checked}, {Health::Overdue, checked - onTime}, {Health::Current, onTime}};
    }
};

void readFrom(Rows& rows, Cohort& cohort)
{
    std::optional<int> setApart;
    rows.read(cohort.project, cohort.type, cohort.kind, setApart, cohort.all, cohort.checked, cohort.onTime,
              cohort.oldestCheckOnTime);
    if (setApart)
        cohort.setApart = Health(*setApart);
}

} // namespace

static void readFrom(Rows& rows, DocumentRow& row)
{
    int health = 0;
    bool stored = false;
    std::optional<Schedule> listSchedule;
    std::optional<Instant> listRun;
    rows.read(row.document, health, row.deadLetter, row.account, listSchedule, listRun, stored);
    row.health = Health(health);
    if (listSchedule) {
        row.document.schedule = *listSchedule;
        row.document.nextRunAt = listRun;
    }
    if (stored)
        rows.read(row.revision.emplace());
}

QList<DocumentId> DocumentView::ids(const DocumentFilter& filter, Order<DocumentKey> order, Instant now)
{
    Conditions where;
    where.add(realDocument);
    where.addIfSet(u"d.project = ?"_s, filter.project);
    where.addIfSet(u"d.type = ?"_s, filter.type);
    where.addIfSet(u"d.id IN (SELECT document_id FROM revisions WHERE stored_at >= ?)"_s, filter.storedSince);
    for (const QString& word : searchable(filter.text).split(u' ', Qt::SkipEmptyParts))
        where.add(u"d.search_text GLOB ?"_s, globFor(word));
    if (!filter.health.isEmpty()) {
        int bits = 0;
        for (const Health health : filter.health)
            bits |= 1 << int(health);
        where.add("(1 << "_L1 + healthSql() + ") & ?"_L1, bits);
    }
    const SortColumn key = sortColumn(order.key);
    QStringList expressions{u"d.id"_s, key.expression};
    if (order.key == DocumentKey::Project)
        expressions << u"d.type || ' ' || d.sort_name"_s;
    const Columns columns(m_db, expressions, " FROM documents d"_L1 + where.sql(),
                          QVariantList{toSql(now - grace)} + where.values(), withLateness);
    return toIds<DocumentId>(sortIds(columns, key.kind, order.direction));
}

QList<DocumentRow> DocumentView::rows(const QList<DocumentId>& ids, Instant now)
{
    return m_db
        .query(withLateness + u"SELECT "_s + documentColumns + u',' + healthSql()
                   + ", l.id, a.name, s.schedule, s.next_run_at, r.id IS NOT NULL, "_L1 + revisionColumns
                   + " FROM json_each(?) j CROSS JOIN documents d ON d.id = j.value "
                     "LEFT JOIN dead_letters l ON l.document_id = d.id AND l.live "
                     "LEFT JOIN accounts a ON a.id = d.account_id LEFT JOIN documents s ON s.id = d.listing_id "
                     "LEFT JOIN revisions r ON r.document_id = d.id AND r.current"_L1,
               now - grace, ids)
        .all<DocumentRow>();
}

QList<Coverage> DocumentView::coverage(Instant now)
{
    // The groups follow the index documents_by_standing, so nothing has to be sorted.
    const QString select =
        u"SELECT d.project, d.type, d.kind, CASE %1 END, count(*), count(d.last_checked_at), "
        "count(d.last_checked_at) FILTER (WHERE %2), min(d.last_checked_at) FILTER (WHERE %2) FROM documents d "
        "GROUP BY d.project, d.type, d.account_id, d.kind, d.listing_id, d.letter_state, d.listed, d.pulling"_s.arg(
            whenSetApart(), isOnTime);
    std::map<std::pair<QString, DocumentType>, Coverage> cells;
    for (const Cohort& cohort : m_db.query(withLateness + select, now - grace).all<Cohort>()) {
        const bool isFile = cohort.kind == DocumentKind::Url || cohort.kind == DocumentKind::VendorFile;
        for (const auto& [health, count] : cohort.counts()) {
            if (count == 0 || (!isFile && (health == Health::Stopped || health == Health::NoLongerListed)))
                continue;
            Coverage& cell =
                cells.try_emplace({cohort.project, cohort.type}, Coverage{cohort.project, cohort.type}).first->second;
            if (isFile)
                cell.counts.at(std::size_t(health)) += count;
            else
                cell.listing = std::min(health, cell.listing.value_or(health));
            if (health == Health::Current)
                cell.checkedAt = earliest({cell.checkedAt, cohort.oldestCheckOnTime});
        }
    }
    auto notices = m_db.query(u"SELECT d.project, d.type, s.notice FROM listings s CROSS JOIN documents d "
                              "ON d.id = s.document_id WHERE s.watch_id IS NOT NULL AND s.notice != ''"_s);
    for (std::pair<QString, DocumentType> key; notices.next();) {
        notices.read(key.first, key.second);
        if (const auto cell = cells.find(key); cell != cells.end())
            notices.read(cell->second.listNotice);
    }
    QList<Coverage> all;
    for (const auto& [key, cell] : cells)
        all << cell;
    return all;
}

bool DocumentView::isEmpty()
{
    return !m_db.query(u"SELECT EXISTS (SELECT 1 FROM documents)"_s).one<bool>();
}

} // namespace pulldesk
