#include "app/cli/Command.h"
#include "app/cli/JsonRecords.h"
#include "app/cli/PullWaiter.h"

namespace pulldesk::cli {
namespace {

Result<ErrorCode> parseErrorCode(QStringView text)
{
    if (const auto code = ErrorCode::parse(text))
        return *code;
    return Error{Tr::tr("\"%1\" is not an error code such as http_404 or read_timeout.").arg(text)};
}

/// That of --origin: pulls by default, and unset for "all".
std::optional<Origin> originAsked(const Invocation& call)
{
    const QString given = call.text("origin").value_or(keyOf(Origin::Pull));
    const auto origin = fromKey<Origin>(given);
    if (!origin && given.compare("all"_L1, Qt::CaseInsensitive) != 0)
        throw Refusal{Tr::tr("--origin: \"%1\" is not one of: %2, all.").arg(given, keyList<Origin>())};
    return origin;
}

QCommandLineOption originOption()
{
    return option("origin", "ORIGIN", Tr::tr("One of: %1, all. By default, pull.").arg(keyList<Origin>()));
}

QString describeEntry(const DeadLetter& letter)
{
    if (letter.finding)
        return Tr::tr("Entry %1 is a finding that is %2").arg(letter.id.value).arg(keyOf(letter.state));
    return Tr::tr("Dead letter %1 is %2")
        .arg(letter.id.value)
        .arg(letter.live ? keyOf(letter.state) : Tr::tr("closed"));
}

void reportTriage(Invocation& call, const char* key, QList<DeadLetterId> asked, const Result<Triaged>& result,
                  const QString& sentence)
{
    const QList<DeadLetterId> letters = require(result).letters;
    const qsizetype count = letters.size();
    const QSet<DeadLetterId> touched(letters.cbegin(), letters.cend());
    asked.removeIf([&](DeadLetterId id) { return touched.contains(id); });
    QHash<DeadLetterId, QString> who;
    for (const DeadLetterEvent& event : result->forestalled) {
        if (event.actor != result->actor)
            who.insert(event.deadLetter, Tr::tr(" (%1 was first)").arg(event.actor));
    }
    for (const DeadLetterRow& row : call.desk().queries.deadLetterRows(asked))
        call.output().warn(
            Tr::tr("%1%2, so it was left as it is.").arg(describeEntry(row.letter), who.value(row.letter.id)));
    call.output().result({{QString::fromLatin1(key), count}},
                         sentence.arg(counted(count, Tr::tr("%1 dead letter"), Tr::tr("%1 dead letters"))));
    call.finish();
}

void listDeadLetters(Invocation& call)
{
    DeadLetterFilter filter{
        .state = call.deadLetterState(), .origin = originAsked(call), .assignee = call.text("assignee")};
    // A finding's code may be any word.
    const auto code = call.text("error-code");
    if (filter.origin == Origin::Pull)
        filter.errorCode = call.value("error-code", parseErrorCode);
    const Queries& queries = call.desk().queries;
    QList<DeadLetterRow> rows;
    for (const auto& project : call.projects()) {
        filter.project = project;
        rows += queries.deadLetterRows(queries.deadLetterIds(filter));
    }
    if (code && !filter.errorCode)
        rows.removeIf([&](const DeadLetterRow& row) { return row.letter.code() != *code; });
    call.output().list(jsonArray(rows, deadLetterJson),
                       {{"id", Tr::tr("ID")},
                        {"state", Tr::tr("State")},
                        {"document_id", Tr::tr("Document")},
                        {"document_type", Tr::tr("Type")},
                        {"url", Tr::tr("URL")},
                        {"attempt_count", Tr::tr("Attempts")},
                        {"first_failed_at", Tr::tr("First failed")},
                        {"failed_at", Tr::tr("Last failed")},
                        {"failure_count", Tr::tr("Times")},
                        {"error_code", Tr::tr("Code")},
                        {"assignee", Tr::tr("Assigned to")},
                        {"exception", Tr::tr("Exception")}},
                       Tr::tr("No dead letters."));
    call.finish();
}

void listEvents(Invocation& call)
{
    const auto events = call.desk().queries.events({call.value("after", parseNumber).value_or(0)}, originAsked(call));
    call.output().list(jsonArray(events, eventJson),
                       {{"id", Tr::tr("ID")},
                        {"at", Tr::tr("When")},
                        {"dead_letter_id", Tr::tr("Dead letter")},
                        {"error_code", Tr::tr("Code")},
                        {"action", Tr::tr("What")},
                        {"actor", Tr::tr("Who")},
                        {"note", Tr::tr("Why")}},
                       Tr::tr("No events."));
    call.finish();
}

void requeueLetters(Invocation& call)
{
    QList<DeadLetterId> ids = call.ids<DeadLetterId>();
    const auto code = call.value("error-code", parseErrorCode);
    const Duration after = call.value("after", parseDuration).value_or(0ms);
    if (call.has("all") != ids.isEmpty())
        throw Refusal{Tr::tr("Give either the ids of dead letters, or --all.")};
    if (code && !call.has("all"))
        throw Refusal{Tr::tr("--error-code goes with --all.")};
    if (call.has("all"))
        ids = call.desk().queries.deadLetterIds({.errorCode = code});
    reportTriage(call, "requeued", ids, call.desk().triage.requeue(ids, after), Tr::tr("Re-enqueued %1."));
}

void dismissLetters(Invocation& call)
{
    if (!call.has("reason"))
        throw Refusal{Tr::tr("A dismissal needs a --reason.")};
    const auto ids = call.ids<DeadLetterId>();
    reportTriage(call, "dismissed", ids,
                 call.desk().triage.dismiss(ids, call.text("reason").value(), call.has("stop-pulling")),
                 Tr::tr("Dismissed %1."));
}

void restoreLetters(Invocation& call)
{
    const auto ids = call.ids<DeadLetterId>();
    reportTriage(call, "restored", ids, call.desk().triage.restore(ids), Tr::tr("Reopened %1."));
}

void snoozeLetters(Invocation& call)
{
    const auto length = call.value("for", parseDuration);
    if (!length)
        throw Refusal{Tr::tr("A snooze needs a length: --for 2d, say.")};
    const auto ids = call.ids<DeadLetterId>();
    reportTriage(call, "snoozed", ids, call.desk().triage.snooze(ids, call.clock().now() + *length),
                 Tr::tr("Snoozed %1."));
}

void addNote(Invocation& call)
{
    const QList ids{call.id<DeadLetterId>()};
    reportTriage(call, "noted", ids, call.desk().triage.note(ids, call.arguments().last()),
                 Tr::tr("Added the note to %1."));
}

void assignLetters(Invocation& call)
{
    const auto name = call.text("to");
    if (!name)
        throw Refusal{Tr::tr("Name somebody with --to; an empty name clears it.")};
    const auto ids = call.ids<DeadLetterId>();
    reportTriage(call, "assigned", ids, call.desk().triage.assign(ids, *name),
                 name->trimmed().isEmpty() ? Tr::tr("Took %1 from whoever had it.") : Tr::tr("Assigned %1."));
}

void raiseFinding(Invocation& call)
{
    Finding finding{call.text("code").value_or(QString()), call.text("key").value_or(QString())};
    if (const auto revision = call.value("revision", parseNumber))
        finding.revision = RevisionId{*revision};
    const DeadLetterId id =
        require(call.desk().triage.raise(call.id<DocumentId>(), finding, call.text("message").value_or(QString())));
    const DeadLetterRow row = call.desk().queries.deadLetterRows({id}).constFirst();
    call.output().result(deadLetterJson(row), describeEntry(row.letter) + u'.');
    call.finish();
}

void awaitStoring(Invocation& call, const Result<Triaged>& handed)
{
    new PullWaiter(call, require(handed).documents, Duty::PublishOnly, PullWaiter::patienceWithFiles,
                   [&call](const Tally& tally) {
                       const bool stored = tally.waiting == 0 && tally.failed == 0;
                       call.output().result({{u"resolved"_s, stored ? 1 : 0}},
                                            stored ? Tr::tr("The file is stored, and the dead letter resolved.")
                                            : tally.waiting > 0
                                                ? Tr::tr("The file is taken in, and will be stored once it can be.")
                                                : Tr::tr("The file could not be stored; its dead letter says why."));
                       call.finish(stored              ? ExitStatus::Done
                                   : tally.waiting > 0 ? ExitStatus::StillWaiting
                                                       : ExitStatus::NeedsPerson);
                   });
}

void resolveLetter(Invocation& call)
{
    const auto path = call.text("file");
    const auto note = call.text("note");
    if (path.has_value() == note.has_value())
        throw Refusal{Tr::tr("Name the file that you fetched by hand, with --file; or close a finding with --note.")};
    const QList ids{call.id<DeadLetterId>()};
    if (path)
        return awaitStoring(call, call.desk().triage.resolveWith(ids.first(), *path));
    if (const auto rows = call.desk().queries.deadLetterRows(ids); !rows.isEmpty() && !rows.first().letter.finding)
        throw Refusal{
            Tr::tr("Dead letter %1 is a failed pull, which a note does not mend. Use --file, requeue or dismiss.")
                .arg(ids.first().value)};
    reportTriage(call, "resolved", ids, call.desk().triage.resolveFindings(ids, *note), Tr::tr("Resolved %1."));
}

void acceptFile(Invocation& call)
{
    awaitStoring(call, call.desk().triage.acceptRefused(call.id<DeadLetterId>()));
}

} // namespace

QList<Command> triageCommands()
{
    return {
        {u"dead-letters"_s,
         {},
         0,
         0,
         Tr::tr("List dead letters."),
         {option("state", "STATE", Tr::tr("One of: %1, all. By default, open.").arg(keyList<DeadLetterState>())),
          option("error-code", "CODE", Tr::tr("Only those with this code.")),
          option("project", "NAME", Tr::tr("Only those of this project.")), originOption(),
          option("assignee", "NAME", Tr::tr("Only those assigned to this name."))},
         listDeadLetters},
        {u"events"_s,
         {},
         0,
         0,
         Tr::tr("List the history of all dead letters by rising id."),
         {option("after", "EVENT_ID", Tr::tr("Only later ones: a feed for other programs.")), originOption()},
         listEvents},
        {u"requeue"_s,
         u"ID... | --all"_s,
         0,
         Command::many,
         Tr::tr("Queue a fresh pull for dead letters, without waiting."),
         {option("all", "", Tr::tr("All open ones.")),
          option("error-code", "CODE", Tr::tr("With --all: only those with this code.")),
          option("after", "DURATION", Tr::tr("Later, not now."))},
         requeueLetters},
        {u"dismiss"_s,
         u"ID... --reason TEXT"_s,
         1,
         Command::many,
         Tr::tr("Close dead letters without a file."),
         {option("reason", "TEXT", Tr::tr("Why; it goes in the history.")),
          option("stop-pulling", "", Tr::tr("Also stop pulling their documents."))},
         dismissLetters},
        {u"snooze"_s,
         u"ID... --for D"_s,
         1,
         Command::many,
         Tr::tr("Put dead letters aside for a while."),
         {option("for", "DURATION", Tr::tr("How long."))},
         snoozeLetters},
        {u"restore"_s, u"ID..."_s, 1, Command::many, Tr::tr("Undo a dismissal or a snooze."), {}, restoreLetters},
        {u"note"_s, u"ID TEXT"_s, 2, 2, Tr::tr("Add a note to a dead letter."), {}, addNote},
        {u"assign"_s,
         u"ID... --to NAME"_s,
         1,
         Command::many,
         Tr::tr("Give dead letters or findings to somebody."),
         {option("to", "NAME", Tr::tr("An empty name clears it."))},
         assignLetters},
        {u"raise"_s,
         u"DOCUMENT_ID --code C --message M"_s,
         1,
         1,
         Tr::tr("Open or update a finding: another program's doubt."),
         {option("code", "CODE", Tr::tr("Its kind, such as low_confidence.")),
          option("message", "TEXT", Tr::tr("What a person should check.")),
          option("key", "KEY", Tr::tr("Raising it again updates the finding. By default, the code.")),
          option("revision", "ID", Tr::tr("The revision that it is about."))},
         raiseFinding},
        {u"resolve"_s,
         u"ID --file FILE | --note TEXT"_s,
         1,
         1,
         Tr::tr("Store a file that was fetched by hand, or close a finding."),
         {option("file", "FILE", Tr::tr("The file; it is copied.")),
          option("note", "TEXT", Tr::tr("For a finding: what was checked."))},
         resolveLetter},
        {u"accept"_s, u"ID"_s, 1, 1, Tr::tr("Store a file that the content check refused."), {}, acceptFile},
    };
}

} // namespace pulldesk::cli
