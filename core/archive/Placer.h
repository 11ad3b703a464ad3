#pragma once

#include "core/archive/ArchiveFolder.h"

#include <QDateTime>
#include <QHash>
#include <QMap>

namespace pulldesk {

struct PlaceJob
{
    Publication publication; ///< With its placement.
    bool trusted = false;    ///< This run wrote and flushed the working file, so neither need be done again.
    std::optional<Revision> current;
    QList<Revision> earlier;
    QUrl source; ///< Where the file came from, if that is known.
};

struct PlaceResult
{
    enum class Status {
        Placed,
        NameTaken, ///< By a file that someone put there.
        Lost,      ///< The content is neither in its working file nor at its target.
        Refused,   ///< A stored file could not be moved, and lies where it did.
        Fault,
    };

    Status status = Status::Placed;
    StorageFault fault;
    Placement placement;            ///< As it came out.
    std::optional<FileStamp> stamp; ///< Of the file in its place.
};

/// Gives working files their names, and stored files new ones. A job can be run again after a crash at any step, and
/// nothing is ever replaced. It blocks; use it from one worker at a time.
class Placer
{
public:
    /// `mayRename` is asked before each step, if it is set.
    explicit Placer(ArchiveFolder archive, std::function<bool()> mayRename = {});

    const ArchiveFolder& archive() const { return m_archive; }

    /// A result for each job. Those that were placed are flushed.
    /// Where another data folder writes to the archive too, `ownPaths` has the key of every path that this one knows. A
    /// file of the other's that has the right bytes and name, tags apart, is then taken over and not stored again.
    QList<PlaceResult> place(const QList<PlaceJob>& jobs, std::optional<QSet<QString>> ownPaths = {});

    /// A result for each. A file that is gone counts as moved. Folders that are left empty are removed.
    QList<PlaceResult> refile(const QList<Move>& moves);

private:
    struct Folder
    {
        QDateTime modifiedAt;
        QMap<QString, QString> names; ///< By their keys.
    };

    StorageResult checkMayRename() const;
    PlaceResult place(const PlaceJob& job);
    PlaceResult refile(const Move& job);
    QList<PlaceResult> flushed(QList<PlaceResult> results);
    PlaceResult finish(const PlaceJob& job, const Placement& placement, bool isInPlace);
    StorageResult moveStrangerAside(const PlaceJob& job, const Placement& placement);
    bool holds(const QString& relative, const Content& content) const;
    std::optional<QString> takeOverNamesake(const QString& relative, const Content& content);
    PlaceResult moveIn(const QString& working, const Placement& placement, bool resumed);
    StorageResult move(const QString& from, const QString& relativeTo);
    /// Without regard to case, also where the file system has it.
    bool exists(const QString& relative);
    Folder& folderOf(const QString& path);

    ArchiveFolder m_archive;
    std::function<bool()> m_mayRename;
    QHash<QString, Folder> m_folders;
    QSet<QString> m_foldersInUse;
    std::optional<QSet<QString>> m_ownPaths;
};

} // namespace pulldesk
