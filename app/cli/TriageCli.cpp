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

void reportTriage(Invocation& call, const char* key, QList<DeadLetterId> asked, const Result<Triaged>& result,
                  const QString& sentence)
{
    const QList<DeadLetterId> letters = require(result).letters;
    const qsizetype count = letters.size();
    const QSet<DeadLetterId> touched(letters.cbegin(), letters.cend());
    asked.removeIf([&](DeadLetterId id) { return touched.contains(id); });
    for (const DeadLetterRow& row : call.desk().queries.deadLetterRows(asked)) {
        const DeadLetter& letter = row.letter;
        call.output().warn(Tr::tr("Dead letter %1 is %2, so it was left as it is.")
                               .arg(letter.id.value)
                               .arg(letter.live ? keyOf(letter.state) : Tr::tr("closed")));
    }
    call.output().result({{QString::fromLatin1(key), count}},
                         sentence.arg(counted(count, Tr::tr("%1 dead letter"), Tr::tr("%1 dead letters"))));
    call.finish();
}

void listDeadLetters(Invocation& call)
{
    DeadLetterFilter filter{call.deadLetterState(), call.value("error-code", parseErrorCode)};
    const Queries& queries = call.desk().queries;
    QList<DeadLetterRow> rows;
    for (const auto& project : call.projects()) {
        filter.project = project;
        rows += queries.deadLetterRows(queries.deadLetterIds(filter));
    }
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
                        {"exception", Tr::tr("Exception")}},
                       Tr::tr("No dead letters."));
    call.finish();
}

void listEvents(Invocation& call)
{
    const auto events = call.desk().queries.events({call.value("after", parseNumber).value_or(0)});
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
    if (!path)
        throw Refusal{Tr::tr("Name the file that you fetched by hand, with --file.")};
    awaitStoring(call, call.desk().triage.resolveWith(call.id<DeadLetterId>(), *path));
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
          option("project", "NAME", Tr::tr("Only those of this project."))},
         listDeadLetters},
        {u"events"_s,
         {},
         0,
         0,
         Tr::tr("List the history of all dead letters by rising id."),
         {option("after", "EVENT_ID", Tr::tr("Only later ones: a feed for other programs."))},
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
        {u"resolve"_s,
         u"ID --file FILE"_s,
         1,
         1,
         Tr::tr("Store a file that was fetched by hand."),
         {option("file", "FILE", Tr::tr("The file; it is copied."))},
         resolveLetter},
        {u"accept"_s, u"ID"_s, 1, 1, Tr::tr("Store a file that the content check refused."), {}, acceptFile},
    };
}

} // namespace pulldesk::cli
