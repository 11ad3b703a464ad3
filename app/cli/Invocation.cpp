#include "app/cli/Invocation.h"

#include "core/engine/account/AccountSetup.h"

#include <QDir>

namespace pulldesk::cli {

Result<qint64> parseNumber(QStringView text)
{
    bool valid = false;
    const qint64 number = text.trimmed().toLongLong(&valid);
    if (!valid)
        return Error{Tr::tr("\"%1\" is not a whole number.").arg(text)};
    return number;
}

Invocation::Invocation(const QCommandLineParser& parser, QStringList arguments)
    : m_parser(parser)
    , m_arguments(std::move(arguments))
    , m_folder(DataFolder::locate(parser.value(u"data-dir"_s)))
    , m_output(has("json") ? Output::Format::Json : Output::Format::Text)
{
}

Invocation::~Invocation()
{
    // They use the clock and the desk.
    while (!children().isEmpty())
        delete children().constLast();
}

std::optional<QString> Invocation::text(const char* option) const
{
    return has(option) ? std::optional(texts(option).constLast()) : std::nullopt;
}

void Invocation::useFolder(const DataFolder& folder, std::shared_ptr<void> keepAlive)
{
    m_folder = folder;
    m_keptAlive = std::move(keepAlive);
}

std::optional<Instant> Invocation::pastTime(const char* option, DayEdge edge) const
{
    return value(option, [&](QStringView text) { return parsePastTime(text, edge, m_clock.now(), m_clock.zone()); });
}

QList<std::optional<QString>> Invocation::projects()
{
    const auto given = text("project");
    if (!given)
        return {given};
    const QStringList names = require(desk().queries.spellingsOf(*given));
    return {names.cbegin(), names.cend()};
}

std::optional<DeadLetterState> Invocation::deadLetterState() const
{
    const QString given = text("state").value_or(keyOf(DeadLetterState::Open));
    const auto state = fromKey<DeadLetterState>(given);
    if (!state && given.compare("all"_L1, Qt::CaseInsensitive) != 0)
        throw Refusal{tr("--state: \"%1\" is not one of: %2, all.").arg(given, keyList<DeadLetterState>())};
    return state;
}

void Invocation::prepare()
{
    if (m_log)
        return;
    if (const auto prepared = m_folder.prepare(); !prepared) {
        QString message = prepared.error().message;
        if (const QStringList backups = m_folder.backups();
            prepared.error().kind == DatabaseProblem::Kind::Damaged && !backups.isEmpty()) {
            message += u'\n'
                       + tr("To go back to the latest backup: pulldesk-cli restore-backup \"%1\"")
                             .arg(QDir::toNativeSeparators(backups.first()));
        }
        throw Refusal{message};
    }
    m_log.emplace(m_folder.logPath());
}

Desk& Invocation::desk()
{
    if (m_desk)
        return *m_desk;
    prepare();
    m_desk.emplace(m_folder, m_clock);
    // It is also how the clock first hears the time of a team's server.
    require(m_desk->triage.endDueSnoozes());
    return *m_desk;
}

AccountSetup& Invocation::accountSetup()
{
    if (!m_accountSetup) {
        m_accountSetup = new AccountSetup(m_folder, m_clock, DeskAccess::direct(desk()), this);
        connect(m_accountSetup, &AccountSetup::warned, this,
                [this](const QString& message) { m_output.warn(message); });
    }
    return *m_accountSetup;
}

void Invocation::guard(const std::function<void()>& step)
{
    try {
        step();
    } catch (const Refusal& refusal) {
        m_output.warn(refusal.message);
        finish(ExitStatus::Refused);
    } catch (const std::exception& error) {
        m_output.warn(QString::fromUtf8(error.what()));
        finish(ExitStatus::Refused);
    }
}

void Invocation::finish(ExitStatus status)
{
    m_status = status;
    QCoreApplication::exit(int(status));
}

} // namespace pulldesk::cli
