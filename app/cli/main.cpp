#include "app/cli/Command.h"
#include "app/cli/Console.h"
#include "app/common/EventLoops.h"
#include "core/engine/team/TeamSetup.h"

namespace pulldesk::cli {
namespace {

/// An address may be a secret, and errors end up in logs.
QString quotable(const QString& argument)
{
    if (!argument.contains("://"_L1))
        return argument;
    return argument.section(u'/', 0, 1) + u'/' + argument.section(u'/', 2).section(u'@', -1).section(u'/', 0, 0)
           + u"/…"_s;
}

QList<Command> allCommands()
{
    return documentCommands() + importCommands() + historyCommands() + projectCommands() + pullCommands()
           + triageCommands() + settingCommands() + accountCommands() + watchCommands() + alertCommands()
           + evidenceCommands() + teamCommands();
}

QList<QCommandLineOption> commonOptions()
{
    return {option("data-dir", "DIR", Tr::tr("The data folder (also PULLDESK_DATA_DIR).")),
            option("json", "", Tr::tr("Print one JSON value, and nothing else.")),
            {{u"h"_s, u"help"_s}, Tr::tr("Show this help.")},
            option("version", "", Tr::tr("Show the version."))};
}

/// The words that are neither options nor the data folder, as far as they can be told without knowing the command.
QStringList leadingWords(const QStringList& arguments)
{
    QStringList words;
    for (qsizetype i = 1; i < arguments.size(); ++i) {
        if (arguments[i] == "--data-dir"_L1)
            ++i;
        else if (!arguments[i].startsWith(u'-'))
            words << arguments[i];
    }
    return words;
}

QString describeOptions(const QList<QCommandLineOption>& options)
{
    QString text;
    for (const QCommandLineOption& each : options)
        text += u"  %1 %2\n"_s.arg(u"--%1 %2"_s.arg(each.names().constLast(), each.valueName()).leftJustified(28),
                                   each.description());
    return text;
}

QString overview(const QList<Command>& commands)
{
    QString text =
        Tr::tr("Pulldesk keeps construction documents pulled.\n\nUsage: pulldesk-cli COMMAND [OPTIONS]\n\nCommands:\n");
    for (const Command& command : commands)
        text += u"  %1 %2\n"_s.arg((command.name + u' ' + command.arguments).leftJustified(28), command.summary);
    return text + Tr::tr("\nOptions:\n") + describeOptions(commonOptions())
           + Tr::tr("\nExit status: 0 done; 1 something needs a person; 2 refused; 3 work is still waiting.\n"
                    "A command's own options: pulldesk-cli COMMAND --help\n");
}

QString helpFor(const Command& command)
{
    return Tr::tr("Usage: pulldesk-cli %1 [OPTIONS]\n\n%2\n\nOptions:\n")
               .arg((command.name + u' ' + command.arguments).trimmed(), command.summary)
           + describeOptions(command.options + commonOptions());
}

int print(const QString& text)
{
    writeTo(Stream::Output, text);
    return int(ExitStatus::Done);
}

int printVersion()
{
    return print(u"pulldesk-cli " PULLDESK_VERSION "\n"_s);
}

int refuse(const QString& message)
{
    Output(Output::Format::Text).warn(message);
    return int(ExitStatus::Refused);
}

int run(const Command& command, const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.addOptions(commonOptions() + command.options);
    const bool understood = parser.parse(arguments);
    if (parser.isSet(u"help"_s))
        return print(helpFor(command));
    if (parser.isSet(u"version"_s))
        return printVersion();
    if (!understood)
        return refuse(Tr::tr("%1 See: pulldesk-cli %2 --help").arg(parser.errorText(), command.name));
    // Most likely a script's unset variable, and the usual folder is not the one that it means.
    if (parser.isSet(u"data-dir"_s) && parser.value(u"data-dir"_s).trimmed().isEmpty())
        return refuse(Tr::tr("--data-dir is empty."));
    const QStringList own = parser.positionalArguments().mid(command.name.count(u' ') + 1);
    if (own.size() < command.leastArguments || own.size() > command.mostArguments) {
        const QString problem =
            own.size() < command.leastArguments
                ? Tr::tr("An argument is missing.")
                : Tr::tr("\"%1\" is one argument too many.").arg(quotable(own[command.mostArguments]));
        return refuse(Tr::tr("%1 Usage: pulldesk-cli %2 %3").arg(problem, command.name, command.arguments));
    }

    Invocation invocation(parser, own);
    unlockTeam(invocation.folder(), &invocation, [&](const QString& problem) {
        if (!problem.isEmpty())
            invocation.output().warn(problem);
        invocation.guard([&] { command.run(invocation); });
    });
    if (!invocation.status())
        QCoreApplication::exec();
    return int(invocation.status().value_or(ExitStatus::Refused));
}

int dispatch(const QStringList& arguments)
{
    const QList<Command> commands = allCommands();
    const QStringList words = leadingWords(arguments);
    for (const Command& command : commands) {
        if (command.name == words.mid(0, command.name.count(u' ') + 1).join(u' '))
            return run(command, arguments);
    }
    if (arguments.contains("--version"_L1))
        return printVersion();
    if (arguments.contains("--help"_L1) || arguments.contains("-h"_L1) || words.value(0) == "help"_L1)
        return print(overview(commands));
    if (words.isEmpty())
        return refuse(Tr::tr("No command was given. See: pulldesk-cli --help"));
    const bool hasTwoWords = QStringList{u"account"_s, u"alert"_s, u"team"_s}.contains(words.first());
    return refuse(Tr::tr("There is no command \"%1\". See: pulldesk-cli --help")
                      .arg(quotable(words.mid(0, hasTwoWords ? 2 : 1).join(u' '))));
}

/// A script must not take half a list for the whole.
int checkOutput(int status)
{
    if (!hasFailed(Stream::Output))
        return status;
    Output(Output::Format::Text).warn(Tr::tr("The output could not be written in full."));
    return std::max(status, int(ExitStatus::NeedsPerson));
}

} // namespace
} // namespace pulldesk::cli

int main(int argc, char* argv[])
{
    pulldesk::keepGlibToMainThread();
    const QCoreApplication application(argc, argv);
    QCoreApplication::setApplicationName(QStringLiteral("Pulldesk"));
    return pulldesk::cli::checkOutput(pulldesk::cli::dispatch(QCoreApplication::arguments()));
}
