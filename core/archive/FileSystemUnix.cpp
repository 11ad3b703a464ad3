#include "core/archive/FileSystem.h"

#include "core/domain/Text.h"

#include <QFile>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef Q_OS_LINUX
#include <sys/vfs.h>
#endif

namespace pulldesk {
namespace {

StorageFault::Kind kindOf(int error)
{
    using enum StorageFault::Kind;
    switch (error) {
    case ENOENT:
    case ENODEV:
    case ENOTCONN:
    case ESTALE:
    case EHOSTDOWN:
    case EHOSTUNREACH:
    case ETIMEDOUT:
    case EIO:
        return Missing;
    case ENOSPC:
    case EDQUOT:
        return Full;
    case EROFS:
        return ReadOnly;
    case EBUSY:
    case ETXTBSY:
        return Locked;
    case EACCES:
    case EPERM:
        return Denied;
#ifdef Q_OS_LINUX
    case EKEYEXPIRED:
    case EKEYREJECTED:
    case EKEYREVOKED:
    case ENOKEY:
        return Logon;
#endif
    case EXDEV:
        return OtherVolume;
    case EEXIST:
        return Exists;
    default:
        return Other;
    }
}

StorageResult flushWith(int (*flush)(int), const QString& path)
{
    const int descriptor = ::open(QFile::encodeName(path).constData(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return lastFault(path);
    // Some shares cannot flush a folder, and say so with EINVAL.
    const StorageResult result = flush(descriptor) == 0 || errno == EINVAL ? StorageResult() : lastFault(path);
    ::close(descriptor);
    return result;
}

StorageResult flushAll(const QStringList& paths)
{
#ifdef Q_OS_LINUX
    // One flush of the volume costs about as much as a few of single files.
    if (paths.size() > 3)
        return flushWith(::syncfs, paths.first());
#endif
    for (const QString& path : paths) {
        if (auto flushed = flushWith(::fsync, path); !flushed)
            return flushed;
    }
    return {};
}

} // namespace

StorageFault lastFault(const QString& path)
{
    const int error = errno;
    return StorageFault::of(kindOf(error), path, qt_error_string(error));
}

bool wasNotFound()
{
    return errno == ENOENT;
}

// QFileInfo goes by way of the local time, which costs more than the call itself.
std::optional<FileStamp> stampOf(const QString& path)
{
    struct stat file = {};
    if (::stat(QFile::encodeName(path).constData(), &file) != 0)
        return std::nullopt;
    const auto time = std::chrono::seconds(file.st_mtim.tv_sec) + std::chrono::nanoseconds(file.st_mtim.tv_nsec);
    return FileStamp{file.st_size, Instant(std::chrono::floor<Duration>(time))};
}

StorageResult renameExclusively(const QString& from, const QString& to)
{
    const QByteArray source = QFile::encodeName(from);
    const QByteArray target = QFile::encodeName(to);
#ifdef Q_OS_LINUX
    if (::renameat2(AT_FDCWD, source.constData(), AT_FDCWD, target.constData(), RENAME_NOREPLACE) == 0)
        return {};
    if (errno != EINVAL && errno != ENOSYS && errno != EOPNOTSUPP)
        return lastFault(to);
#endif
    // NFS and others have no exclusive rename.
    if (::faccessat(AT_FDCWD, target.constData(), F_OK, AT_SYMLINK_NOFOLLOW) == 0)
        errno = EEXIST;
    else if (::rename(source.constData(), target.constData()) == 0)
        return {};
    return lastFault(to);
}

StorageResult removeFile(const QString& path)
{
    return ::unlink(QFile::encodeName(path).constData()) == 0 ? StorageResult() : lastFault(path);
}

StorageResult makeFolder(const QString& path)
{
    if (::mkdir(QFile::encodeName(path).constData(), 0777) == 0 || errno == EEXIST)
        return {};
    return lastFault(path);
}

void hideFolder(const QString& /*path*/)
{
    // Its name starts with a dot.
}

void startWriteback([[maybe_unused]] QFile& file)
{
#ifdef Q_OS_LINUX
    ::sync_file_range(file.handle(), 0, 0, SYNC_FILE_RANGE_WRITE);
    // Asking for pages that are still on their way to disk is slow, and drops none.
    constexpr qint64 stillOnItsWay = qint64(64) * 1024 * 1024;
    if (file.pos() > stillOnItsWay)
        ::posix_fadvise(file.handle(), 0, file.pos() - stillOnItsWay, POSIX_FADV_DONTNEED);
#endif
}

StorageResult flushFiles(const QStringList& paths)
{
    return flushAll(paths);
}

StorageResult flushFolders(const QStringList& paths)
{
    return flushAll(paths);
}

StorageResult reserveSpace([[maybe_unused]] QFile& file, [[maybe_unused]] qint64 size)
{
#ifdef Q_OS_LINUX
    if (::fallocate(file.handle(), 0, 0, size) != 0 && (errno == ENOSPC || errno == EDQUOT))
        return lastFault(file.fileName());
#endif
    return {};
}

bool isProcessRunning(qint64 processId)
{
    return processId > 0 && (::kill(pid_t(processId), 0) == 0 || errno == EPERM);
}

bool isOnShare([[maybe_unused]] const QString& folder)
{
#ifdef Q_OS_LINUX
    // NFS, three generations of SMB, AFS in both forms, and Ceph.
    constexpr std::array<quint32, 7> shares{0x6969, 0x517B, 0xFF534D42, 0xFE534D42, 0x5346414F, 0x6B414653, 0x00C36400};
    struct statfs64 volume = {};
    return ::statfs64(QFile::encodeName(folder).constData(), &volume) == 0
           && std::ranges::count(shares, quint32(volume.f_type)) > 0;
#else
    return false;
#endif
}

QString withoutMappedDrive(const QString& path)
{
    return path;
}

bool isOnlineOnly(const QString& path)
{
    struct stat file = {};
    return ::stat(QFile::encodeName(path).constData(), &file) == 0 && file.st_size > 0 && file.st_blocks == 0;
}

} // namespace pulldesk
