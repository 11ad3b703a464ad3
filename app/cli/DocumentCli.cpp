#include "app/cli/Command.h"
#include "app/cli/JsonRecords.h"
#include "core/schedule/ScheduleText.h"

namespace pulldesk::cli {
namespace {

QList<QCommandLineOption> defaultOptions()
{
    return {
        option("type", "TYPE", Tr::tr("One of: %1.").arg(keyList<DocumentType>())),
        option("project", "NAME", Tr::tr("The project, which is also its folder in the archive.")),
        option("account", "NAME", Tr::tr("The account to pull with; empty for none.")),
        option("schedule", "SCHEDULE", Tr::tr("manual, every 15m, daily 06:30, weekdays 06:30,12:30, mon,thu 07:00."))};
}

QList<QCommandLineOption> detailOptions()
{
    return defaultOptions() << option("number", "TEXT", Tr::tr("The document's number."))
                            << option("title", "TEXT", Tr::tr("The document's title."))
                            << option("if-match", "ETAG", Tr::tr("Pin this version."));
}

DocumentChange defaultsFrom(Invocation& call)
{
    DocumentChange change{.type = call.value("type", parseDocumentType),
                          .project = call.text("project"),
                          .schedule = call.value("schedule", parseSchedule)};
    if (const auto name = call.text("account"))
        change.account = name->isEmpty() ? std::nullopt : std::optional(require(call.desk().accounts.byName(*name)).id);
    return change;
}

DocumentChange detailsFrom(Invocation& call)
{
    DocumentChange change = defaultsFrom(call);
    change.number = call.text("number");
    change.title = call.text("title");
    if (const auto pin = call.text("if-match"))
        change.ifMatch = pin->toUtf8();
    return change;
}

Document existingDocument(Invocation& call, DocumentId id)
{
    const auto document = call.desk().queries.document(id);
    if (!document)
        throw Refusal{Tr::tr("There is no document %1.").arg(id.value)};
    return *document;
}

void showDocument(Invocation& call, DocumentId id, const QString& sentence)
{
    call.output().result(documentRowJson(call.desk().queries.documentRows({id}).constFirst()), sentence.arg(id.value));
    call.finish();
}

void addDocument(Invocation& call)
{
    DocumentDetails details{.url = require(parseWebUrl(call.arguments().first()))};
    if (!call.has("type"))
        throw Refusal{Tr::tr("--type is missing. Use one of: %1.").arg(keyList<DocumentType>())};
    detailsFrom(call).applyTo(details);
    const Added added = require(call.desk().documents.add(details));
    showDocument(call, added.document.id,
                 added.known ? Tr::tr("That URL is already tracked, as document %1.") : Tr::tr("Added document %1."));
}

void editDocument(Invocation& call)
{
    DocumentChange change = detailsFrom(call);
    change.url = call.value("url", parseWebUrl);
    change.pulling = call.value("pulling", parseBool);
    if (call.has("no-if-match") && change.ifMatch)
        throw Refusal{Tr::tr("--if-match and --no-if-match exclude each other.")};
    if (call.has("no-if-match"))
        change.ifMatch = QByteArray();
    require(call.desk().documents.edit({call.id<DocumentId>()}, change));
    showDocument(call, call.id<DocumentId>(), Tr::tr("Saved document %1."));
}

void importRegister(Invocation& call)
{
    const DocumentChange defaults = defaultsFrom(call);
    const QList<Sheet> sheets = require(readWorkbook(call.arguments().first()));
    const Register source = readRegister(sheets, require(detectLayout(sheets)));
    const bool dry = call.has("dry-run");
    const ImportReport report = require(call.desk().imports.importRegister(
        source, defaults, dry ? ImportCommands::Run::Dry : ImportCommands::Run::Real));

    const QJsonArray skipped = jsonArray(report.skipped, [](const SkippedRow& row) {
        return QJsonObject{{u"row"_s, row.row}, {u"reason"_s, row.reason}};
    });
    const QString summary = dry ? Tr::tr("Would add %L1; %L2 known, of which %L3 would be updated; %L4 skipped.")
                                : Tr::tr("Added %L1; %L2 known, of which %L3 updated; %L4 skipped.");
    call.output().result({{u"added"_s, report.added},
                          {u"known"_s, report.known},
                          {u"updated"_s, report.updated},
                          {u"documents"_s, call.has("json") ? jsonArray(report.documents, documentJson) : QJsonArray()},
                          {u"skipped"_s, skipped}},
                         summary.arg(report.added).arg(report.known).arg(report.updated).arg(skipped.size()));
    call.output().table(skipped, {{"row", Tr::tr("Row")}, {"reason", Tr::tr("Skipped because")}});
    call.finish(skipped.isEmpty() ? ExitStatus::Done : ExitStatus::NeedsPerson);
}

/// The table of documents has no room for why one is not current.
void showReasons(Invocation& call, const QList<DocumentRow>& rows)
{
    QStringList lines;
    for (const DocumentRow& row : rows) {
        if (isGap(row.health) && !row.reason.isEmpty())
            lines << Tr::tr("%1: %2").arg(QString::number(row.document.id.value), singleLine(row.reason));
        if (row.hold)
            lines
                << Tr::tr("%1: On hold. %2").arg(QString::number(row.document.id.value), singleLine(row.hold->reason));
    }
    if (!lines.isEmpty())
        call.output().say(u'\n' + lines.join(u'\n'));
}

void listDocuments(Invocation& call)
{
    call.desk().settings.lookAtArchive();
    const Queries& queries = call.desk().queries;
    QList<DocumentRow> rows;
    for (const auto& project : call.projects())
        rows += queries.documentRows(queries.documentIds({.project = project}));
    call.output().list(jsonArray(rows, documentRowJson),
                       {{"id", Tr::tr("ID")},
                        {"document_type", Tr::tr("Type")},
                        {"project", Tr::tr("Project")},
                        {"number", Tr::tr("Number")},
                        {"title", Tr::tr("Title")},
                        {"status", Tr::tr("Status")},
                        {"last_checked_at", Tr::tr("Last check")},
                        {"next_run_at", Tr::tr("Next check")},
                        {"url", Tr::tr("URL")}},
                       Tr::tr("No documents. Track some with add or import."));
    showReasons(call, rows);
    call.finish();
}

void listAttempts(Invocation& call)
{
    const DocumentId id = existingDocument(call, call.id<DocumentId>()).id;
    call.output().list(jsonArray(call.desk().queries.attempts(id), attemptJson),
                       {{"number", Tr::tr("Attempt")},
                        {"started_at", Tr::tr("Started")},
                        {"outcome", Tr::tr("Outcome")},
                        {"count", Tr::tr("Times")},
                        {"status_code", Tr::tr("HTTP")},
                        {"bytes", Tr::tr("Bytes")},
                        {"wait", Tr::tr("Wait (s)")},
                        {"message", Tr::tr("Message")}},
                       Tr::tr("No attempts yet."));
    call.finish();
}

void listRevisions(Invocation& call)
{
    std::optional<DocumentId> document;
    if (const auto id = call.value("document", parseNumber))
        document = existingDocument(call, {*id}).id;
    const Queries& queries = call.desk().queries;
    const auto revisions = queries.revisions(document, {call.value("after", parseNumber).value_or(0)});
    call.output().list(jsonArray(revisions, [archive = queries.archive()](
                                                const Revision& each) { return revisionJson(each, archive); }),
                       {{"id", Tr::tr("ID")},
                        {"document_id", Tr::tr("Document")},
                        {"sequence", Tr::tr("Revision")},
                        {"current", Tr::tr("Current")},
                        {"stored_at", Tr::tr("Stored")},
                        {"size", Tr::tr("Bytes")},
                        {"path", Tr::tr("File")}},
                       Tr::tr("No revisions."));
    call.finish();
}

} // namespace

QList<Command> documentCommands()
{
    return {
        {u"add"_s, u"URL --type TYPE"_s, 1, 1, Tr::tr("Track a document."), detailOptions(), addDocument},
        {u"edit"_s, u"ID"_s, 1, 1, Tr::tr("Change a document, or stop or resume pulling it."),
         detailOptions() << option("url", "URL", Tr::tr("A new address."))
                         << option("no-if-match", "", Tr::tr("Unpin the version."))
                         << option("pulling", "BOOL", Tr::tr("false stops pulling it, true resumes.")),
         editDocument},
        {u"import"_s, u"FILE"_s, 1, 1, Tr::tr("Track every row of a register. The options fill cells that it lacks."),
         defaultOptions() << option("dry-run", "", Tr::tr("Only say what would happen.")), importRegister},
        {u"documents"_s,
         {},
         0,
         0,
         Tr::tr("List the tracked documents."),
         {option("project", "NAME", Tr::tr("Only this project."))},
         listDocuments},
        {u"attempts"_s, u"DOCUMENT_ID"_s, 1, 1, Tr::tr("List a document's attempts, oldest first."), {}, listAttempts},
        {u"revisions"_s,
         {},
         0,
         0,
         Tr::tr("List stored revisions by rising id."),
         {option("document", "ID", Tr::tr("Only those of this document.")),
          option("after", "REVISION_ID", Tr::tr("Only later ones: a feed for other programs."))},
         listRevisions},
    };
}

} // namespace pulldesk::cli
