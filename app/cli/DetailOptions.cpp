#include "app/cli/DetailOptions.h"

#include "core/schedule/ScheduleText.h"

namespace pulldesk::cli {

QList<QCommandLineOption> defaultOptions()
{
    return {
        option("type", "TYPE", Tr::tr("One of: %1.").arg(keyList<DocumentType>())),
        option("project", "NAME", Tr::tr("The project.")),
        option("account", "NAME", Tr::tr("The account to pull with; empty for none.")),
        option("schedule", "SCHEDULE", Tr::tr("manual, every 15m, daily 06:30, weekdays 06:30,12:30, mon,thu 07:00."))};
}

QList<QCommandLineOption> editionOptions()
{
    return {option("revision-label", "LABEL", Tr::tr("The issuer's revision: C, P01.")),
            option("issued-on", "DATE", Tr::tr("The day on which that revision was issued: 2026-03-31."))};
}

QList<QCommandLineOption> detailOptions()
{
    return defaultOptions() << option("number", "TEXT", Tr::tr("The document's number."))
                            << option("title", "TEXT", Tr::tr("The document's title."))
                            << option("if-match", "ETAG", Tr::tr("Pin this version.")) << editionOptions()
                            << option("issuer-status", "TEXT", Tr::tr("The issuer's status: Open, For construction."))
                            << option("due-on", "DATE", Tr::tr("When it is due."))
                            << option("ball-in-court", "TEXT", Tr::tr("Who has to act on it."))
                            << option("discipline", "TEXT", Tr::tr("Architectural, Structural."))
                            << option("category", "TEXT", Tr::tr("The issuer's word for its kind: Addendum, ASI."));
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
    change.revisionLabel = call.text("revision-label");
    change.issuedOn = call.value("issued-on", parseDate);
    change.issuerStatus = call.text("issuer-status");
    change.dueOn = call.value("due-on", parseDate);
    change.ballInCourt = call.text("ball-in-court");
    change.discipline = call.text("discipline");
    change.category = call.text("category");
    if (const auto pin = call.text("if-match"))
        change.ifMatch = pin->toUtf8();
    return change;
}

} // namespace pulldesk::cli
