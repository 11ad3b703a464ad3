#pragma once

#include "core/engine/loop/Context.h"

namespace pulldesk {

// The two ways in which a pull ends.

/// Returns the dead letter as saved.
DeadLetter failPull(LoopContext& context, const Document& document, FinalFailure final);
struct Success
{
    Outcome outcome = Outcome::Unchanged;
    std::optional<Instant> checkedAt; ///< When the source answered, if it did.
    RevisionSource source = RevisionSource::Pulled;
};

/// Resolves the document's dead letter, and queues another pull if this one's answer is not the last word.
void completePull(LoopContext& context, const Document& document, const Success& success);

} // namespace pulldesk
