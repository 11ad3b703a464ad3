#include "core/engine/FolderLock.h"

#include "core/archive/FileSystem.h"
#include "core/archive/WriteProbe.h"
#include "core/domain/Text.h"

#include <QDir>
#include <QLockFile>
#include <QTemporaryFile>

namespace pulldesk {
namespace {

// Age is all that gives away a lock that a crash left empty. A living holder's is never removed, however old: the
// system holds it too.
constexpr Duration staleLockAge = 1s;
// Enough for the index of SQLite's write-ahead log, and a few pages.
constexpr qsizetype roomToWork = qsizetype(64) * 1024;

std::optional<qint64> holderOf(const QLockFile& lock)
{
    qint64 process = 0;
    QString computer;
    QString program;
    return lock.getLockInfo(&process, &computer, &program) ? std::optional(process) : std::nullopt;
}

} // namespace

Result<FolderLock, LockRefusal> takeLock(const QString& path, Duration patience)
{
    auto lock = std::make_unique<QLockFile>(path);
    lock->setStaleLockTime(staleLockAge);
    if (lock->tryLock(patience))
        return lock;

    const QString folder = QFileInfo(path).path();
    const QString shown = QDir::toNativeSeparators(folder);
    const auto holder = holderOf(*lock);
    // Clearing away a dead holder's lock takes a write, and QLockFile reports a failed one as a lock that is taken.
    if (!holder || !isProcessRunning(*holder)) {
        if (const auto writable = checkDataFolderWritable(folder); !writable)
            return LockRefusal{LockRefusal::Cause::Unwritable, writable.error().message};
    }
    if (!holder && lock->tryLock(2 * staleLockAge))
        return lock;
    if (lock->error() != QLockFile::LockFailedError) {
        return LockRefusal{LockRefusal::Cause::Unwritable,
                           Tr::tr("The lock file %1 cannot be written.").arg(QDir::toNativeSeparators(path))};
    }
    return LockRefusal{LockRefusal::Cause::Taken,
                       Tr::tr("Pulldesk is already running on the data folder %1.").arg(shown)};
}

bool isLockHeld(const QString& path)
{
    const auto holder = holderOf(QLockFile(path));
    return holder && isProcessRunning(*holder);
}

Result<void> checkDataFolderWritable(const QString& folder)
{
    QTemporaryFile probe(folder + "/probe-XXXXXX"_L1);
    if (probe.open() && probe.write(QByteArray(roomToWork, 'p')) == roomToWork && probe.flush())
        return {};
    const QString shown = QDir::toNativeSeparators(folder);
    if (lastFault(shown).kind == StorageFault::Kind::Full)
        return Error{Tr::tr("The disk of the data folder %1 is full. Free some space on it.").arg(shown)};
    return Error{withProtectionAdvice(
        Tr::tr("The data folder %1 cannot be written: %2.").arg(shown, probe.errorString()), probe.fileTemplate())};
}

} // namespace pulldesk
