#pragma once

#include "core/engine/alerts/HookCall.h"
#include "core/store/Stores.h"

namespace pulldesk {

// For the loop and the desk alike, within a transaction.

/// Notes how a post came out, unless the alert has been removed meanwhile.
void recordPost(Stores& stores, AlertId id, const HookOutcome& outcome, Instant now);
/// Has the notice name the alerts that fail, or go if none does.
void renewAlertNotice(Stores& stores, Instant now);
/// What is left of a wait that the alert has asked for.
Duration waitLeft(const Alert& alert, Instant now);

} // namespace pulldesk
