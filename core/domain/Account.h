#pragma once

#include "core/domain/Ids.h"
#include "core/domain/Keys.h"
#include "core/domain/Time.h"

#include <QUrl>

namespace pulldesk {

enum class AccountKind { Http, Procore, Autodesk, Bluebeam };

constexpr auto keysOf(AccountKind)
{
    return std::array{"http", "procore", "autodesk", "bluebeam"};
}

/// How an account comes by its token: it is given one, a person signs in, or the app signs in as itself.
enum class Grant { Token, Code, ClientCredentials };

constexpr auto keysOf(Grant)
{
    return std::array{"token", "code", "client-credentials"};
}

/// A way in to a vendor, without its secrets: those are in the secret store, or in the variables named here.
struct Account
{
    AccountId id;
    QString name;
    AccountKind kind = AccountKind::Http;
    Grant grant = Grant::Token;
    QString region; ///< A key of Vendor::regions; empty for the first.
    QUrl baseUrl;   ///< Where an Http account's token goes. For a vendor, it replaces every API origin.
    QUrl authUrl;   ///< An Http account's sign-in page. For a vendor, it replaces every sign-in origin.
    QUrl tokenUrl;  ///< An Http account's token endpoint.
    QString scope;
    QString tokenEnv;
    QString tokenHeader; ///< The header of an API key; empty for a bearer token.
    QString clientId;
    QString clientSecretEnv;
    QString company;
    QString redirectUri;
    QString secretKey; ///< Names this account's entry in the secret store. Random, and no secret itself.

    friend bool operator==(const Account&, const Account&) = default;
};

inline constexpr QLatin1StringView usualRedirectUri("http://localhost:53682/callback");
/// The vendor shows the person a code to paste, and sends the browser nowhere.
inline constexpr QLatin1StringView pastedCodeRedirectUri("urn:ietf:wg:oauth:2.0:oob");

/// Where and how an account gets its tokens.
struct OAuthServer
{
    enum class ClientAuthentication { InBody, Basic };

    QUrl authorizeUrl;
    QUrl tokenUrl;
    QString scope;
    QString redirectUri; ///< A loopback address, or pastedCodeRedirectUri.
    bool pkce = false;
    ClientAuthentication clientAuthentication = ClientAuthentication::InBody;
    std::optional<Duration> refreshTokenLifetime; ///< How long an unused refresh token lasts, if not for ever.
    bool spendsRefreshTokenOnAnyAnswer = false;   ///< Also where it turns the request away, with a 429 or a 503.
};

} // namespace pulldesk
