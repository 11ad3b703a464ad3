#pragma once

#include "core/archive/ArchiveFolder.h"

namespace pulldesk {

/// A batch of files that some data folder has put in the archive.
struct ArchiveWrite
{
    QString id;
    QString writer; ///< "Pulldesk on SITE-PC (data folder …)".
    bool isOurs = false;
};

/// Keeps two workstations from writing one archive at once: a small file in the archive says who is at work.
/// Its functions block.
class ArchiveClaim
{
public:
    /// A claim that has not been renewed for so long has lapsed. The archive's own file times measure that, as the
    /// clocks of two workstations may differ by more.
    static constexpr Duration lifetime = 5min;

    /// A claimant is a data folder on a computer. A team's members count as one, as they agree on a puller.
    ArchiveClaim(const ArchiveFolder& archive, QString dataDir);

    /// Takes or renews the claim, and a team becomes the keeper. The error names who has it; `takeOver` takes it from
    /// them, and from its keeper.
    Result<void> take(Instant now, bool takeOver = false) const;
    /// Refuses as take() does, but takes nothing.
    Result<void> checkFree() const;
    void release() const;

    /// Tells other data folders that this one is about to store files.
    void signWrite(const QString& id, Instant now) const;
    std::optional<ArchiveWrite> lastWrite() const;

private:
    struct Claimant;

    static std::optional<Claimant> read(const QString& path);
    void write(const QString& path, const QString& id, Instant now) const;
    bool hasLapsed() const;
    bool isOurs(const Claimant& claimant) const;
    bool keepsUsOut(const Claimant& claimant) const;

    ArchiveFolder m_archive;
    QString m_path;
    QString m_dataDir;
};

} // namespace pulldesk
