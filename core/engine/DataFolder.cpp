#include "core/engine/DataFolder.h"

#include "core/archive/FileHash.h"
#include "core/archive/FileSystem.h"
#include "core/archive/SyncFolder.h"
#include "core/archive/WriteProbe.h"
#include "core/domain/Text.h"
#include "core/engine/DatabaseSwap.h"
#include "core/engine/team/TeamLink.h"
#include "core/store/Database.h"
#include "core/store/SettingsStore.h"

#include <QDir>
#include <QLockFile>
#include <QStandardPaths>
#include <QSysInfo>

namespace pulldesk {
namespace {

constexpr auto engineLockName = "/engine.lock"_L1;
constexpr qsizetype backupsKept = 7;
constexpr auto dailyBackupName = "pulldesk-%1.db"_L1;
constexpr auto migrationBackupName = "before-upgrade-%1.db"_L1;
// Backing up and migrating years of history takes minutes.
constexpr Duration longestSetup = 30min;

DatabaseProblem unusable(const QString& message)
{
    return {DatabaseProblem::Kind::Unusable, message};
}

} // namespace

DataFolder DataFolder::locate(const QString& given)
{
    const QString chosen = given.isEmpty() ? qEnvironmentVariable("PULLDESK_DATA_DIR") : given;
    if (!chosen.isEmpty())
        return DataFolder(chosen);
    return DataFolder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/Pulldesk"_L1);
}

DataFolder::DataFolder(const QString& path)
    : m_path(QDir::cleanPath(QDir(path).absolutePath()))
{
}

QString DataFolder::databasePath() const
{
    return m_path + "/pulldesk.db"_L1;
}

QString DataFolder::backupsPath() const
{
    return m_path + "/backups"_L1;
}

QString DataFolder::logPath() const
{
    return m_path + "/pulldesk.log"_L1;
}

QString DataFolder::defaultArchive() const
{
    return m_path + "/archive"_L1;
}

QString DataFolder::archiveOf(const Settings& settings) const
{
    return settings.archiveDir.isEmpty() ? defaultArchive() : settings.archiveDir;
}

DatabaseAddress DataFolder::database() const
{
    return isInTeam() ? DatabaseAddress(addressOf(teamLink())) : databasePath();
}

bool DataFolder::isInTeam() const
{
    return QFileInfo::exists(teamPath());
}

TeamLink DataFolder::teamLink() const
{
    const auto link = TeamLink::read(teamPath());
    if (!link)
        throw StoreError(link.error().message, false);
    return *link;
}

TeamAddress DataFolder::addressOf(const TeamLink& link) const
{
    // A copy of this folder is another member.
    const QString member = QString::fromLatin1(shortHash(link.salt + QSysInfo::machineHostName() + m_path));
    return {link.url, link.tlsOptions(teamAuthoritiesPath()), link.team, member, teamPath(), m_teamSession};
}

QString DataFolder::teamPath() const
{
    return m_path + "/team.ini"_L1;
}

QString DataFolder::teamAuthoritiesPath() const
{
    return m_path + "/team-authorities.pem"_L1;
}

std::optional<QString> DataFolder::riskOfPlace() const
{
    if (isInTeam())
        return std::nullopt;
    const QString shown = QDir::toNativeSeparators(m_path);
    if (isOnShare(m_path)) {
        return Tr::tr("The data folder %1 is on a network share, where a dropped connection or a second computer can "
                      "damage its database. Close Pulldesk, and move the folder to this computer's own disk.")
            .arg(shown);
    }
    if (const auto service = syncServiceOf(m_path)) {
        return Tr::tr(
                   "The data folder %1 is synchronised by %2, which can damage its database. Close Pulldesk, and move "
                   "the folder out of it.")
            .arg(shown, *service);
    }
    return std::nullopt;
}

Result<void> DataFolder::makeRoom() const
{
    if (!QDir().mkpath(m_path)) {
        const QString cause = lastFault(m_path).message;
        return Error{Tr::tr("The data folder cannot be created. %1").arg(withProtectionAdvice(cause, m_path))};
    }
    // One that is in use there already is warned of, as refusing it would lock a person out of their own records.
    if (isOnShare(m_path) && !QFileInfo::exists(databasePath()) && backups().isEmpty()) {
        return Error{Tr::tr("The data folder %1 is on a network share, where its database would not be safe. Choose a "
                            "folder on this computer's own disk, with --data-dir or PULLDESK_DATA_DIR. The archive can "
                            "be on the share.")
                         .arg(QDir::toNativeSeparators(m_path))};
    }
    return {};
}

Result<void, DatabaseProblem> DataFolder::prepare() const
{
    if (isInTeam()) {
        const auto link = TeamLink::read(teamPath());
        const auto ready = link ? link->provideAuthorities(teamAuthoritiesPath()) : link.error();
        return ready ? Result<void, DatabaseProblem>() : unusable(ready.error().message);
    }
    if (const auto made = makeRoom(); !made)
        return unusable(made.error().message);
    if (isDatabaseReady(databasePath()))
        return {};

    // SQLite does not wait for others when it changes the journal mode, and a file being created can look damaged.
    const auto lock = lockSetup();
    if (!lock)
        return unusable(lock.error().message);
    auto done = setUpDatabase();
    if (!done && done.error().kind == DatabaseProblem::Kind::Unusable) {
        if (const auto writable = checkDataFolderWritable(m_path); !writable)
            return unusable(writable.error().message);
    }
    return done;
}

Result<void, DatabaseProblem> DataFolder::setUpDatabase() const
{
    if (const auto swapped = recoverDatabaseSwap(databasePath()); !swapped)
        return unusable(swapped.error().message);
    if (auto recovered = recoverDatabase(databasePath()); !recovered)
        return recovered;

    // SQLite takes an empty or missing file for a new database, which would hide that everything was lost.
    if (const QFileInfo file(databasePath()); file.size() == 0 && !backups().isEmpty()) {
        const QString sentence =
            file.exists()
                ? Tr::tr("The database %1 is damaged: it is empty.")
                : Tr::tr(
                    "The database %1 is missing, but has backups. To start afresh, move the folder of backups away.");
        return DatabaseProblem{DatabaseProblem::Kind::Damaged, sentence.arg(QDir::toNativeSeparators(databasePath()))};
    }
    const auto version = QFileInfo::exists(databasePath()) ? inspectDatabase(databasePath(), Inspection::Quick) : 0;
    if (!version)
        return version.error();
    const bool isOlder = *version > 0 && *version < latestSchemaVersion();
    return isOlder ? migrateFrom(*version) : upgradeDatabase(databasePath());
}

Result<void, DatabaseProblem> DataFolder::migrateFrom(int version) const
{
    // An engine on this database is an older Pulldesk's, and would go on writing rows as that version knew them.
    const auto lock = lockEngine();
    if (!lock && lock.error().cause == LockRefusal::Cause::Taken) {
        return unusable(Tr::tr("An older Pulldesk is running on the data folder %1. Close it, so that this version can "
                               "upgrade the database.")
                            .arg(QDir::toNativeSeparators(m_path)));
    }
    if (!lock)
        return unusable(lock.error().message);
    if (const auto saved = backUpAs(migrationBackupName.arg(QString::number(version))); !saved) {
        return DatabaseProblem{
            saved.error().kind,
            Tr::tr("The database was not upgraded, as it could not be backed up first. %1").arg(saved.error().message)};
    }
    return upgradeDatabase(databasePath());
}

Result<FolderLock, LockRefusal> DataFolder::lockEngine() const
{
    return takeLock(m_path + engineLockName);
}

bool DataFolder::isEngineRunning() const
{
    return isLockHeld(m_path + engineLockName);
}

Result<std::array<FolderLock, 2>> DataFolder::lockOut() const
{
    auto setup = lockSetup();
    if (!setup)
        return Error{setup.error().message};
    auto engine = lockEngine();
    if (!engine && engine.error().cause == LockRefusal::Cause::Taken)
        return Error{Tr::tr("Pulldesk is running on this data folder. Close it first.")};
    if (!engine)
        return Error{engine.error().message};
    return std::array{std::move(*setup), std::move(*engine)};
}

Result<FolderLock, LockRefusal> DataFolder::lockSetup() const
{
    const QString path = databasePath() + ".setup-lock"_L1;
    // Only a living holder is worth waiting for.
    auto lock = takeLock(path);
    if (!lock && lock.error().cause == LockRefusal::Cause::Taken)
        return takeLock(path, longestSetup);
    return lock;
}

QStringList DataFolder::backupsNamed(const QString& pattern) const
{
    const QDir folder(backupsPath());
    QStringList paths;
    for (const QString& name : folder.entryList({pattern}, QDir::Files, QDir::Name | QDir::Reversed))
        paths << folder.filePath(name);
    return paths;
}

QStringList DataFolder::backups() const
{
    return backupsNamed(dailyBackupName.arg(u"*")) + backupsNamed(migrationBackupName.arg(u"*"));
}

Result<void, DatabaseProblem> DataFolder::backUpTo(const QString& path, const std::optional<BackupStamp>& stamp) const
{
    // A damaged database must not take the place of a good backup.
    if (const auto sound = isInTeam() ? 0 : inspectDatabase(databasePath(), Inspection::Thorough); !sound)
        return sound.error();
    if (const auto copied = copyDatabase(database(), path, stamp); !copied)
        return unusable(withProtectionAdvice(copied.error().message, path));
    return {};
}

Result<void, DatabaseProblem> DataFolder::backUpAs(const QString& name, const std::optional<BackupStamp>& stamp) const
{
    if (const auto made = makeFolder(backupsPath()); !made)
        return unusable(made.error().message);
    if (auto saved = backUpTo(QDir(backupsPath()).filePath(name), stamp); !saved)
        return saved;
    if (const auto flushed = flushFolders({backupsPath(), m_path}); !flushed)
        return unusable(flushed.error().message);
    return {};
}

QString DataFolder::dailyBackupPath(Instant now) const
{
    return QDir(backupsPath()).filePath(dailyBackupName.arg(toDateTime(now).date().toString(Qt::ISODate)));
}

Result<void> DataFolder::backUpDaily(Instant now) const
{
    const QString path = dailyBackupPath(now);
    if (QFileInfo::exists(path))
        return {};
    if (const auto saved = backUpAs(QFileInfo(path).fileName(), BackupStamp::here(now)); !saved)
        return Error{saved.error().message};
    QStringList others = backupsNamed(dailyBackupName.arg(u"*"));
    others.removeOne(path);
    for (const QString& old : others.mid(backupsKept - 1))
        QFile::remove(old);
    return {};
}

Result<QString> DataFolder::restore(const QString& backup) const
{
    const auto summary = inspectBackup(backup);
    if (!summary)
        return summary.error();
    if (const auto made = makeRoom(); !made)
        return made.error();
    const auto locks = lockOut();
    if (!locks)
        return locks.error();
    auto replaced = replaceDatabase(backup);

    // Upgrading it makes another backup of this name, which would be of older data.
    if (const QFileInfo earlier(
            QDir(backupsPath()).filePath(migrationBackupName.arg(QString::number(summary->schemaVersion))));
        replaced && earlier.exists()) {
        const QString dated =
            u"%1-%2"_s.arg(summary->schemaVersion).arg(earlier.lastModified().toString(u"yyyyMMdd-HHmmss"));
        QFile::copy(earlier.filePath(), earlier.dir().filePath(migrationBackupName.arg(dated)));
    }
    return replaced;
}

Result<QString> DataFolder::replaceDatabase(const QString& backup) const
{
    if (const auto earlier = recoverDatabaseSwap(databasePath()); !earlier)
        return earlier.error();
    auto replaced = swapDatabase(databasePath(), backup);
    if (!replaced)
        return replaced;

    try {
        Database database(databasePath());
        SettingsStore(database).forgetTheMoment();
    } catch (const StoreError& error) {
        return Error{error.message()};
    }
    return replaced;
}

} // namespace pulldesk
