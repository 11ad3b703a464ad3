#pragma once

#include "core/engine/KeptPassword.h"
#include "core/store/SettingsStore.h"

#include <QUrl>

namespace pulldesk {

/// "postgresql://user@host:port/database", with `sslmode`, `sslrootcert`, `sslcert` and `sslkey` as its only options.
/// The error never repeats the text, which may hold a password.
Result<QUrl> parseTeamUrl(const QString& text);

/// What ties a data folder to its team. It is one file, so that a kill leaves the folder either in the team or not.
struct TeamLink
{
    QUrl url;
    QString team;
    QString salt; ///< Tells apart two members whose computers and data folders have the same names.
    PasswordEntry password;

    static Result<TeamLink> read(const QString& path);
    /// With settings that are the workstation's own.
    Result<void> write(const QString& path, const SettingsStore::Values& own) const;

    /// Beyond loopback the server must prove its name, unless the address says otherwise. With no certificate given for
    /// that, those in the file `authorities` count.
    QMap<QString, QString> tlsOptions(const QString& authorities) const;
    /// Puts the certificates that this system trusts in that file, if they are needed.
    Result<void> provideAuthorities(const QString& authorities) const;
};

} // namespace pulldesk
