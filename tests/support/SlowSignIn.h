#pragma once

#include "core/accounts/AccountSecrets.h"
#include "core/accounts/TokenSet.h"
#include "tests/support/EngineFixture.h"

namespace pulldesk::test {

/// An OAuth account at `site` whose access token has run out. Its next refresh hangs until Site::heal(), and then
/// gives the refresh token "successor". Secrets must be kept in a file.
inline Account signInAt(Site& site, Desk& desk)
{
    Account account = must(desk.accounts.save({.name = u"Slow"_s,
                                               .grant = Grant::Code,
                                               .baseUrl = site.url("/"),
                                               .authUrl = site.url("/authorize"),
                                               .tokenUrl = site.url("/token"),
                                               .clientId = u"pulldesk"_s}));
    const TokenSet tokens{
        .accessToken = "old", .refreshToken = "first", .issuedAt = desk.queries.now() - 2h, .lifetime = 1h};
    must(makeSecretStore(SecretStorage::File, desk.folder().path())
             ->write(entryName(account, SecretKind::SignIn), tokens.serialized())
             .result());
    site.script("/token", {{.body = R"({"access_token": "new", "refresh_token": "successor", "expires_in": 3600})",
                            .cutAfter = 1,
                            .stall = true}});
    return account;
}

inline QByteArray storedRefreshToken(const DataFolder& folder, const Account& account)
{
    const auto secrets = makeSecretStore(SecretStorage::File, folder.path());
    return TokenSet::deserialize(must(secrets->read(entryName(account, SecretKind::SignIn)).result())).refreshToken;
}

} // namespace pulldesk::test
