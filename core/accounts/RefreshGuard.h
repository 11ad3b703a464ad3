#pragma once

#include <QObject>

#include <functional>

namespace pulldesk {

/// Lives while a refresh token is spent and its successor is not saved yet. To end the process then costs the sign-in,
/// whichever thread the refresh is on and whoever has given up on it, so guards are counted for the whole process.
class RefreshGuard
{
public:
    RefreshGuard();
    ~RefreshGuard();
    Q_DISABLE_COPY_MOVE(RefreshGuard)
};

/// Calls `next` once no refresh is under way in this process, which may be at once, unless `context` is gone by then.
/// A refresh ends by its own timeouts; a keychain that never answers is waited for as long as a SignInLock would.
void afterRefreshes(QObject* context, const std::function<void()>& next);

} // namespace pulldesk
