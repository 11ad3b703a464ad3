#pragma once

#include "core/engine/Desk.h"
#include "core/engine/evidence/Pack.h"
#include "core/engine/evidence/Progress.h"

namespace pulldesk {

struct CloseoutReport
{
    qint64 files = 0; ///< Revisions copied, superseded ones included.
    qint64 gaps = 0;
    qint64 payApplications = 0; ///< Documents, with or without a file.
};

/// Writes a project's pack, which is readable without Pulldesk, into `folder`; without a project, a pack for each in a
/// folder of its own. `folder` must be new or empty, and outside the archive. A file that is not what was stored
/// becomes a known gap. Cancelling is an error like any other: what was written is removed.
Result<CloseoutReport> writeCloseout(Desk& desk, const std::optional<QString>& project, const QString& folder,
                                     const Progress& progress, const PackOptions& options = {});

} // namespace pulldesk
