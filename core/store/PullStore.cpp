#include "core/store/PullStore.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

constexpr auto notExcluded =
    " AND (p.account_id IS NULL OR p.account_id NOT IN (SELECT value FROM json_each(?)))"
    " AND NOT (p.large AND ?) AND p.bytes_needed = 0"
    " AND NOT (p.wait_reason IS 'proxy' AND EXISTS (SELECT 1 FROM holds WHERE scope = 'proxy'))"_L1;

// Parameters: priority, now, due time, wait reason, documents.
constexpr auto insertPulls =
    "INSERT INTO pulls (document_id, host, account_id, priority, queued_at, due_at, state, wait_reason) "
    "SELECT d.id, d.host, d.account_id, w.priority, max(w.now, w.due), max(w.due, d.not_before), "
    "iif(max(w.due, d.not_before) > w.now, 'waiting', 'queued'), iif(d.not_before > w.due, 'vendor', w.reason) "
    "FROM (SELECT ? AS priority, ? AS now, ? AS due, ? AS reason) w, documents d "
    "WHERE d.id IN (SELECT value FROM json_each(?)) ON CONFLICT (document_id) DO UPDATE SET "
    "priority = min(pulls.priority, excluded.priority), probe = iif(pulls.probe = 'extra', 'free', pulls.probe), "
    // What a pull has fetched so far does not answer a later request: a whole file, or for a person a list's pages.
    "asked_again = pulls.asked_again OR pulls.state = 'publishing' OR (excluded.priority <= 1 "
    "AND length(pulls.progress) > 0 AND pulls.document_id IN (SELECT document_id FROM listings))"_L1;
static_assert(int(Priority::Manual) == 1);

// Parameter: host.
constexpr auto workOfHost = " FROM pulls WHERE host = ? AND state != 'publishing' AND probe != 'extra' "
                            "AND NOT (state = 'waiting' AND wait_reason IN ('later', 'repoll'))"_L1;

QString selectPulls(const QString& rest)
{
    return "SELECT "_L1 + pullColumns + " FROM pulls p "_L1 + rest;
}

QString selectPullsByDocument(const QString& among)
{
    return "SELECT document_id, "_L1 + pullColumns + " FROM pulls p WHERE document_id"_L1 + among;
}

} // namespace

static void readFrom(Rows& rows, EndedPull& pull)
{
    rows.read(pull.priority, pull.wasAskedAgain);
}

std::optional<Pull> PullStore::find(DocumentId document)
{
    return m_db.query(selectPulls(u"WHERE document_id = ?"_s), document).first<Pull>();
}

QHash<DocumentId, Pull> PullStore::find(const QList<DocumentId>& documents)
{
    if (documents.isEmpty())
        return {};
    return m_db.query(selectPullsByDocument(inList), documents).byKey<DocumentId, Pull>();
}

QHash<DocumentId, Pull> PullStore::findWithLists(const QList<DocumentId>& documents)
{
    const QString theyAndTheirLists =
        u" IN (SELECT value FROM json_each(?) UNION ALL SELECT listing_id FROM documents WHERE id"_s + inList + u')';
    return m_db.query(selectPullsByDocument(theyAndTheirLists), documents, documents).byKey<DocumentId, Pull>();
}

void PullStore::save(const Pull& pull)
{
    m_db.executeFor(
        pull.document,
        u"UPDATE pulls SET priority = ?, state = ?, due_at = ?, wait_reason = ?, wait_detail = ?, "
        "started_at = ?, attempt_id = ?, attempts_charged = ?, storage_faults = ?, link_renewed = ?, "
        "token_renewed = ?, redirect_wait_served = ?, large = ?, progress = ?, probe = ?, bytes_needed = ? WHERE document_id = ?"_s,
        pull.priority, pull.state, pull.dueAt, pull.waitReason, pull.waitDetail, pull.startedAt, pull.attempt,
        pull.attemptsCharged, pull.storageFaults, pull.linkRenewed, pull.tokenRenewed, pull.redirectWaitServed,
        pull.large, pull.progress, pull.probe, pull.bytesNeeded, pull.document);
}

QHash<DocumentId, AttemptId> PullStore::attemptsOf(const QList<DocumentId>& documents)
{
    return m_db.query(u"SELECT document_id, attempt_id FROM pulls WHERE document_id"_s + inList, documents)
        .byKey<DocumentId, AttemptId>();
}

void PullStore::markRunning(const Pull& pull)
{
    m_db.executeFor(pull.document,
                    u"UPDATE pulls SET state = 'running', probe = ?, started_at = ?, attempt_id = "
                    "(SELECT max(id) FROM attempts a WHERE a.document_id = pulls.document_id) WHERE document_id = ?"_s,
                    pull.probe, pull.startedAt, pull.document);
}

void PullStore::markPublishing(DocumentId document)
{
    m_db.executeFor(document, u"UPDATE pulls SET state = 'publishing', wait_reason = NULL WHERE document_id = ?"_s,
                    document);
}

void PullStore::remove(DocumentId document)
{
    m_db.execute(u"DELETE FROM pulls WHERE document_id = ?"_s, document);
}

QHash<DocumentId, EndedPull> PullStore::finish(const QList<DocumentId>& documents)
{
    return m_db
        .query(u"DELETE FROM pulls WHERE document_id"_s + inList + " RETURNING document_id, priority, asked_again"_L1,
               documents)
        .byKey<DocumentId, EndedPull>();
}

void PullStore::awaitLists(const QList<DocumentId>& documents)
{
    m_db.execute(
        u"UPDATE pulls SET asked_again = state IN ('running', 'publishing'), "
        "state = iif(state IN ('running', 'publishing'), state, 'awaiting_list') WHERE document_id IN "
        "(SELECT d.id FROM documents d JOIN pulls l ON l.document_id = d.listing_id WHERE l.probe != 'extra' AND d.id"_s
            + inList + u')',
        documents);
}

QList<DocumentId> PullStore::awaiting(const QList<DocumentId>& listings)
{
    return m_db
        .query(u"SELECT d.id FROM documents d CROSS JOIN pulls p ON p.document_id = d.id "
               "WHERE p.state = 'awaiting_list' AND d.listing_id"_s
                   + inList,
               listings)
        .all<DocumentId>();
}

void PullStore::release(const QList<DocumentId>& documents, Instant now)
{
    m_db.execute(
        u"UPDATE pulls SET state = iif(due_at > ?, 'waiting', 'queued') WHERE state = 'awaiting_list' AND document_id"_s
            + inList,
        now, documents);
}

void PullStore::enqueue(const QList<DocumentId>& documents, Priority priority, Instant now)
{
    // A schedule's run cuts short only a re-poll's wait, which would otherwise make a document later than no re-poll.
    const QString bringForward =
        u", state = iif(%1, excluded.state, pulls.state), due_at = iif(%1, excluded.due_at, pulls.due_at), "
        "queued_at = iif(%2, min(pulls.queued_at, excluded.queued_at), pulls.queued_at)"_s;
    const QString applies = priority < Priority::Scheduled ? u"TRUE"_s : u"pulls.wait_reason IS 'repoll'"_s;
    m_db.execute(insertPulls + bringForward.arg("pulls.state = 'waiting' AND "_L1 + applies, applies), priority, now,
                 now, std::optional<WaitReason>(), documents);
}

void PullStore::enqueueFresh(const QList<DocumentId>& documents, Priority priority, Instant now, const Wait& delay)
{
    m_db.execute(u"DELETE FROM pulls WHERE state IN ('waiting', 'queued') AND document_id"_s + inList, documents);
    m_db.execute(insertPulls, priority, now, now + delay.length,
                 delay.length > 0ms ? std::optional(delay.reason) : std::nullopt, documents);
}

QList<DocumentId> PullStore::cancel(const QList<DocumentId>& documents)
{
    return m_db
        .query(u"DELETE FROM pulls WHERE state != 'publishing' AND document_id"_s + inList
                   + " RETURNING document_id"_L1,
               documents)
        .all<DocumentId>();
}

void PullStore::wakeDue(Instant now)
{
    m_db.execute(u"UPDATE pulls SET state = 'queued' WHERE state = 'waiting' AND due_at <= ?"_s, now);
}

std::optional<Instant> PullStore::earliestDeadline()
{
    return m_db.query(u"SELECT due_at FROM pulls WHERE state = 'waiting' ORDER BY 1 LIMIT 1"_s).first<Instant>();
}

void PullStore::requeueRunning()
{
    m_db.execute(u"DELETE FROM pulls WHERE probe = 'extra' AND state != 'publishing'"_s);
    // A vendor may have asked for a wait that could only be written down later.
    m_db.execute(u"UPDATE pulls SET state = 'waiting', wait_reason = 'vendor', due_at = d.not_before FROM documents d "
                 "WHERE d.id = document_id AND state = 'running' AND d.not_before > due_at"_s);
    m_db.execute(u"UPDATE pulls SET state = 'queued' WHERE state = 'running'"_s);
    // The computer may be on another network now. While the hold stands, asking again sends the proxy nothing.
    m_db.execute(u"UPDATE pulls SET wait_reason = NULL WHERE wait_reason = 'proxy'"_s);
}

void PullStore::boundWaits(Instant now, Duration longestVendorWait)
{
    m_db.execute(
        u"UPDATE pulls SET state = 'queued' WHERE state = 'waiting' AND wait_reason IN ('backoff', 'export')"_s);
    const Instant latest = now + longestVendorWait;
    m_db.execute(u"UPDATE pulls SET due_at = ? WHERE wait_reason = 'vendor' AND due_at > ?"_s, latest, latest);
    m_db.execute(u"UPDATE documents SET not_before = ? WHERE not_before > ?"_s, latest, latest);
}

void PullStore::boundQueueTimes(Instant now)
{
    m_db.execute(
        u"UPDATE pulls SET queued_at = ?, due_at = min(due_at, ?) WHERE state != 'waiting' AND queued_at > ?"_s, now,
        now, now);
    m_db.execute(u"UPDATE publications SET due_at = ? WHERE due_at > ?"_s, now, now + 1min);
}

void PullStore::holdBack(DocumentId document, Instant time)
{
    m_db.execute(u"UPDATE documents SET not_before = ? WHERE id = ?"_s, time, document);
    m_db.execute(u"UPDATE pulls SET state = 'waiting', wait_reason = 'vendor', due_at = ? "
                 "WHERE document_id = ? AND state IN ('queued', 'waiting') AND due_at < ?"_s,
                 time, document, time);
}

void PullStore::markBehindProxy(const Host& host)
{
    m_db.execute(u"UPDATE pulls SET wait_reason = 'proxy' WHERE state = 'queued' AND host = ? "
                 "AND wait_reason IS NOT 'proxy'"_s,
                 host);
}

void PullStore::shiftDeadlines(Duration offset)
{
    m_db.execute(u"UPDATE pulls SET due_at = due_at + ?, queued_at = queued_at + ? WHERE wait_reason IS NOT 'later'"_s,
                 offset, offset);
    m_db.execute(u"UPDATE pulls SET started_at = started_at + ? WHERE started_at IS NOT NULL"_s, offset);
    m_db.execute(u"UPDATE publications SET due_at = due_at + ?"_s, offset);
    m_db.execute(u"UPDATE documents SET not_before = not_before + ? WHERE not_before > 0"_s, offset);
}

void PullStore::keepVendorWaits(Instant now)
{
    m_db.execute(
        u"UPDATE pulls SET due_at = d.not_before, wait_reason = 'vendor' FROM documents d "
        "WHERE d.id = document_id AND state IN ('waiting', 'awaiting_list') AND d.not_before > max(due_at, ?)"_s,
        now);
}

QList<Priority> PullStore::prioritiesInLine()
{
    static_assert(int(Priority::Past) == 4);
    return m_db
        .query(u"SELECT column1 FROM (VALUES (0), (1), (2), (3), (4)) priorities WHERE (SELECT host FROM pulls "
               "WHERE state = 'queued' AND priority = column1 ORDER BY host LIMIT 1) IS NOT NULL ORDER BY 1"_s)
        .all<Priority>();
}

std::optional<Host> PullStore::nextHost(Priority priority, const Host& after)
{
    return m_db
        .query(u"SELECT host FROM pulls WHERE state = 'queued' AND priority = ? AND host > ? ORDER BY host LIMIT 1"_s,
               priority, after)
        .first<Host>();
}

QList<Pull> PullStore::firstInLine(Priority priority, const Host& host, const Exclusions& exclusions, qsizetype most)
{
    return m_db
        .query(selectPulls(u"WHERE state = 'queued' AND priority = ? AND host = ?"_s + notExcluded
                           + " ORDER BY due_at, document_id LIMIT ?"_L1),
               priority, host, exclusions.accounts, exclusions.large, most)
        .all<Pull>();
}

std::optional<Pull> PullStore::leastTried(const Host& host, const Exclusions& exclusions)
{
    return m_db
        .query(selectPulls(u"WHERE state = 'queued' AND host = ?"_s + notExcluded
                           + " ORDER BY attempts_charged, random() LIMIT 1"_L1),
               host, exclusions.accounts, exclusions.large)
        .first<Pull>();
}

HostQueue PullStore::queueOf(const Host& host)
{
    HostQueue queue;
    auto rows = m_db.query(u"SELECT count(*), coalesce(min(attempts_charged), 0)"_s + workOfHost, host);
    if (rows.next())
        rows.read(queue.pulls, queue.leastAttempts);
    return queue;
}

bool PullStore::hasWorkFor(const Host& host)
{
    return m_db.query(u"SELECT EXISTS (SELECT 1"_s + workOfHost + u')', host).one<bool>();
}

RoomNeeded PullStore::roomNeeded()
{
    RoomNeeded room;
    auto rows = m_db.query(u"SELECT min(bytes_needed), sum(bytes_needed) FROM pulls WHERE bytes_needed > 0"_s);
    if (rows.next())
        rows.read(room.least, room.total);
    return room;
}

void PullStore::grantRoom(qint64 bytes)
{
    m_db.execute(u"UPDATE pulls SET bytes_needed = 0 WHERE bytes_needed > 0 AND bytes_needed <= ?"_s, bytes);
}

bool PullStore::isEmpty()
{
    return !m_db.query(u"SELECT EXISTS (SELECT 1 FROM pulls)"_s).one<bool>();
}

QList<DocumentId> PullStore::askedOfStopped()
{
    return m_db
        .query(u"SELECT d.id FROM pulls p CROSS JOIN documents d ON d.id = p.document_id WHERE NOT d.pulling "
               "AND p.priority < ? AND NOT (p.state = 'waiting' AND p.wait_reason = 'later')"_s,
               Priority::Scheduled)
        .all<DocumentId>();
}

QList<DocumentId> PullStore::documents()
{
    return m_db.query(u"SELECT document_id FROM pulls"_s).all<DocumentId>();
}

} // namespace pulldesk
