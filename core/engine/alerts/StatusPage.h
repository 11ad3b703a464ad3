#pragma once

#include "core/archive/ArchiveFolder.h"
#include "core/engine/DataFolder.h"

#include <QTimeZone>

namespace pulldesk {

/// The page in the archive that tells people who only see the share how complete and how fresh it is.
struct StatusPage
{
    /// A running engine rewrites it at least so often, and the page says so.
    static constexpr Duration longestAge = 1h;
    static QString pathIn(const ArchiveFolder& archive);

    DataFolder folder;
    ArchiveFolder archive;
    Instant now;
    QTimeZone zone;
    bool isLast = false; ///< The engine is stopping.

    /// Reads the database on a connection of its own, and replaces the page in one step. It blocks, and writes nothing
    /// into a folder that is not the archive or that another workstation is using.
    Result<void> write() const;
};

} // namespace pulldesk
