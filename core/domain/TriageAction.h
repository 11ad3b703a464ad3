#pragma once

#include "core/domain/DeadLetter.h"
#include "core/domain/Document.h"

namespace pulldesk {

/// What a person can do with a dead letter, besides adding a note, which is always possible.
enum class TriageAction { Requeue, Snooze, Dismiss, Restore, CorrectUrl, Accept, SupplyFile };

/// For any live entry in this state.
QList<TriageAction> allowedActions(DeadLetterState state);
/// For one entry, whose document is of this kind.
QList<TriageAction> allowedActions(const DeadLetter& letter, DocumentKind kind);
QList<DeadLetterState> statesAllowing(TriageAction action);

} // namespace pulldesk
