#include "core/archive/ArchiveFolder.h"

#include "core/archive/FileHash.h"
#include "core/archive/WorkingFile.h"
#include "core/archive/WriteProbe.h"
#include "core/domain/FileAge.h"
#include "core/domain/Host.h"
#include "core/domain/Text.h"

#include <QDirIterator>
#include <QSaveFile>
#include <QStorageInfo>
#include <QUuid>

namespace pulldesk {
namespace {

constexpr auto hiddenFolder = ".pulldesk"_L1;
constexpr auto handPrefix = "by-hand-"_L1;
constexpr auto identityName = "identity"_L1;
constexpr auto keeperName = "keeper"_L1;
constexpr auto movedName = "moved-to"_L1;
constexpr qsizetype longestMark = 4096;

// With the address in it, the name means the same to another workstation's database.
QString workingStem(const Document& document)
{
    return u"%1-%2"_s.arg(document.id.value).arg(QLatin1StringView(shortHash(toText(document.url))));
}

/// The first release's working files lack the ending. With it, they are resumed like any other.
void adoptReleasedName(const QString& path)
{
    if (!path.endsWith(".part"_L1) && !path.endsWith(".part.checkpoint"_L1))
        return;
    if (const auto renamed = renameExclusively(path, path + WorkingFile::ending);
        !renamed && renamed.error().kind == StorageFault::Kind::Exists)
        QFile::remove(path);
}

} // namespace

ArchiveFolder::ArchiveFolder(QString root, ArchiveMarks marks, ArchiveUser user)
    : m_root(std::move(root))
    , m_marks(std::move(marks))
    , m_user(std::move(user))
{
}

QString ArchiveFolder::absolute(const QString& relative) const
{
    return m_root.endsWith(u'/') ? m_root + relative : m_root + u'/' + relative;
}

QString ArchiveFolder::workingPath(const QString& name) const
{
    return absolute(name.isEmpty() ? QString(hiddenFolder) : hiddenFolder + u'/' + name);
}

QString ArchiveFolder::partName(const Document& document) const
{
    return workingStem(document) + (m_user.member.isEmpty() ? QString() : u'-' + m_user.member) + ".part"_L1
           + WorkingFile::ending;
}

QString ArchiveFolder::refusedName(const Document& document)
{
    return workingStem(document) + ".refused"_L1;
}

StorageResult ArchiveFolder::create() const
{
    QFile::remove(workingPath(movedName));
    if (QDir().mkpath(m_root))
        return check();
    StorageFault fault = lastFault(QDir::toNativeSeparators(m_root));
    fault.message = withProtectionAdvice(fault.message, m_root);
    return fault;
}

Result<QString, StorageFault> ArchiveFolder::readMark(QLatin1StringView name) const
{
    const QString shown = QDir::toNativeSeparators(m_root);
    QFile file(workingPath(name));
    QByteArray text(longestMark, Qt::Uninitialized);
    const qint64 size =
        file.open(QIODevice::ReadOnly | QIODevice::Unbuffered) ? file.read(text.data(), text.size()) : -1;
    if (size < 0)
        return lastFault(shown);
    return QString::fromUtf8(text.first(size)).trimmed();
}

StorageResult ArchiveFolder::writeMark(QLatin1StringView name, const QString& text) const
{
    QSaveFile file(workingPath(name));
    if (!file.open(QIODevice::WriteOnly) || file.write(text.toUtf8() + '\n') < 0 || !file.commit())
        return lastFault(file.fileName());
    return flushFolders({workingPath()});
}

bool ArchiveFolder::holdsStoredFiles() const
{
    return std::ranges::any_of(m_marks.witnesses,
                               [this](const QString& path) { return QFileInfo::exists(absolute(path)); });
}

Result<QString, StorageFault> ArchiveFolder::takeIdentity() const
{
    // One that is there but cannot be read now must not be replaced.
    if (auto known = readMark(identityName); known ? !known->isEmpty() : QFileInfo::exists(workingPath(identityName)))
        return known;
    const QString identity = QUuid::createUuid().toString(QUuid::WithoutBraces);
    if (const auto written = writeMark(identityName, identity); !written)
        return written.error();
    return identity;
}

Result<QString, StorageFault> ArchiveFolder::keeper() const
{
    return QFileInfo::exists(workingPath(keeperName)) ? readMark(keeperName) : QString();
}

bool ArchiveFolder::belongsToUser() const
{
    const auto found = keeper();
    return found && !found->isEmpty() && *found == m_user.keeper;
}

bool ArchiveFolder::belongsToOthers() const
{
    const auto found = keeper();
    return found && !found->isEmpty() && *found != m_user.keeper;
}

Result<void> ArchiveFolder::checkKeeper() const
{
    const auto found = keeper();
    if (!found)
        return Error{Tr::tr("Pulldesk cannot read whose archive this is. %1").arg(found.error().message)};
    return found->isEmpty() || *found == m_user.keeper ? Result<void>() : Error{keptByOthersAdvice()};
}

QString ArchiveFolder::keptByOthersAdvice()
{
    return Tr::tr("The archive stays with the team, or with the former member who keeps it, so nothing is stored there "
                  "for you. Choose another archive folder; moving the files only copies them. Take it over, by "
                  "resuming it, only if nobody else goes on with it.");
}

void ArchiveFolder::becomeKeeper() const
{
    (void)writeMark(keeperName, m_user.keeper);
}

void ArchiveFolder::keepIfFree() const
{
    if (team().isEmpty())
        return;
    if (const auto found = keeper(); found && found->isEmpty())
        becomeKeeper();
}

void ArchiveFolder::giveUpFor(const QString& newRoot) const
{
    (void)writeMark(movedName, newRoot);
    if (QFile::remove(workingPath(identityName)))
        QFile::remove(workingPath(keeperName));
}

StorageResult ArchiveFolder::checkIsThere() const
{
    using Kind = StorageFault::Kind;
    const auto found = readMark(identityName);
    // Each further call would be one more refused logon.
    if (!found && found.error().kind == Kind::Logon)
        return StorageFault{Kind::Logon, Tr::tr("The archive cannot be read. %1").arg(found.error().message)};
    // Nobody can vouch for such a folder, as that would split the archive.
    if (const auto newRoot = found ? QString() : readMark(movedName); newRoot && !newRoot->isEmpty()) {
        return StorageFault{
            Kind::Missing, Tr::tr("The archive has been moved from %1 to %2. Set the archive folder to this computer's "
                                  "path to that.")
                               .arg(QDir::toNativeSeparators(m_root), QDir::toNativeSeparators(singleLine(*newRoot)))};
    }
    if (identity().isEmpty() ? (m_marks.mayBeNew && QFileInfo(m_root).isDir()) || holdsStoredFiles()
                             : found && *found == identity())
        return {};
    if (!found && (found.error().kind == Kind::Denied || found.error().kind == Kind::SyncClient))
        return StorageFault{Kind::Missing, Tr::tr("The archive cannot be read. %1").arg(found.error().message)};
    const QString sentence =
        QFileInfo(m_root).isDir()
            ? Tr::tr("The folder %1 is not the archive that holds the stored files. Is its drive connected? If it is "
                     "to be the archive from now on, resume the archive.")
            : Tr::tr("The archive folder %1 is missing. Is its drive connected?");
    return StorageFault{Kind::Missing, sentence.arg(QDir::toNativeSeparators(m_root))};
}

StorageResult ArchiveFolder::check(qint64 bytesNeeded) const
{
    using Kind = StorageFault::Kind;
    if (auto there = checkIsThere(); !there)
        return there;

    const QString shown = QDir::toNativeSeparators(m_root);
    const auto refuse = [&](const StorageFault& fault) {
        if (fault.kind == Kind::Full)
            return StorageFault{fault.kind, Tr::tr("The disk of the archive %1 is full.").arg(shown)};
        const QString advice = fault.kind == Kind::Denied ? adviceOnRights() : QString();
        return StorageFault{fault.kind,
                            Tr::tr("The archive cannot be written. %1 %2").arg(fault.message, advice).trimmed()};
    };
    if (!QFileInfo(workingPath()).isDir()) {
        if (const auto made = makeFolder(workingPath()); !made)
            return refuse({made.error().kind, withProtectionAdvice(made.error().message, workingPath())});
        hideFolder(workingPath());
    }
    if (const qint64 free = bytesNeeded > 0 ? QStorageInfo(m_root).bytesAvailable() : -1;
        free >= 0 && free < bytesNeeded) {
        return StorageFault{
            Kind::Full,
            Tr::tr("The disk of the archive %1 is full: %2 more must be free.").arg(shown, describeSize(bytesNeeded))};
    }

    const StorageResult result = probeFolder(workingPath(), bytesNeeded, shown);
    return result ? result : refuse(result.error());
}

StorageResult ArchiveFolder::makeFoldersFor(const QString& relative) const
{
    for (qsizetype end = relative.indexOf(u'/'); end >= 0; end = relative.indexOf(u'/', end + 1)) {
        if (auto made = makeFolder(absolute(relative.left(end))); !made)
            return made;
    }
    return {};
}

void ArchiveFolder::removeEmptyFoldersOf(const QStringList& paths) const
{
    QSet<QString> folders;
    for (const QString& path : paths)
        folders << path.section(u'/', 0, -2);
    for (QString folder : std::as_const(folders)) {
        while (!folder.isEmpty() && (QDir().rmdir(absolute(folder)) || !QFileInfo::exists(absolute(folder))))
            folder = folder.section(u'/', 0, -2);
    }
}

Result<Publication> ArchiveFolder::takeIn(const QString& path, qint64 sizeLimit) const
{
    const QFileInfo source(path);
    if (!source.isFile())
        return Error{Tr::tr("There is no file %1.").arg(QDir::toNativeSeparators(path))};
    if (source.size() == 0)
        return Error{Tr::tr("%1 is empty.").arg(QDir::toNativeSeparators(path))};
    if (source.size() > sizeLimit)
        return Error{tooLarge(sizeLimit).message};

    Publication publication;
    publication.workingName = handPrefix + QUuid::createUuid().toString(QUuid::Id128) + WorkingFile::ending;
    WorkingFile copy(workingPath(publication.workingName), sizeLimit);
    const auto refuse = [&](const BodyFault& fault) {
        copy.discard();
        return Error{std::visit([](const auto& cause) { return cause.message; }, fault)};
    };
    auto written = copy.begin({.total = source.size()}, false);
    const auto read =
        readInPieces(path, -1, [&](const QByteArray& piece) { return written && (written = copy.write(piece)); });
    if (!read || !written)
        return refuse(read ? written.error() : read.error());
    const auto body = copy.finish();
    if (!body)
        return refuse(body.error());
    // One that a scanner holds is flushed before it gets its name.
    if (const auto flushed = flushFiles({workingPath(publication.workingName)});
        !flushed && !flushed.error().mayBeLock())
        return refuse(flushed.error());

    publication.size = body->sample.size;
    publication.sha256 = body->sha256;
    publication.fileName = source.fileName();
    return publication;
}

void ArchiveFolder::sweep(const QSet<DocumentId>& documents, const QSet<QString>& names,
                          const std::function<bool()>& mayRemove) const
{
    for (QDirIterator files(workingPath(), QDir::Files); files.hasNext();) {
        const QFileInfo file = files.nextFileInfo();
        const QString name = file.fileName();
        const DocumentId owner{name.section(u'-', 0, 0).toLongLong()};
        const bool isAnothersPart =
            name.contains(".part"_L1) && name.section(u'.', 0, 0).section(u'-', 2) != m_user.member;
        // Another process may be about to record a file that it has just taken in.
        const bool leftOver = name.startsWith(handPrefix) || name.startsWith("probe-"_L1)
                                  ? isAbandoned(file)
                                  : owner != DocumentId() && (!documents.contains(owner) || isAnothersPart);
        if (mayRemove && !mayRemove())
            return;
        if (names.contains(name))
            continue;
        if (leftOver)
            QFile::remove(file.filePath());
        else
            adoptReleasedName(file.filePath());
    }
}

} // namespace pulldesk
