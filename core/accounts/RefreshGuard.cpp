#include "core/accounts/RefreshGuard.h"

#include "core/accounts/SignInLock.h"

#include <QDeadlineTimer>
#include <QTimer>

#include <atomic>

namespace pulldesk {
namespace {

std::atomic<int> refreshesUnderWay = 0;

// In real time, as that is where the other threads live.
void pollRefreshes(QDeadlineTimer deadline, QObject* context, const std::function<void()>& next)
{
    if (refreshesUnderWay == 0 || deadline.hasExpired())
        return next();
    QTimer::singleShot(50ms, context, [deadline, context, next] { pollRefreshes(deadline, context, next); });
}

} // namespace

RefreshGuard::RefreshGuard()
{
    ++refreshesUnderWay;
}

RefreshGuard::~RefreshGuard()
{
    --refreshesUnderWay;
}

void afterRefreshes(QObject* context, const std::function<void()>& next)
{
    pollRefreshes(QDeadlineTimer(SignInLock::longestWait), context, next);
}

} // namespace pulldesk
