#include "core/store/AttemptStore.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

QString selectAttempts(const QString& rest)
{
    return "SELECT "_L1 + attemptColumns + " FROM attempts a "_L1 + rest;
}

} // namespace

void AttemptStore::begin(DocumentId document, int number, Instant now)
{
    m_db.executeFor(document,
                    u"INSERT INTO attempts (document_id, number, started_at, outcome) VALUES (?, ?, ?, 'running')"_s,
                    document, number, now);
}

void AttemptStore::setBytes(AttemptId id, qint64 bytes)
{
    m_db.execute(u"UPDATE attempts SET bytes = ? WHERE id = ?"_s, bytes, id);
}

qint64 AttemptStore::bytesInFlight()
{
    return m_db.query(u"SELECT sum(bytes) FROM attempts WHERE outcome = 'running'"_s).one<qint64>();
}

void AttemptStore::finish(QList<Attempt> attempts)
{
    for (const Attempt& attempt : std::as_const(attempts))
        saveEnd(attempt);
    attempts.removeIf([](const Attempt& attempt) {
        return attempt.outcome != Outcome::Unchanged && attempt.outcome != Outcome::Listed && !attempt.repeated;
    });
    const auto runs = m_db.readEach(attempts, std::bind_front(&AttemptStore::runEndingWith, this));
    for (qsizetype i = 0; i < runs.size(); ++i)
        fold(attempts.at(i).document, runs[i]);
}

void AttemptStore::saveEnd(const Attempt& attempt)
{
    const auto& wait = attempt.wait;
    m_db.executeFor(attempt.document,
                    u"UPDATE attempts SET duration = ?, outcome = ?, status_code = ?, error_code = ?, message = ?, "
                    "bytes = ?, wait = ?, wait_reason = ?, headers = ?, body_start = ?, repeated = ? WHERE id = ?"_s,
                    attempt.duration, attempt.outcome, attempt.statusCode, attempt.errorCode, attempt.message,
                    attempt.bytes, wait ? std::optional(wait->length) : std::nullopt,
                    wait ? std::optional(wait->reason) : std::nullopt, attempt.headers, attempt.bodyStart,
                    attempt.repeated, attempt.id);
}

// The latest first, and no more than fold() needs.
QList<AttemptId> AttemptStore::runEndingWith(const Attempt& latest)
{
    QList<AttemptId> run;
    auto rows =
        m_db.query(u"SELECT id, outcome = ? AND error_code IS ? AND iif(outcome = 'failed', repeated, number = 1) "
                   "FROM attempts WHERE document_id = ? ORDER BY id DESC LIMIT ?"_s,
                   latest.outcome, latest.errorCode, latest.document, unfolded + 2);
    for (bool uneventful = true; uneventful && rows.next();) {
        AttemptId id;
        rows.read(id, uneventful);
        if (uneventful)
            run << id;
    }
    return run;
}

// Keeps the latest attempts of a run as rows, and merges older ones into one row with a count.
void AttemptStore::fold(DocumentId document, const QList<AttemptId>& run)
{
    if (run.size() < unfolded + 2)
        return;
    m_db.executeFor(document,
                    u"UPDATE attempts SET (count, bytes, last_started_at) = (SELECT attempts.count + n.count, "
                    "attempts.bytes + n.bytes, n.started_at FROM attempts n WHERE n.id = ?) WHERE id = ?"_s,
                    run[unfolded], run[unfolded + 1]);
    withdraw(document, run[unfolded]);
}

void AttemptStore::withdraw(DocumentId document, AttemptId id)
{
    m_db.executeFor(document, u"DELETE FROM attempts WHERE id = ?"_s, id);
}

void AttemptStore::interruptRunning(const QString& message)
{
    m_db.execute(u"UPDATE attempts SET outcome = 'interrupted', error_code = 'interrupted', message = ? "
                 "WHERE outcome = 'running'"_s,
                 message);
}

QList<Attempt> AttemptStore::history(DocumentId document, std::optional<int> most)
{
    auto attempts =
        m_db.query(selectAttempts(u"WHERE document_id = ? ORDER BY id DESC LIMIT ?"_s), document, most.value_or(-1))
            .all<Attempt>();
    std::ranges::reverse(attempts);
    return attempts;
}

std::optional<Instant> AttemptStore::latestStart()
{
    return m_db.query(u"SELECT started_at FROM attempts ORDER BY id DESC LIMIT 1"_s).first<Instant>();
}

std::optional<AttemptId> AttemptStore::latestPageRead()
{
    return m_db
        .query(
            u"SELECT max(id) FROM (SELECT id, outcome FROM attempts ORDER BY id DESC LIMIT 50) latest WHERE outcome = 'listed'"_s)
        .one<std::optional<AttemptId>>();
}

QList<Attempt> AttemptStore::all()
{
    return m_db.query(selectAttempts(u"ORDER BY id"_s)).all<Attempt>();
}

} // namespace pulldesk
