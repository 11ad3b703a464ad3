#pragma once

#include "core/engine/Desk.h"
#include "core/engine/evidence/Progress.h"

namespace pulldesk {

struct MovedArchive
{
    qint64 files = 0;
    qint64 missing = 0;      ///< Revisions whose file was not in the old folder.
    qint64 leftBehind = 0;   ///< Files that were copied, but could not be removed from the old folder.
    qint64 outdated = 0;     ///< Documents that the old archive's keeper has a later revision of.
    bool onlyCopied = false; ///< The old archive belongs to others.

    QString summary() const;
};

/// Copies each revision's file to `folder` and checks the copy, makes that folder the archive, and only then removes
/// the originals. Until then the old archive is whole and in use, and moving again goes on from what was copied. Files
/// that people put into the archive stay where they are. From an archive that belongs to others it only copies, and
/// only each revision's own bytes, wherever they now lie.
Result<MovedArchive> moveArchive(Desk& desk, const QString& folder, const Progress& progress = {});

} // namespace pulldesk
