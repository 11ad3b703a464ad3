#include "app/cli/Command.h"
#include "app/cli/JsonRecords.h"
#include "app/cli/PullWaiter.h"

namespace pulldesk::cli {
namespace {

void listOwnProjects(Invocation& call)
{
    const QList<Project> projects = call.desk().queries.projectDetails();
    call.output().list(jsonArray(projects, projectJson),
                       {{"name", Tr::tr("Project")},
                        {"documents", Tr::tr("Documents")},
                        {"folder", Tr::tr("Folder")},
                        {"closed", Tr::tr("Closed")}},
                       Tr::tr("No projects."));
    for (const Project& project : projects) {
        for (auto contact = project.contacts.cbegin(); contact != project.contacts.cend(); ++contact)
            call.output().say(u"%1, %2: %3"_s.arg(project.name, contact.key(), contact.value()));
    }
    call.finish();
}

void changeProject(Invocation& call, const ProjectChange& change, const QString& sentence)
{
    const Project project = require(call.desk().projects.edit(call.arguments().first(), change));
    if (const QString namesakes = change.name ? call.desk().projects.describeNamesakes(project.name) : QString();
        !namesakes.isEmpty())
        call.output().warn(namesakes);
    finishAfterMoves(call, projectJson(project), sentence.arg(project.name));
}

void renameProject(Invocation& call)
{
    changeProject(call, {.name = call.arguments().last()}, Tr::tr("Its documents now belong to \"%1\"."));
}

void closeProject(Invocation& call)
{
    changeProject(call, {.closed = true}, Tr::tr("\"%1\" is closed, and no longer pulled. Its files stay."));
}

void reopenProject(Invocation& call)
{
    changeProject(call, {.closed = false}, Tr::tr("\"%1\" is open."));
}

void setProject(Invocation& call)
{
    ProjectChange change{.folder = call.text("folder")};
    for (const QString& given : call.texts("contact")) {
        if (!given.contains(u'='))
            throw Refusal{Tr::tr("--contact: \"%1\" is not ROLE=ADDRESS.").arg(given)};
        change.contacts.insert(given.section(u'=', 0, 0), given.section(u'=', 1));
    }
    changeProject(call, change, Tr::tr("Saved \"%1\"."));
}

} // namespace

QList<Command> projectCommands()
{
    return {
        {u"project list"_s, {}, 0, 0, Tr::tr("List the projects."), {}, listOwnProjects},
        {u"project rename"_s,
         u"OLD NEW"_s,
         2,
         2,
         Tr::tr("Rename a project, or merge it into another. Its files move."),
         {},
         renameProject},
        {u"project close"_s, u"NAME"_s, 1, 1, Tr::tr("Stop pulling a project."), {}, closeProject},
        {u"project reopen"_s, u"NAME"_s, 1, 1, Tr::tr("Pull a closed project again."), {}, reopenProject},
        {u"project set"_s,
         u"NAME"_s,
         1,
         1,
         Tr::tr("Give a project its folder or its contacts."),
         {option("folder", "FOLDER", Tr::tr("Within the archive; empty for the project's name. Its files move.")),
          option("contact", "ROLE=ADDRESS", Tr::tr("Repeatable. An empty address removes the role."))},
         setProject},
    };
}

} // namespace pulldesk::cli
