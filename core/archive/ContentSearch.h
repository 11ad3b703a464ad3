#pragma once

#include "core/archive/ArchiveFolder.h"

#include <QMultiHash>

namespace pulldesk {

/// Finds revisions' files in an archive where others have superseded or refiled them since. It blocks.
class ContentSearch
{
public:
    explicit ContentSearch(ArchiveFolder archive)
        : m_archive(std::move(archive))
    {
    }

    /// The absolute path of a file with the revision's bytes, at the recorded place if they are still there.
    /// One that may have them and cannot be read is a fault, unless another has them.
    Result<std::optional<QString>, StorageFault> find(const Revision& revision);
    /// Forgets which files there were.
    void startOver() { m_filesBySize.reset(); }

private:
    const QMultiHash<qint64, QString>& filesBySize();

    ArchiveFolder m_archive;
    std::optional<QMultiHash<qint64, QString>> m_filesBySize; ///< Listed when the first one is not in its place.
};

} // namespace pulldesk
