#include "core/store/DeadLetterView.h"

#include "core/store/ListQuery.h"
#include "core/store/RowMappers.h"
#include "core/store/SearchIndex.h"
#include "core/store/SearchText.h"

namespace pulldesk {
namespace {

constexpr auto accountName = "coalesce((SELECT name FROM accounts WHERE id = l.document_account), '')"_L1;

Conditions conditionsFor(const DeadLetterFilter& filter, Instant now)
{
    Conditions where;
    where.addIfSet(u"l.state = ?"_s, filter.state);
    if (filter.origin)
        where.add(filter.origin == Origin::Pull ? u"l.error_code != 'finding'"_s : u"l.error_code = 'finding'"_s);
    // A removed document's dead letter is dismissed, but its findings wait until it is brought back.
    if (filter.origin != Origin::Pull)
        where.add(u"l.error_code != 'finding' OR l.document_id NOT IN "_s + removedDocuments);
    where.addIfSet(u"l.finding_code = ?"_s, filter.findingCode);
    where.addIfSet(u"l.assignee = ? COLLATE NOCASE"_s, filter.assignee);
    where.addIfSet(u"l.error_code = ?"_s, filter.errorCode);
    where.addIfSet(u"l.obstacle = ?"_s, filter.obstacle);
    if (filter.youngerThan)
        where.add(u"l.first_failed_at >= ?"_s, now - *filter.youngerThan);
    if (filter.olderThan)
        where.add(u"l.first_failed_at < ?"_s, now - *filter.olderThan);
    where.addIfSet(u"l.document_project = ?"_s, filter.project);
    where.addIfSet(u"l.document_type = ?"_s, filter.type);
    if (filter.account && filter.account->isEmpty())
        where.add(u"l.document_account IS NULL"_s);
    else
        where.addIfSet(u"l.document_account = (SELECT id FROM accounts WHERE name = ? COLLATE BINARY)"_s,
                       filter.account);
    return where;
}

Sorting sortingBy(DeadLetterKey key)
{
    const auto by = [](const QString& column, const QString& index) {
        return Sorting{Sorting::Of::Rows, {column}, index};
    };
    switch (key) {
    case DeadLetterKey::Opened:
        return {Sorting::Of::Rows};
    case DeadLetterKey::Name:
        return DocumentSortings::byName();
    case DeadLetterKey::Url:
        return {.columns = {u"d.url"_s}, .index = u"documents_by_link"_s};
    case DeadLetterKey::Type:
        return DocumentSortings::byType();
    case DeadLetterKey::Exception:
        return by(u"l.exception"_s, u"dead_letters_by_exception"_s);
    case DeadLetterKey::Attempts:
        return by(u"l.attempt_count"_s, u"dead_letters_by_attempts"_s);
    case DeadLetterKey::Age:
        return by(u"l.first_failed_at DESC"_s, u"dead_letters_by_age"_s);
    case DeadLetterKey::FailedAt:
        return by(u"l.failed_at"_s, u"dead_letters_by_failure"_s);
    case DeadLetterKey::State:
        return by(u"l.state"_s, {});
    case DeadLetterKey::Assignee:
        return by(u"l.assignee COLLATE NOCASE"_s, u"dead_letters_by_assignee"_s);
    }
    Q_UNREACHABLE();
}

ListQuery listQueryOf(const DeadLetterFilter& filter, Order<DeadLetterKey> order, Instant now)
{
    const Conditions narrow = conditionsFor(filter, now);
    const QStringList words = wordsOf(filter.text);
    ListQuery list{.source = RowSource{u"dead_letters"_s, u"l"_s, u"dead_letters_by_document"_s},
                   .ofRows = narrow,
                   .narrowings = SearchIndex::narrowingsFor(words),
                   .sorting = sortingBy(order.key),
                   .direction = order.direction};
    if (filter.project)
        list.narrowings << Sql{u"SELECT id FROM documents WHERE project = ?"_s, {toSql(*filter.project)}};
    if (filter.youngerThan) {
        list.narrowings << Sql{u"SELECT document_id AS id FROM dead_letters WHERE first_failed_at >= ?"_s,
                               {toSql(now - *filter.youngerThan)}};
    }
    list.narrowings << Sql{u"SELECT l.document_id AS id FROM dead_letters l"_s + narrow.sql(), narrow.values()};
    if (order.key == DeadLetterKey::Age && filter.olderThan)
        list.range.add(u"l.first_failed_at < ?"_s, now - *filter.olderThan);

    for (const QString& word : words) {
        QString pattern = word;
        pattern.replace(u'\\', R"(\\)"_L1).replace(u'%', R"(\%)"_L1).replace(u'_', R"(\_)"_L1);
        list.ofRows.add(uR"(l.exception LIKE ? ESCAPE '\' OR coalesce(l.finding_code, l.error_code) = ? )"
                        "OR EXISTS (SELECT 1 FROM documents WHERE id = l.document_id AND search_text GLOB ?)"_s,
                        QString(u'%' + pattern + u'%'), word, globFor(word));
    }
    // A search reads wide rows, which it does fastest in the order in which they are stored.
    if (!words.isEmpty()) {
        list.allRows = {u"SELECT l.id, l.document_id FROM dead_letters l NOT INDEXED"_s + list.ofRows.sql(),
                        list.ofRows.values()};
    }
    return list;
}

void addTo(DeadLetterGroup& group, qint64 count, DocumentType type)
{
    group.commonType = group.count == 0 || group.commonType == type ? std::optional(type) : std::nullopt;
    group.count += count;
}

} // namespace

static void readFrom(Rows& rows, DeadLetterRow& row)
{
    rows.read(row.letter, row.document, row.account, row.notes, row.chasedAt);
}

QList<DeadLetterId> DeadLetterView::ids(const DeadLetterFilter& filter, Order<DeadLetterKey> order, Instant now,
                                        Extent extent)
{
    return listQueryOf(filter, order, now).ids<DeadLetterId>(m_db, extent);
}

QList<DeadLetterRow> DeadLetterView::rows(const QList<DeadLetterId>& ids)
{
    return m_db
        .query(u"SELECT "_s + deadLetterColumns + u',' + documentColumns + u',' + accountName
                   + ", (SELECT count(*) FROM dead_letter_events WHERE dead_letter_id = l.id AND +action = 'noted'), "
                     "(SELECT max(at) FROM dead_letter_events WHERE dead_letter_id = l.id AND +action = 'chased') "
                     "FROM json_each(?) j CROSS JOIN dead_letters l ON l.id = j.value "
                     "CROSS JOIN documents d ON d.id = l.document_id ORDER BY j.key"_L1,
               ids)
        .all<DeadLetterRow>();
}

Recovery DeadLetterView::recovery(const QList<DeadLetterId>& ids)
{
    Recovery recovery;
    auto rows = m_db.query(
        u"SELECT count(*) FILTER (WHERE recovered), count(*) FILTER (WHERE NOT recovered AND (NOT live OR "
        u"'failed_again' = ("
        "SELECT action FROM dead_letter_events WHERE dead_letter_id = l.id AND action IN ('requeued', 'failed_again') "
        "ORDER BY id DESC LIMIT 1))) FROM (SELECT id, live, state = 'resolved' AND "
        "(SELECT NOT failing AND last_outcome IS NOT 'failed' FROM documents WHERE id = document_id) AS recovered FROM dead_letters WHERE id"_s
            + inList + ") l"_L1,
        ids);
    if (rows.next())
        rows.read(recovery.recovered, recovery.failedAgain);
    return recovery;
}

DeadLetterGroupings DeadLetterView::groups(const DeadLetterFilter& filter, Instant now)
{
    const ListQuery list = listQueryOf(filter, {}, now);
    Conditions where = conditionsFor(filter, now);
    std::optional<Sql> few;
    if (list.allRows) {
        few = list.fromFew(m_db);
        where.add(u"+l.id IN (SELECT id FROM (%1) found)"_s.arg(list.allRows->text));
    }
    const Sql from = few.value_or(
        Sql{" FROM dead_letters l"_L1 + where.sql(), where.values() + list.allRows.value_or(Sql()).values});

    // The smallest groups, in the order of dead_letters_by_state. Each grouping is a sum of them.
    std::map<Grouping, std::map<QString, DeadLetterGroup>> sums;
    for (auto rows =
             m_db.queryWith(u"SELECT coalesce('finding ' || l.finding_code, nullif(l.obstacle, 'none'), l.error_code), "
                            "l.document_project, l.document_type, "_s
                                + accountName + ", l.finding_code, count(*)"_L1 + from.text
                                + " GROUP BY l.state, l.error_code, l.obstacle, l.finding_code, l.document_project, "
                                  "l.document_type, l.document_account"_L1,
                            from.values);
         rows.next();) {
        QString cause;
        QString project;
        DocumentType type = DocumentType::Other;
        QString account;
        std::optional<QString> findingCode;
        qint64 count = 0;
        rows.read(cause, project, type, account, findingCode, count);
        addTo(sums[Grouping::Cause][cause], count, type);
        addTo(sums[Grouping::Project][project], count, type);
        addTo(sums[Grouping::Account][account], count, type);
        addTo(sums[Grouping::Type][keyOf(type)], count, type);
        sums[Grouping::Cause][cause].findingCode = findingCode;
    }

    DeadLetterGroupings groupings;
    for (const auto& [grouping, byKey] : sums) {
        QList<DeadLetterGroup>& groups = groupings[grouping];
        for (const auto& [key, group] : byKey)
            groups.emplace_back(group).key = key;
        std::ranges::stable_sort(groups, std::greater(), &DeadLetterGroup::count);
    }
    return groupings;
}

QStringList DeadLetterView::assignees()
{
    return m_db
        .query(
            u"SELECT min(assignee) FROM dead_letters WHERE assignee > '' COLLATE NOCASE GROUP BY assignee COLLATE NOCASE ORDER BY assignee COLLATE NOCASE"_s)
        .all<QString>();
}

} // namespace pulldesk
