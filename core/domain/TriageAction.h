#pragma once

#include "core/domain/DeadLetter.h"
#include "core/domain/Document.h"

namespace pulldesk {

/// What a person can do with a dead letter, besides a note, an assignment and a chase, which are always possible.
enum class TriageAction { Requeue, Snooze, Dismiss, Restore, CorrectUrl, Accept, SupplyFile, Resolve };

/// For any live entry in this state.
QList<TriageAction> allowedActions(DeadLetterState state, Origin origin = Origin::Pull);
/// For one entry, whose document is of this kind.
QList<TriageAction> allowedActions(const DeadLetter& letter, DocumentKind kind);
QList<DeadLetterState> statesAllowing(TriageAction action, Origin origin = Origin::Pull);

} // namespace pulldesk
