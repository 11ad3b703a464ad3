#include "core/store/DocumentView.h"

#include "core/store/HoldsInForce.h"
#include "core/store/ListQuery.h"
#include "core/store/PullStore.h"
#include "core/store/RowMappers.h"
#include "core/store/SearchIndex.h"
#include "core/store/SearchText.h"
#include "core/store/StandingSql.h"

namespace pulldesk {
namespace {

Sorting sortingBy(DocumentKey key)
{
    const auto by = [](const QString& column, const QString& index) {
        return Sorting{.columns = {column}, .index = index};
    };
    switch (key) {
    case DocumentKey::Added:
        return {};
    case DocumentKey::Name:
        return DocumentSortings::byName();
    case DocumentKey::Title:
        return DocumentSortings::byTitle();
    case DocumentKey::Source:
        return DocumentSortings::bySource();
    case DocumentKey::Project:
        return DocumentSortings::byProject();
    case DocumentKey::Type:
        return DocumentSortings::byType();
    case DocumentKey::Health:
        return {.rank = healthSql(), .lastRank = int(allOf<Health>().last())};
    case DocumentKey::Received:
        return by(u"d.received_at NULLS FIRST"_s, u"documents_by_arrival"_s);
    case DocumentKey::Revision:
        return by(u"d.revision_label COLLATE NOCASE"_s, u"documents_by_label"_s);
    case DocumentKey::IssuerStatus:
        return by(u"d.issuer_status COLLATE NOCASE"_s, u"documents_by_issuer_status"_s);
    case DocumentKey::LastCheck:
        return by(u"d.last_checked_at NULLS FIRST"_s, u"documents_by_check_time"_s);
    // No table is sorted by the rest.
    case DocumentKey::IssuedOn:
        return by(u"d.issued_on"_s, {});
    case DocumentKey::Schedule:
        return by(u"d.schedule"_s, {});
    case DocumentKey::NextCheck:
        return by(u"d.next_run_at NULLS FIRST"_s, {});
    }
    Q_UNREACHABLE();
}

ListQuery listQueryOf(const DocumentFilter& filter, Order<DocumentKey> order, Instant now)
{
    ListQuery list{.with = {withCutoff, {toSql(now - overdueGrace)}},
                   .sorting = sortingBy(order.key),
                   .direction = order.direction};
    keepDocuments(list, filter.project, filter.type, filter.text);
    Conditions& where = list.ofDocuments;
    where.add(realDocument);
    if (filter.dueBefore.isValid())
        where.add(u"d.due_on != '' AND d.due_on < ?"_s, filter.dueBefore);
    if (filter.health.isEmpty()) {
        where.add("NOT "_L1 + isAmong(u"d.id"_s, removedDocuments));
    } else {
        int bits = 0;
        for (const Health health : filter.health)
            bits |= 1 << int(health);
        where.add("((1 << "_L1 + healthSql() + ") & ?) != 0"_L1, bits);
    }
    if (const auto candidates = selectCandidatesFor(filter.health))
        list.narrowings << Sql{*candidates};
    return list;
}

} // namespace

QList<DocumentId> DocumentView::ids(const DocumentFilter& filter, Order<DocumentKey> order, Instant now, Extent extent)
{
    return listQueryOf(filter, order, now).ids<DocumentId>(m_db, extent);
}

QList<DocumentId> DocumentView::bestMatches(const QString& text, qsizetype most, Instant now)
{
    const ListQuery anywhere = listQueryOf({.text = text}, {DocumentKey::Name}, now);
    const auto having = [&](const QString& part) {
        ListQuery::Tier tier{.narrowings = SearchIndex::narrowingsFor(QStringList{part} + wordsOf(text))};
        tier.ofDocuments.add(u"d.search_text GLOB ?"_s, globFor(part));
        return tier;
    };
    // A whole line of the search text comes first, then the start of a name, then that of any line.
    QList<ListQuery::Tier> tiers;
    const QString number = squeezed(text, {}).trimmed();
    for (const QString& spelling : spellingsOf(number))
        tiers.emplace_back(having(u'\n' + spelling.trimmed() + u'\n')).extents = {Extent::Whole};
    const QString name = sortName(text.trimmed());
    Conditions named;
    named.add(u"d.sort_name >= ? AND d.sort_name < ?"_s, name, QString(name + QChar(QChar::ReplacementCharacter)));
    tiers << ListQuery::Tier{.ofDocuments = named, .range = named, .extents = {Extent::Start}}
          << having(u'\n' + number);
    return asIds<DocumentId>(anywhere.best(m_db, tiers, most));
}

QList<DocumentRow> DocumentView::rowsWithoutWaits(const QList<DocumentId>& ids, Instant now)
{
    QList<DocumentRow> found;
    for (
        auto rows = m_db.query(
            withCutoff + u"SELECT "_s + documentColumns + u',' + standingSql()
                + ", l.id, l.exception, a.name, v.vendor, (SELECT exception FROM dead_letters WHERE document_id = d.id "
                  "AND finding_key IS NOT NULL AND +state = 'open' ORDER BY failed_at DESC LIMIT 1), s.schedule, s.next_run_at, r.id IS NOT NULL, "_L1
                + revisionColumns
                + " FROM json_each(?) j CROSS JOIN documents d ON d.id = j.value "
                  "LEFT JOIN dead_letters l ON l.document_id = d.id AND l.live "
                  "LEFT JOIN accounts a ON a.id = d.account_id LEFT JOIN documents s ON s.id = d.listing_id "
                  "LEFT JOIN listings v ON v.document_id = d.listing_id "
                  "LEFT JOIN revisions r ON r.document_id = d.id AND r.current ORDER BY j.key"_L1,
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
    return found;
}

QList<DocumentRow> DocumentView::rows(const QList<DocumentId>& ids, Instant now)
{
    if (ids.isEmpty())
        return {};
    auto [rows, pulls, holds] =
        m_db.readAtOnce([&] { return rowsWithoutWaits(ids, now); }, [&] { return PullStore(m_db).findWithLists(ids); },
                        [&] { return HoldsInForce(m_db, now); });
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
    return rows;
}

QList<Cohort> DocumentView::cohorts(Instant now)
{
    // All that is read of a document is in the index documents_by_standing, whose order gives these groups. To group by
    // the health too, SQLite would sort every row, so each document comes as a number: its last check and its health.
    constexpr int timeShift = 4;
    constexpr std::size_t healthCount = keysOf(Health{}).size();
    static_assert(healthCount <= 1U << timeShift);
    const QString number =
        u"(coalesce(last_checked_at + 1, 0) << %1) + %2"_s.arg(QString::number(timeShift), healthSql());

    QList<Cohort> cohorts;
    for (auto rows = m_db.query(withCutoff + u"SELECT project, type, account_id, kind, max(id), "_s + numberList(number)
                                    + " FROM documents d WHERE NOT "_L1 + isAmong(u"d.id"_s, removedDocuments)
                                    + " GROUP BY 1, 2, 3, 4 ORDER BY 1, 2, 3, 4"_L1,
                                now - overdueGrace);
         rows.next();) {
        Cohort shared;
        rows.read(shared.project, shared.type, shared.account, shared.kind, shared.example);
        std::vector<Cohort> byHealth(healthCount, shared);
        for (const qint64 document : readNumbers(rows)) {
            const qint64 health = document & ((1 << timeShift) - 1);
            Cohort& cohort = byHealth.at(std::size_t(health));
            cohort.health = Health(health);
            ++cohort.count;
            if (const qint64 time = document >> timeShift; time != 0) {
                const Instant checkedAt{Duration(time - 1)};
                cohort.oldestCheck = std::min(checkedAt, cohort.oldestCheck.value_or(checkedAt));
                cohort.latestCheck = std::max(checkedAt, cohort.latestCheck.value_or(checkedAt));
            }
        }
        std::ranges::copy_if(byHealth, std::back_inserter(cohorts), [](const Cohort& each) { return each.count > 0; });
    }
    return cohorts;
}

QList<Coverage> DocumentView::coverage(const QList<Cohort>& cohorts)
{
    std::map<std::pair<QString, DocumentType>, Coverage> cells;
    for (const Cohort& cohort : cohorts) {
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

std::optional<Instant> DocumentView::lastLapse(Instant now)
{
    return m_db.query(QString(withCutoff) + selectLastLapse, now - overdueGrace).one<std::optional<Instant>>();
}

bool DocumentView::isEmpty()
{
    return !m_db.query(u"SELECT EXISTS (SELECT 1 FROM documents)"_s).one<bool>();
}

} // namespace pulldesk
