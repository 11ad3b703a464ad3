#pragma once

#include "core/engine/transfer/TransferResult.h"

// What an attempt at a file needs to know of the archive before it asks. These functions block.

namespace pulldesk {

struct OnDisk
{
    std::optional<FileCondition> stored; ///< Of the current revision.
    std::optional<ResumePoint> partial;
};

Result<OnDisk, StorageFault> lookAtDisk(const ArchiveFolder& archive, const std::optional<Revision>& current,
                                        const QList<Revision>& earlier, WorkingFile& file);

/// For many plans of one archive in one trip: the attempts for which lookAtDisk() would find nothing new.
QSet<AttemptId> findUndisturbed(const QList<TransferPlan>& plans);

} // namespace pulldesk
