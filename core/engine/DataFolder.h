#pragma once

#include "core/domain/Settings.h"
#include "core/engine/FolderLock.h"
#include "core/store/DatabaseFile.h"

#include <QDate>
#include <QStringList>

namespace pulldesk {

struct TeamLink;

/// The folder on local disk that holds the database, its backups and the log. In a team, a link to the server takes
/// the database's place.
class DataFolder
{
public:
    /// `given` if it is not empty, else PULLDESK_DATA_DIR, else the platform's place for local application data.
    static DataFolder locate(const QString& given);
    explicit DataFolder(const QString& path);

    const QString& path() const { return m_path; }
    QString databasePath() const;
    QString backupsPath() const;
    QString logPath() const;
    /// The archive until a person chooses one.
    QString defaultArchive() const;
    QString archiveOf(const Settings& settings) const;

    /// Its team's, or else its own file. Throws StoreError if the link to its team is damaged, as does teamLink().
    DatabaseAddress database() const;
    bool isInTeam() const;
    TeamLink teamLink() const;
    TeamAddress addressOf(const TeamLink& link) const;
    QString teamPath() const;
    QString teamAuthoritiesPath() const;
    /// The copies of this object share it.
    const std::shared_ptr<TeamSession>& teamSession() const { return m_teamSession; }

    /// Creates what is needed, mends what a kill left, and migrates the database after backing it up. A database that
    /// is damaged or too new is left untouched. A team's server is not asked.
    Result<void, DatabaseProblem> prepare() const;

    /// Why the database is not safe where it is, if it is not. A new one is never made on a share.
    std::optional<QString> riskOfPlace() const;

    /// The right to run the folder's one engine.
    Result<FolderLock, LockRefusal> lockEngine() const;
    bool isEngineRunning() const;
    /// The right to replace the database, or the team.
    Result<std::array<FolderLock, 2>> lockOut() const;

    /// The daily backups, newest first, and then those made before a migration.
    QStringList backups() const;
    QString dailyBackupPath(Instant now) const;
    Result<void, DatabaseProblem> backUpTo(const QString& path, const std::optional<BackupStamp>& stamp) const;
    /// Makes today's backup unless it exists, and keeps the last seven.
    Result<void> backUpDaily(Instant now) const;
    /// Puts a backup in the database's place, and keeps what was there under another name, which it returns.
    /// No program may have the database open, and prepare() must follow.
    Result<QString> restore(const QString& backup) const;
    /// The same, for a caller that has lockOut().
    Result<QString> replaceDatabase(const QString& backup) const;

private:
    /// Makes the folder, and refuses one that is to get its first database on a share.
    Result<void> makeRoom() const;
    /// The right to create, migrate or replace the database. Waits for its holder.
    Result<FolderLock, LockRefusal> lockSetup() const;
    Result<void, DatabaseProblem> setUpDatabase() const;
    Result<void, DatabaseProblem> migrateFrom(int version) const;
    Result<void, DatabaseProblem> backUpAs(const QString& name, const std::optional<BackupStamp>& stamp = {}) const;
    QStringList backupsNamed(const QString& pattern) const;

    QString m_path;
    std::shared_ptr<TeamSession> m_teamSession = std::make_shared<TeamSession>();
};

} // namespace pulldesk
