#include "app/cli/DetailOptions.h"
#include "app/cli/JsonRecords.h"
#include "app/cli/PullWaiter.h"

namespace pulldesk::cli {
namespace {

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

void track(Invocation& call, const QUrl& url, const QString& ifKnown)
{
    DocumentDetails details{.url = url};
    if (!call.has("type"))
        throw Refusal{Tr::tr("--type is missing. Use one of: %1.").arg(keyList<DocumentType>())};
    detailsFrom(call).applyTo(details);
    const Added added = require(call.desk().documents.add(details));
    showDocument(call, added.document.id, added.known ? ifKnown : Tr::tr("Added document %1."));
}

void addDocument(Invocation& call)
{
    track(call, require(parseWebUrl(call.arguments().first())), Tr::tr("That URL is already tracked, as document %1."));
}

void expectDocument(Invocation& call)
{
    track(call, {}, Tr::tr("That number is already expected, as document %1."));
}

void supplyFile(Invocation& call)
{
    const auto id = call.id<DocumentId>();
    const Edition edition{call.text("revision-label").value_or(QString()),
                          call.value("issued-on", parseDate).value_or(QDate())};
    require(call.desk().files.supply(id, call.arguments().last(), edition));
    new PullWaiter(call, {id}, Duty::PublishOnly, PullWaiter::patienceWithFiles, [&call, id](const Tally& tally) {
        const Queries& queries = call.desk().queries;
        if (tally.waiting > 0 || tally.failed > 0) {
            call.output().result(tallyJson(tally),
                                 tally.waiting > 0 ? Tr::tr("The file is taken in, and will be stored once it can be.")
                                                   : Tr::tr("The file could not be stored; its dead letter says why."));
            return call.finish(tally.waiting > 0 ? ExitStatus::StillWaiting : ExitStatus::NeedsPerson);
        }
        const Revision revision = queries.revisions(id).constLast();
        call.output().result(revisionJson(revision, queries.archive()),
                             Tr::tr("%1 is stored as %2.").arg(displayName(revision), revision.path));
        call.finish();
    });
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
    DocumentFilter filter{.text = call.text("search").value_or(QString())};
    if (call.has("removed"))
        filter.health << Health::Removed;
    for (const auto& project : call.projects()) {
        filter.project = project;
        rows += queries.documentRows(queries.documentIds(filter));
    }
    call.output().list(jsonArray(rows, documentRowJson),
                       {{"id", Tr::tr("ID")},
                        {"document_type", Tr::tr("Type")},
                        {"project", Tr::tr("Project")},
                        {"number", Tr::tr("Number")},
                        {"title", Tr::tr("Title")},
                        {"revision_label", Tr::tr("Rev")},
                        {"issued_on", Tr::tr("Issued")},
                        {"issuer_status", Tr::tr("Issuer's status")},
                        {"status", Tr::tr("Status")},
                        {"last_checked_at", Tr::tr("Last check")},
                        {"next_run_at", Tr::tr("Next check")},
                        {"url", Tr::tr("URL")}},
                       filter.text.isEmpty() ? Tr::tr("No documents. Track some with add or import.")
                                             : Tr::tr("No document matches."));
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
    RevisionFilter filter{.since = call.pastTime("since", DayEdge::Start),
                          .asOf = call.pastTime("as-of", DayEdge::End),
                          .after = {call.value("after", parseNumber).value_or(0)},
                          .withAll = true};
    if (const auto id = call.value("document", parseNumber))
        filter.document = existingDocument(call, {*id}).id;
    const Queries& queries = call.desk().queries;
    QList<Revision> revisions;
    for (const auto& project : call.projects()) {
        filter.project = project;
        revisions += queries.revisionsOf(queries.revisionIds(filter));
    }
    std::ranges::sort(revisions, {}, &Revision::id);
    call.output().list(jsonArray(revisions, [archive = queries.archive()](
                                                const Revision& each) { return revisionJson(each, archive); }),
                       {{"id", Tr::tr("ID")},
                        {"document_id", Tr::tr("Document")},
                        {"sequence", Tr::tr("Version")},
                        {"revision_label", Tr::tr("Rev")},
                        {"issued_on", Tr::tr("Issued")},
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
        {u"expect"_s, u"--type T --number N"_s, 0, 0, Tr::tr("Track a document that has no link yet."), detailOptions(),
         expectDocument},
        {u"file"_s, u"ID FILE"_s, 2, 2, Tr::tr("Store a revision that came by mail or on a stick."), editionOptions(),
         supplyFile},
        {u"documents"_s,
         {},
         0,
         0,
         Tr::tr("List the tracked documents."),
         {option("project", "NAME", Tr::tr("Only this project.")),
          option("search", "WORDS", Tr::tr("Only those with all of these words.")),
          option("removed", "", Tr::tr("The removed ones instead."))},
         listDocuments},
        {u"attempts"_s, u"DOCUMENT_ID"_s, 1, 1, Tr::tr("List a document's attempts, oldest first."), {}, listAttempts},
        {u"revisions"_s,
         {},
         0,
         0,
         Tr::tr("List stored revisions by rising id."),
         {option("document", "ID", Tr::tr("Only those of this document.")),
          option("project", "NAME", Tr::tr("Only those of this project.")),
          option("since", "TIME", Tr::tr("Only those stored since: a date, a time, yesterday, or 2d.")),
          option("as-of", "TIME", Tr::tr("Each document's current one at that time, or at the end of that day.")),
          option("after", "REVISION_ID", Tr::tr("Only later ones: a feed for other programs."))},
         listRevisions},
    };
}

} // namespace pulldesk::cli
