#include "core/engine/evidence/Tables.h"

#include "core/domain/Cause.h"
#include "core/domain/Text.h"
#include "core/schedule/ScheduleText.h"

namespace pulldesk {
namespace {

template<Keyed E>
Value wordFor(E value, Audience audience)
{
    return audience == Audience::People ? displayName(value) : keyOf(value);
}

template<typename T>
Value cellOf(const std::optional<T>& value)
{
    if (!value)
        return {};
    if constexpr (std::is_integral_v<T>)
        return qint64(*value);
    else
        return *value;
}

Value cellOf(const QString& text)
{
    return text.isEmpty() ? Value() : text;
}

Column columnOf(Field field)
{
    return {keyOf(field), field == Field::RevisionLabel ? Tr::tr("Revision label") : displayName(field),
            field == Field::Category ? Printed::No : Printed::Yes};
}

QList<Column> documentColumnsOfTable()
{
    return {{u"project"_s, Tr::tr("Project")},
            {u"document_type"_s, Tr::tr("Type")},
            {u"number"_s, Tr::tr("Number")},
            {u"title"_s, Tr::tr("Title")}};
}

QList<Value> documentCells(const Document& document, Audience audience)
{
    return {document.project, wordFor(document.type, audience), document.number, document.title};
}

QList<Column> revisionColumnsOfTable()
{
    return {{u"sequence"_s, Tr::tr("Version")},
            {u"path"_s, Tr::tr("File"), Printed::No},
            {u"original_name"_s, Tr::tr("Original name"), Printed::No},
            {u"size"_s, Tr::tr("Bytes"), Printed::No},
            {u"sha256"_s, Tr::tr("SHA-256"), Printed::No}};
}

QList<Value> revisionCells(const std::optional<Revision>& revision, const FileOf& fileOf)
{
    if (!revision)
        return {{}, {}, {}, {}, {}};
    return {qint64(revision->sequence), fileOf(*revision), cellOf(revision->originalName), revision->size,
            revision->sha256};
}

/// A line of the history.
struct Happening
{
    /// In the order in which those of one instant follow from each other.
    enum class Kind { Change, Attempt, Revision, DeadLetter };

    Instant at;
    Kind kind = Kind::Attempt;
    const Document* document = nullptr;
    Value what;
    QString message;
    QString actor;
    std::optional<ErrorCode> errorCode;
    std::optional<int> statusCode;
    std::optional<int> attempt;
    std::optional<qint64> count;
    std::optional<Instant> lastAt;
    std::optional<Revision> revision;
};

Value wordFor(Happening::Kind kind, Audience audience)
{
    const bool people = audience == Audience::People;
    switch (kind) {
    case Happening::Kind::Change:
        return people ? Tr::tr("Change") : u"change"_s;
    case Happening::Kind::Attempt:
        return people ? Tr::tr("Attempt") : u"attempt"_s;
    case Happening::Kind::Revision:
        return people ? Tr::tr("Revision") : u"revision"_s;
    case Happening::Kind::DeadLetter:
        return people ? Tr::tr("Dead letter") : u"dead_letter"_s;
    }
    Q_UNREACHABLE();
}

// Other summaries name their documents, perhaps by a part of a signed link.
Value wordFor(const Action& action, Audience audience)
{
    if (audience == Audience::Programs)
        return keyOf(action.kind);
    const bool namesNoDocument =
        action.kind == ActionKind::Import || action.kind == ActionKind::Project || action.kind == ActionKind::Source;
    return namesNoDocument ? action.summary : Tr::tr("Changed");
}

QList<Happening> happeningsOf(const Queries& queries, const QList<DocumentRow>& rows,
                              const QList<DeadLetterEvent>& events, Audience audience)
{
    QList<Happening> all;
    QHash<DocumentId, const Document*> documents;
    for (const DocumentRow& row : rows) {
        documents.insert(row.document.id, &row.document);
        for (const HistoryEntry& entry : queries.changes(row.document.id)) {
            // Closeout packs have this table too, and whom the office chased is its own affair.
            if (entry.action.kind == ActionKind::Chase)
                continue;
            all << Happening{.at = entry.action.at,
                             .kind = Happening::Kind::Change,
                             .document = &row.document,
                             .what = wordFor(entry.action, audience),
                             .message = entry.change.describe(),
                             .actor = entry.action.actor};
        }
        for (const Attempt& attempt : queries.attempts(row.document.id)) {
            all << Happening{.at = attempt.startedAt,
                             .kind = Happening::Kind::Attempt,
                             .document = &row.document,
                             .what = wordFor(attempt.outcome, audience),
                             .message = attempt.message,
                             .errorCode = attempt.errorCode,
                             .statusCode = attempt.statusCode,
                             .attempt = attempt.number,
                             .count = attempt.count,
                             .lastAt = attempt.lastStartedAt};
        }
        for (const Revision& revision : queries.revisions(row.document.id)) {
            all << Happening{.at = revision.storedAt,
                             .kind = Happening::Kind::Revision,
                             .document = &row.document,
                             .what = audience == Audience::People ? describeSource(revision.source)
                                                                  : keyOf(revision.source),
                             .revision = revision};
        }
    }
    for (const DeadLetterEvent& event : events) {
        if (const Document* document = documents.value(event.document)) {
            all << Happening{.at = event.at,
                             .kind = Happening::Kind::DeadLetter,
                             .document = document,
                             .what = wordFor(event.action, audience),
                             .message = event.note,
                             .actor = event.actor,
                             .errorCode = event.errorCode};
        }
    }
    std::ranges::stable_sort(all, {}, [](const Happening& each) { return std::pair(each.at, each.kind); });
    return all;
}

} // namespace

// No other heading may be one that an import takes for a detail, as it would take "Document ID" for the number.
Table registerTable(const QList<DocumentRow>& rows, Audience audience, const FileOf& fileOf)
{
    Table table{Tr::tr("Register"), documentColumnsOfTable()};
    table.columns << Column{u"status"_s, Tr::tr("Status")} << Column{u"stored_at"_s, Tr::tr("Stored")}
                  << revisionColumnsOfTable() << Column{u"last_checked_at"_s, Tr::tr("Last check"), Printed::No}
                  << Column{u"url"_s, Tr::tr("URL"), Printed::No}
                  << Column{u"account"_s, Tr::tr("Account"), Printed::No}
                  << Column{u"schedule"_s, Tr::tr("Schedule"), Printed::No}
                  << Column{u"id"_s, Tr::tr("Pulldesk ID"), Printed::No};
    for (const Field field : {Field::RevisionLabel, Field::IssuedOn, Field::IssuerStatus, Field::DueOn,
                              Field::BallInCourt, Field::Discipline, Field::Category})
        table.columns << columnOf(field);
    table.columns << Column{u"source"_s, Tr::tr("Source"), Printed::No}
                  << Column{u"stored_label"_s, Tr::tr("Label of the file")};
    for (const DocumentRow& row : rows) {
        const Document& document = row.document;
        QList<Value> cells = documentCells(document, audience);
        cells << wordFor(row.health, audience) << (row.revision ? row.revision->storedAt : Value())
              << revisionCells(row.revision, fileOf) << cellOf(document.lastCheckedAt) << toText(document.url)
              << cellOf(row.account) << formatSchedule(document.schedule) << document.id.value;
        const IssuerFacts& facts = document.facts;
        cells << cellOf(facts.edition.label) << dateCell(facts.edition.issuedOn) << cellOf(facts.status)
              << dateCell(facts.dueOn) << cellOf(facts.ballInCourt) << cellOf(facts.discipline)
              << cellOf(facts.category) << cellOf(sourceOf(row))
              << (row.revision ? cellOf(row.revision->edition.label) : Value());
        table.rows << cells;
    }
    return table;
}

Table deadLetterTable(const Queries& queries, const QList<DeadLetterId>& ids, Audience audience)
{
    Table table{Tr::tr("Dead letters"), documentColumnsOfTable()};
    table.columns += QList<Column>{{u"state"_s, Tr::tr("State")},
                                   {u"failed_at"_s, Tr::tr("Failed")},
                                   {u"cause"_s, Tr::tr("Cause")},
                                   {u"exception"_s, Tr::tr("What happened")},
                                   {u"remedy"_s, Tr::tr("What to do")},
                                   {u"attempt_count"_s, Tr::tr("Attempts"), Printed::No},
                                   {u"error_code"_s, Tr::tr("Error code"), Printed::No},
                                   {u"status_code"_s, Tr::tr("HTTP status"), Printed::No},
                                   {u"snoozed_until"_s, Tr::tr("Snoozed until"), Printed::No},
                                   {u"dismissed_by"_s, Tr::tr("Dismissed by"), Printed::No},
                                   {u"dismissed_because"_s, Tr::tr("Dismissed because")},
                                   {u"url"_s, Tr::tr("URL"), Printed::No},
                                   {u"account"_s, Tr::tr("Account"), Printed::No},
                                   {u"document_id"_s, Tr::tr("Pulldesk ID"), Printed::No},
                                   {u"id"_s, Tr::tr("Dead letter"), Printed::No},
                                   {u"first_failed_at"_s, Tr::tr("First failed"), Printed::No},
                                   {u"failure_count"_s, Tr::tr("Times failed"), Printed::No}};
    const auto dismissals = latestDismissals(queries);
    for (const DeadLetterRow& row : queries.deadLetterRows(ids)) {
        const DeadLetter& letter = row.letter;
        const Cause cause = causeOf(letter, folderName(row.document.type));
        const Signature dismissal =
            letter.state == DeadLetterState::Dismissed ? dismissals.value(letter.id) : Signature();
        QList<Value> cells = documentCells(row.document, audience);
        cells << wordFor(letter.state, audience) << letter.failedAt << cause.title << letter.failure.message
              << cause.remedy << qint64(letter.attemptCount) << letter.code() << cellOf(letter.statusCode)
              << cellOf(letter.snoozedUntil) << cellOf(dismissal.actor) << cellOf(dismissal.note)
              << toText(row.document.url) << cellOf(row.account) << letter.document.value << letter.id.value
              << letter.firstFailedAt << letter.failureCount;
        table.rows << cells;
    }
    return table;
}

Table historyTable(const Queries& queries, const QList<DocumentId>& ids, const QList<DeadLetterEvent>& events,
                   Audience audience, const FileOf& fileOf)
{
    Table table{Tr::tr("History"), {{u"at"_s, Tr::tr("Time")}}};
    table.columns << documentColumnsOfTable() << Column{u"record"_s, Tr::tr("Record")}
                  << Column{u"event"_s, Tr::tr("Event")} << revisionColumnsOfTable();
    table.columns += QList<Column>{{u"message"_s, Tr::tr("Details")},
                                   {u"actor"_s, Tr::tr("By")},
                                   {u"attempt"_s, Tr::tr("Attempt"), Printed::No},
                                   {u"status_code"_s, Tr::tr("HTTP status"), Printed::No},
                                   {u"error_code"_s, Tr::tr("Error code"), Printed::No},
                                   {u"count"_s, Tr::tr("Times"), Printed::No},
                                   {u"last_started_at"_s, Tr::tr("Until"), Printed::No},
                                   {u"url"_s, Tr::tr("URL"), Printed::No},
                                   {u"document_id"_s, Tr::tr("Pulldesk ID"), Printed::No}};
    table.columns << columnOf(Field::RevisionLabel) << columnOf(Field::IssuedOn);
    const QList<DocumentRow> rows = queries.documentRows(ids);
    for (const Happening& each : happeningsOf(queries, rows, events, audience)) {
        QList<Value> cells{each.at};
        cells << documentCells(*each.document, audience) << wordFor(each.kind, audience) << each.what
              << revisionCells(each.revision, fileOf) << cellOf(each.message) << cellOf(each.actor)
              << cellOf(each.attempt) << cellOf(each.statusCode)
              << (each.errorCode ? each.errorCode->toString() : Value()) << cellOf(each.count) << cellOf(each.lastAt)
              << toText(each.document->url) << each.document->id.value;
        const Edition edition = each.revision ? each.revision->edition : Edition();
        cells << cellOf(edition.label) << dateCell(edition.issuedOn);
        table.rows << cells;
    }
    return table;
}

Value dateCell(QDate date)
{
    return date.isValid() ? date : Value();
}

qsizetype indexOfColumn(const Table& table, const QString& key)
{
    return std::ranges::find(table.columns, key, &Column::key) - table.columns.begin();
}

QHash<DeadLetterId, Signature> latestDismissals(const Queries& queries)
{
    QHash<DeadLetterId, Signature> dismissals;
    for (const DeadLetterEvent& event : queries.events({}, std::nullopt)) {
        if (event.action == DeadLetterAction::Dismissed)
            dismissals.insert(event.deadLetter, {event.at, event.actor, event.note});
    }
    return dismissals;
}

QString describeSource(RevisionSource source)
{
    switch (source) {
    case RevisionSource::Pulled:
        return Tr::tr("Pulled");
    case RevisionSource::Accepted:
        return Tr::tr("Accepted as it is");
    case RevisionSource::ByHand:
        return Tr::tr("Supplied by hand");
    }
    Q_UNREACHABLE();
}

} // namespace pulldesk
