#pragma once

#include "core/domain/Result.h"
#include "core/domain/Time.h"

#include <optional>

// What a backup says of itself.

namespace pulldesk {

class Database;

struct BackupStamp
{
    Instant at;
    QString actor; ///< Empty for Pulldesk itself.
    QString computer;

    /// On this computer.
    static BackupStamp here(Instant at, const QString& actor = {});
};

struct BackupSummary
{
    int schemaVersion = 0;
    std::optional<BackupStamp> stamp; ///< None from the first release, or from before an upgrade.
    std::optional<Instant> latestActivity;
    qint64 projects = 0;
    qint64 documents = 0;
    qint64 revisions = 0;
    qint64 accounts = 0;
};

/// Reads every page, and refuses a file that cannot be restored. Changes nothing.
Result<BackupSummary> inspectBackup(const QString& path);

void replaceStamp(Database& copy, const std::optional<BackupStamp>& stamp);

} // namespace pulldesk
