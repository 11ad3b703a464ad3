#include "core/store/DeadLetterView.h"

#include "core/store/Columns.h"
#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

constexpr auto accountName = "coalesce((SELECT name FROM accounts WHERE id = d.account_id), '')"_L1;

Conditions conditionsFor(const DeadLetterFilter& filter, Instant now)
{
    Conditions where;
    where.addIfSet(u"l.state = ?"_s, filter.state);
    where.addIfSet(u"l.error_code = ?"_s, filter.errorCode);
    if (filter.youngerThan)
        where.add(u"l.failed_at >= ?"_s, now - *filter.youngerThan);
    if (filter.olderThan)
        where.add(u"l.failed_at < ?"_s, now - *filter.olderThan);
    where.addIfSet(u"d.project = ?"_s, filter.project);
    where.addIfSet(u"d.type = ?"_s, filter.type);
    where.addIfSet(accountName + u" = ?"_s, filter.account);
    for (const QString& word : searchable(filter.text).split(u' ', Qt::SkipEmptyParts)) {
        QString pattern = word;
        pattern.replace(u'\\', R"(\\)"_L1).replace(u'%', R"(\%)"_L1).replace(u'_', R"(\_)"_L1);
        where.add(uR"(d.search_text GLOB ? OR l.error_code = ? OR l.exception LIKE ? ESCAPE '\')"_s, globFor(word),
                  word, QString(u'%' + pattern + u'%'));
    }
    return where;
}

/// The documents' rows are wide, so they are joined only if something is asked of them.
Columns selectColumns(Database& database, const QStringList& expressions, const Conditions& where)
{
    const bool needsDocuments = (expressions.join(u' ') + where.sql()).contains("d."_L1);
    const auto join = needsDocuments ? " CROSS JOIN documents d ON d.id = l.document_id"_L1 : ""_L1;
    return {database, expressions, u" FROM dead_letters l NOT INDEXED"_s + join + where.sql(), where.values()};
}

SortColumn sortColumn(DeadLetterKey key)
{
    constexpr auto number = SortColumn::Kind::Number;
    switch (key) {
    case DeadLetterKey::Opened:
        return {u"l.id"_s, number};
    case DeadLetterKey::Name:
        return {u"d.sort_name"_s};
    case DeadLetterKey::Url:
        return {u"d.url"_s};
    case DeadLetterKey::Type:
        return {u"d.type"_s};
    case DeadLetterKey::Exception:
        return {u"l.exception"_s};
    case DeadLetterKey::Attempts:
        return {u"l.attempt_count"_s, number};
    case DeadLetterKey::Age:
        return {u"l.first_failed_at"_s, number};
    case DeadLetterKey::FailedAt:
        return {u"l.failed_at"_s, number};
    case DeadLetterKey::State:
        return {u"l.state"_s};
    }
    Q_UNREACHABLE();
}

QLatin1StringView groupColumn(Grouping grouping)
{
    switch (grouping) {
    case Grouping::Cause:
        return "l.error_code"_L1;
    case Grouping::Project:
        return "d.project"_L1;
    case Grouping::Account:
        return accountName;
    case Grouping::Type:
        return "d.type"_L1;
    }
    Q_UNREACHABLE();
}

} // namespace

static void readFrom(Rows& rows, DeadLetterRow& row)
{
    rows.read(row.letter, row.document, row.account);
}

QList<DeadLetterId> DeadLetterView::ids(const DeadLetterFilter& filter, Order<DeadLetterKey> order, Instant now)
{
    const SortColumn key = sortColumn(order.key);
    const Columns columns = selectColumns(m_db, {u"l.id"_s, key.expression}, conditionsFor(filter, now));
    return toIds<DeadLetterId>(sortIds(columns, key.kind, order.direction));
}

QList<DeadLetterRow> DeadLetterView::rows(const QList<DeadLetterId>& ids)
{
    return m_db
        .query(u"SELECT "_s + deadLetterColumns + u',' + documentColumns + u',' + accountName
                   + " FROM json_each(?) j CROSS JOIN dead_letters l ON l.id = j.value "
                     "CROSS JOIN documents d ON d.id = l.document_id"_L1,
               ids)
        .all<DeadLetterRow>();
}

Recovery DeadLetterView::recovery(const QList<DeadLetterId>& ids)
{
    Recovery recovery;
    auto rows = m_db.query(
        u"SELECT total(recovered), total(NOT recovered AND (NOT live OR 'failed_again' = ("
        "SELECT action FROM dead_letter_events WHERE dead_letter_id = l.id AND action IN ('requeued', 'failed_again') "
        "ORDER BY id DESC LIMIT 1))) FROM (SELECT id, live, state = 'resolved' AND "
        "(SELECT letter_state IS NULL AND last_outcome IS NOT 'failed' FROM documents WHERE id = document_id) AS recovered FROM dead_letters WHERE id"_s
            + inList + ") l"_L1,
        ids);
    if (rows.next())
        rows.read(recovery.recovered, recovery.failedAgain);
    return recovery;
}

QList<DeadLetterGroup> DeadLetterView::groups(const DeadLetterFilter& filter, Grouping grouping, Instant now)
{
    const Columns columns = selectColumns(m_db, {groupColumn(grouping), u"d.type"_s}, conditionsFor(filter, now));
    struct Members
    {
        qint64 count = 0;
        std::string_view commonType;
    };
    std::map<std::string_view, Members> byKey;
    for (std::size_t row = 0; row < columns.rowCount(); ++row) {
        Members& members = byKey[columns.at(row, 0)];
        const std::string_view type = columns.at(row, 1);
        members.commonType = members.count++ == 0 || members.commonType == type ? type : std::string_view();
    }

    const auto toString = [](std::string_view text) { return QString::fromUtf8(text.data(), qsizetype(text.size())); };
    QList<DeadLetterGroup> groups;
    for (const auto& [key, members] : byKey)
        groups << DeadLetterGroup{toString(key), members.count, fromKey<DocumentType>(toString(members.commonType))};
    std::ranges::stable_sort(groups, std::greater(), &DeadLetterGroup::count);
    return groups;
}

} // namespace pulldesk
