#pragma once

#include "core/engine/loop/Context.h"

namespace pulldesk {

// The two ways in which a pull ends.

/// Returns the dead letter as saved.
DeadLetter failPull(LoopContext& context, const Document& document, FinalFailure final);
/// Resolves the document's dead letter.
void completePull(LoopContext& context, const Document& document, Outcome outcome);

} // namespace pulldesk
