#include "core/engine/loop/ArchiveLook.h"

#include "core/archive/SyncFolder.h"
#include "core/domain/Text.h"

namespace pulldesk {
namespace {

constexpr qint64 spareRoom = qint64(64) * 1024;

void measureRoom(const RoomNeeded& room, ArchiveVerdict& verdict)
{
    if (room.total == 0)
        return;
    const StorageResult forAll = verdict.archive.check(room.total + spareRoom);
    if (forAll) {
        verdict.roomFor = room.total;
        return;
    }
    if (room.least < room.total && verdict.archive.check(room.least + spareRoom))
        verdict.roomFor = room.least;
    verdict.hold = {.scope = HoldScope::archive(),
                    .cause = HoldCause::Archive,
                    .reason = forAll.error().message + u' ' + Tr::tr("Smaller files are still pulled."),
                    .bytesNeeded = room.total};
}

} // namespace

ArchiveVerdict ArchiveLook::run() const
{
    ArchiveVerdict verdict{archive};
    const auto held = [&verdict](HoldCause cause, const QString& reason) {
        verdict.hold = {HoldScope::archive(), cause, reason};
        return verdict;
    };

    if (creates)
        (void)archive.create();
    StorageResult sound = archive.checkIsThere();
    const auto refusesLogon = [&sound] { return !sound && sound.error().kind == StorageFault::Kind::Logon; };
    const bool isOthers = !refusesLogon() && !vouchedFor && archive.belongsToOthers();
    if (sound && !isOthers && depth >= Depth::Probe)
        sound = archive.check(depth == Depth::Flush ? spareRoom : 0);
    verdict.refusesLogon = refusesLogon();
    verdict.isAway = verdict.refusesLogon || (!sound && sound.error().kind == StorageFault::Kind::Missing);
    // Resuming takes it from its keeper, so that must be said whatever else is wrong with it.
    if (isOthers)
        return held(HoldCause::ArchiveInUse, ArchiveFolder::keptByOthersAdvice());
    if (!sound)
        return held(HoldCause::Archive, sound.error().message);
    const ArchiveClaim claim(archive, dataDir);
    verdict.lastWrite = claim.lastWrite();
    if (const auto claimed = depth == Depth::Glance ? claim.checkFree() : claim.take(now, vouchedFor.has_value());
        !claimed)
        return held(HoldCause::ArchiveInUse, claimed.error().message);
    verdict.isClaimed = depth >= Depth::Claim;

    // An archive from before there were identities is known by its files, and gets one now.
    if (vouchedFor || (archive.identity().isEmpty() && archive.holdsStoredFiles())) {
        const auto adoption = prepareAdoption(archive, vouchedFor.value_or(QList<Revision>()));
        if (!adoption)
            return held(HoldCause::Archive, Tr::tr("The archive cannot be written. %1").arg(adoption.error().message));
        verdict.adoption = *adoption;
    }
    if (sweep) {
        archive.sweep(sweep->documents, sweep->names, sweep->mayRemove);
        verdict.wasSwept = true;
        verdict.syncService = syncServiceOf(archive.root());
    }
    measureRoom(room, verdict);
    return verdict;
}

} // namespace pulldesk
