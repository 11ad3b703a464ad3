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

static void readFrom(Rows& rows, PullRow& row)
{
    rows.read(row.pull, row.document);
}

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
    auto [pulls, holds, policies] = m_db.readAtOnce(
        [&] {
            return m_db
                .query(u"SELECT "_s + pullColumns + u',' + documentColumns
                           + " FROM json_each(?) j CROSS JOIN pulls p ON p.document_id = j.value "
                             "CROSS JOIN documents d ON d.id = p.document_id ORDER BY j.key"_L1,
                       ids)
                .all<PullRow>();
        },
        [&] { return HoldsInForce(m_db, now); }, [&] { return SettingsStore(m_db).policies(); });
    for (PullRow& row : pulls) {
        row.maxAttempts = policies[row.document.type]->maxAttempts;
        row.hold = holds.on(row.pull, row.document.account);
    }
    return pulls;
}

Status ActivityView::status(Instant now)
{
    const auto countOpen = [&](const QString& which) {
        return m_db.query(u"SELECT count(*) FROM dead_letters WHERE state = 'open' AND "_s + which).one<qint64>();
    };
    const auto [holds, nextRun, notices, puller, deadLetters, findings, groups] = m_db.readAtOnce(
        [&] { return HoldsInForce(m_db, now); }, [&] { return DocumentStore(m_db).earliestRun(); },
        [&] { return NoticeStore(m_db).all(now); }, [&] { return TeamStore(m_db).puller(); },
        [&] { return countOpen(u"error_code != 'finding'"_s); },
        [&] { return countOpen(u"error_code = 'finding' AND document_id NOT IN "_s + removedDocuments); },
        [&] { return m_db.query(selectPullGroups + u"pulls p GROUP BY 1, 2, 3, 4, 5"_s).all<PullGroup>(); });

    Status status{.holds = holds.all(), .nextRunAt = nextRun, .notices = notices};
    status.puller = puller;
    status.openDeadLetters = deadLetters;
    status.openFindings = findings;
    for (const PullGroup& group : groups) {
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

QList<AccountHealth> ActivityView::accounts(const QList<Cohort>& cohorts, Instant now)
{
    QHash<AccountId, AccountHealth> counted;
    QHash<AccountId, DocumentId> latest; // Its host stands for the account's.
    for (const Cohort& cohort : cohorts) {
        if (!cohort.account)
            continue;
        AccountHealth& health = counted[*cohort.account];
        health.documents += isFile(cohort.kind) ? cohort.count : 0;
        health.gaps += isGap(cohort.health) ? cohort.count : 0;
        if (!latest.contains(*cohort.account) || cohort.latestCheck > health.lastCheckedAt) {
            health.lastCheckedAt = cohort.latestCheck;
            latest.insert(*cohort.account, cohort.example);
        }
    }

    QList<DocumentId> examples = latest.values();
    std::ranges::sort(examples);
    const auto [documents, all, quotas, holds, openLetters] = m_db.readAtOnce(
        [&] { return DocumentStore(m_db).get(examples); }, [&] { return AccountStore(m_db).all(); },
        [&] { return AccountStore(m_db).quotas(); }, [&] { return HoldsInForce(m_db, now); },
        [&] {
            return m_db
                .query(u"SELECT document_account, count(*) FROM dead_letters WHERE state = 'open' "
                       "AND error_code != 'finding' AND document_account IS NOT NULL GROUP BY +document_account"_s)
                .byKey<AccountId, qint64>();
        });
    QList<AccountHealth> accounts;
    for (const Account& account : all) {
        AccountHealth health = counted[account.id];
        health.account = account;
        if (quotas.contains(account.id))
            health.quota = quotas[account.id];
        health.openDeadLetters = openLetters[account.id];
        health.hold = holds.on({.host = Host(documents[latest.value(account.id)].url)}, account.id);
        accounts << health;
    }
    return accounts;
}

} // namespace pulldesk
