#include "core/archive/FileSystem.h"

#include "core/domain/Text.h"

#include <QDir>
#include <QFile>
#include <QFileInfo>
#include <QScopeGuard>

#include <algorithm>
#include <array>
#include <io.h>
#include <qt_windows.h>
#include <winnetwk.h>

namespace pulldesk {
namespace {

// MinGW's headers lack these.
constexpr DWORD errorVirusInfected = 225;
constexpr DWORD errorVirusDeleted = 226;
constexpr DWORD errorDiskQuotaExceeded = 1295;

/// The ERROR_CLOUD_FILE family, which they lack too.
bool isCloudFileError(DWORD error)
{
    constexpr std::array<std::pair<DWORD, DWORD>, 9> spans{
        {{358, 358}, {362, 366}, {374, 375}, {377, 383}, {386, 398}, {404, 404}, {426, 426}, {434, 434}, {475, 475}}};
    return std::ranges::any_of(spans,
                               [error](const auto& span) { return error >= span.first && error <= span.second; });
}

StorageFault::Kind kindOf(DWORD error)
{
    using enum StorageFault::Kind;
    switch (error) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    // The drive has gone.
    case ERROR_INVALID_DRIVE:
    case ERROR_NOT_READY:
    case ERROR_DEV_NOT_EXIST:
    case ERROR_DEVICE_NOT_CONNECTED:
    case ERROR_FILE_INVALID:
    case ERROR_IO_DEVICE:
    // The share has gone, or the way to it, or the session on it.
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
    case ERROR_BAD_NET_RESP:
    case ERROR_CONNECTION_ABORTED:
    case ERROR_CONNECTION_UNAVAIL:
    case ERROR_HOST_DOWN:
    case ERROR_HOST_UNREACHABLE:
    case ERROR_NETNAME_DELETED:
    case ERROR_NETWORK_BUSY:
    case ERROR_NETWORK_UNREACHABLE:
    case ERROR_NOT_CONNECTED:
    case ERROR_NO_LOGON_SERVERS:
    case ERROR_NO_NETWORK:
    case ERROR_NO_NET_OR_BAD_PATH:
    case ERROR_REM_NOT_LIST:
    case ERROR_REQ_NOT_ACCEP:
    case ERROR_SHARING_PAUSED:
    case ERROR_SEM_TIMEOUT:
    case ERROR_UNEXP_NET_ERR:
    case ERROR_VC_DISCONNECTED:
        return Missing;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
    case errorDiskQuotaExceeded:
    case ERROR_NOT_ENOUGH_QUOTA:
        return Full;
    case ERROR_WRITE_PROTECT:
        return ReadOnly;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
    case ERROR_DELETE_PENDING:
        return Locked;
    case ERROR_ACCESS_DENIED:
    case ERROR_NETWORK_ACCESS_DENIED:
        return Denied;
    case ERROR_ACCOUNT_DISABLED:
    case ERROR_ACCOUNT_EXPIRED:
    case ERROR_ACCOUNT_LOCKED_OUT:
    case ERROR_ACCOUNT_RESTRICTION:
    case ERROR_DOWNGRADE_DETECTED:
    case ERROR_INVALID_LOGON_HOURS:
    case ERROR_INVALID_PASSWORD:
    case ERROR_INVALID_WORKSTATION:
    case ERROR_LOGON_FAILURE:
    case ERROR_LOGON_TYPE_NOT_GRANTED:
    case ERROR_NOT_AUTHENTICATED:
    case ERROR_NO_SUCH_LOGON_SESSION:
    case ERROR_PASSWORD_EXPIRED:
    case ERROR_PASSWORD_MUST_CHANGE:
    case ERROR_SESSION_CREDENTIAL_CONFLICT:
    case ERROR_TIME_SKEW:
    case ERROR_TRUSTED_RELATIONSHIP_FAILURE:
    case ERROR_WRONG_PASSWORD:
        return Logon;
    case errorVirusInfected:
    case errorVirusDeleted:
        return Infected;
    case ERROR_NOT_SAME_DEVICE:
        return OtherVolume;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS:
        return Exists;
    default:
        return isCloudFileError(error) ? SyncClient : Other;
    }
}

StorageFault faultOf(DWORD error, const QString& path)
{
    QString reason = qt_error_string(int(error)).trimmed();
    if (reason.endsWith(u'.'))
        reason.chop(1);
    return StorageFault::of(kindOf(error), QDir::toNativeSeparators(path), reason);
}

StorageResult flushFile(const QString& path)
{
    const std::wstring name = extendedPath(path);
    const HANDLE file = CreateFileW(name.c_str(), GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                                    nullptr, OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
    if (file == INVALID_HANDLE_VALUE)
        return lastFault(path);
    const auto closeFile = qScopeGuard([file] { CloseHandle(file); });
    if (FlushFileBuffers(file))
        return {};
    // Some shares and cloud drives cannot flush, and say so.
    const DWORD error = GetLastError();
    return error == ERROR_INVALID_FUNCTION || error == ERROR_NOT_SUPPORTED ? StorageResult() : faultOf(error, path);
}

} // namespace

std::wstring extendedPath(const QString& path)
{
    const QString native = QDir::toNativeSeparators(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    if (native.startsWith(uR"(\\?\)"))
        return native.toStdWString();
    if (native.startsWith(uR"(\\)"))
        return LR"(\\?\UNC\)" + native.sliced(2).toStdWString();
    return LR"(\\?\)" + native.toStdWString();
}

StorageFault lastFault(const QString& path)
{
    return faultOf(GetLastError(), path);
}

bool wasNotFound()
{
    return GetLastError() == ERROR_FILE_NOT_FOUND;
}

std::optional<FileStamp> stampOf(const QString& path)
{
    const QFileInfo file(path);
    return file.exists() ? std::optional(FileStamp{file.size(), toInstant(file.lastModified())}) : std::nullopt;
}

StorageResult renameExclusively(const QString& from, const QString& to)
{
    const std::wstring source = extendedPath(from);
    const std::wstring target = extendedPath(to);
    if (MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_WRITE_THROUGH))
        return {};
    // The person needs the name of the file that they have open.
    const DWORD error = GetLastError();
    return faultOf(error, error == ERROR_SHARING_VIOLATION ? from : to);
}

StorageResult removeFile(const QString& path)
{
    const std::wstring name = extendedPath(path);
    return DeleteFileW(name.c_str()) ? StorageResult() : lastFault(path);
}

StorageResult makeFolder(const QString& path)
{
    const std::wstring name = extendedPath(path);
    if (CreateDirectoryW(name.c_str(), nullptr))
        return {};
    if (GetLastError() != ERROR_ALREADY_EXISTS)
        return lastFault(path);
    // Windows reports a path through a file as not found, which would later pass for a share that has gone.
    if (QFileInfo(path).isFile())
        return faultOf(ERROR_DIRECTORY, path);
    return {};
}

void hideFolder(const QString& path)
{
    const std::wstring name = extendedPath(path);
    if (const DWORD attributes = GetFileAttributesW(name.c_str()); attributes != INVALID_FILE_ATTRIBUTES)
        SetFileAttributesW(name.c_str(), attributes | FILE_ATTRIBUTE_HIDDEN);
}

void startWriteback(QFile& /*file*/)
{
    // Windows starts on its own within a second.
}

StorageResult flushFiles(const QStringList& paths)
{
    for (const QString& path : paths) {
        if (auto flushed = flushFile(path); !flushed)
            return flushed;
    }
    return {};
}

StorageResult flushFolders(const QStringList& /*paths*/)
{
    // Each rename was written through.
    return {};
}

StorageResult reserveSpace(QFile& file, qint64 size)
{
    // Quotas count a file's length, and NTFS allocates it without writing zeros.
    FILE_END_OF_FILE_INFO end{};
    end.EndOfFile.QuadPart = size;
    const auto handle = reinterpret_cast<HANDLE>(_get_osfhandle(file.handle()));
    if (SetFileInformationByHandle(handle, FileEndOfFileInfo, &end, sizeof end))
        return {};
    const DWORD error = GetLastError();
    return kindOf(error) == StorageFault::Kind::Full ? faultOf(error, file.fileName()) : StorageResult();
}

bool isProcessRunning(qint64 processId)
{
    if (processId <= 0)
        return false;
    const HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, DWORD(processId));
    if (!process)
        return GetLastError() == ERROR_ACCESS_DENIED;
    const bool running = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return running;
}

bool isOnShare(const QString& folder)
{
    const std::wstring name = QDir::toNativeSeparators(QDir(folder).canonicalPath()).toStdWString();
    std::wstring volume(name.size() + MAX_PATH, L'\0');
    return GetVolumePathNameW(name.c_str(), volume.data(), DWORD(volume.size()))
           && GetDriveTypeW(volume.c_str()) == DRIVE_REMOTE;
}

QString withoutMappedDrive(const QString& path)
{
    std::array<wchar_t, 1024> share{};
    auto size = DWORD(share.size());
    if (path.indexOf(u':') != 1
        || WNetGetConnectionW(path.left(2).toStdWString().c_str(), share.data(), &size) != NO_ERROR)
        return path;
    // Some programs' drives give a name that only they can follow.
    const QString root = QDir::fromNativeSeparators(QString::fromWCharArray(share.data()));
    return root.startsWith("//"_L1) && QFileInfo(root).isDir() ? QDir::cleanPath(root + path.sliced(2)) : path;
}

bool isOnlineOnly(const QString& path)
{
    constexpr DWORD recalledOnDataAccess = 0x400000;
    const DWORD attributes = GetFileAttributesW(extendedPath(path).c_str());
    return attributes != INVALID_FILE_ATTRIBUTES && (attributes & (recalledOnDataAccess | FILE_ATTRIBUTE_OFFLINE)) != 0;
}

} // namespace pulldesk
