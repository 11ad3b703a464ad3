#pragma once

#include "core/archive/StorageFault.h"
#include "core/domain/Revision.h"

#include <QStringList>

class QFile;

// What Qt does not offer of the file system. Everything here may block for as long as a share stalls.

namespace pulldesk {

/// The fault behind the system call that has just failed on this thread.
StorageFault lastFault(const QString& path);
/// Whether that call failed with "file not found" itself, and not for want of its device or share.
bool wasNotFound();

/// None if there is no such file.
std::optional<FileStamp> stampOf(const QString& path);

/// Never replaces `to`, and never copies.
StorageResult renameExclusively(const QString& from, const QString& to);
StorageResult removeFile(const QString& path);

/// Makes one level, so that a vanished parent is never made anew. An existing folder is fine.
StorageResult makeFolder(const QString& path);
void hideFolder(const QString& path);

/// Asks the system to begin writing `file` out, so that little is left when it is flushed, and to drop from
/// memory what lies far behind.
void startWriteback(QFile& file);

/// Waits until the content of these files, all on one volume, would survive a power loss.
StorageResult flushFiles(const QStringList& paths);
/// The same for the names in these folders.
StorageResult flushFolders(const QStringList& paths);

/// Whether `file` can really grow to `size`. A quota does not show in a volume's free space.
StorageResult reserveSpace(QFile& file, qint64 size);

bool isProcessRunning(qint64 processId);

/// Whether an existing folder is on another computer.
bool isOnShare(const QString& folder);
/// With the share's own name for a mapped drive's letter, which a task that runs while logged off does not have.
QString withoutMappedDrive(const QString& path);
/// Whether a file in a synchronised folder has no content on this computer, so that reading it would download it.
bool isOnlineOnly(const QString& path);

#ifdef Q_OS_WIN
/// The form that may be longer than 260 characters, whatever the workstation's policy on long paths.
std::wstring extendedPath(const QString& path);
#endif

} // namespace pulldesk
