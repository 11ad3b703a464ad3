#pragma once

#include "core/engine/KnownArchive.h"

// What becomes of the archive as a team is created, left or restored. All of it blocks.

namespace pulldesk {

/// Colleagues prove their paths by the identity, which an archive otherwise gets with its first file.
Result<void> giveArchiveIdentity(Stores& own, const DataFolder& folder);

struct Departure
{
    QString team;
    bool isLast = false;
    Instant at;
};

/// The last to leave becomes the keeper, so that those who left before stay out. Returns what the leaver must know.
QString settleKeeper(Stores& own, const DataFolder& folder, const Departure& departure);

/// Has a backup know the `present` archive, which has got a new identity with each move since.
Result<void> followArchiveMoves(Stores& backup, const ArchiveFolder& present);

} // namespace pulldesk
