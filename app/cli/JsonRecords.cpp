#include "app/cli/JsonRecords.h"

#include "core/archive/FolderTemplate.h"
#include "core/domain/Cause.h"
#include "core/domain/Text.h"
#include "core/schedule/ScheduleText.h"

#include <QDir>
#include <QJsonArray>

namespace pulldesk::cli {
namespace {

QJsonValue json(Instant time)
{
    return toIsoString(time);
}

QJsonValue json(Duration duration)
{
    return toSeconds(duration);
}

QJsonValue json(ErrorCode code)
{
    return code.toString();
}

QJsonValue json(const QString& text)
{
    return text;
}

QJsonValue json(QDate date)
{
    return date.isValid() ? formatDate(date) : QJsonValue();
}

QJsonValue json(int number)
{
    return number;
}

template<typename Tag>
QJsonValue json(Id<Tag> id)
{
    return id.value;
}

template<typename T>
QJsonValue json(const std::optional<T>& value)
{
    return value ? json(*value) : QJsonValue();
}

QJsonValue nullIfEmpty(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : text;
}

QJsonObject withFacts(const IssuerFacts& facts, QJsonObject record)
{
    record[u"revision_label"] = facts.edition.label;
    record[u"issued_on"] = json(facts.edition.issuedOn);
    record[u"issuer_status"] = facts.status;
    record[u"due_on"] = json(facts.dueOn);
    record[u"ball_in_court"] = facts.ballInCourt;
    record[u"discipline"] = facts.discipline;
    record[u"category"] = facts.category;
    return record;
}

} // namespace

QJsonObject documentJson(const Document& document)
{
    return withFacts(document.facts, {{u"id"_s, document.id == DocumentId() ? QJsonValue() : json(document.id)},
                                      {u"url"_s, toText(document.url)},
                                      {u"document_type"_s, keyOf(document.type)},
                                      {u"project"_s, document.project},
                                      {u"number"_s, document.number},
                                      {u"title"_s, document.title},
                                      {u"schedule"_s, formatSchedule(document.schedule)},
                                      {u"next_run_at"_s, json(document.nextRunAt)},
                                      {u"last_checked_at"_s, json(document.lastCheckedAt)},
                                      {u"if_match"_s, nullIfEmpty(QString::fromLatin1(document.ifMatch))},
                                      {u"pulling"_s, document.pulling},
                                      {u"listed"_s, document.listed},
                                      {u"web_page"_s, nullIfEmpty(toText(document.webPage))}});
}

QJsonObject documentRowJson(const DocumentRow& row)
{
    QJsonObject record = documentJson(row.document);
    record[u"account"] = nullIfEmpty(row.account);
    record[u"status"] = keyOf(row.health);
    record[u"status_reason"] = nullIfEmpty(row.reason);
    record[u"hold"] = row.hold ? holdJson(*row.hold) : QJsonValue();
    record[u"source"] = sourceOf(row);
    record[u"received_at"] = row.revision ? json(row.revision->storedAt) : QJsonValue();
    return record;
}

QJsonObject recordJson(const RecordDetail& record)
{
    const RecordEntry& entry = record.entry;
    QJsonArray files;
    for (const DocumentRow& row : record.files) {
        const QString path = row.revision ? ArchiveFolder(record.archiveRoot).absolute(row.revision->path) : QString();
        files << QJsonObject{{u"document_id"_s, json(row.document.id)},
                             {u"title"_s, row.document.title},
                             {u"status"_s, keyOf(row.health)},
                             {u"path"_s, nullIfEmpty(QDir::toNativeSeparators(path))}};
    }
    return withFacts(entry.facts, {{u"id"_s, json(entry.id)},
                                   {u"document_type"_s, keyOf(entry.type)},
                                   {u"project"_s, entry.project},
                                   {u"account"_s, nullIfEmpty(entry.account)},
                                   {u"number"_s, entry.number},
                                   {u"title"_s, entry.title},
                                   {u"listed"_s, entry.listed},
                                   {u"web_page"_s, nullIfEmpty(toText(entry.webPage))},
                                   {u"last_checked_at"_s, json(entry.checkedAt)},
                                   {u"notice"_s, nullIfEmpty(entry.caveat)},
                                   {u"file_count"_s, files.size()},
                                   {u"files"_s, files}});
}

QJsonObject attemptJson(const Attempt& attempt)
{
    return {{u"number"_s, attempt.number},
            {u"started_at"_s, json(attempt.startedAt)},
            {u"duration"_s, json(attempt.duration)},
            {u"outcome"_s, keyOf(attempt.outcome)},
            {u"status_code"_s, json(attempt.statusCode)},
            {u"error_code"_s, json(attempt.errorCode)},
            {u"message"_s, attempt.message},
            {u"bytes"_s, attempt.bytes},
            {u"wait"_s, attempt.wait ? json(attempt.wait->length) : QJsonValue()},
            {u"wait_reason"_s, attempt.wait ? keyOf(attempt.wait->reason) : QJsonValue()},
            {u"headers"_s, nullIfEmpty(attempt.headers)},
            {u"body_start"_s, nullIfEmpty(attempt.bodyStart)},
            {u"count"_s, attempt.count},
            {u"last_started_at"_s, json(attempt.lastStartedAt)}};
}

QJsonObject revisionJson(const Revision& revision, const ArchiveFolder& archive)
{
    return {{u"id"_s, json(revision.id)},
            {u"document_id"_s, json(revision.document)},
            {u"sequence"_s, revision.sequence},
            {u"current"_s, revision.current},
            {u"path"_s, QDir::toNativeSeparators(archive.absolute(revision.path))},
            {u"original_name"_s, json(revision.originalName)},
            {u"size"_s, revision.size},
            {u"sha256"_s, revision.sha256},
            {u"etag"_s, nullIfEmpty(QString::fromLatin1(revision.etag))},
            {u"stored_at"_s, json(revision.storedAt)},
            {u"source"_s, keyOf(revision.source)},
            {u"revision_label"_s, revision.edition.label},
            {u"issued_on"_s, json(revision.edition.issuedOn)},
            {u"backfilled"_s, revision.backfilled}};
}

QJsonObject changeJson(const Change& change)
{
    return {{u"document_id"_s, json(change.document)},
            {u"field"_s, keyOfSubject(change.subject)},
            {u"from"_s, change.from},
            {u"to"_s, change.to}};
}

QJsonObject actionJson(const Action& action)
{
    return {{u"action_id"_s, json(action.id)}, {u"action"_s, keyOf(action.kind)},       {u"summary"_s, action.summary},
            {u"at"_s, json(action.at)},        {u"actor"_s, nullIfEmpty(action.actor)}, {u"undone"_s, action.undone}};
}

QJsonObject historyEntryJson(const HistoryEntry& entry)
{
    QJsonObject record = actionJson(entry.action);
    const QJsonObject change = changeJson(entry.change);
    for (auto field = change.begin(); field != change.end(); ++field)
        record.insert(field.key(), field.value());
    record[u"name"] = entry.change.document ? entry.document : entry.change.project;
    record[u"description"] = entry.change.describe();
    return record;
}

QJsonObject projectJson(const Project& project)
{
    QJsonObject contacts;
    for (auto contact = project.contacts.cbegin(); contact != project.contacts.cend(); ++contact)
        contacts.insert(contact.key(), contact.value());
    return {{u"name"_s, project.name},
            {u"folder"_s, project.folder.isEmpty() ? projectFolderOf(project.name) : project.folder},
            {u"closed"_s, project.closed},
            {u"contacts"_s, contacts},
            {u"documents"_s, project.documents}};
}

QJsonObject deadLetterJson(const DeadLetterRow& row)
{
    const DeadLetter& letter = row.letter;
    const Cause cause = causeOf(letter, folderName(row.document.type));
    const Finding finding = letter.finding.value_or(Finding{});
    return {{u"id"_s, json(letter.id)},
            {u"document_id"_s, json(letter.document)},
            {u"url"_s, toText(row.document.url)},
            {u"document_type"_s, keyOf(row.document.type)},
            {u"project"_s, row.document.project},
            {u"name"_s, row.document.name()},
            {u"web_page"_s, nullIfEmpty(toText(row.document.webPage))},
            {u"error_code"_s, letter.code()},
            {u"status_code"_s, json(letter.statusCode)},
            {u"exception"_s, letter.failure.message},
            {u"obstacle"_s, letter.failure.obstacle == Obstacle::None ? QJsonValue() : keyOf(letter.failure.obstacle)},
            {u"cause"_s, cause.title},
            {u"remedy"_s, cause.remedy},
            {u"attempt_count"_s, letter.attemptCount},
            {u"failed_at"_s, json(letter.failedAt)},
            {u"first_failed_at"_s, json(letter.firstFailedAt)},
            {u"failure_count"_s, letter.failureCount},
            {u"state"_s, keyOf(letter.state)},
            {u"snoozed_until"_s, json(letter.snoozedUntil)},
            {u"origin"_s, keyOf(letter.origin())},
            {u"assignee"_s, nullIfEmpty(letter.assignee)},
            {u"chased_at"_s, json(row.chasedAt)},
            {u"key"_s, nullIfEmpty(finding.key)},
            {u"revision_id"_s, json(finding.revision)}};
}

QJsonObject eventJson(const DeadLetterEvent& event)
{
    return {{u"id"_s, json(event.id)},
            {u"dead_letter_id"_s, json(event.deadLetter)},
            {u"document_id"_s, json(event.document)},
            {u"at"_s, json(event.at)},
            {u"actor"_s, nullIfEmpty(event.actor)},
            {u"action"_s, keyOf(event.action)},
            {u"error_code"_s, event.findingCode.isEmpty() ? json(event.errorCode) : event.findingCode},
            {u"note"_s, event.note}};
}

QJsonObject holdJson(const Hold& hold)
{
    return {{u"scope"_s, hold.scope.toString()},
            {u"cause"_s, keyOf(hold.cause)},
            {u"reason"_s, hold.reason},
            {u"since"_s, json(hold.since)},
            {u"until"_s, json(hold.until)}};
}

QJsonObject memberJson(const Member& member)
{
    return {{u"id"_s, member.id == MemberId() ? QJsonValue() : member.id.value},
            {u"person"_s, member.person},
            {u"computer"_s, member.computer},
            {u"online"_s, member.isOnline},
            {u"preferred"_s, member.isPreferred},
            {u"puller"_s, member.isPuller},
            {u"this_workstation"_s, member.isThisOne}};
}

QJsonObject noticeJson(const Notice& notice)
{
    return {{u"kind"_s, keyOf(notice.kind)}, {u"message"_s, notice.message}, {u"since"_s, json(notice.since)}};
}

QJsonObject tallyJson(const Tally& tally)
{
    return {{u"stored"_s, tally.stored},
            {u"unchanged"_s, tally.unchanged},
            {u"failed"_s, tally.failed},
            {u"waiting"_s, tally.waiting}};
}

QJsonObject policyJson(DocumentType type, const RetryPolicy& policy)
{
    return {{u"document_type"_s, keyOf(type)},
            {u"max_attempts"_s, policy->maxAttempts},
            {u"connect_timeout"_s, json(policy->timeouts.connect)},
            {u"read_timeout"_s, json(policy->timeouts.read)},
            {u"base_delay"_s, json(policy->baseDelay)},
            {u"max_backoff"_s, json(policy->maxBackoff)},
            {u"jitter"_s, keyOf(policy->jitter)},
            {u"long_wait"_s, keyOf(policy->longWait)},
            {u"require_idempotency"_s, policy->requireIdempotency},
            {u"repoll_after"_s, json(policy->repollAfter)}};
}

QJsonObject accountJson(const Account& account)
{
    const bool hasPassword = account.grant == Grant::Password;
    return {{u"id"_s, json(account.id)},
            {u"name"_s, account.name},
            {u"kind"_s, keyOf(account.kind)},
            {u"grant"_s, keyOf(account.grant)},
            {u"region"_s, nullIfEmpty(account.region)},
            {u"base_url"_s, nullIfEmpty(toText(account.baseUrl))},
            {u"auth_url"_s, nullIfEmpty(toText(account.authUrl))},
            {u"token_url"_s, nullIfEmpty(toText(account.tokenUrl))},
            {u"token_env"_s, hasPassword ? QJsonValue() : nullIfEmpty(account.tokenEnv)},
            {u"user"_s, nullIfEmpty(account.user)},
            {u"password_env"_s, hasPassword ? nullIfEmpty(account.tokenEnv) : QJsonValue()},
            {u"token_header"_s, nullIfEmpty(account.tokenHeader)},
            {u"client_id"_s, nullIfEmpty(account.clientId)},
            {u"client_secret_env"_s, nullIfEmpty(account.clientSecretEnv)},
            {u"company"_s, nullIfEmpty(account.company)},
            {u"redirect_uri"_s, nullIfEmpty(account.redirectUri)}};
}

QJsonObject watchJson(const Watch& watch, const QString& accountName)
{
    QJsonArray types;
    QJsonArray lists;
    QStringList caveats;
    for (const Watch::Type& type : watch.types) {
        types << keyOf(type.type);
        lists << QJsonObject{{u"document_type"_s, keyOf(type.type)},
                             {u"document_id"_s, json(type.listing)},
                             {u"rule"_s, nullIfEmpty(type.rule)},
                             {u"records"_s, type.records},
                             {u"earlier_versions_to_come"_s, type.pastToCome},
                             {u"last_checked_at"_s, json(type.lastCheckedAt)},
                             {u"notice"_s, nullIfEmpty(type.caveat)}};
        if (!type.caveat.isEmpty())
            caveats << folderName(type.type) + ": "_L1 + type.caveat;
    }
    return {{u"id"_s, json(watch.id)},
            {u"account"_s, accountName},
            {u"project_id"_s, watch.project.id},
            {u"project"_s, watch.project.name},
            {u"types"_s, types},
            {u"schedule"_s, formatSchedule(watch.schedule)},
            {u"lists"_s, lists},
            {u"earlier_versions"_s, watch.withPast},
            {u"notice"_s, nullIfEmpty(caveats.join(u' '))}};
}

QJsonObject alertJson(const Alert& alert)
{
    return {{u"name"_s, alert.name},
            {u"format"_s, keyOf(alert.format)},
            {u"url_env"_s, nullIfEmpty(alert.variable)},
            {u"waiting"_s, alert.waiting},
            {u"last_sent_at"_s, json(alert.sentAt)},
            {u"problem"_s, nullIfEmpty(alert.problem)}};
}

QJsonObject backupJson(const BackupSummary& backup)
{
    const auto& stamp = backup.stamp;
    return {{u"made_at"_s, stamp ? json(stamp->at) : QJsonValue()},
            {u"made_by"_s, stamp ? nullIfEmpty(stamp->actor) : QJsonValue()},
            {u"workstation"_s, stamp ? stamp->computer : QJsonValue()},
            {u"latest_activity_at"_s, json(backup.latestActivity)},
            {u"projects"_s, backup.projects},
            {u"documents"_s, backup.documents},
            {u"revisions"_s, backup.revisions},
            {u"accounts"_s, backup.accounts}};
}

} // namespace pulldesk::cli
