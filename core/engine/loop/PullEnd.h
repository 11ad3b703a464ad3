#pragma once

#include "core/engine/loop/Context.h"

namespace pulldesk {

// The two ways in which a pull ends.

/// Returns the dead letter as saved.
DeadLetter failPull(LoopContext& context, const Document& document, FinalFailure final);
struct Success
{
    Document document;
    Outcome outcome = Outcome::Unchanged;
    std::optional<Instant> checkedAt; ///< When the source answered, if it did.
    RevisionSource source = RevisionSource::Pulled;
    std::optional<Validators> validators{}; ///< Where it brings new ones.
};

/// Resolves each document's dead letter, and queues another pull where this one's answer is not the last word.
void completePulls(LoopContext& context, const QList<Success>& successes);

} // namespace pulldesk
