#include "core/archive/ContentSearch.h"

#include "core/archive/FileHash.h"

#include <QDirIterator>

namespace pulldesk {

Result<std::optional<QString>, StorageFault> ContentSearch::find(const Revision& revision)
{
    std::optional<StorageFault> fault;
    const auto holdsIt = [&](const QString& file) {
        const auto stamp = stampOrDenial(file);
        const auto same = stamp ? compareContent(file, revision.size, revision.sha256) : stamp.error();
        if (!same)
            fault = same.error();
        return same && *same;
    };
    if (const QString recorded = m_archive.absolute(revision.path); holdsIt(recorded))
        return std::optional(recorded);
    const QStringList candidates = filesBySize().values(revision.size);
    if (const auto found = std::ranges::find_if(candidates, holdsIt); found != candidates.end())
        return std::optional(*found);
    if (fault)
        return *fault;
    return std::optional<QString>();
}

const QMultiHash<qint64, QString>& ContentSearch::filesBySize()
{
    if (!m_filesBySize) {
        m_filesBySize.emplace();
        for (QDirIterator files(m_archive.root(), QDir::Files, QDirIterator::Subdirectories); files.hasNext();) {
            const QFileInfo file = files.nextFileInfo();
            m_filesBySize->insert(file.size(), file.filePath());
        }
    }
    return *m_filesBySize;
}

} // namespace pulldesk
