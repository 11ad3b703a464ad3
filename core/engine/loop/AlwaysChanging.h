#pragma once

#include "core/engine/loop/Context.h"

namespace pulldesk {

/// Tells a person, once for each document, that check after check of its link has brought a new revision.
void noteIfAlwaysChanging(LoopContext& context, const Document& document);

} // namespace pulldesk
