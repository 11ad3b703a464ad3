#pragma once

#include "core/archive/FileSystem.h"
#include "core/domain/Document.h"
#include "core/domain/Revision.h"

#include <QSet>

namespace pulldesk {

/// What tells the archive from another folder at its path, such as the mount point of a share that is not there.
struct ArchiveMarks
{
    QString identity; ///< Given with its first revision.
    /// Until then: some stored files, one of which it must hold unless `mayBeNew`.
    QStringList witnesses;
    bool mayBeNew = true;
};

/// Who writes to an archive.
struct ArchiveUser
{
    QString team;   ///< Empty for one workstation.
    QString member; ///< Likewise.
    QString keeper; ///< What an archive calls it: the team, or a name that its database has. Empty if it needs none.
};

/// The archive's root, and the hidden folder of working files in it. The functions that touch the disk block.
class ArchiveFolder
{
public:
    ArchiveFolder() = default;
    explicit ArchiveFolder(QString root, ArchiveMarks marks = {}, ArchiveUser user = {});

    const QString& root() const { return m_root; }
    const QString& identity() const { return m_marks.identity; }
    QString absolute(const QString& relative) const;
    QString workingPath(const QString& name = {}) const;

    const ArchiveUser& user() const { return m_user; }
    const QString& team() const { return m_user.team; }
    /// Each member has its own, as one that wakes from a pause may still write to what it has open.
    QString partName(const Document& document) const;
    /// For a file that the content check refused.
    static QString refusedName(const Document& document);

    /// Only for an archive that is being chosen: one that vanishes later is waited for.
    StorageResult create() const;

    /// Whether the folder exists, and bears the archive's marks. It writes nothing.
    StorageResult checkIsThere() const;
    /// The same, and whether documents can be stored now, with `bytesNeeded` to spare.
    StorageResult check(qint64 bytesNeeded = 0) const;
    /// Whether the folder holds any of the witnesses.
    bool holdsStoredFiles() const;
    /// The folder's identity, which it is given if it has none. The folder must have passed check().
    Result<QString, StorageFault> takeIdentity() const;

    /// An archive that a team has used names its keeper from then on: the team, or the database that it has stayed
    /// with. All others only read it.
    bool belongsToUser() const;
    bool belongsToOthers() const;
    /// Refuses also where the keeper cannot be read.
    Result<void> checkKeeper() const;
    /// Why nothing is stored in an archive that belongs to others, and what to do.
    static QString keptByOthersAdvice();
    /// Names the user as its keeper. A folder that cannot be written is found out by check().
    void becomeKeeper() const;
    /// The same for a team, where it names none.
    void keepIfFree() const;

    /// The folder stops being an archive, and tells those who still come where it has gone, until it is chosen anew.
    void giveUpFor(const QString& newRoot) const;

    /// Makes the folders of a relative path, but never the root.
    StorageResult makeFoldersFor(const QString& relative) const;
    /// Removes the folders of these relative paths as far as they are empty, but never the root.
    void removeEmptyFoldersOf(const QStringList& paths) const;

    /// Copies a file from anywhere to a new working file, and flushes it.
    Result<Publication> takeIn(const QString& path, qint64 sizeLimit) const;

    /// Removes the working files that none of these documents or names has a use for, and other members' partial ones.
    /// Nothing may be writing any. It ends where `mayRemove` says no.
    void sweep(const QSet<DocumentId>& documents, const QSet<QString>& names,
               const std::function<bool()>& mayRemove = {}) const;

    friend bool operator==(const ArchiveFolder& a, const ArchiveFolder& b) { return a.m_root == b.m_root; }

private:
    /// Empty if it names none.
    Result<QString, StorageFault> keeper() const;
    Result<QString, StorageFault> readMark(QLatin1StringView name) const;
    StorageResult writeMark(QLatin1StringView name, const QString& text) const;

    QString m_root;
    ArchiveMarks m_marks;
    ArchiveUser m_user;
};

} // namespace pulldesk
