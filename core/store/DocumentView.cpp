#include "core/store/DocumentView.h"

#include "core/store/HoldsInForce.h"
#include "core/store/RowMappers.h"
#include "core/store/SearchText.h"
#include "core/store/StandingSql.h"

namespace pulldesk {
namespace {

QString sortColumn(DocumentKey key)
{
    switch (key) {
    case DocumentKey::Added:
        return u"d.id"_s;
    case DocumentKey::Name:
        return u"d.sort_name"_s;
    case DocumentKey::Title:
        return u"d.title COLLATE NOCASE"_s;
    case DocumentKey::IssuedOn:
        return u"d.issued_on"_s;
    case DocumentKey::Received:
        return u"(SELECT stored_at FROM revisions WHERE document_id = d.id AND current)"_s;
    case DocumentKey::Source:
        return u"d.host"_s;
    case DocumentKey::Match: // A whole line, or else the start of one.
        return u"CASE WHEN instr(d.search_text, ?) OR instr(d.search_text, ?) OR instr(d.search_text, ?) THEN 0 WHEN instr(d.search_text, ?) THEN 1 ELSE 2 END"_s;
    case DocumentKey::Project:
        return u"d.project"_s;
    case DocumentKey::Type:
        return u"d.type"_s;
    case DocumentKey::Health:
        return healthSql();
    case DocumentKey::Revision:
        return u"d.revision_label COLLATE NOCASE"_s;
    case DocumentKey::IssuerStatus:
        return u"d.issuer_status COLLATE NOCASE"_s;
    case DocumentKey::Schedule:
        return u"d.schedule"_s;
    case DocumentKey::LastCheck:
        return u"d.last_checked_at"_s;
    case DocumentKey::NextCheck:
        return u"d.next_run_at"_s;
    }
    Q_UNREACHABLE();
}

} // namespace

static void readFrom(Rows& rows, Cohort& cohort)
{
    int health = 0;
    rows.read(cohort.project, cohort.type, cohort.account, cohort.kind, health, cohort.count, cohort.openDeadLetters,
              cohort.oldestCheck, cohort.latestCheck, cohort.example);
    cohort.health = Health(health);
}

QList<DocumentId> DocumentView::ids(const DocumentFilter& filter, Order<DocumentKey> order, Instant now)
{
    Conditions where;
    where.add(realDocument);
    where.addIfSet(u"d.project = ?"_s, filter.project);
    where.addIfSet(u"d.type = ?"_s, filter.type);
    if (filter.dueBefore.isValid())
        where.add(u"d.due_on != '' AND d.due_on < ?"_s, filter.dueBefore);
    addWords(where, u"d.search_text"_s, filter.text);
    if (filter.health.isEmpty()) {
        where.add(u"d.id NOT IN "_s + removedDocuments);
    } else {
        int bits = 0;
        for (const Health health : filter.health)
            bits |= 1 << int(health);
        where.add("(1 << "_L1 + healthSql() + ") & ?"_L1, bits);
    }
    const auto thenBy = order.key == DocumentKey::Project ? ", d.type, d.sort_name, d.id"_L1
                        : order.key == DocumentKey::Match ? ", d.sort_name, d.project, d.id"_L1
                                                          : ", d.id"_L1;
    QVariantList values = QVariantList{toSql(now - overdueGrace)} + where.values();
    if (order.key == DocumentKey::Match) {
        const QString number = squeezed(filter.text, {}).trimmed();
        const QStringList spellings = spellingsOf(number);
        for (qsizetype index = 0; index < 3; ++index)
            values << QString(u'\n' + spellings.value(index, number) + u'\n');
        values << QString(u'\n' + number);
    }
    return m_db
        .queryWith(withCutoff + u"SELECT d.id FROM documents d"_s + where.sql()
                       + orderBy(sortColumn(order.key), order.direction) + thenBy,
                   values)
        .all<DocumentId>();
}

QList<DocumentRow> DocumentView::rows(const QList<DocumentId>& ids, Instant now)
{
    QList<DocumentRow> found;
    for (
        auto rows = m_db.query(
            withCutoff + u"SELECT "_s + documentColumns + u',' + standingSql()
                + ", l.id, l.exception, a.name, v.vendor, (SELECT exception FROM dead_letters WHERE document_id = d.id "
                  "AND finding_key IS NOT NULL AND +state = 'open' ORDER BY failed_at DESC), s.schedule, s.next_run_at, r.id IS NOT NULL, "_L1
                + revisionColumns
                + " FROM json_each(?) j CROSS JOIN documents d ON d.id = j.value "
                  "LEFT JOIN dead_letters l ON l.document_id = d.id AND l.live "
                  "LEFT JOIN accounts a ON a.id = d.account_id LEFT JOIN documents s ON s.id = d.listing_id "
                  "LEFT JOIN listings v ON v.document_id = d.listing_id "
                  "LEFT JOIN revisions r ON r.document_id = d.id AND r.current"_L1,
            now - overdueGrace, ids);
        rows.next();) {
        DocumentRow& row = found.emplace_back();
        QString exception;
        std::optional<Schedule> listSchedule;
        std::optional<Instant> listRun;
        bool stored = false;

        rows.read(row.document, row.standing, row.deadLetter, exception, row.account, row.vendor, row.finding,
                  listSchedule, listRun, stored);
        row.health = healthOf(row.standing);
        row.reason = (explain(row.standing) + u' ' + exception).trimmed();
        if (listSchedule) {
            row.document.schedule = *listSchedule;
            row.document.nextRunAt = listRun;
        }
        if (stored)
            rows.read(row.revision.emplace());
    }
    addWaits(found, now);
    return found;
}

void DocumentView::addWaits(QList<DocumentRow>& rows, Instant now)
{
    QList<DocumentId> ids;
    for (const DocumentRow& row : std::as_const(rows))
        ids << row.document.id << row.document.listing.value_or(row.document.id);
    QHash<DocumentId, Pull> pulls;
    for (const Pull& pull :
         m_db.query(u"SELECT "_s + pullColumns + " FROM pulls p WHERE document_id"_L1 + inList, ids).all<Pull>())
        pulls.insert(pull.document, pull);
    if (pulls.isEmpty())
        return;

    const HoldsInForce holds(m_db, now);
    for (DocumentRow& row : rows) {
        const Document& document = row.document;
        const auto pull =
            pulls.constFind(pulls.contains(document.id) ? document.id : document.listing.value_or(document.id));
        if (pull == pulls.cend())
            continue;
        row.hold = holds.on(*pull, document.account);
        if (row.health == Health::Behind && pull->waitReason && pull->document == document.id)
            row.reason = (row.reason + u' ' + pull->waitDetail).trimmed();
    }
}

QList<Cohort> DocumentView::cohorts(Instant now)
{
    // All that is read of a document is in the index documents_by_standing.
    return m_db
        .query(withCutoff + u"SELECT project, type, account_id, kind, "_s + healthSql()
                   + " AS health, count(*), total(letter_state IS 'open'), min(last_checked_at), max(last_checked_at), "
                     "max(id) FROM documents d WHERE id NOT IN "_L1
                   + removedDocuments + " GROUP BY project, type, account_id, kind, health"_L1,
               now - overdueGrace)
        .all<Cohort>();
}

QList<Coverage> DocumentView::coverage(Instant now)
{
    std::map<std::pair<QString, DocumentType>, Coverage> cells;
    for (const Cohort& cohort : cohorts(now)) {
        const Health health = cohort.health;
        // Coverage is that of the current set.
        if (cohort.kind == DocumentKind::PastVersion
            || (!isFile(cohort.kind) && (health == Health::Stopped || health == Health::NoLongerListed)))
            continue;
        Coverage& cell =
            cells.try_emplace({cohort.project, cohort.type}, Coverage{cohort.project, cohort.type}).first->second;
        if (isFile(cohort.kind))
            cell.counts.at(std::size_t(health)) += cohort.count;
        else
            cell.listing = std::min(health, cell.listing.value_or(health));
        if (health == Health::Current)
            cell.checkedAt = earliest({cell.checkedAt, cohort.oldestCheck});
    }

    auto caveats =
        m_db.query(u"SELECT d.project, d.type, group_concat(s.notice, ' ') FROM listings s CROSS JOIN documents d "
                   "ON d.id = s.document_id WHERE s.watch_id IS NOT NULL AND s.notice != '' GROUP BY 1, 2"_s);
    for (std::pair<QString, DocumentType> key; caveats.next();) {
        caveats.read(key.first, key.second);
        if (const auto cell = cells.find(key); cell != cells.end())
            caveats.read(cell->second.caveat);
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
