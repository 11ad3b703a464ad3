#include "core/store/TeamAddress.h"

namespace pulldesk {

void TeamSession::startOver(const QString& password)
{
    const QMutexLocker lock(&m_mutex);
    m_password = password;
    m_timeAtBoot.reset();
    m_refusedUntil = {};
}

QString TeamSession::password() const
{
    const QMutexLocker lock(&m_mutex);
    return m_password;
}

std::optional<Instant> TeamSession::now() const
{
    const QMutexLocker lock(&m_mutex);
    return m_timeAtBoot ? std::optional(*m_timeAtBoot + m_system.uptime()) : std::nullopt;
}

void TeamSession::noteTime(Instant time, Duration askedAt)
{
    // It is corrected only as far as the answer proves it wrong, so that the network's delays do not shake it.
    constexpr Duration rounding = 2ms;
    const QMutexLocker lock(&m_mutex);
    const Instant earliest = time - m_system.uptime();
    m_timeAtBoot = std::clamp(m_timeAtBoot.value_or(earliest), earliest - rounding, time - askedAt + rounding);
}

QString TeamSession::refusal() const
{
    const QMutexLocker lock(&m_mutex);
    return m_system.uptime() < m_refusedUntil ? m_refusal : QString();
}

void TeamSession::noteRefusal(const QString& message)
{
    const QMutexLocker lock(&m_mutex);
    m_refusal = message;
    m_refusedUntil = m_system.uptime() + 15min;
}

} // namespace pulldesk
