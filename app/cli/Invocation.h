#pragma once

#include "app/cli/Output.h"
#include "app/common/LogFile.h"
#include "core/domain/PastTime.h"
#include "core/engine/Desk.h"
#include "core/engine/team/TeamTime.h"

#include <QCommandLineParser>

namespace pulldesk {
class AccountSetup;
}

namespace pulldesk::cli {

enum class ExitStatus { Done = 0, NeedsPerson = 1, Refused = 2, StillWaiting = 3 };

/// Bad usage or input. It ends the command with its message, and with nothing changed.
struct Refusal
{
    QString message;
};

template<typename T, typename E>
T require(Result<T, E> result)
{
    if (!result)
        throw Refusal{result.error().message};
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

template<Keyed E>
Result<E> parseKey(QStringView text)
{
    if (const auto value = fromKey<E>(text.trimmed()))
        return *value;
    return Error{Tr::tr("\"%1\" is not one of: %2.").arg(text, keyList<E>())};
}

Result<qint64> parseNumber(QStringView text);

/// One run of a command: its arguments, its data folder and its output. What a command makes to go on from the event
/// loop is a child of it.
class Invocation : public QObject
{
    Q_OBJECT

public:
    /// `arguments` are those after the command's name.
    Invocation(const QCommandLineParser& parser, QStringList arguments);
    ~Invocation() override;

    const QStringList& arguments() const { return m_arguments; }
    bool has(const char* option) const { return m_parser.isSet(QString::fromLatin1(option)); }
    std::optional<QString> text(const char* option) const;
    QStringList texts(const char* option) const { return m_parser.values(QString::fromLatin1(option)); }

    /// The option's value, if it was given. A refusal names the option.
    template<typename Parse>
    auto value(const char* option, Parse parse) const -> std::optional<std::remove_cvref_t<decltype(*parse(QString()))>>
    {
        const auto given = text(option);
        if (!given)
            return std::nullopt;
        const auto parsed = parse(*given);
        if (!parsed)
            throw Refusal{u"--%1: %2"_s.arg(QLatin1StringView(option), parsed.error().message)};
        return *parsed;
    }

    template<typename IdType>
    IdType id(qsizetype index = 0) const
    {
        return {require(parseNumber(m_arguments.at(index)))};
    }

    template<typename IdType>
    QList<IdType> ids() const
    {
        QList<IdType> all;
        for (qsizetype i = 0; i < m_arguments.size(); ++i)
            all << id<IdType>(i);
        return all;
    }

    std::optional<Instant> pastTime(const char* option, DayEdge edge) const;
    /// Every spelling of --project, or one unset entry for all projects.
    QList<std::optional<QString>> projects();
    /// That of --state: open by default, and unset for "all".
    std::optional<DeadLetterState> deadLetterState() const;

    const DataFolder& folder() const { return m_folder; }
    /// Only before the desk is first used. `keepAlive` goes when the desk has gone.
    void useFolder(const DataFolder& folder, std::shared_ptr<void> keepAlive);
    Clock& clock() { return m_clock; }
    /// Makes the data folder ready, and opens its log. A team's server is not asked yet.
    void prepare();
    /// Prepares the data folder when it is first used.
    Desk& desk();
    AccountSetup& accountSetup();
    Output& output() { return m_output; }

    /// Runs a step of the command, and ends the command if the step throws.
    void guard(const std::function<void()>& step);
    /// The same as a callback, for a step that goes on from the event loop.
    template<typename Step>
    auto guarded(Step step)
    {
        return [this, step](const auto& outcome) { guard([&] { step(outcome); }); };
    }
    void finish(ExitStatus status = ExitStatus::Done);
    std::optional<ExitStatus> status() const { return m_status; }

private:
    const QCommandLineParser& m_parser;
    QStringList m_arguments;
    DataFolder m_folder;
    TeamClock m_clock{m_folder};
    std::shared_ptr<void> m_keptAlive;
    Output m_output;
    std::optional<LogFile> m_log;
    std::optional<Desk> m_desk;
    AccountSetup* m_accountSetup = nullptr;
    std::optional<ExitStatus> m_status;
};

} // namespace pulldesk::cli
