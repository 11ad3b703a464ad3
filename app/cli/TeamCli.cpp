#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/Invocation.h"
#include "app/cli/JsonRecords.h"
#include "core/engine/team/TeamLink.h"
#include "core/engine/team/TeamSetup.h"

#include <QDir>

namespace pulldesk::cli {
namespace {

void showTeam(Invocation& call, const QString& news)
{
    const Queries& queries = call.desk().queries;
    const QString url = queries.teamUrl().toString();
    const auto [everybody, puller] =
        queries.atOnce([&] { return queries.members(); }, [&] { return queries.puller(); });
    const QJsonArray members = jsonArray(everybody, memberJson);
    const QString state = url.isEmpty() ? Tr::tr("This data folder is in no team.")
                                        : Tr::tr("The team's database is %1. %2.").arg(url, describePuller(puller));
    call.output().result({{u"url"_s, url.isEmpty() ? QJsonValue() : url},
                          {u"members"_s, members},
                          {u"puller"_s, puller ? memberJson(*puller) : QJsonValue()}},
                         QString(news + u' ' + state).trimmed());
    call.output().table(members, {{"person", Tr::tr("Member")},
                                  {"computer", Tr::tr("Computer")},
                                  {"online", Tr::tr("Running")},
                                  {"preferred", Tr::tr("Preferred")},
                                  {"puller", Tr::tr("Pulling")},
                                  {"this_workstation", Tr::tr("This one")}});
    call.finish();
}

void requestTeamChange(Invocation& call, const TeamRequest& request, const QString& news)
{
    changeTeam(call.folder(), request, &call, call.guarded([&call, news](const Result<TeamOutcome>& result) {
        const TeamOutcome outcome = require(result);
        showTeam(call, news);
        if (!outcome.kept.isEmpty())
            call.output().say(
                Tr::tr("The database that was here before is kept as %1.").arg(QDir::toNativeSeparators(outcome.kept)));
        if (!outcome.advice.isEmpty())
            call.output().warn(outcome.advice);
    }));
}

TeamRequest requestWithServer(const Invocation& call, TeamRequest::Kind kind)
{
    TeamRequest request{kind, require(parseTeamUrl(call.arguments().first()))};
    if (!call.has("password-stdin"))
        return request;
    request.password = readSecret(Tr::tr("Type the database password, which is not shown, and press Enter:"));
    if (request.password.isEmpty())
        throw Refusal{Tr::tr("The password is empty.")};
    return request;
}

void createTeam(Invocation& call)
{
    requestTeamChange(call, requestWithServer(call, TeamRequest::Kind::Create),
                      Tr::tr("The records are copied and checked, and colleagues can join."));
}

void joinTeam(Invocation& call)
{
    TeamRequest request = requestWithServer(call, TeamRequest::Kind::Join);
    request.archiveDir = call.text("archive-dir").value_or(QString());
    request.setsOwnAside = call.has("set-aside");
    requestTeamChange(call, request, Tr::tr("Joined."));
}

void leaveTeam(Invocation& call)
{
    if (call.text("backup") == QString())
        throw Refusal{Tr::tr("--backup is empty.")};
    requestTeamChange(call, {.kind = TeamRequest::Kind::Leave, .backup = call.text("backup").value_or(QString())},
                      Tr::tr("Left, with a copy of the records."));
}

} // namespace

QList<Command> teamCommands()
{
    const QCommandLineOption password = option(
        "password-stdin", "", Tr::tr("Read the database password from standard input, and store it as a secret."));
    return {
        {u"team create"_s,
         u"URL"_s,
         1,
         1,
         Tr::tr("Move the records to an empty database: postgresql://user@host:port/database."),
         {password},
         createTeam},
        {u"team join"_s,
         u"URL"_s,
         1,
         1,
         Tr::tr("Work on a team's database, or give a new address or password for it."),
         {password, option("archive-dir", "DIR", Tr::tr("This computer's path to the team's archive.")),
          option("set-aside", "", Tr::tr("Join although this data folder has documents. Their database is kept."))},
         joinTeam},
        {u"team leave"_s,
         {},
         0,
         0,
         Tr::tr("Go on alone, with a copy of the team's records."),
         {option("backup", "FILE", Tr::tr("Where the server is gone: go on with this backup."))},
         leaveTeam},
        {u"team status"_s,
         {},
         0,
         0,
         Tr::tr("Show the team's members, and who is pulling."),
         {},
         [](Invocation& call) { showTeam(call, {}); }},
    };
}

} // namespace pulldesk::cli
