#include "core/store/ActivityView.h"

#include "core/store/AccountStore.h"
#include "core/store/DocumentStore.h"
#include "core/store/DocumentView.h"
#include "core/store/HoldStore.h"
#include "core/store/RowMappers.h"
#include "core/store/SettingsStore.h"

namespace pulldesk {
namespace {

constexpr auto withWanted = "WITH asked AS MATERIALIZED (SELECT value AS id FROM json_each(?)), "
                            "wanted AS (SELECT id FROM asked UNION SELECT d.id FROM asked CROSS JOIN documents d "
                            "ON d.listing_id = asked.id WHERE d.listed AND d.pulling) "_L1;

// A schedule's run or a re-poll is not what the person asked for, and is not waited for.
constexpr auto askedPull = "p.priority <= 1"_L1;
static_assert(int(Priority::Manual) == 1);

/// The holds that are in force, and which of them keeps a pull from starting.
class HoldsInForce
{
public:
    HoldsInForce(Database& database, Instant now)
        : m_holds(HoldStore(database).all())
    {
        // With no engine running, nobody has removed those that have run out.
        m_holds.removeIf([&](const Hold& hold) { return hold.isVendorWait() && hold.until <= now; });
        for (const Account& account : AccountStore(database).all())
            m_accountScopes.insert(account.id, HoldScope::of(account));
    }

    const QList<Hold>& all() const { return m_holds; }

    std::optional<Hold> on(const Host& host, std::optional<AccountId> account) const
    {
        for (const HoldScope& scope : {HoldScope::everything(), m_accountScopes.value(account.value_or(AccountId())),
                                       HoldScope::archive(), HoldScope::of(host)}) {
            if (const auto found = std::ranges::find(m_holds, scope, &Hold::scope); found != m_holds.end())
                return *found;
        }
        return std::nullopt;
    }

private:
    QList<Hold> m_holds;
    QHash<AccountId, HoldScope> m_accountScopes;
};

/// Pulls that are alike in what they wait for.
struct PullGroup
{
    PullState state = PullState::Queued;
    Host host;
    std::optional<AccountId> account;
    qint64 count = 0;
    Instant dueAt;
};

constexpr auto selectPullGroups =
    "SELECT iif(p.state = 'publishing' AND p.wait_reason IS NOT NULL, 'waiting', p.state), "
    "p.host, p.account_id, count(*), min(p.due_at) FROM "_L1;

void readFrom(Rows& rows, PullGroup& group)
{
    rows.read(group.state, group.host, group.account, group.count, group.dueAt);
}

} // namespace

QList<DocumentId> ActivityView::pullIds()
{
    return m_db
        .query(u"SELECT document_id FROM pulls ORDER BY CASE state WHEN 'queued' THEN 2 + priority "
               "WHEN 'waiting' THEN iif(wait_reason IN ('later', 'repoll'), 9, 1) ELSE 0 END, "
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
                                 "CROSS JOIN documents d ON d.id = p.document_id"_L1,
                           ids);
    while (rows.next()) {
        PullRow& row = pulls.emplace_back();
        rows.read(row.pull, row.document);
        row.maxAttempts = policies[row.document.type]->maxAttempts;
        if (row.pull.state == PullState::Queued || row.pull.state == PullState::Waiting)
            row.hold = holds.on(row.pull.host, row.document.account);
    }
    return pulls;
}

Status ActivityView::status(Instant now)
{
    const HoldsInForce holds(m_db, now);
    Status status{.holds = holds.all(), .nextRunAt = DocumentStore(m_db).earliestRun()};
    status.openDeadLetters = m_db.query(u"SELECT count(*) FROM dead_letters WHERE state = 'open'"_s).one<qint64>();
    status.deadLettersEver = m_db.query(u"SELECT coalesce(max(id), 0) FROM dead_letters"_s).one<qint64>();
    for (const PullGroup& group : m_db.query(selectPullGroups + u"pulls p GROUP BY 1, 2, 3"_s).all<PullGroup>()) {
        if (group.state == PullState::Publishing)
            status.storing += group.count;
        if (group.state == PullState::Running || group.state == PullState::Publishing)
            status.running += group.count;
        else if (group.state == PullState::Waiting || holds.on(group.host, group.account))
            status.waiting += group.count;
        else
            status.queued += group.count;
    }
    return status;
}

Tally ActivityView::tally(const QList<DocumentId>& documents)
{
    Tally tally;
    auto rows = m_db.query(withWanted
                               + u"SELECT total(busy), total(NOT busy AND outcome = 'stored'), "
                                 "total(NOT busy AND outcome = 'unchanged'), total(NOT busy AND outcome = 'failed') "
                                 "FROM (SELECT d.last_outcome AS outcome, coalesce("_s
                               + askedPull
                               + ", 0) AS busy FROM wanted CROSS JOIN documents d ON d.id = wanted.id "
                                 "LEFT JOIN pulls p ON p.document_id = d.id)"_L1,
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
                       + askedPull + " GROUP BY 1, 2, 3"_L1,
                   documents)
            .all<PullGroup>();
    std::optional<Instant> soonest;
    for (const PullGroup& group : groups) {
        Instant chance = group.state == PullState::Waiting ? std::max(now, group.dueAt) : now;
        if (const auto hold = holds.on(group.host, group.account); hold && group.state != PullState::Running) {
            if (hold->needsPerson())
                continue;
            chance = std::max(chance, hold->until.value_or(now));
        }
        soonest = earliest({soonest, chance});
    }
    return soonest;
}

News ActivityView::newsSince(Instant time)
{
    News news;
    auto rows =
        m_db.query(u"SELECT total(sequence = 1), total(sequence > 1) FROM revisions WHERE stored_at >= ?"_s, time);
    if (rows.next())
        rows.read(news.added, news.superseded);
    return news;
}

QList<DayCount> ActivityView::days(Instant now, const QTimeZone& zone, int count)
{
    QList<DayCount> days;
    const QDate today = toDateTime(now).toTimeZone(zone).date();
    for (QDate day = today.addDays(1 - count); day <= today; day = day.addDays(1)) {
        const Instant from = toInstant(day.startOfDay(zone));
        const Instant to = toInstant(day.addDays(1).startOfDay(zone));
        const auto events = [&](DeadLetterAction action) {
            return m_db
                .query(u"SELECT count(*) FROM dead_letter_events WHERE action = ? AND at >= ? AND at < ?"_s, action,
                       from, to)
                .one<qint64>();
        };
        days << DayCount{
            .day = day,
            .stored = m_db.query(u"SELECT count(*) FROM revisions WHERE stored_at >= ? AND stored_at < ?"_s, from, to)
                          .one<qint64>(),
            .recovered = events(DeadLetterAction::Resolved),
            .failed = events(DeadLetterAction::Opened)};
    }
    return days;
}

QList<AccountHealth> ActivityView::accounts(Instant now)
{
    const HoldsInForce holds(m_db, now);
    AccountStore store(m_db);
    QList<AccountHealth> accounts;
    for (const Account& account : store.all())
        accounts << AccountHealth{.account = account, .quota = store.quota(account.id)};
    if (accounts.isEmpty())
        return accounts;

    QHash<AccountId, Host> hosts;
    // The inner groups follow the index documents_by_standing. Beside max(), `id` is that of the latest check.
    auto rows = m_db.query(
        u"SELECT account_id, files, open, gaps, checked_at, (SELECT host FROM documents WHERE id = latest) FROM ("
        "SELECT account_id, sum(files) AS files, sum(open) AS open, sum(gaps) AS gaps, max(checked_at) AS checked_at, "
        "latest FROM (SELECT account_id, total(kind IN ('url', 'vendor_file')) AS files, "
        "total(letter_state = 'open') AS open, total(letter_state IS NOT NULL OR next_run_at < ? "
        "OR last_checked_at IS NULL AND pulling AND listed) AS gaps, "
        "max(last_checked_at) AS checked_at, id AS latest FROM documents WHERE account_id IS NOT NULL "
        "GROUP BY project, type, account_id) GROUP BY account_id)"_s,
        now - DocumentView::grace);
    while (rows.next()) {
        AccountId id;
        rows.read(id);
        const auto found =
            std::ranges::find(accounts, id, [](const AccountHealth& health) { return health.account.id; });
        if (found != accounts.end())
            rows.read(found->documents, found->openDeadLetters, found->gaps, found->lastCheckedAt, hosts[id]);
    }
    for (AccountHealth& health : accounts)
        health.hold = holds.on(hosts.value(health.account.id), health.account.id);
    return accounts;
}

} // namespace pulldesk
