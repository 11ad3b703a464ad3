#include "core/engine/team/TeamArchive.h"

#include "core/archive/StoredFile.h"
#include "core/domain/Text.h"

namespace pulldesk {

Result<void> giveArchiveIdentity(Stores& own, const DataFolder& folder)
{
    const ArchiveFolder archive = knownArchive(own, folder);
    if (!archive.identity().isEmpty())
        return {};
    const bool isNew = archive.root() == folder.defaultArchive() && own.revisions.latestId() == RevisionId();
    const StorageResult sound = isNew ? archive.create() : archive.check();
    const auto identity = sound ? archive.takeIdentity() : sound.error();
    if (!identity)
        return Error{identity.error().message};
    own.settings.setMemo(Memo::ArchiveIdentity, *identity);
    return {};
}

QString settleKeeper(Stores& own, const DataFolder& folder, const Departure& departure)
{
    const ArchiveFolder archive = knownArchive(own, folder);
    const ArchiveFolder asTheTeams(archive.root(), {}, {.team = departure.team, .keeper = departure.team});
    const StorageResult there = archive.checkIsThere();
    if (there && departure.isLast && asTheTeams.checkKeeper())
        archive.becomeKeeper();
    else if (there)
        asTheTeams.keepIfFree();

    if (archive.belongsToUser())
        return Tr::tr("The archive stays with you, as nobody else goes on with it.");
    if (departure.isLast && !there)
        return Tr::tr("You were the last member. Take the archive over when it is at hand again. %1")
            .arg(there.error().message);
    own.holds.save({HoldScope::archive(), HoldCause::ArchiveInUse, ArchiveFolder::keptByOthersAdvice(), departure.at});
    return ArchiveFolder::keptByOthersAdvice();
}

Result<void> followArchiveMoves(Stores& backup, const ArchiveFolder& present)
{
    if (backup.settings.memo(Memo::ArchiveIdentity) == present.identity())
        return {};
    if (const auto there = present.checkIsThere(); !there)
        return Error{
            Tr::tr("To restore this backup, the team's archive must be at hand. %1").arg(there.error().message)};
    const QList<Revision> revisions = backup.revisions.list();
    const ArchiveFolder chosen = chosenArchive(backup, present.root());
    // It is then the backup of another archive.
    if (!revisions.isEmpty() && !chosen.holdsStoredFiles())
        return {};
    const ArchiveAdoption adoption{present.root(), present.identity(), surveyNewFolder(present, revisions)};
    backup.database.transact([&] { adoptArchive(backup, adoption); });
    return {};
}

} // namespace pulldesk
