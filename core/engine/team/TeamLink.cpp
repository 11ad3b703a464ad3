#include "core/engine/team/TeamLink.h"

#include "core/domain/Text.h"
#include "core/http/NetworkSetup.h"

#include <QDir>
#include <QSaveFile>
#include <QSettings>
#include <QSslCertificate>
#include <QSslConfiguration>
#include <QUrlQuery>

namespace pulldesk {
namespace {

constexpr auto tlsModeOption = "sslmode"_L1;
constexpr auto authorityOption = "sslrootcert"_L1;

Result<void> checkTeamOptions(const QUrl& url)
{
    const QStringList options{tlsModeOption, authorityOption, u"sslcert"_s, u"sslkey"_s};
    const QStringList modes{u"verify-full"_s, u"verify-ca"_s, u"require"_s, u"disable"_s};
    for (const auto& [name, value] : QUrlQuery(url).queryItems(QUrl::FullyDecoded)) {
        if (!options.contains(name))
            return Error{Tr::tr("The address can have only these options: %1.").arg(options.join(u", "))};
        if (name == tlsModeOption && !modes.contains(value))
            return Error{Tr::tr("sslmode must be one of: %1.").arg(modes.join(u", "))};
        if (name != tlsModeOption && !(QDir::isAbsolutePath(value) && QFileInfo(value).isFile()))
            return Error{Tr::tr("%1 must be the whole path of a file on this computer.").arg(name)};
    }
    return {};
}

} // namespace

Result<QUrl> parseTeamUrl(const QString& text)
{
    const QUrl url(text.trimmed());
    if (!url.password().isEmpty() || QUrlQuery(url).hasQueryItem(u"password"_s))
        return Error{Tr::tr("Leave the password out of the address. It is given apart, and kept as a secret.")};
    const QString database = url.path().mid(1);
    if (!url.isValid() || (url.scheme() != "postgresql"_L1 && url.scheme() != "postgres"_L1) || url.host().isEmpty()
        || url.userName().isEmpty() || database.isEmpty() || database.contains(u'/') || url.hasFragment())
        return Error{Tr::tr("The address must have the form postgresql://user@host:port/database.")};
    if (const auto sound = checkTeamOptions(url); !sound)
        return sound.error();
    return url;
}

Result<TeamLink> TeamLink::read(const QString& path)
{
    const QSettings file(path, QSettings::IniFormat);
    const auto text = [&](const char* key) { return file.value("team/"_L1 + QLatin1StringView(key)).toString(); };
    const TeamLink link{
        QUrl(text("url")),
        text("id"),
        text("salt"),
        {fromKey<SecretStorage>(text("password-store")).value_or(SecretStorage::Keychain), text("password-key")}};
    if (link.url.host().isEmpty() || link.team.isEmpty()) {
        return Error{Tr::tr("%1 is damaged, or cannot be read. It says which team this data folder belongs to: move "
                            "it away, and join the team again.")
                         .arg(QDir::toNativeSeparators(path))};
    }
    return link;
}

Result<void> TeamLink::write(const QString& path, const SettingsStore::Values& own) const
{
    QSettings file(path, QSettings::IniFormat);
    file.setValue("team/url"_L1, url.toString(QUrl::FullyEncoded));
    file.setValue("team/id"_L1, team);
    file.setValue("team/salt"_L1, salt);
    file.setValue("team/password-store"_L1, keyOf(password.storage));
    file.setValue("team/password-key"_L1, password.key);
    file.beginGroup(SettingsStore::ownGroup);
    for (auto each = own.cbegin(); each != own.cend(); ++each)
        file.setValue(each.key(), each.value());
    file.sync();
    if (file.status() != QSettings::NoError)
        return Error{Tr::tr("%1 cannot be written.").arg(QDir::toNativeSeparators(path))};
    return {};
}

QMap<QString, QString> TeamLink::tlsOptions(const QString& authorities) const
{
    const QUrlQuery given(url);
    const bool needsNoProof = isLoopback(url) && !given.hasQueryItem(authorityOption);
    QMap<QString, QString> options{{tlsModeOption, needsNoProof ? u"prefer"_s : u"verify-full"_s}};
    for (const auto& [name, value] : given.queryItems(QUrl::FullyDecoded))
        options.insert(name, value);
    if (options.value(tlsModeOption).startsWith("verify"_L1) && !options.contains(authorityOption))
        options.insert(authorityOption, authorities);
    return options;
}

// libpq does not ask the system, which is where IT puts a company's own authority.
Result<void> TeamLink::provideAuthorities(const QString& authorities) const
{
    if (tlsOptions(authorities).value(authorityOption) != authorities)
        return {};
    QByteArray trusted;
    for (const QSslCertificate& certificate : QSslConfiguration::systemCaCertificates())
        trusted += certificate.toPem();
    if (QFile present(authorities); present.open(QIODevice::ReadOnly) && present.readAll() == trusted)
        return {};
    QSaveFile file(authorities);
    if (!file.open(QIODevice::WriteOnly) || file.write(trusted) < 0 || !file.commit())
        return Error{Tr::tr("%1 cannot be written: %2").arg(QDir::toNativeSeparators(authorities), file.errorString())};
    return {};
}

} // namespace pulldesk
