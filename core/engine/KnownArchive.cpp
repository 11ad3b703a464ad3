#include "core/engine/KnownArchive.h"

#include "core/archive/FileSystem.h"
#include "core/archive/StoredFile.h"
#include "core/domain/Text.h"

#include <QDir>

namespace pulldesk {
namespace {

// Several, as a person may have removed some.
constexpr int witnessCount = 20;

ArchiveUser userOf(Stores& stores)
{
    const TeamAddress* team = stores.database.team();
    return team ? ArchiveUser{team->team, team->member, team->team}
                : ArchiveUser{.keeper = stores.settings.memo(Memo::KeeperName)};
}

ArchiveMarks knownMarks(Stores& stores)
{
    ArchiveMarks marks{.identity = stores.settings.memo(Memo::ArchiveIdentity)};
    if (marks.identity.isEmpty()) {
        marks.witnesses = stores.revisions.latestPaths(witnessCount);
        marks.mayBeNew = marks.witnesses.isEmpty() || stores.settings.flag(Memo::ArchiveIsNew);
    }
    return marks;
}

} // namespace

ArchiveFolder knownArchive(Stores& stores, const DataFolder& folder)
{
    return ArchiveFolder(folder.archiveOf(stores.settings.load()), knownMarks(stores), userOf(stores));
}

ArchiveFolder chosenArchive(Stores& stores, const QString& root)
{
    return ArchiveFolder(root, {.witnesses = stores.revisions.latestPaths(witnessCount)}, userOf(stores));
}

QString archivePathOf(const QString& given)
{
    return withoutMappedDrive(QDir::cleanPath(QDir(QDir::fromNativeSeparators(given)).absolutePath()));
}

Result<void> checkIsTeamsArchive(Stores& stores, const QString& root)
{
    if (ArchiveFolder(root, knownMarks(stores)).checkIsThere())
        return {};
    return Error{Tr::tr("%1 is not the team's archive, or cannot be read. Give this computer's path to the folder in "
                        "which the team's files are.")
                     .arg(QDir::toNativeSeparators(root))};
}

Result<ArchiveAdoption, StorageFault> prepareAdoption(const ArchiveFolder& chosen, const QList<Revision>& all)
{
    ArchiveAdoption adoption{.root = chosen.root(), .files = surveyNewFolder(chosen, all)};
    if (chosen.holdsStoredFiles() || !chosen.team().isEmpty()) {
        const auto identity = chosen.takeIdentity();
        if (!identity)
            return identity.error();
        adoption.identity = *identity;
        chosen.keepIfFree();
    }
    return adoption;
}

void adoptArchive(Stores& stores, const ArchiveAdoption& adoption)
{
    stores.settings.setMemo(Memo::ArchiveIdentity, adoption.identity);
    stores.settings.setFlag(Memo::ArchiveIsNew, adoption.identity.isEmpty());
    stores.settings.setFlag(Memo::ArchiveAway, false);
    stores.revisions.saveConditions(adoption.files);
    if (stores.database.team())
        stores.team.suggestArchive(adoption.root);
}

} // namespace pulldesk
