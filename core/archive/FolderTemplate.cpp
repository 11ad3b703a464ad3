#include "core/archive/FolderTemplate.h"

#include "core/archive/SafeNames.h"
#include "core/domain/Text.h"

#include <QRegularExpression>

namespace pulldesk {
namespace {

constexpr qsizetype mostChosenFolders = 8;

QRegularExpression folderField()
{
    static const QRegularExpression field(uR"(\{(project|type|discipline|category)\})"_s,
                                          QRegularExpression::CaseInsensitiveOption);
    return field;
}

} // namespace

Result<QString> parseFolders(const QString& text)
{
    static const QRegularExpression forbidden(uR"([<>:"|?*])"_s);
    const QString path = singleLine(text).replace(u'\\', u'/');
    if (path.startsWith(u'/') || path.indexOf(u':') == 1)
        return Error{Tr::tr("\"%1\" is a whole path. Give folders within the archive.").arg(singleLine(text))};
    if (const auto match = forbidden.match(path); match.hasMatch())
        return Error{Tr::tr("A folder's name cannot hold %1.").arg(match.captured())};

    QStringList folders = path.split(u'/', Qt::SkipEmptyParts);
    if (folders.size() > mostChosenFolders)
        return Error{Tr::tr("Folders can be %1 deep at most.").arg(mostChosenFolders)};
    for (QString& folder : folders) {
        folder = folder.trimmed();
        if (folder.isEmpty() || folder.startsWith(u'.') || folder.compare("Superseded"_L1, Qt::CaseInsensitive) == 0)
            return Error{Tr::tr("A folder cannot be named \"%1\".").arg(folder)};
    }
    return folders.join(u'/');
}

QString projectFolderOf(const QString& project)
{
    return safeFolderName(project, u"No project"_s);
}

FolderTemplate::FolderTemplate()
    : m_text(u"{project}/{type}"_s)
{
}

Result<FolderTemplate> FolderTemplate::parse(const QString& text)
{
    static const QRegularExpression stray(uR"(\{[^{}]*\}|[{}])"_s);
    const auto folders = parseFolders(text);
    if (!folders)
        return Error{Tr::tr("The folder template cannot be used. %1").arg(folders.error().message)};
    if (const auto match = stray.match(QString(*folders).remove(folderField())); match.hasMatch())
        return Error{
            Tr::tr("%1 is not a field of the folder template. Use {project}, {type}, {discipline} or {category}.")
                .arg(match.captured())};
    FolderTemplate parsed;
    if (!folders->isEmpty())
        parsed.m_text = *folders;
    return parsed;
}

QStringList FolderTemplate::foldersFor(const DocumentDetails& document, const QString& projectFolder) const
{
    // Only a project's chosen folder may be several; a slash in any other value must not make one.
    const QHash<QString, QString> values{
        {u"project"_s, projectFolder.isEmpty() ? projectFolderOf(document.project) : projectFolder},
        {u"type"_s, folderName(document.type)},
        {u"discipline"_s, safeFolderName(document.facts.discipline, {})},
        {u"category"_s, safeFolderName(document.facts.category, {})}};
    QStringList folders;
    for (const QString& pattern : m_text.split(u'/')) {
        QString filled;
        qsizetype position = 0;
        bool hasValue = false;
        for (const QRegularExpressionMatch& match : folderField().globalMatch(pattern)) {
            const QString value = values.value(match.captured(1).toLower());
            hasValue |= !value.isEmpty();
            filled += pattern.sliced(position, match.capturedStart() - position) + value;
            position = match.capturedEnd();
        }
        if (position > 0 && !hasValue)
            continue;
        for (const QString& name : QString(filled + pattern.sliced(position)).split(u'/'))
            folders << safeFolderName(name, u"Folder"_s);
    }
    return folders.isEmpty() ? QStringList{folderName(document.type)} : folders;
}

} // namespace pulldesk
