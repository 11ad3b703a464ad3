#pragma once

#include "core/domain/Result.h"
#include "core/domain/Time.h"

#include <memory>

class QLockFile;

// Lock files in the data folder. A crash leaves none that counts, and a full disk is not taken for another program.

namespace pulldesk {

struct LockRefusal
{
    enum class Cause { Taken, Unwritable };

    Cause cause = Cause::Taken;
    QString message;
};

using FolderLock = std::unique_ptr<QLockFile>;

/// Waits for the holder of the lock file at `path` for `patience` at most.
Result<FolderLock, LockRefusal> takeLock(const QString& path, Duration patience = {});

/// Without taking it, which would turn away a program that wants it.
bool isLockHeld(const QString& path);

/// Finds out by writing. SQLite and QLockFile do not say when it was a full disk that stopped them.
Result<void> checkDataFolderWritable(const QString& folder);

} // namespace pulldesk
