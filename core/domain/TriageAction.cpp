#include "core/domain/TriageAction.h"

namespace pulldesk {

QList<TriageAction> allowedActions(DeadLetterState state, Origin origin)
{
    using enum TriageAction;
    // No pull can mend a finding.
    const TriageAction mend = origin == Origin::Pull ? Requeue : Resolve;
    switch (state) {
    case DeadLetterState::Open:
        return {mend, Snooze, Dismiss};
    case DeadLetterState::Snoozed:
        return {mend, Snooze, Dismiss, Restore};
    case DeadLetterState::Requeued:
        return {mend, Dismiss};
    case DeadLetterState::Dismissed:
        return {mend, Restore};
    case DeadLetterState::Resolved:
        return {};
    }
    Q_UNREACHABLE();
}

QList<TriageAction> allowedActions(const DeadLetter& letter, DocumentKind kind)
{
    if (letter.isClosed())
        return {};
    QList<TriageAction> actions = allowedActions(letter.state, letter.origin());
    if (letter.finding)
        return actions;
    if (kind == DocumentKind::Url)
        actions << TriageAction::CorrectUrl;
    if (isFile(kind))
        actions << TriageAction::SupplyFile;
    if (!letter.refusedName.isEmpty())
        actions << TriageAction::Accept;
    return actions;
}

QList<DeadLetterState> statesAllowing(TriageAction action, Origin origin)
{
    QList<DeadLetterState> states = allOf<DeadLetterState>();
    states.removeIf([=](DeadLetterState state) { return !allowedActions(state, origin).contains(action); });
    return states;
}

} // namespace pulldesk
