#include "core/engine/KnownArchive.h"

#include "core/archive/StoredFile.h"

namespace pulldesk {
namespace {

// Several, as a person may have removed some.
constexpr int witnessCount = 20;

} // namespace

ArchiveFolder knownArchive(Stores& stores, const DataFolder& folder)
{
    ArchiveMarks marks{.identity = stores.settings.memo(Memo::ArchiveIdentity)};
    if (marks.identity.isEmpty()) {
        marks.witnesses = stores.revisions.latestPaths(witnessCount);
        marks.mayBeNew = marks.witnesses.isEmpty() || stores.settings.flag(Memo::ArchiveIsNew);
    }
    return ArchiveFolder(folder.archiveOf(stores.settings.load()), marks);
}

ArchiveFolder chosenArchive(Stores& stores, const QString& root)
{
    return ArchiveFolder(root, {.witnesses = stores.revisions.latestPaths(witnessCount)});
}

Result<ArchiveAdoption, StorageFault> prepareAdoption(const ArchiveFolder& chosen, const QList<Revision>& current)
{
    ArchiveAdoption adoption{.files = survey(chosen, current)};
    if (chosen.holdsStoredFiles()) {
        const auto identity = chosen.takeIdentity();
        if (!identity)
            return identity.error();
        adoption.identity = *identity;
    }
    return adoption;
}

void adoptArchive(Stores& stores, const ArchiveAdoption& adoption)
{
    stores.settings.setMemo(Memo::ArchiveIdentity, adoption.identity);
    stores.settings.setFlag(Memo::ArchiveIsNew, adoption.identity.isEmpty());
    stores.settings.setFlag(Memo::ArchiveAway, false);
    stores.revisions.saveConditions(adoption.files);
}

} // namespace pulldesk
