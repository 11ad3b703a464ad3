#pragma once

#include "core/domain/Document.h"

namespace pulldesk {

/// Where files go: folders with '/' between them, of text with {project}, {type}, {discipline} and {category}.
class FolderTemplate
{
public:
    /// "{project}/{type}".
    FolderTemplate();

    static Result<FolderTemplate> parse(const QString& text);
    const QString& toString() const { return m_text; }

    /// Safe names, outermost first. A folder whose fields are all empty is left out. `projectFolder` stands for
    /// {project}, unless it is empty.
    QStringList foldersFor(const DocumentDetails& document, const QString& projectFolder) const;

private:
    QString m_text;
};

/// Folders within the archive as a person writes them, with '/' or '\'. The result has '/'.
Result<QString> parseFolders(const QString& text);

/// The folder of a project that has not been given one.
QString projectFolderOf(const QString& project);

} // namespace pulldesk
