#include "core/store/ActivityView.h"

#include "core/store/AccountStore.h"
#include "core/store/DocumentStore.h"
#include "core/store/DocumentView.h"
#include "core/store/HoldsInForce.h"
#include "core/store/NoticeStore.h"
#include "core/store/RevisionView.h"
#include "core/store/RowMappers.h"
#include "core/store/SettingsStore.h"
#include "core/store/TeamStore.h"

namespace pulldesk {
namespace {

constexpr auto withWanted = "WITH asked AS MATERIALIZED (SELECT value AS id FROM json_each(?)), "
                            "wanted AS (SELECT id FROM asked UNION SELECT d.id FROM asked CROSS JOIN documents d "
                            "ON d.listing_id = asked.id WHERE d.listed AND d.pulling) "_L1;

// A schedule's run or a re-poll is not what the person asked for, and is not waited for.
constexpr auto askedPull = "p.priority IN (0, 1, 3)"_L1;
static_assert(int(Priority::Manual) == 1 && int(Priority::AskedPast) == 3);

constexpr int attemptsSearched = 50'000;

/// Pulls that are alike in what they wait for.
struct PullGroup
{
    Pull soonest; ///< Only what they share, and the earliest due time.
    std::optional<AccountId> account;
    qint64 count = 0;
};

constexpr auto selectPullGroups =
    "SELECT iif(p.state = 'publishing' AND p.wait_reason IS NOT NULL, 'waiting', p.state), "
    "p.host, p.account_id, p.bytes_needed > 0, iif(p.wait_reason = 'proxy', 'proxy', NULL), "
    "count(*), min(p.due_at) FROM "_L1;

void readFrom(Rows& rows, PullGroup& group)
{
    rows.read(group.soonest.state, group.soonest.host, group.account, group.soonest.bytesNeeded,
              group.soonest.waitReason, group.count, group.soonest.dueAt);
}

} // namespace

QList<DocumentId> ActivityView::pullIds()
{
    return m_db
        .query(
            u"SELECT document_id FROM pulls ORDER BY CASE state WHEN 'queued' THEN 2 + priority "
            "WHEN 'waiting' THEN iif(wait_reason IN ('later', 'repoll'), 9, 1) WHEN 'awaiting_list' THEN 1 ELSE 0 END, "
            "iif(state = 'running', started_at, due_at), document_id"_s)
        .all<DocumentId>();
}

QList<PullRow> ActivityView::pullRows(const QList<DocumentId>& ids, Instant now)
{
    const HoldsInForce holds(m_db, now);
    const Policies policies = SettingsStore(m_db).policies();
    QList<PullRow> pulls;
    auto rows = m_db.query(u"SELECT "_s + pullColumns + u',' + documentColumns
                               + " FROM json_each(?) j CROSS JOIN pulls p ON p.document_id = j.value "
                                 "CROSS JOIN documents d ON d.id = p.document_id ORDER BY j.key"_L1,
                           ids);
    while (rows.next()) {
        PullRow& row = pulls.emplace_back();
        rows.read(row.pull, row.document);
        row.maxAttempts = policies[row.document.type]->maxAttempts;
        row.hold = holds.on(row.pull, row.document.account);
    }
    return pulls;
}

Status ActivityView::status(Instant now)
{
    const HoldsInForce holds(m_db, now);
    Status status{
        .holds = holds.all(), .nextRunAt = DocumentStore(m_db).earliestRun(), .notices = NoticeStore(m_db).all(now)};
    status.puller = TeamStore(m_db).puller();
    if (auto rows = m_db.query(
            u"SELECT (SELECT count(*) FROM dead_letters WHERE state = 'open' AND error_code != 'finding'), "
            "count(*) FROM dead_letters WHERE state = 'open' AND error_code = 'finding' AND document_id NOT IN "_s
            + removedDocuments);
        rows.next())
        rows.read(status.openDeadLetters, status.openFindings);

    for (const PullGroup& group : m_db.query(selectPullGroups + u"pulls p GROUP BY 1, 2, 3, 4, 5"_s).all<PullGroup>()) {
        const PullState state = holds.on(group.soonest, group.account) ? PullState::Waiting : group.soonest.state;
        if (state == PullState::Publishing)
            status.storing += group.count;
        if (state == PullState::Running || state == PullState::Publishing)
            status.running += group.count;
        else
            (state == PullState::Queued ? status.queued : status.waiting) += group.count;
    }
    return status;
}

Tally ActivityView::tally(const QList<DocumentId>& documents)
{
    Tally tally;
    auto rows = m_db.query(
        withWanted
            + u"SELECT count(*) FILTER (WHERE busy), count(*) FILTER (WHERE NOT busy AND outcome = 'stored'), "
              "count(*) FILTER (WHERE NOT busy AND outcome = 'unchanged'), count(*) FILTER (WHERE NOT busy AND outcome "
              "= 'failed') "
              "FROM (SELECT d.last_outcome AS outcome, coalesce("_s
            + askedPull
            + ", FALSE) AS busy FROM wanted CROSS JOIN documents d ON d.id = wanted.id "
              "LEFT JOIN pulls p ON p.document_id = d.id) pulled"_L1,
        documents);
    if (rows.next())
        rows.read(tally.waiting, tally.stored, tally.unchanged, tally.failed);
    return tally;
}

std::optional<Instant> ActivityView::nextChance(const QList<DocumentId>& documents, Instant now)
{
    const HoldsInForce holds(m_db, now);
    const auto groups =
        m_db.query(withWanted + selectPullGroups + "wanted CROSS JOIN pulls p ON p.document_id = wanted.id WHERE "_L1
                       + askedPull + " GROUP BY 1, 2, 3, 4, 5"_L1,
                   documents)
            .all<PullGroup>();
    std::optional<Instant> soonest;
    for (const PullGroup& group : groups) {
        Instant chance = group.soonest.state == PullState::Waiting ? std::max(now, group.soonest.dueAt) : now;
        if (const auto hold = holds.on(group.soonest, group.account)) {
            if (hold->needsPerson())
                continue;
            chance = std::max(chance, hold->until.value_or(now));
        }
        soonest = earliest({soonest, chance});
    }
    return soonest;
}

QList<AttemptId> ActivityView::finishedIds(bool withUnchanged)
{
    // A failure with a wait has another attempt after it, and a page of a list has another page.
    return m_db
        .query(
            u"SELECT id FROM (SELECT id, started_at + duration AS ended FROM attempts a "
            "WHERE id > (SELECT max(id) - ? FROM attempts) AND CASE outcome "
            "WHEN 'stored' THEN TRUE WHEN 'cancelled' THEN TRUE WHEN 'unchanged' THEN ? "
            "WHEN 'failed' THEN wait IS NULL AND id IS NOT (SELECT attempt_id FROM pulls WHERE document_id = "
            "a.document_id) "
            "WHEN 'listed' THEN ? AND id = (SELECT max(id) FROM attempts WHERE document_id = a.document_id) "
            "AND document_id NOT IN (SELECT document_id FROM pulls) END ORDER BY id DESC LIMIT ?) latest ORDER BY ended DESC, id DESC"_s,
            attemptsSearched, withUnchanged, withUnchanged, mostFinished)
        .all<AttemptId>();
}

QList<FinishedPull> ActivityView::finishedRows(const QList<AttemptId>& ids, Instant now)
{
    QList<FinishedPull> pulls;
    QList<RevisionId> stored;
    for (
        auto rows = m_db.query(
            u"SELECT "_s + attemptColumns + u',' + documentColumns
                + ", (SELECT min(id) FROM revisions WHERE document_id = d.id AND stored_at >= a.started_at AND "
                  "a.outcome = 'stored') "
                  "FROM json_each(?) j CROSS JOIN attempts a ON a.id = j.value CROSS JOIN documents d ON d.id = a.document_id ORDER BY j.key"_L1,
            ids);
        rows.next();) {
        FinishedPull& pull = pulls.emplace_back();
        rows.read(pull.attempt, pull.document, stored.emplace_back());
    }
    QHash<RevisionId, std::optional<RevisionRow>> revisions;
    for (const RevisionRow& row : RevisionView(m_db).rows(stored, now))
        revisions.insert(row.revision.id, row);
    for (qsizetype index = 0; index < pulls.size(); ++index)
        pulls[index].stored = revisions.value(stored[index]);
    return pulls;
}

QList<DayCount> ActivityView::days(Instant now, const QTimeZone& zone, int count)
{
    QList<DayCount> days;
    QVariantList bounds;
    const QDate today = dayOf(now, zone);
    for (QDate day = today.addDays(1 - count); day <= today; day = day.addDays(1)) {
        days << DayCount{day};
        bounds += sqlValues(toInstant(day.startOfDay(zone)), toInstant(day.addDays(1).startOfDay(zone)));
    }
    const QString events =
        u"(SELECT count(*) FROM dead_letter_events WHERE action = '%1' AND at >= since AND at < until "
        "AND error_code != 'finding')"_s;
    auto rows = m_db.queryWith(
        u"WITH days (since, until) AS (VALUES %1) SELECT (SELECT count(*) FROM revisions WHERE stored_at >= since "
        "AND stored_at < until AND NOT backfilled), %2, %3 FROM days ORDER BY since"_s.arg(
            QStringList(count, u"(?, ?)"_s).join(u", "), events.arg(keyOf(DeadLetterAction::Resolved)),
            events.arg(keyOf(DeadLetterAction::Opened))),
        bounds);
    for (auto day = days.begin(); rows.next(); ++day)
        rows.read(day->stored, day->recovered, day->failed);
    return days;
}

QList<AccountHealth> ActivityView::accounts(Instant now)
{
    AccountStore store(m_db);
    const QList<Account> all = store.all();
    if (all.isEmpty())
        return {};
    const HoldsInForce holds(m_db, now);
    const QList<Cohort> cohorts = DocumentView(m_db).cohorts(now);

    QList<AccountHealth> accounts;
    QHash<AccountId, qint64> openLetters;
    for (auto rows =
             m_db.query(u"SELECT document_account, count(*) FROM dead_letters WHERE state = 'open' "
                        "AND error_code != 'finding' AND document_account IS NOT NULL GROUP BY +document_account"_s);
         rows.next();) {
        AccountId account;
        rows.read(account);
        rows.read(openLetters[account]);
    }
    for (const Account& account : all) {
        AccountHealth health{.account = account, .quota = store.quota(account.id)};
        health.openDeadLetters = openLetters.value(account.id);
        std::optional<DocumentId> latest;
        for (const Cohort& cohort : cohorts) {
            if (cohort.account != account.id)
                continue;
            health.documents += isFile(cohort.kind) ? cohort.count : 0;
            health.gaps += isGap(cohort.health) ? cohort.count : 0;
            if (!latest || cohort.latestCheck > health.lastCheckedAt) {
                health.lastCheckedAt = cohort.latestCheck;
                latest = cohort.example;
            }
        }
        const Host host = latest ? Host(DocumentStore(m_db).get(*latest).url) : Host();
        health.hold = holds.on({.host = host}, account.id);
        accounts << health;
    }
    return accounts;
}

} // namespace pulldesk
