#pragma once

#include "core/domain/Settings.h"
#include "core/retry/Policies.h"

#include <QHash>

namespace pulldesk {

class Database;

enum class Memo {
    ScheduleZone,     ///< The time zone in which the next runs were worked out.
    ProxyPasswordKey, ///< Names the proxy password in the secret store.
    ArchiveResumed,   ///< Who has vouched for a folder that is unknown or in use: a member, or "1" outside a team.
    ArchiveIdentity,  ///< What the archive's identity file must say.
    ArchiveIsNew,     ///< A flag: the archive was chosen after files had been stored, and holds none yet.
    ArchiveAway,      ///< A flag: the last look did not find the archive.
    ArchiveWrite,     ///< The last write to the archive that this data folder has made or been told of.
    ArchiveShared,    ///< A flag: another data folder has written to the archive.
    EngineRunning,    ///< A flag, which a crash leaves set.
    AttendedAt,       ///< When an engine last ran, or a person was told that none had.
    SyncedArchive,    ///< The archive of which a person was told that it is synchronised.
    HeartbeatUrl,     ///< It belongs to this database, so it is no part of the settings that are handed over.
    KeeperName,       ///< Outside a team: what an archive that has stayed with this database calls it.
};

constexpr auto keysOf(Memo)
{
    return std::array{"schedule-zone",  "proxy-password-key", "archive-resumed", "archive-identity", "archive-is-new",
                      "archive-away",   "archive-write",      "archive-shared",  "engine-running",   "attended-at",
                      "synced-archive", "heartbeat-url",      "keeper-name"};
}

/// Settings, retry policies, and the few facts that the program keeps for itself. In a team, those that are a
/// workstation's own are in a file of its data folder.
class SettingsStore
{
public:
    explicit SettingsStore(Database& database)
        : m_db(database)
    {
    }

    /// The archive folder is empty until one is chosen.
    Settings load();
    void save(const Settings& settings);

    Policies policies();
    void savePolicy(DocumentType type, const RetryPolicy& policy);

    /// How a person last chose to read registers of one layout; empty if nobody has.
    QString registerChoices(const QString& layout);
    void setRegisterChoices(const QString& layout, const QString& choices);

    /// Empty if it was never set.
    QString memo(Memo which);
    void setMemo(Memo which, const QString& value);
    bool flag(Memo which) { return !memo(which).isEmpty(); }
    /// Writes only if that changes it.
    void setFlag(Memo which, bool value);
    /// For a copy that is taken into use. That an engine ran as it was made is no sign of a crash, and what a person
    /// had vouched for then is no leave to take over an archive now.
    void forgetTheMoment();

    /// Stored values by their names.
    using Values = QHash<QString, QString>;
    /// The group of an INI file that has a workstation's own.
    static constexpr QLatin1StringView ownGroup{"settings"};
    /// The archive's path, the proxy, the certificates, and where secrets are kept.
    Values own();
    /// Puts these in the place of the database's rows of that kind.
    void replaceOwnRows(const Values& values);

private:
    Values rows();
    void write(const QString& key, const QString& value);

    Database& m_db;
};

} // namespace pulldesk
