#include "core/archive/ArchiveLayout.h"

#include "core/archive/FileExtension.h"
#include "core/archive/SafeNames.h"
#include "core/domain/Text.h"
#include <QRegularExpression>

namespace pulldesk {
namespace {

constexpr qsizetype deepestFolders = 6;
constexpr qsizetype roomForName = 60;
constexpr qsizetype longestWindowsPath = 259;

/// Folders that differ only in case are one folder on Windows, so the spelling that came first is kept.
QString appendFolder(const QString& parent, const QString& name, const KnownPaths& known)
{
    const QString folder = parent.isEmpty() ? name : parent + u'/' + name;
    const auto example = known.anyPathIn(pathKey(folder));
    return example ? example->section(u'/', 0, folder.count(u'/')) : folder;
}

/// The first name that is free, after passing over `clashes` free ones.
QString firstFree(const std::function<QString(int)>& candidate, int clashes, const KnownPaths& known)
{
    for (int number = 0;; ++number) {
        QString path = candidate(number);
        if (!known.isTaken(pathKey(path)) && clashes-- == 0)
            return path;
    }
}

QString numbered(const QString& label, int number)
{
    return number <= 1 ? u" (%1)"_s.arg(label) : u" (%1-%2)"_s.arg(label).arg(number);
}

} // namespace

ArchiveLayout::ArchiveLayout(NameTemplate names, qsizetype rootLength)
    : m_names(std::move(names))
    , m_rootLength(rootLength)
{
}

Placement ArchiveLayout::place(const Document& document, const QStringList& folders, const Publication& publication,
                               const std::optional<Revision>& current, const KnownPaths& known) const
{
    const bool restores = current && current->sha256 == publication.sha256;
    if (restores && publication.nameClashes == 0)
        return {.target = current->path};

    QString folder = appendFolder({}, safeFolderName(document.project, u"No project"_s), known);
    folder = appendFolder(folder, folderName(document.type), known);
    for (const QString& name : folders.mid(0, deepestFolders)) {
        const QString safe = safeFolderName(name, u"Folder"_s);
        if (m_rootLength + folder.size() + safe.size() + roomForName > longestWindowsPath)
            break;
        folder = appendFolder(folder, safe, known);
    }

    const QString name = m_names.fileName({.number = document.number,
                                           .title = document.title,
                                           .project = document.project,
                                           .type = displayName(document.type),
                                           .fileName = publication.fileName});
    // The document's id tells namesakes apart, and is the same on every run.
    const auto candidate = [&](int number) {
        return safeFilePath(
            folder, name, number == 0 ? QString() : numbered(QString::number(document.id.value), number), m_rootLength);
    };

    Placement placement;
    if (!current || restores) {
        placement.target = firstFree(candidate, publication.nameClashes, known);
        return placement;
    }
    const QString currentKey = pathKey(current->path);
    const bool keepsName = currentKey == pathKey(candidate(0)) || currentKey == pathKey(candidate(1));
    // So many clashes are not of the name in Superseded: a file that differs from ours only in case has its name.
    constexpr int mostClashesAside = 20;
    if (!keepsName)
        placement.target = firstFree(candidate, publication.nameClashes, known);
    else if (publication.nameClashes > mostClashesAside)
        placement.target = firstFree(candidate, publication.nameClashes - mostClashesAside, known);
    else
        placement.target = current->path;
    placement.occupant = current->path;
    placement.occupantTarget = firstFree(
        [&](int number) { return aside(current->path, numbered(u"rev %1"_s.arg(current->sequence), number + 1)); },
        publication.nameClashes, known);
    return placement;
}

QString ArchiveLayout::aside(const QString& path, const QString& tag) const
{
    return safeFilePath(path.section(u'/', 0, -2) + "/Superseded"_L1, path.section(u'/', -1), tag, m_rootLength);
}

StorageResult ArchiveLayout::moveAsideAsChanged(const QString& path,
                                                const std::function<StorageResult(const QString& target)>& moveTo) const
{
    for (int number = 1;; ++number) {
        auto moved = moveTo(aside(path, number == 1 ? u" (changed)"_s : u" (changed %1)"_s.arg(number)));
        if (moved || moved.error().kind != StorageFault::Kind::Exists)
            return moved;
    }
}

QString withoutTags(QString name)
{
    static const QRegularExpression tags(uR"(( \((\d+|rev \d+|changed)([- ]\d+)?\))+(?=(\.[^. ]+)*$))"_s);
    return name.remove(tags);
}

QString chooseFileName(const QStringList& names, const QString& guessedExtension)
{
    QString stem;
    for (const QString& given : names) {
        const QString name = given.trimmed();
        const QString extension = extensionOf(name);
        if (!extension.isEmpty() && !isScriptExtension(extension))
            return name;
        if (stem.isEmpty())
            stem = name.chopped(extension.size());
    }
    return (stem.isEmpty() ? u"document"_s : stem) + guessedExtension;
}

} // namespace pulldesk
