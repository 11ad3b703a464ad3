#include "core/domain/TriageAction.h"

namespace pulldesk {

QList<TriageAction> allowedActions(DeadLetterState state)
{
    using enum TriageAction;
    switch (state) {
    case DeadLetterState::Open:
        return {Requeue, Snooze, Dismiss};
    case DeadLetterState::Snoozed:
        return {Requeue, Snooze, Dismiss, Restore};
    case DeadLetterState::Requeued:
        return {Requeue, Dismiss};
    case DeadLetterState::Dismissed:
        return {Requeue, Restore};
    case DeadLetterState::Resolved:
        return {};
    }
    Q_UNREACHABLE();
}

QList<TriageAction> allowedActions(const DeadLetter& letter, DocumentKind kind)
{
    if (!letter.live)
        return {};
    QList<TriageAction> actions = allowedActions(letter.state);
    if (kind == DocumentKind::Url)
        actions << TriageAction::CorrectUrl;
    if (isFile(kind))
        actions << TriageAction::SupplyFile;
    if (!letter.refusedName.isEmpty())
        actions << TriageAction::Accept;
    return actions;
}

QList<DeadLetterState> statesAllowing(TriageAction action)
{
    QList<DeadLetterState> states = allOf<DeadLetterState>();
    states.removeIf([action](DeadLetterState state) { return !allowedActions(state).contains(action); });
    return states;
}

} // namespace pulldesk
