#pragma once

#include "core/archive/ArchiveFolder.h"
#include "core/engine/DataFolder.h"
#include "core/store/Stores.h"

namespace pulldesk {

// What the database knows of its archive.

/// With the marks that it must bear.
ArchiveFolder knownArchive(Stores& stores, const DataFolder& folder);
/// A folder that a person has chosen or vouched for, which is the archive whatever it holds.
ArchiveFolder chosenArchive(Stores& stores, const QString& root);

/// A path as a person has given it, as it is kept.
QString archivePathOf(const QString& given);
/// Whether `root` is another way to the archive that the team has. It blocks.
Result<void> checkIsTeamsArchive(Stores& stores, const QString& root);

/// What a chosen folder turned out to hold.
struct ArchiveAdoption
{
    QString root;
    QString identity;      ///< Empty until it holds a revision, except in a team.
    QList<Revision> files; ///< Those that are not as they were last seen.
};

/// Looks for the current files of `all` the revisions. It blocks, and `chosen` must have passed its check.
Result<ArchiveAdoption, StorageFault> prepareAdoption(const ArchiveFolder& chosen, const QList<Revision>& all);
/// Within a transaction.
void adoptArchive(Stores& stores, const ArchiveAdoption& adoption);

} // namespace pulldesk
