#pragma once

#include "core/domain/Clock.h"

#include <QMap>
#include <QMutex>
#include <QUrl>

#include <variant>

namespace pulldesk {

/// What the connections of one program to a team's server share. Any thread may use it.
class TeamSession
{
public:
    /// Forgets all that was learnt of the server.
    void startOver(const QString& password);
    QString password() const;

    /// The server's time, once it has told it.
    std::optional<Instant> now() const;
    /// It told `time` in answer to a question that went out at the system's uptime `askedAt`.
    void noteTime(Instant time, Duration askedAt);

    /// Why the server has lately refused the password, if it has. Each further try could lock the person's account.
    QString refusal() const;
    void noteRefusal(const QString& message);

private:
    mutable QMutex m_mutex;
    SystemClock m_system;
    QString m_password;
    std::optional<Instant> m_timeAtBoot;
    QString m_refusal;
    Duration m_refusedUntil{};
};

/// How a data folder reaches its team's database.
struct TeamAddress
{
    QUrl url;
    QMap<QString, QString> tls; ///< As libpq's parameters.
    /// The database must hold this team. Empty while one is being founded or found.
    QString team;
    QString member;    ///< Tells this data folder from the team's others.
    QString localFile; ///< It has the settings that are this workstation's own.
    std::shared_ptr<TeamSession> session;
};

/// The path of a SQLite file, or a team's.
using DatabaseAddress = std::variant<QString, TeamAddress>;

} // namespace pulldesk
