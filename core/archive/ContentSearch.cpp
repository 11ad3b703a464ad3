#include "core/archive/ContentSearch.h"

#include "core/archive/FileHash.h"

#include <QDirIterator>

namespace pulldesk {

std::optional<QString> ContentSearch::find(const Revision& revision)
{
    const auto holdsIt = [&](const QString& file) { return hasContent(file, revision.size, revision.sha256); };
    if (const QString recorded = m_archive.absolute(revision.path); holdsIt(recorded))
        return recorded;
    const QStringList candidates = filesBySize().values(revision.size);
    const auto found = std::ranges::find_if(candidates, holdsIt);
    return found == candidates.end() ? std::nullopt : std::optional(*found);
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
