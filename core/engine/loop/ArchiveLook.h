#pragma once

#include "core/archive/ArchiveClaim.h"
#include "core/domain/Hold.h"
#include "core/engine/KnownArchive.h"

namespace pulldesk {

/// What a look at the archive has found.
struct ArchiveVerdict
{
    ArchiveFolder archive;
    std::optional<Hold> hold; ///< Without its time.
    bool isAway = false;
    bool refusesLogon = false;
    bool isClaimed = false;
    std::optional<QString> syncService; ///< Looked for only with a sweep.
    bool wasSwept = false;
    qint64 roomFor = 0; ///< Files of up to this size, which did not fit, do now.
    std::optional<ArchiveAdoption> adoption;
    std::optional<ArchiveWrite> lastWrite;
};

/// One look at the archive, with all that it needs from the database, so that it can run on a worker.
struct ArchiveLook
{
    /// The working files that are still of use.
    struct Keep
    {
        QSet<DocumentId> documents;
        QSet<QString> names;
        std::function<bool()> mayRemove;
    };

    /// Each does what the one before it does. What is written is synchronised, or fills a server's recycle bin.
    enum class Depth {
        Glance, ///< Whether it is there, and not claimed by another.
        Claim,  ///< Takes or renews the claim.
        Probe,  ///< Writes, renames and removes a file.
        Flush,  ///< Flushes that file, as some faults show only then.
    };

    ArchiveFolder archive;
    QString dataDir;
    Instant now;
    bool creates = false;
    Depth depth = Depth::Probe;
    /// Where a person has vouched for the folder: the revisions, to look for in it.
    std::optional<QList<Revision>> vouchedFor;
    RoomNeeded room;
    std::optional<Keep> sweep;

    /// It blocks.
    ArchiveVerdict run() const;
};

} // namespace pulldesk
