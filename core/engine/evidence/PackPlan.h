#pragma once

#include "core/engine/desk/Queries.h"
#include "core/engine/evidence/Pack.h"

namespace pulldesk {

/// What goes into the pack of this project, or of each project that has anything of what `options` ask for. No file is
/// read. Days end in `zone`.
Result<QList<Pack>> planPacks(const Queries& queries, const QTimeZone& zone, const std::optional<QString>& project,
                              const PackOptions& options);

} // namespace pulldesk
