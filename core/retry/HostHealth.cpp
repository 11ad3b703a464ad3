#include "core/retry/HostHealth.h"

namespace pulldesk {

void HostHealth::noteAnswer()
{
    m_failingInARow.clear();
    m_recovering = false;
}

void HostHealth::slowDown()
{
    m_quota.reset();
    m_recovering = true;
}

void HostHealth::startOver()
{
    m_failingInARow.clear();
    slowDown();
}

void HostHealth::noteQuota(const Quota& quota, Instant now)
{
    // Replies overtake each other, so within one window the lowest count is the latest. A reset is given in whole
    // seconds and measured against a Date in whole seconds, so one window's resets can differ by up to a second.
    const bool sameWindow = m_quota && m_quota->resetsAt > now && quota.resetsAt - m_quota->resetsAt < 1s;
    if (sameWindow) {
        m_quota->remaining = std::min(m_quota->remaining, quota.remaining);
        m_quota->resetsAt = std::min(m_quota->resetsAt, quota.resetsAt);
    } else {
        m_quota = quota;
    }
}

void HostHealth::shiftTimes(Duration offset)
{
    if (m_quota)
        m_quota->resetsAt += offset;
}

std::optional<Instant> HostHealth::spentUntil(Instant now) const
{
    if (m_quota && m_quota->remaining <= 0 && m_quota->resetsAt > now)
        return m_quota->resetsAt;
    return std::nullopt;
}

std::optional<qint64> HostHealth::requestsLeft(Instant now) const
{
    if (!m_quota)
        return std::nullopt;
    // After the reset, the first reply tells how much there is.
    return m_quota->resetsAt > now ? m_quota->remaining : std::max<qint64>(m_quota->remaining, 1);
}

int HostHealth::allowance(int most, Instant now) const
{
    return int(std::clamp<qint64>(requestsLeft(now).value_or(most), 0, m_recovering ? 1 : most));
}

} // namespace pulldesk
