#include "core/engine/desk/AlertCommands.h"

#include "core/engine/alerts/AlertHealth.h"

#include <QRegularExpression>
#include <QUuid>

namespace pulldesk {
namespace {

constexpr qsizetype longestAlertName = 60;

} // namespace

AlertCommands::AlertCommands(DeskContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

Result<Alert> AlertCommands::named(const QString& name) const
{
    if (const auto alert = m_stores.alerts.named(singleLine(name)))
        return *alert;
    if (name.contains("://"_L1))
        return Error{Tr::tr("Give the alert's name, and not its address.")};
    return Error{Tr::tr("There is no alert \"%1\".").arg(name)};
}

Result<void> AlertCommands::checkIsFree(const QString& name) const
{
    if (m_stores.alerts.named(name))
        return Error{Tr::tr("There is already an alert \"%1\".").arg(name)};
    return {};
}

Result<Alert> AlertCommands::prepare(Alert alert) const
{
    // An address that is pasted into the wrong place must be neither stored nor quoted.
    static const QRegularExpression variableName(uR"(\A[A-Za-z_][\w.-]*\z)"_s);
    alert.name = singleLine(alert.name);
    if (alert.name.isEmpty())
        return Error{Tr::tr("The alert needs a name.")};
    if (alert.name.size() > longestAlertName || alert.name.contains("://"_L1))
        return Error{Tr::tr("An alert's name has %1 characters at most, and is no address.").arg(longestAlertName)};
    if (const auto free = checkIsFree(alert.name); !free)
        return free.error();
    if (alert.variable.isEmpty()) {
        alert.secretStorage = m_stores.settings.load().secretStorage;
        alert.secretKey = "alert-"_L1 + QUuid::createUuid().toString(QUuid::Id128);
    } else if (!alert.variable.contains(variableName)) {
        return Error{Tr::tr("Give the name of the environment variable, and not the address that it holds.")};
    }
    return alert;
}

Result<Alert> AlertCommands::add(const Alert& alert)
{
    return m_context.change([&]() -> Result<Alert> {
        if (const auto free = checkIsFree(alert.name); !free)
            return free.error();
        m_stores.alerts.add(alert);
        return named(alert.name);
    });
}

Result<Alert> AlertCommands::remove(const QString& name)
{
    return m_context.change([&] {
        auto alert = named(name);
        if (alert)
            m_stores.alerts.remove(alert->id);
        if (alert && !alert->problem.isEmpty())
            renewAlertNotice(m_stores, m_context.now());
        return alert;
    });
}

Result<Alert> AlertCommands::noteTest(const Alert& alert, const HookOutcome& outcome)
{
    return m_context.change([&] {
        recordPost(m_stores, alert.id, outcome, m_context.now());
        return named(alert.name);
    });
}

Result<void> AlertCommands::setHeartbeatUrl(const QString& text)
{
    const auto url = text.trimmed().isEmpty() ? QUrl() : parseHookUrl(text);
    if (!url)
        return url.error();
    return m_context.change([&]() -> Result<void> {
        m_stores.settings.setMemo(Memo::HeartbeatUrl, toText(*url));
        m_stores.notices.remove(NoticeKind::HeartbeatFailed);
        return {};
    });
}

} // namespace pulldesk
