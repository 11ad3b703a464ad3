#pragma once

#include "core/domain/Failure.h"
#include "core/domain/Host.h"
#include "core/domain/Time.h"

namespace pulldesk {

/// SignInRequired means that only a person can help. StorageFailed means that the secret store, not the archive,
/// could not be written. Other codes are those of the token request, and may pass.
struct TokenFailure
{
    Failure failure;
    std::optional<Duration> vendorWait;
    std::optional<Host> heldHost; ///< Set if nothing was sent, because the token endpoint is on hold.

    static TokenFailure needsPerson(const QString& message) { return {{ErrorKind::SignInRequired, message}}; }
    static TokenFailure held(const Host& host);
};

/// What a token endpoint hands out.
struct TokenSet
{
    QByteArray accessToken;
    QByteArray refreshToken;
    Instant issuedAt;
    std::optional<Duration> lifetime; ///< Of the access token. Without one, it serves until it is rejected.
    bool refreshSpent = false;        ///< The refresh token went out, and no successor has been saved.

    /// When to get the next access token: a little before this one ends.
    Instant renewAt() const;
    /// The last moment at which a request can still set out with the access token.
    Instant usableUntil() const;

    QByteArray serialized() const;
    /// Anything but a result of serialized() gives a set without tokens.
    static TokenSet deserialize(const QByteArray& entry);
};

} // namespace pulldesk
