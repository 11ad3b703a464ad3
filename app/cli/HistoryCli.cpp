#include "app/cli/Command.h"
#include "app/cli/JsonRecords.h"
#include "app/cli/PullWaiter.h"

namespace pulldesk::cli {
namespace {

constexpr int actionsListed = 50;

void removeDocuments(Invocation& call)
{
    const qint64 count = require(call.desk().removal.remove(call.ids<DocumentId>()));
    call.output().result({{u"removed"_s, count}}, counted(count, Tr::tr("Removed %1 document. Its files stay."),
                                                          Tr::tr("Removed %1 documents. Their files stay.")));
    call.finish();
}

void bringDocumentsBack(Invocation& call)
{
    const qint64 count = require(call.desk().removal.bringBack(call.ids<DocumentId>()));
    call.output().result({{u"unremoved"_s, count}},
                         counted(count, Tr::tr("Brought %1 document back."), Tr::tr("Brought %1 documents back.")));
    call.finish();
}

void mergeDocuments(Invocation& call)
{
    const auto keep = call.id<DocumentId>(0);
    require(call.desk().removal.merge(keep, call.id<DocumentId>(1)));
    finishAfterMoves(call, {{u"merged"_s, 1}}, Tr::tr("The two are now document %1.").arg(keep.value));
}

void undoAction(Invocation& call, ActionId id)
{
    const Undone undone = require(call.desk().history.undo(id));
    finishAfterMoves(call, {{u"removed"_s, undone.removed}, {u"restored"_s, undone.restored}, {u"kept"_s, undone.kept}},
                     singleLine(undone.summary()));
}

void undoImport(Invocation& call)
{
    const auto id = call.id<ActionId>();
    if (const auto action = call.desk().queries.action(id); !action || action->kind != ActionKind::Import)
        throw Refusal{Tr::tr("There is no import %1. To list them: pulldesk-cli history").arg(id.value)};
    undoAction(call, id);
}

void undoAnything(Invocation& call)
{
    if (!call.arguments().isEmpty())
        return undoAction(call, call.id<ActionId>());
    const auto latest = call.desk().queries.ownLatestAction({});
    if (!latest)
        throw Refusal{Tr::tr("You have done nothing that is left to undo.")};
    undoAction(call, latest->id);
}

void listHistory(Invocation& call)
{
    const Queries& queries = call.desk().queries;
    const auto document = call.value("document", parseNumber);
    if (document && !queries.document({*document}))
        throw Refusal{Tr::tr("There is no document %1.").arg(*document)};
    QList<Heading> columns{
        {"action_id", Tr::tr("ID")}, {"at", Tr::tr("When")}, {"actor", Tr::tr("Who")}, {"summary", Tr::tr("What")}};
    if (!document && call.arguments().isEmpty()) {
        call.output().list(jsonArray(queries.actions(actionsListed), actionJson),
                           columns << Heading{"undone", Tr::tr("Undone")}, Tr::tr("Nothing has been changed yet."));
    } else {
        const auto entries = document ? queries.changes(DocumentId{*document}) : queries.changes(call.id<ActionId>());
        call.output().list(jsonArray(entries, historyEntryJson),
                           columns << Heading{"name", Tr::tr("Of")} << Heading{"description", Tr::tr("Change")},
                           Tr::tr("No changes."));
    }
    call.finish();
}

} // namespace

QList<Command> historyCommands()
{
    return {
        {u"remove"_s,
         u"ID..."_s,
         1,
         Command::many,
         Tr::tr("Take documents off the lists. Files and history stay."),
         {},
         removeDocuments},
        {u"unremove"_s, u"ID..."_s, 1, Command::many, Tr::tr("Bring removed documents back."), {}, bringDocumentsBack},
        {u"merge"_s,
         u"KEEP_ID OTHER_ID"_s,
         2,
         2,
         Tr::tr("Join two documents, with both histories."),
         {},
         mergeDocuments},
        {u"history"_s,
         u"[ACTION_ID]"_s,
         0,
         1,
         Tr::tr("List what people last did, or the changes of one action."),
         {option("document", "ID", Tr::tr("Every change of this document."))},
         listHistory},
        {u"undo-import"_s, u"IMPORT_ID"_s, 1, 1, Tr::tr("Take an import back. Files stay."), {}, undoImport},
        {u"undo"_s,
         u"[ACTION_ID]"_s,
         0,
         1,
         Tr::tr("Take an action of the history back; by default your last one."),
         {},
         undoAnything},
    };
}

} // namespace pulldesk::cli
