#include "core/store/RowMappers.h"

namespace pulldesk {

void readFrom(Rows& rows, Document& document)
{
    rows.read(document.id, document.kind, document.url, document.type, document.project, document.number,
              document.title, document.account, document.schedule, document.ifMatch, document.pulling, document.listing,
              document.listed, document.webPage, document.nextRunAt, document.lastCheckedAt, document.validators.etag,
              document.validators.lastModified, document.validators.source);
    IssuerFacts& facts = document.facts;
    rows.read(facts.edition.label, facts.edition.issuedOn, facts.status, facts.dueOn, facts.ballInCourt,
              facts.discipline, facts.category, document.presence, document.suspended);
}

void readFrom(Rows& rows, Pull& pull)
{
    rows.read(pull.document, pull.host, pull.priority, pull.state, pull.dueAt, pull.waitReason, pull.waitDetail,
              pull.startedAt, pull.attempt, pull.attemptsCharged, pull.storageFaults, pull.linkRenewed,
              pull.tokenRenewed, pull.redirectWaitServed, pull.large, pull.progress, pull.probe, pull.bytesNeeded);
}

void readFrom(Rows& rows, Revision& revision)
{
    rows.read(revision.id, revision.document, revision.sequence, revision.current, revision.path, revision.size,
              revision.sha256, revision.originalName, revision.source, revision.etag, revision.storedAt);
    std::optional<qint64> size;
    Instant modifiedAt;
    rows.read(revision.condition.state, size, modifiedAt, revision.unconfirmed);
    if (size)
        revision.condition.stamp = {*size, modifiedAt};
    rows.read(revision.outdated, revision.edition.label, revision.edition.issuedOn);
    revision.formerEdition = readOptionalEdition(rows);
    rows.read(revision.marker, revision.backfilled);
}

std::optional<Edition> readOptionalEdition(Rows& rows)
{
    std::optional<QString> label;
    QDate issuedOn;
    rows.read(label, issuedOn);
    return label ? std::optional(Edition{*label, issuedOn}) : std::nullopt;
}

void readFrom(Rows& rows, DeadLetter& letter)
{
    rows.read(letter.id, letter.document, letter.state, letter.live, letter.failure.code, letter.failure.message,
              letter.statusCode, letter.attemptCount, letter.failedAt, letter.snoozedUntil, letter.refusedName,
              letter.blamedOnOutage, letter.requeuedAfterOutage, letter.repolled, letter.firstFailedAt,
              letter.failureCount, letter.marker, letter.failure.obstacle);
    Finding finding;
    rows.read(letter.assignee, finding.code, finding.key, finding.revision);
    if (letter.failure.code.kind == ErrorKind::Finding)
        letter.finding = finding;
}

void readFrom(Rows& rows, Attempt& attempt)
{
    std::optional<Duration> wait;
    std::optional<WaitReason> reason;
    rows.read(attempt.id, attempt.document, attempt.number, attempt.startedAt, attempt.duration, attempt.outcome,
              attempt.statusCode, attempt.errorCode, attempt.message, attempt.bytes, wait, reason, attempt.headers,
              attempt.bodyStart, attempt.count, attempt.lastStartedAt);
    if (wait && reason)
        attempt.wait = {*wait, *reason};
}

} // namespace pulldesk
