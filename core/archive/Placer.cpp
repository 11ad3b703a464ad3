#include "core/archive/Placer.h"

#include "core/archive/ArchiveLayout.h"
#include "core/archive/FileExtension.h"
#include "core/archive/FileHash.h"
#include "core/archive/OriginMark.h"
#include "core/archive/Permissions.h"
#include "core/archive/SafeNames.h"
#include "core/archive/StoredFile.h"
#include "core/domain/Text.h"

#include <QDirIterator>

namespace pulldesk {
namespace {

using Status = PlaceResult::Status;

PlaceResult toResult(const StorageFault& fault)
{
    return {fault.kind == StorageFault::Kind::Exists ? Status::NameTaken : Status::Fault, fault};
}

QString nameKey(const QString& path)
{
    return pathKey(path.section(u'/', -1));
}

} // namespace

Placer::Placer(ArchiveFolder archive, std::function<bool()> mayRename)
    : m_archive(std::move(archive))
    , m_mayRename(std::move(mayRename))
{
}

StorageResult Placer::checkMayRename() const
{
    if (!m_mayRename || m_mayRename())
        return {};
    // Of a kind that is waited out.
    return StorageFault{StorageFault::Kind::ReadOnly, Tr::tr("The team's database has not answered for some seconds.")};
}

QList<PlaceResult> Placer::place(const QList<PlaceJob>& jobs, std::optional<QSet<QString>> ownPaths)
{
    m_ownPaths = std::move(ownPaths);
    QList<PlaceResult> results;
    for (const PlaceJob& job : jobs)
        results << place(job);
    return flushed(results);
}

QList<PlaceResult> Placer::refile(const QList<Move>& moves)
{
    QList<PlaceResult> results;
    QStringList sources;
    for (const Move& job : moves) {
        results << refile(job);
        sources << job.revision.path;
    }
    // A share that has just gone must not pass for files that have.
    if (const auto there = m_archive.checkIsThere(); !there)
        return {moves.size(), {Status::Fault, there.error()}};
    results = flushed(results);
    m_archive.removeEmptyFoldersOf(sources);
    return results;
}

PlaceResult Placer::refile(const Move& job)
{
    if (const auto allowed = checkMayRename(); !allowed)
        return toResult(allowed.error());
    const Revision& revision = job.revision;
    const QString from = m_archive.absolute(revision.path);
    if (QFileInfo::exists(from)) {
        // Only a revision's own bytes may be filed under its label.
        const bool goesAside = !revision.current && !liesAside(revision.path);
        const auto asChanged = [&](const QString& target) { return move(from, target); };
        const auto moved = goesAside && !holds(revision.path, revision)
                               ? ArchiveLayout({}, m_archive.root().size()).moveAsideAsChanged(revision.path, asChanged)
                               : move(from, job.target);
        if (moved)
            return {};
        return {moved.error().kind == StorageFault::Kind::Exists ? Status::NameTaken : Status::Refused, moved.error()};
    }
    // It was moved before a crash, or is gone. Then the name that is recorded for it must not be another file's.
    if (!exists(job.target) || holds(job.target, revision))
        return {};
    return job.isResumed && revision.current ? PlaceResult{} : PlaceResult{Status::NameTaken};
}

// Until the names are on disk, the recorded intent must stay.
QList<PlaceResult> Placer::flushed(QList<PlaceResult> results)
{
    m_folders.removeIf([this](const auto& folder) { return !m_foldersInUse.contains(folder.key()); });
    QSet<QString> toFlush;
    for (const QString& folder : std::exchange(m_foldersInUse, {})) {
        const QFileInfo info(folder);
        m_folders[folder].modifiedAt = info.lastModified();
        if (info.isDir())
            toFlush << folder;
    }
    if (const auto done = flushFolders(toFlush.values()); !done) {
        for (PlaceResult& result : results) {
            if (result.status == Status::Placed)
                result = {Status::Fault, done.error()};
        }
    }
    return results;
}

PlaceResult Placer::place(const PlaceJob& job)
{
    const Publication& publication = job.publication;
    Placement placement = publication.placement.value();
    const QString working = m_archive.workingPath(publication.workingName);

    // The file may be there already: from before a crash, or from a colleague's database.
    bool isInPlace = (exists(placement.target) || !job.trusted) && holds(placement.target, publication);
    if (const auto namesake = isInPlace ? std::nullopt : takeOverNamesake(placement.target, publication)) {
        placement.target = *namesake;
        isInPlace = true;
    }
    // A scanner may have kept it from being flushed, and one that still holds it must not make it pass for lost.
    if (!isInPlace && !job.trusted && QFileInfo::exists(working)) {
        if (const auto onDisk = flushFiles({working}); !onDisk)
            return toResult(onDisk.error());
    }
    if (!isInPlace
        && !(job.trusted ? QFileInfo::exists(working) : hasContent(working, publication.size, publication.sha256))) {
        if (!QFileInfo(m_archive.workingPath()).isDir())
            return {Status::Fault, {StorageFault::Kind::Missing, m_archive.root()}};
        // A crash may have come between the two renames.
        if (!job.trusted && !placement.occupant.isEmpty() && holds(placement.occupantTarget, job.current.value()))
            (void)move(m_archive.absolute(placement.occupantTarget), placement.occupant);
        return {Status::Lost};
    }

    const bool tookItsName = isInPlace && job.current && pathKey(job.current->path) == pathKey(placement.target);
    if (const auto cleared = job.current && !tookItsName ? moveStrangerAside(job, placement) : StorageResult();
        !cleared)
        return toResult(cleared.error());

    // Where the superseded file is gone, the name that is recorded for it must not be that of other bytes.
    const bool occupantIsGone = !placement.occupant.isEmpty() && (tookItsName || !exists(placement.occupant));
    if (occupantIsGone && !holds(placement.occupantTarget, job.current.value())) {
        if (const auto namesake = takeOverNamesake(placement.occupantTarget, *job.current))
            placement.occupantTarget = *namesake;
        else if (exists(placement.occupantTarget))
            return {Status::NameTaken};
    }

    PlaceResult result = finish(job, placement, isInPlace);
    result.placement = placement;
    if (const auto stamp = stampOf(m_archive.absolute(placement.target)); stamp && stamp->size == publication.size)
        result.stamp = stamp;
    return result;
}

PlaceResult Placer::finish(const PlaceJob& job, const Placement& placement, bool isInPlace)
{
    const QString working = m_archive.workingPath(job.publication.workingName);
    const bool sameName = pathKey(placement.occupant) == pathKey(placement.target);
    if (const auto allowed = checkMayRename(); !allowed)
        return toResult(allowed.error());
    if (!isInPlace) {
        if (exists(placement.target) && !sameName)
            return {Status::NameTaken};
        markAsDownloaded(working, job.source);
        return moveIn(working, placement, !job.trusted);
    }

    const QString occupant = m_archive.absolute(placement.occupant);
    if (!placement.occupant.isEmpty() && !sameName && QFileInfo::exists(occupant)) {
        if (const auto moved = move(occupant, placement.occupantTarget); !moved)
            return toResult(moved.error());
    }
    // Without a working file, a crash came just after its rename.
    if (!QFile::remove(working))
        inheritPermissions(m_archive.absolute(placement.target), working);
    return {};
}

// Only the current revision's own bytes may be filed under its number.
StorageResult Placer::moveStrangerAside(const PlaceJob& job, const Placement& placement)
{
    const Revision& current = job.current.value();
    const QString path = m_archive.absolute(current.path);
    if (!QFileInfo::exists(path))
        return {};
    const FileState state = examine(m_archive, current, job.earlier).state;
    const bool liesAsideAlready =
        !placement.occupant.isEmpty() && exists(placement.occupantTarget) && holds(placement.occupantTarget, current);
    if (state == FileState::Intact && !liesAsideAlready)
        return {};

    // An archive that was put back from a copy has an earlier revision here, and lacks it in its own place.
    for (const Revision& earlier : job.earlier) {
        if (state == FileState::Lost && !exists(earlier.path) && holds(current.path, earlier))
            return move(path, earlier.path);
    }
    const ArchiveLayout layout({}, m_archive.root().size());
    return layout.moveAsideAsChanged(current.path, [&](const QString& target) { return move(path, target); });
}

std::optional<QString> Placer::takeOverNamesake(const QString& relative, const Content& content)
{
    if (!m_ownPaths)
        return std::nullopt;
    const QString plain = withoutTags(nameKey(relative));
    const QString stem = plain.chopped(extensionOf(plain).size());
    const QMap<QString, QString> names = folderOf(m_archive.absolute(relative)).names;
    for (auto name = names.lowerBound(stem); name != names.cend() && name.key().startsWith(stem); ++name) {
        const QString path = relative.section(u'/', 0, -2) + u'/' + name.value();
        if (withoutTags(name.key()) == plain && !m_ownPaths->contains(pathKey(path)) && holds(path, content)) {
            m_ownPaths->insert(pathKey(path));
            return path;
        }
    }
    return std::nullopt;
}

bool Placer::holds(const QString& relative, const Content& content) const
{
    return hasContent(m_archive.absolute(relative), content.size, content.sha256);
}

PlaceResult Placer::moveIn(const QString& working, const Placement& placement, bool resumed)
{
    const QString occupant = m_archive.absolute(placement.occupant);
    bool movedAside = resumed && !placement.occupant.isEmpty();
    if (!placement.occupant.isEmpty() && QFileInfo::exists(occupant)) {
        if (const auto moved = move(occupant, placement.occupantTarget); !moved)
            return toResult(moved.error());
        movedAside = true;
    }
    const auto moved = move(working, placement.target);
    if (moved)
        return {};
    // Should this fail too, the next try finds the occupant already aside.
    if (movedAside)
        (void)move(m_archive.absolute(placement.occupantTarget), placement.occupant);
    return toResult(moved.error());
}

StorageResult Placer::move(const QString& from, const QString& relativeTo)
{
    if (exists(relativeTo))
        return StorageFault{StorageFault::Kind::Exists, relativeTo};
    const QString to = m_archive.absolute(relativeTo);
    const auto rename = [&] {
        const StorageResult allowed = checkMayRename();
        return allowed ? renameExclusively(from, to) : allowed;
    };
    auto moved = rename();
    if (!moved && moved.error().kind == StorageFault::Kind::Missing && QFileInfo::exists(from)) {
        if (auto made = m_archive.makeFoldersFor(relativeTo); !made)
            return made;
        // A new folder is a new name in its parent, which must be flushed as well.
        for (QString folder = relativeTo; folder.contains(u'/');) {
            folder = folder.section(u'/', 0, -2);
            folderOf(m_archive.absolute(folder));
        }
        moved = rename();
    }
    if (!moved) {
        if (moved.error().kind == StorageFault::Kind::Exists)
            folderOf(to).names.insert(nameKey(to), to.section(u'/', -1));
        return moved;
    }
    inheritPermissions(to, from);
    folderOf(to).names.insert(nameKey(to), to.section(u'/', -1));
    if (!from.startsWith(m_archive.workingPath()))
        folderOf(from).names.remove(nameKey(from));
    return {};
}

bool Placer::exists(const QString& relative)
{
    const QString path = m_archive.absolute(relative);
    return folderOf(path).names.contains(nameKey(path));
}

// A large folder is read again only when someone else has changed it, or each batch would be slow. Its time misses a
// change within the same tick as ours, so a small one is always read.
Placer::Folder& Placer::folderOf(const QString& path)
{
    const QString folderPath = path.section(u'/', 0, -2);
    Folder& folder = m_folders[folderPath];
    if (m_foldersInUse.contains(folderPath))
        return folder;
    m_foldersInUse << folderPath;
    const QDateTime modifiedAt = QFileInfo(folderPath).lastModified();
    constexpr qsizetype largeFolder = 200;
    if (folder.names.size() < largeFolder || !modifiedAt.isValid() || modifiedAt != folder.modifiedAt) {
        folder.names.clear();
        for (QDirIterator entries(folderPath, QDir::AllEntries | QDir::System | QDir::NoDotAndDotDot);
             entries.hasNext();) {
            const QString name = entries.nextFileInfo().fileName();
            folder.names.insert(nameKey(name), name);
        }
    }
    return folder;
}

} // namespace pulldesk
