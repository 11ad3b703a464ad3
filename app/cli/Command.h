#pragma once

#include "app/cli/Invocation.h"

#include <QCommandLineOption>

namespace pulldesk::cli {

struct Command
{
    static constexpr int many = std::numeric_limits<int>::max();

    QString name;      ///< One word, or two: "account add".
    QString arguments; ///< As the help shows them.
    int leastArguments = 0;
    int mostArguments = 0;
    QString summary;
    QList<QCommandLineOption> options;
    /// Ends by calling finish() on the invocation, now or from the event loop, or by throwing Refusal.
    void (*run)(Invocation&) = nullptr;
};

/// An option that takes a value, or a flag if `valueName` is empty.
inline QCommandLineOption option(const char* name, const char* valueName, const QString& help)
{
    return {QString::fromLatin1(name), help, QString::fromLatin1(valueName)};
}

QList<Command> accountCommands();
QList<Command> alertCommands();
QList<Command> documentCommands();
QList<Command> evidenceCommands();
QList<Command> historyCommands();
QList<Command> importCommands();
QList<Command> projectCommands();
QList<Command> pullCommands();
QList<Command> settingCommands();
QList<Command> teamCommands();
QList<Command> triageCommands();
QList<Command> watchCommands();

} // namespace pulldesk::cli
