#include "core/engine/transfer/DiskLook.h"

#include "core/archive/StoredFile.h"

namespace pulldesk {

Result<OnDisk, StorageFault> lookAtDisk(const ArchiveFolder& archive, const std::optional<Revision>& current,
                                        const QList<Revision>& earlier, WorkingFile& file)
{
    const auto stored = current ? std::optional(examine(archive, *current, earlier)) : std::nullopt;
    // A share that has just gone must not pass for a file that has.
    if (!stored || stored != current->condition || stored->state != FileState::Intact) {
        if (const auto there = archive.checkIsThere(); !there)
            return there.error();
    }
    return OnDisk{stored, file.recover()};
}

QSet<AttemptId> findUndisturbed(const QList<TransferPlan>& plans)
{
    QSet<AttemptId> undisturbed;
    for (const TransferPlan& plan : plans) {
        const std::optional<Revision>& current = plan.current;
        const bool isIntact = !current
                              || (current->condition.state == FileState::Intact && current->condition.stamp
                                  && glanceAt(plan.archive, *current) == current->condition);
        if (isIntact && !WorkingFile::hasCheckpoint(plan.partPath()))
            undisturbed << plan.attempt.id;
    }
    return !undisturbed.isEmpty() && plans.first().archive.checkIsThere() ? undisturbed : QSet<AttemptId>();
}

} // namespace pulldesk
