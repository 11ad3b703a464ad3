#include "core/store/DeadLetterView.h"

#include "core/store/RowMappers.h"
#include "core/store/SearchText.h"

namespace pulldesk {
namespace {

constexpr auto accountName = "coalesce((SELECT name FROM accounts WHERE id = d.account_id), '')"_L1;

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
    where.addIfSet(u"d.project = ?"_s, filter.project);
    where.addIfSet(u"d.type = ?"_s, filter.type);
    where.addIfSet(accountName + u" = ?"_s, filter.account);
    for (const QString& word : wordsOf(filter.text)) {
        QString pattern = word;
        pattern.replace(u'\\', R"(\\)"_L1).replace(u'%', R"(\%)"_L1).replace(u'_', R"(\_)"_L1);
        where.add(
            uR"(d.search_text GLOB ? OR coalesce(l.finding_code, l.error_code) = ? OR l.exception LIKE ? ESCAPE '\')"_s,
            globFor(word), word, QString(u'%' + pattern + u'%'));
    }
    return where;
}

/// The documents' rows are wide, so they are joined only if something is asked of them.
Rows selectLetters(Database& database, const QString& columns, const Conditions& where, const QString& tail)
{
    const bool needsDocuments = QString(columns + where.sql() + tail).contains("d."_L1);
    const auto join = needsDocuments ? " CROSS JOIN documents d ON d.id = l.document_id"_L1 : ""_L1;
    return database.queryWith("SELECT "_L1 + columns + " FROM dead_letters l"_L1 + join + where.sql() + tail,
                              where.values());
}

QString sortColumn(DeadLetterKey key)
{
    switch (key) {
    case DeadLetterKey::Opened:
        return u"l.id"_s;
    case DeadLetterKey::Name:
        return u"d.sort_name"_s;
    case DeadLetterKey::Url:
        return u"d.url"_s;
    case DeadLetterKey::Type:
        return u"d.type"_s;
    case DeadLetterKey::Exception:
        return u"l.exception"_s;
    case DeadLetterKey::Attempts:
        return u"l.attempt_count"_s;
    case DeadLetterKey::Age:
        return u"-l.first_failed_at"_s;
    case DeadLetterKey::FailedAt:
        return u"l.failed_at"_s;
    case DeadLetterKey::State:
        return u"l.state"_s;
    case DeadLetterKey::Assignee:
        return u"l.assignee COLLATE NOCASE"_s;
    }
    Q_UNREACHABLE();
}

QString groupColumn(Grouping grouping)
{
    switch (grouping) {
    case Grouping::Cause:
        return "coalesce('finding ' || l.finding_code, nullif(l.obstacle, 'none'), l.error_code)"_L1;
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

static void readFrom(Rows& rows, DeadLetterGroup& group)
{
    rows.read(group.key, group.count, group.commonType, group.findingCode);
}

static void readFrom(Rows& rows, DeadLetterRow& row)
{
    rows.read(row.letter, row.document, row.account, row.notes, row.chasedAt);
}

QList<DeadLetterId> DeadLetterView::ids(const DeadLetterFilter& filter, Order<DeadLetterKey> order, Instant now)
{
    return selectLetters(m_db, u"l.id"_s, conditionsFor(filter, now),
                         orderBy(sortColumn(order.key), order.direction) + ", l.id"_L1)
        .all<DeadLetterId>();
}

QList<DeadLetterRow> DeadLetterView::rows(const QList<DeadLetterId>& ids)
{
    return m_db
        .query(u"SELECT "_s + deadLetterColumns + u',' + documentColumns + u',' + accountName
                   + ", (SELECT count(*) FROM dead_letter_events WHERE dead_letter_id = l.id AND +action = 'noted'), "
                     "(SELECT max(at) FROM dead_letter_events WHERE dead_letter_id = l.id AND +action = 'chased') "
                     "FROM json_each(?) j CROSS JOIN dead_letters l ON l.id = j.value "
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
    return selectLetters(m_db,
                         groupColumn(grouping)
                             + ", count(*), iif(min(d.type) = max(d.type), min(d.type), NULL), min(l.finding_code)"_L1,
                         conditionsFor(filter, now), u" GROUP BY 1 ORDER BY 2 DESC, 1"_s)
        .all<DeadLetterGroup>();
}

QStringList DeadLetterView::assignees()
{
    return m_db.query(u"SELECT assignee FROM dead_letters WHERE assignee != '' GROUP BY assignee COLLATE NOCASE"_s)
        .all<QString>();
}

} // namespace pulldesk
