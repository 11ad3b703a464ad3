#pragma once

#include "core/archive/FileSystem.h"
#include "core/archive/NameTemplate.h"
#include "core/domain/Revision.h"

#include <functional>

namespace pulldesk {

/// What the database knows of the paths in the archive.
struct KnownPaths
{
    /// Whether a path, given by its key, is another revision's or is reserved.
    std::function<bool(const QString& pathKey)> isTaken;
    /// Any path below a folder, given by its key.
    std::function<std::optional<QString>(const QString& folderKey)> anyPathIn;
};

/// Decides where files go: <project>/<type folder>/<name>, and earlier revisions in Superseded/ beside them.
class ArchiveLayout
{
public:
    ArchiveLayout(NameTemplate names, qsizetype rootLength);

    /// `folders` lie between the type's folder and the file. Each of the publication's name clashes passes over one
    /// name that the database thinks free.
    Placement place(const Document& document, const QStringList& folders, const Publication& publication,
                    const std::optional<Revision>& current, const KnownPaths& known) const;

    /// Where the file at `path` goes when it is moved aside, marked with `tag`.
    QString aside(const QString& path, const QString& tag) const;
    /// For a file that is not the revision which it should be: offers `moveTo` such names until one is not in use.
    StorageResult moveAsideAsChanged(const QString& path,
                                     const std::function<StorageResult(const QString& target)>& moveTo) const;

private:
    NameTemplate m_names;
    qsizetype m_rootLength;
};

/// A file's name without what the layout adds to it: " (12)", " (rev 2)", " (changed)".
QString withoutTags(QString name);

/// What to call a download: the first of `names` that has a document's extension, or else the first of them with
/// `guessedExtension`. "download" and "get.aspx" have none.
QString chooseFileName(const QStringList& names, const QString& guessedExtension);

} // namespace pulldesk
