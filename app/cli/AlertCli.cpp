#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/cli/JsonRecords.h"
#include "core/engine/alerts/AlertSetup.h"

namespace pulldesk::cli {
namespace {

AlertSetup& makeAlertSetup(Invocation& call)
{
    return *new AlertSetup(call.folder(), call.clock(), DeskAccess::direct(call.desk()), &call);
}

void addAlert(Invocation& call)
{
    const auto format = call.value("format", parseKey<AlertFormat>);
    if (!format)
        throw Refusal{Tr::tr("Give --format, one of: %1.").arg(keyList<AlertFormat>())};
    const Alert alert{
        .name = call.arguments().first(), .format = *format, .variable = call.text("url-env").value_or(QString())};
    if (alert.variable.isEmpty() != call.has("url-stdin"))
        throw Refusal{Tr::tr("Give either --url-env or --url-stdin.")};

    // The variable may be set only for the program that pulls.
    const QString address = alert.variable.isEmpty()
                                ? readSecret(Tr::tr("Paste the address, which is not shown, and press Enter:"))
                                : qEnvironmentVariable(qPrintable(alert.variable));
    if (!address.isEmpty())
        require(parseHookUrl(address));
    const auto show = [&call, isUnset = address.isEmpty()](const Result<Alert>& result) {
        const Alert added = require(result);
        if (isUnset)
            call.output().warn(Tr::tr("%1 is not set here. The program that pulls will need it.").arg(added.variable));
        call.output().result(alertJson(added),
                             Tr::tr("Added the alert \"%1\". Next: pulldesk-cli alert test \"%1\"").arg(added.name));
        call.finish();
    };
    makeAlertSetup(call).add(alert, address, call.guarded(show));
}

void listAlerts(Invocation& call)
{
    call.output().list(jsonArray(call.desk().alerts.all(), alertJson),
                       {{"name", Tr::tr("Alert")},
                        {"format", Tr::tr("Format")},
                        {"url_env", Tr::tr("Variable")},
                        {"waiting", Tr::tr("Waiting")},
                        {"last_sent_at", Tr::tr("Last sent")},
                        {"problem", Tr::tr("Problem")}},
                       Tr::tr("There are no alerts."));
    call.finish();
}

void testAlert(Invocation& call)
{
    const auto show = [&call](const Result<Alert>& result) {
        const Alert alert = require(result);
        const bool works = alert.problem.isEmpty();
        call.output().result(alertJson(alert), works ? Tr::tr("The test message was accepted. Look for it there.")
                                                     : Tr::tr("The test failed. %1").arg(alert.problem));
        call.finish(works ? ExitStatus::Done : ExitStatus::NeedsPerson);
    };
    makeAlertSetup(call).test(call.arguments().first(), call.guarded(show));
}

void removeAlert(Invocation& call)
{
    const auto show = [&call](const Result<Alert>& result) {
        const Alert alert = require(result);
        call.output().result(alertJson(alert), Tr::tr("Removed the alert \"%1\".").arg(alert.name));
        call.finish();
    };
    makeAlertSetup(call).remove(call.arguments().first(), call.guarded(show));
}

} // namespace

QList<Command> alertCommands()
{
    return {
        {u"alert add"_s,
         u"NAME"_s,
         1,
         1,
         Tr::tr("Send dead letters, arrivals, incidents and notices to a webhook."),
         {option("format", "FORMAT", Tr::tr("One of: %1.").arg(keyList<AlertFormat>())),
          option("url-env", "VAR", Tr::tr("The environment variable that holds the webhook's address.")),
          option("url-stdin", "", Tr::tr("Read the address from standard input, and store it as a secret."))},
         addAlert},
        {u"alert list"_s, {}, 0, 0, Tr::tr("List the alerts, and how each is doing."), {}, listAlerts},
        {u"alert test"_s, u"NAME"_s, 1, 1, Tr::tr("Send a test message now."), {}, testAlert},
        {u"alert remove"_s, u"NAME"_s, 1, 1, Tr::tr("Remove an alert, and its address."), {}, removeAlert},
    };
}

} // namespace pulldesk::cli
