#include "core/engine/evidence/StoredFiles.h"

#include "core/archive/ArchiveLayout.h"
#include "core/archive/FileHash.h"
#include "core/archive/Hasher.h"
#include "core/archive/SafeNames.h"
#include "core/archive/StoredFile.h"
#include "core/domain/Text.h"

#include <QDir>

namespace pulldesk {
namespace {

std::optional<FileFault::Kind> faultOfFile(const QString& path, const Content& content, const PieceTaker& take)
{
    using Kind = FileFault::Kind;
    if (const QFileInfo info(path); info.exists() && (!info.isFile() || info.size() != content.size))
        return Kind::Changed;

    Hasher hasher;
    qint64 offset = 0;
    bool stopped = false;
    const auto read = readInPieces(path, -1, [&](const QByteArray& piece) {
        hasher.add(piece);
        stopped = !take(std::exchange(offset, offset + piece.size()), piece);
        return !stopped;
    });
    if (!read)
        return read.error().kind == StorageFault::Kind::Missing ? Kind::Missing : Kind::Unreadable;
    if (stopped || hasher.digest().toHex() == content.sha256.toLatin1())
        return std::nullopt;
    return Kind::Changed;
}

bool isAmongSuperseded(const ArchiveFolder& archive, const Revision& revision, const PieceTaker& take)
{
    const QString aside = archive.absolute(ArchiveLayout({}, archive.root().size()).aside(revision.path, {}));
    const QFileInfoList files = QFileInfo(aside).dir().entryInfoList(QDir::Files | QDir::Hidden);
    return std::ranges::any_of(files,
                               [&](const QFileInfo& file) { return !faultOfFile(file.filePath(), revision, take); });
}

/// With links followed as far as the path exists.
QString resolvedPath(const QString& path)
{
    const QFileInfo info(QDir::cleanPath(QFileInfo(path).absoluteFilePath()));
    if (info.exists())
        return info.canonicalFilePath();
    if (info.path() == info.filePath())
        return info.filePath();
    return QDir(resolvedPath(info.path())).filePath(info.fileName());
}

} // namespace

Result<std::optional<FileFault>> readStoredFile(const Desk& desk, const ArchiveFolder& archive, Revision revision,
                                                const PieceTaker& take)
{
    const std::optional<FileFault> sound;
    for (;;) {
        const QString path = archive.absolute(revision.path);
        const auto kind = faultOfFile(path, revision, take);
        if (!kind)
            return sound;
        // An engine renames first and records it afterwards, so asking in this order misses no move.
        if (const auto target = desk.queries.moveTarget(revision.id);
            target && !faultOfFile(archive.absolute(*target), revision, take))
            return sound;
        if (revision.current && isBeingPublished(desk, revision.document) && isAmongSuperseded(archive, revision, take))
            return sound;
        revision = refreshed(desk, revision);
        if (archive.absolute(revision.path) != path)
            continue;
        if (const auto there = archive.checkIsThere(); !there)
            return Error{there.error().message};
        return std::optional(FileFault{revision, path, *kind});
    }
}

std::optional<Revision> withNewCondition(const Desk& desk, Revision revision, const std::optional<FileFault>& fault)
{
    const bool wasIntact = revision.condition.state == FileState::Intact;
    if (!revision.current || wasIntact != fault.has_value())
        return std::nullopt;
    // Without a stamp the file is hashed, which tells an edit from an earlier revision.
    revision.condition = {};
    if (fault)
        revision.condition = examine(desk.queries.archive(), revision, desk.queries.revisions(revision.document));
    return revision;
}

Revision refreshed(const Desk& desk, const Revision& revision)
{
    return desk.queries.revision(revision.id).value_or(revision);
}

bool isBeingPublished(const Desk& desk, DocumentId document)
{
    const QList<PullRow> pulls = desk.queries.pullRows({document});
    return !pulls.isEmpty() && pulls.first().pull.state == PullState::Publishing;
}

std::optional<QString> pathWithin(const QString& folder, const QString& path)
{
    const QString relative = QDir(resolvedPath(folder)).relativeFilePath(resolvedPath(path));
    if (QDir::isAbsolutePath(relative) || relative.section(u'/', 0, 0) == ".."_L1)
        return std::nullopt;
    return relative;
}

Result<void> checkNotStored(const Desk& desk, const QString& path)
{
    const auto relative = pathWithin(desk.queries.archive().root(), path);
    if (!relative)
        return {};
    const auto isIt = [key = pathKey(*relative)](const Revision& revision) { return pathKey(revision.path) == key; };
    if (std::ranges::none_of(desk.queries.revisions(), isIt))
        return {};
    return Error{Tr::tr("%1 is a stored document, and is never written over. Choose another name.")
                     .arg(QDir::toNativeSeparators(path))};
}

} // namespace pulldesk
