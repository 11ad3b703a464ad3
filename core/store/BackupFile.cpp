#include "core/store/BackupFile.h"

#include "core/domain/Text.h"
#include "core/store/Database.h"
#include "core/store/DatabaseFile.h"

#include <QDir>
#include <QSysInfo>

namespace pulldesk {
namespace {

std::optional<BackupStamp> readStamp(Database& backup)
{
    auto rows = backup.query(u"SELECT t.value, a.value, c.value FROM settings t, settings a, settings c "
                             "WHERE t.key = 'backup-at' AND a.key = 'backup-actor' AND c.key = 'backup-computer'"_s);
    if (!rows.next())
        return std::nullopt;
    BackupStamp stamp;
    rows.read(stamp.at, stamp.actor, stamp.computer);
    return BackupStamp{stamp.at, singleLine(stamp.actor), singleLine(stamp.computer)};
}

/// A backup is not migrated before it is restored, so this must suit every version of the schema.
BackupSummary summarize(Database& backup, int schemaVersion)
{
    BackupSummary summary{schemaVersion, readStamp(backup)};
    const QString tracked = schemaVersion > 1 ? u" AND presence = 'tracked'"_s : QString();
    auto rows = backup.query(
        u"SELECT count(DISTINCT project), count(*), (SELECT count(*) FROM revisions), (SELECT count(*) FROM accounts), "
        "(SELECT max(at) FROM (SELECT max(stored_at) AS at FROM revisions "
        "UNION ALL SELECT max(coalesce(last_started_at, started_at)) FROM attempts "
        "UNION ALL SELECT max(at) FROM dead_letter_events%1)) "
        "FROM documents WHERE kind IN ('url', 'vendor_file', 'unlinked')%2"_s.arg(
            schemaVersion > 1 ? u" UNION ALL SELECT max(at) FROM actions"_s : QString(), tracked));
    if (rows.next())
        rows.read(summary.projects, summary.documents, summary.revisions, summary.accounts, summary.latestActivity);
    return summary;
}

} // namespace

BackupStamp BackupStamp::here(Instant at, const QString& actor)
{
    return {at, actor, QSysInfo::machineHostName()};
}

Result<BackupSummary> inspectBackup(const QString& path)
{
    const QString shown = QDir::toNativeSeparators(path);
    if (!QFileInfo(path).isFile())
        return Error{Tr::tr("There is no file %1.").arg(shown)};
    const auto version = inspectDatabase(path, Inspection::Thorough);
    const bool isUnsound = version ? *version == 0 : version.error().kind == DatabaseProblem::Kind::Damaged;
    if (isUnsound && !isPulldeskDatabase(path))
        return Error{Tr::tr("%1 is not a Pulldesk backup.").arg(shown)};
    if (isUnsound)
        return Error{Tr::tr("The backup %1 is damaged. Try an earlier one.").arg(shown)};
    if (!version)
        return Error{version.error().message};
    try {
        Database backup(path, Database::Access::ReadOnly);
        return summarize(backup, *version);
    } catch (const StoreError& error) {
        return Error{Tr::tr("The backup %1 cannot be read. %2").arg(shown, error.message())};
    }
}

void replaceStamp(Database& copy, const std::optional<BackupStamp>& stamp)
{
    copy.execute(u"DELETE FROM settings WHERE key IN ('backup-at', 'backup-actor', 'backup-computer')"_s);
    if (stamp) {
        copy.execute(u"INSERT INTO settings (key, value) "
                     "VALUES ('backup-at', ?), ('backup-actor', ?), ('backup-computer', ?)"_s,
                     stamp->at, stamp->actor, stamp->computer);
    }
}

} // namespace pulldesk
