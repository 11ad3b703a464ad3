#include "core/engine/alerts/AlertHealth.h"

#include "core/domain/Text.h"
#include "core/engine/Log.h"

namespace pulldesk {
namespace {

QString describeFailing(const Alert& alert)
{
    return Tr::tr("The alert \"%1\" cannot be sent. %2").arg(alert.name, alert.problem);
}

} // namespace

void recordPost(Stores& stores, AlertId id, const HookOutcome& outcome, Instant now)
{
    auto alert = stores.alerts.find(id);
    if (!alert)
        return;
    const bool isChange = std::exchange(alert->problem, outcome.problem) != outcome.problem;
    if (outcome.problem.isEmpty())
        alert->sentAt = now;
    else if (isChange)
        qCWarning(lcEngine).noquote() << describeFailing(*alert);
    if (outcome.wait)
        alert->notBefore = now + *outcome.wait;
    stores.alerts.saveOutcome(*alert);
    // A notice that has been read does not come back with each retry.
    if (isChange)
        renewAlertNotice(stores, now);
}

void renewAlertNotice(Stores& stores, Instant now)
{
    QStringList sentences;
    for (const Alert& alert : stores.alerts.all()) {
        if (!alert.problem.isEmpty())
            sentences << describeFailing(alert);
    }
    if (sentences.isEmpty())
        stores.notices.remove(NoticeKind::AlertFailed);
    else
        stores.notices.raise({NoticeKind::AlertFailed, sentences.join(u' '), now});
}

Duration waitLeft(const Alert& alert, Instant now)
{
    // Only a clock that was set back can have left more than the longest.
    const Duration left = alert.notBefore.value_or(now) - now;
    return left > HookCall::longestWait ? 0ms : std::max(left, 0ms);
}

} // namespace pulldesk
