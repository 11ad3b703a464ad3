#include "core/engine/evidence/ArchiveMove.h"

#include "core/archive/ArchiveClaim.h"
#include "core/archive/ArchiveLayout.h"
#include "core/archive/ContentSearch.h"
#include "core/archive/FileHash.h"
#include "core/archive/Permissions.h"
#include "core/archive/StoredFile.h"
#include "core/domain/Text.h"
#include "core/engine/KnownArchive.h"
#include "core/engine/evidence/StoredFiles.h"

#include <QDir>
#include <QTemporaryFile>
#include <QThread>

#include <filesystem>

namespace pulldesk {
namespace {

// An engine may store more while the files are copied, and each round takes up what the last one missed.
constexpr int mostCopyRounds = 20;
constexpr Duration restBetweenRounds = 250ms;

struct CopiedFile
{
    QString path;
    std::optional<FileStamp> original; ///< None for a file that was missing.
};

/// A share can be reached by two paths, and then only a file that is made by one shows that they are the same.
bool mayBeOneFolder(const ArchiveFolder& a, const ArchiveFolder& b)
{
    QTemporaryFile probe(b.workingPath(u"probe-XXXXXX.tmp"_s));
    return !probe.open() || QFileInfo::exists(a.workingPath(QFileInfo(probe.fileName()).fileName()));
}

bool isUsedByOthers(const ArchiveFolder& target, const DataFolder& folder)
{
    const ArchiveClaim claim(target, folder.path());
    if (!claim.checkFree())
        return true;
    // A team would become the keeper of what another data folder has stored there.
    const auto write = target.team().isEmpty() ? std::nullopt : claim.lastWrite();
    return write && !write->isOurs;
}

class ArchiveCopy
{
public:
    ArchiveCopy(ArchiveFolder from, ArchiveFolder to)
        : m_from(std::move(from))
        , m_to(std::move(to))
    {
    }

    bool onlyCopies() const { return m_onlyCopies; }

    bool isOf(const QList<Revision>& revisions) const
    {
        return std::ranges::all_of(revisions,
                                   [this](const Revision& each) { return m_files.value(each.id).path == each.path; });
    }

    /// The documents whose current revision the archive's keeper has superseded.
    QList<DocumentId> outdated() const { return m_outdated.values(); }

    /// Each file of one who has left is proved by its content, so the archive need not have the identity that they
    /// know.
    Result<void> checkSource() const
    {
        if (m_onlyCopies && m_from.team().isEmpty() && m_from.belongsToOthers())
            return {};
        const auto there = m_from.checkIsThere();
        return there ? Result<void>() : Error{there.error().message};
    }

    Result<void> catchUp(const QList<Revision>& revisions, const Progress& progress)
    {
        // The copy of a file that has been superseded since lies under its successor's name.
        for (const Revision& revision : revisions) {
            const CopiedFile copied = m_files.value(revision.id);
            if (copied.path.isEmpty()
                || (copied.path == revision.path && copied.original == stampOf(m_from.absolute(copied.path))))
                continue;
            if (copied.original)
                QFile::remove(m_to.absolute(copied.path));
            m_files.remove(revision.id);
        }
        auto copied = copyTheRest(revisions, progress);
        // Others may have superseded a file since their archive was listed.
        if (copied && m_onlyCopies && m_files.removeIf([](Files::iterator file) { return !file->original; }) > 0) {
            m_search.startOver();
            copied = copyTheRest(revisions, progress);
        }
        // A share that has just gone must not pass for files that have.
        return copied ? checkSource() : copied;
    }

    /// Unless they belong to others.
    MovedArchive removeOriginals() const
    {
        MovedArchive moved{.outdated = m_outdated.size(), .onlyCopied = m_onlyCopies};
        for (const CopiedFile& file : m_files)
            ++(file.original ? moved.files : moved.missing);
        moved.leftBehind = moved.files;

        // Copying can take long enough for another to take the archive over.
        if (m_onlyCopies || !m_from.checkKeeper())
            return moved;
        m_from.giveUpFor(m_to.root());
        QStringList paths;
        for (const CopiedFile& file : m_files) {
            // One that has been edited since it was copied is somebody's work.
            const QString path = m_from.absolute(file.path);
            if (file.original && stampOf(path) == file.original && QFile::remove(path))
                --moved.leftBehind;
            paths << file.path;
        }
        m_from.removeEmptyFoldersOf(paths);
        return moved;
    }

private:
    /// The original's stamp, or none if it is missing.
    using Copied = Result<std::optional<FileStamp>>;
    using Files = QHash<RevisionId, CopiedFile>;

    Result<void> copyTheRest(const QList<Revision>& revisions, const Progress& progress)
    {
        QSet<QString> folders;
        for (const Revision& revision : revisions) {
            if (progress && !progress(m_files.size(), revisions.size()))
                return Error{Tr::tr("It was cancelled.")};
            if (m_files.contains(revision.id))
                continue;
            const auto stamp = m_onlyCopies ? copyByContent(revision) : copyAsItIs(revision.path);
            if (!stamp)
                return stamp.error();
            m_files.insert(revision.id, {revision.path, *stamp});
            for (QString folder = revision.path; *stamp && !folder.isEmpty();)
                folders << m_to.absolute(folder = folder.section(u'/', 0, -2));
        }
        const auto flushed = flushFolders(folders.values());
        return flushed ? Result<void>() : Error{flushed.error().message};
    }

    /// A person's edit moves with the file.
    Copied copyAsItIs(const QString& path) const
    {
        const QString source = m_from.absolute(path);
        const auto found = stampOrDenial(source);
        if (!found)
            return Error{found.error().message};
        const std::optional<FileStamp>& stamp = *found;
        if (!stamp)
            return stamp;
        const auto digest = hashFile(source);
        if (!digest)
            return Error{digest.error().message};
        const auto copied = copy(source, *stamp, QString::fromLatin1(digest->toHex()), path);
        return copied ? Copied(stamp) : copied.error();
    }

    /// A team that has gone on may have a later revision under the recorded name.
    Copied copyByContent(const Revision& revision)
    {
        const auto found = m_search.find(revision);
        if (!found)
            return Error{found.error().message};
        const std::optional<QString>& source = *found;
        const auto stamp = source ? stampOf(*source) : std::nullopt;
        if (!stamp)
            return stamp;
        if (revision.current && liesAside(QDir(m_from.root()).relativeFilePath(*source)))
            m_outdated << revision.document;
        const auto copied = copy(*source, *stamp, revision.sha256, revision.path);
        return copied ? Copied(stamp) : copied.error();
    }

    Result<void> copy(const QString& source, const FileStamp& stamp, const QString& sha256, const QString& path) const
    {
        const auto isCopy = [&](const QString& file) { return hasContent(file, stamp.size, sha256); };
        const QString target = m_to.absolute(path);
        std::error_code absent;
        if (std::filesystem::equivalent(QFileInfo(target).filesystemFilePath(), QFileInfo(source).filesystemFilePath(),
                                        absent))
            return Error{Tr::tr("%1 leads to the file in the old folder, and is no copy.")
                             .arg(QDir::toNativeSeparators(target))};
        if (QFileInfo::exists(target))
            return isCopy(target) ? Result<void>()
                                  : Error{Tr::tr("%1 is another file, and is in the way. Choose an empty folder.")
                                              .arg(QDir::toNativeSeparators(target))};

        const QString working = m_to.workingPath(u"moving.tmp"_s);
        QFile::remove(working);
        if (QFile original(source); !original.copy(working))
            return Error{Tr::tr("%1 cannot be copied: %2").arg(QDir::toNativeSeparators(path), original.errorString())};
        // With its time unchanged, the file need not be hashed at its next check.
        if (QFile copied(working); copied.open(QIODevice::ReadWrite))
            copied.setFileTime(toDateTime(stamp.modifiedAt), QFileDevice::FileModificationTime);
        StorageResult placed = outwaitLock([&] { return flushFiles({working}); });
        if (placed && !isCopy(working))
            return Error{Tr::tr("The copy of %1 differs from it.").arg(QDir::toNativeSeparators(path))};
        placed = placed ? m_to.makeFoldersFor(path) : placed;
        placed = placed ? outwaitLock([&] { return renameExclusively(working, target); }) : placed;
        if (!placed)
            return Error{placed.error().message};
        inheritPermissions(target, working);
        return {};
    }

    ArchiveFolder m_from;
    ArchiveFolder m_to;
    bool m_onlyCopies = m_from.belongsToOthers();
    ContentSearch m_search{m_from};
    Files m_files;
    QSet<DocumentId> m_outdated;
};

} // namespace

QString MovedArchive::summary() const
{
    QString text =
        onlyCopied
            ? counted(files, Tr::tr("Copied %1 file to the new archive. The originals stay where they are."),
                      Tr::tr("Copied %1 files to the new archive. The originals stay where they are."))
            : counted(files, Tr::tr("Moved %1 file to the new archive."), Tr::tr("Moved %1 files to the new archive."));
    if (missing > 0)
        text += u' '
                + counted(missing, Tr::tr("%1 file was missing from the old one."),
                          Tr::tr("%1 files were missing from the old one."));
    if (outdated > 0)
        text += u' '
                + counted(outdated, Tr::tr("%1 document has had a newer revision since, so pull it."),
                          Tr::tr("%1 documents have had newer revisions since, so pull them."));
    if (leftBehind > 0 && !onlyCopied)
        text += u' '
                + counted(leftBehind, Tr::tr("%1 file is also still in the old one."),
                          Tr::tr("%1 files are also still in the old one."));
    return text;
}

Result<MovedArchive> moveArchive(Desk& desk, const QString& folder, const Progress& progress)
{
    const auto refuse = [](const QString& cause) {
        return Error{Tr::tr("The archive stays where it is. %1").arg(cause)};
    };
    if (folder.trimmed().isEmpty())
        return refuse(Tr::tr("The new folder is not given."));
    const ArchiveFolder from = desk.settings.ensureArchive();
    const ArchiveFolder to(archivePathOf(folder), {}, from.user());
    if (pathWithin(from.root(), to.root()) || pathWithin(to.root(), from.root()))
        return refuse(Tr::tr("One of the two folders is the other, or lies within it."));
    ArchiveCopy copy(from, to);
    if (const auto there = copy.checkSource(); !there)
        return refuse(there.error().message);
    if (const auto unused = ArchiveClaim(from, desk.folder().path()).checkFree(); !unused && !copy.onlyCopies())
        return refuse(unused.error().message);
    if (const auto created = to.create(); !created)
        return refuse(created.error().message);
    if (isUsedByOthers(to, desk.folder()))
        return refuse(Tr::tr("The new folder is the archive of a team, or of another data folder."));
    if (mayBeOneFolder(from, to))
        return refuse(Tr::tr("The new folder seems to be the old one by another path. Choose it without moving."));

    for (int round = 0; round < mostCopyRounds; ++round) {
        if (const auto copied = copy.catchUp(desk.queries.revisions(), progress); !copied)
            return refuse(copied.error().message);
        // Former members can follow it there.
        if (from.belongsToUser())
            to.becomeKeeper();
        const auto switched = desk.settings.switchArchive(to.root(), copy.outdated(),
                                                          [&] { return copy.isOf(desk.queries.revisions()); });
        if (!switched)
            return refuse(switched.error().message);
        if (*switched)
            return copy.removeOriginals();
        QThread::msleep(restBetweenRounds.count());
    }
    return refuse(Tr::tr("Files are still being stored. Let that finish, or pause all pulls, and move it again."));
}

} // namespace pulldesk
