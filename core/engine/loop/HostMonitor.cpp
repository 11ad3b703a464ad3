#include "core/engine/loop/HostMonitor.h"

#include "core/domain/Text.h"
#include "core/http/NetworkSetup.h"
#include "core/retry/ProbeChoice.h"

namespace pulldesk {
namespace {

constexpr Duration timeWithoutSegments = 1h;

QString quotaReason(const Host& host)
{
    return Tr::tr("The request quota of %1 is used up.").arg(host.displayName());
}

QString outageReason(const Host& host, const Failure& failure, bool isOffline)
{
    if (isOffline)
        return Tr::tr("This computer is offline, so %1 cannot be reached.").arg(host.displayName());
    if (failure.obstacle == Obstacle::ProxyDown)
        return Tr::tr("The proxy does not answer. %1").arg(failure.message);
    return Tr::tr("%1 seems to be down. %2").arg(host.displayName(), failure.message);
}

} // namespace

HostMonitor::HostMonitor(LoopContext& context)
    : m_context(context)
{
}

bool HostMonitor::mayAsk(const Host& host) const
{
    const auto hold = m_context.holds.find(HoldScope::of(host));
    if (hold && hold->isVendorWait() && hold->until > m_context.now())
        return false;
    return allowance(host) > 0;
}

bool HostMonitor::admitRequest(DocumentId document, const Host& host)
{
    m_uncounted.remove(document);
    const auto left = m_health.value(host).requestsLeft(m_context.now());
    if (!mayAsk(host) || (left && std::count(m_uncounted.cbegin(), m_uncounted.cend(), host) >= *left)
        || !m_context.isPuller())
        return false;
    m_uncounted.insert(document, host);
    return true;
}

int HostMonitor::allowance(const Host& host) const
{
    if (std::find(m_refusals.cbegin(), m_refusals.cend(), host) != m_refusals.cend())
        return 0;
    return m_health.value(host).allowance(m_context.settings.maxPerHost, m_context.now());
}

bool HostMonitor::isUnrestrained(const Host& host) const
{
    return allowance(host) == m_context.settings.maxPerHost && !m_health.value(host).requestsLeft(m_context.now())
           && !m_context.holds.has(HoldScope::of(host));
}

void HostMonitor::noteQuota(DocumentId document, const Host& host, const Quota& quota)
{
    m_uncounted.remove(document);
    m_health[host].noteQuota(quota, m_context.now());
    m_newQuotas << host;
}

void HostMonitor::noteRefusal(DocumentId document, const Host& host)
{
    m_refusals.insert(document, host);
}

bool HostMonitor::toleratesSegments(const Host& host) const
{
    return m_unsplitUntil.isEmpty() || m_unsplitUntil.value(host) <= m_context.clock.uptime();
}

bool HostMonitor::hasRoomForSegments(const Host& host, const Host& server) const
{
    const auto isAtEase = [this](const Host& each) {
        return toleratesSegments(each) && !m_context.holds.has(HoldScope::of(each)) && allowance(each) > 1;
    };
    return isAtEase(host) && isAtEase(server) && !m_health.value(server).requestsLeft(m_context.now());
}

void HostMonitor::avoidSegments(const Host& host, Duration wait)
{
    Duration& until = m_unsplitUntil[host];
    until = std::max(until, m_context.clock.uptime() + wait + timeWithoutSegments);
}

void HostMonitor::noteRecorded(DocumentId document)
{
    m_refusals.remove(document);
    m_uncounted.remove(document);
}

void HostMonitor::reload(const QList<Hold>& endedByOthers)
{
    for (const Hold& hold : endedByOthers)
        m_health[Host::fromString(hold.scope.toString())].startOver();
    for (const Hold& hold : m_context.holds.all()) {
        if (hold.cause == HoldCause::Throttled) {
            const Host host = Host::fromString(hold.scope.toString());
            m_health[host].slowDown();
            avoidSegments(host, hold.until.value_or(m_context.now()) - m_context.now());
        }
    }
    const QList<Host> hosts = m_context.stores.deadLetters.hostsWithOutageLetters();
    m_hostsWithOutageLetters = {hosts.cbegin(), hosts.cend()};
}

void HostMonitor::shiftTimes(Duration offset)
{
    for (HostHealth& health : m_health)
        health.shiftTimes(offset);
    for (Instant& time : m_lastSuccess)
        time += offset;
}

void HostMonitor::holdFor(const Host& host, Duration length, const QString& reason)
{
    m_answering.remove(host);
    m_health[host].slowDown();
    avoidSegments(host, length);
    const Instant now = m_context.now();
    Hold hold{HoldScope::of(host), HoldCause::Throttled, reason, now, now + length};
    if (const auto old = m_context.holds.find(hold.scope); old && old->isVendorWait()) {
        hold.since = old->since;
        hold.until = std::max(hold.until, old->until);
        hold.probes = old->probes;
    }
    m_context.holds.raise(hold);
}

void HostMonitor::noteToldToWait(const TransferResult& result)
{
    const Pull& pull = result.plan.pull;
    HostHealth& health = m_health[pull.host];
    health.noteTransientFailure(pull.document);
    Hold hold = m_context.holds.find(HoldScope::of(pull.host)).value();
    if (pull.probe != Probe::None)
        hold.until =
            std::max(hold.until, {m_context.now() + result.plan.policy.backoff(++hold.probes, m_context.draw())});
    else if (health.looksDown())
        hold.probes = std::max(hold.probes, 1);
    m_context.holds.raise(hold);
}

QList<AskedWait> HostMonitor::spentQuotas() const
{
    const Instant now = m_context.now();
    QList<AskedWait> waits;
    for (const Host& host : m_health.keys()) {
        if (const auto until = m_health.value(host).spentUntil(now))
            waits << AskedWait{host, {}, *until, quotaReason(host)};
    }
    return waits;
}

void HostMonitor::noteTransientFailure(const TransferResult& result, const Failure& failure)
{
    const Host& host = result.plan.pull.host;
    m_answering.remove(host);
    HostHealth& health = m_health[host];
    health.noteTransientFailure(result.plan.document.id);

    // Attempts that were already under way when the hold began are no probes.
    const auto old = m_context.holds.find(HoldScope::of(host));
    if (old ? !old->isIncident() || result.plan.pull.probe == Probe::None : !health.looksDown())
        return;

    const bool offline = !result.answeredBy && !hasNetworkFor(result.plan.document.url);
    const Instant now = m_context.now();
    const int probes = old ? old->probes + 1 : 0;
    m_context.holds.raise({.scope = HoldScope::of(host),
                           .cause = offline ? HoldCause::Offline : HoldCause::Outage,
                           .reason = outageReason(host, failure, offline),
                           .since = old ? old->since : now,
                           .until = now + probeDelay(result, probes),
                           .probes = probes});
}

Duration HostMonitor::probeDelay(const TransferResult& result, int probes)
{
    int step = probes + 1;
    const Host& host = result.plan.pull.host;
    if (m_context.stores.documents.lastWorking(host, m_context.now(), 1).isEmpty()) {
        const HostQueue queue = m_context.stores.pulls.queueOf(host);
        step = probeStep(probes, queue.leastAttempts, queue.pulls);
    }
    return result.plan.policy.backoff(step, m_context.draw());
}

void HostMonitor::noteAnswer(const Host& host)
{
    const auto hold = m_context.holds.find(HoldScope::of(host));
    // A reply that was on its way when the vendor refused another says nothing of what the vendor will take next.
    if (hold && hold->isVendorWait() && hold->until > m_context.now())
        return;
    m_answering << host;
    if (m_health.contains(host))
        m_health[host].noteAnswer();
    m_context.holds.release(HoldScope::of(host));
}

void HostMonitor::noteSuccess(const Host& host)
{
    noteAnswer(host);
    const Instant now = m_context.now();
    m_lastSuccess.insert(host, now);
    if (m_hostsWithOutageLetters.remove(host))
        m_context.deadLetters.retryAfterOutage(host, now);
}

bool HostMonitor::hasSucceededSince(const Host& host, Instant time) const
{
    return m_lastSuccess.value(host) >= time || m_context.stores.documents.lastSuccess(host, m_context.now()) >= time;
}

void HostMonitor::review()
{
    const Instant now = m_context.now();
    for (const Hold& hold : m_context.holds.all()) {
        const bool mayEnd = hold.isOutage() || (hold.isVendorWait() && hold.until <= now);
        if (mayEnd
            && !(hold.isIncident() && m_context.stores.pulls.hasWorkFor(Host::fromString(hold.scope.toString()))))
            m_context.holds.release(hold.scope);
    }
    for (const Host& host : std::exchange(m_newQuotas, {})) {
        const auto until = m_health.value(host).spentUntil(now);
        const auto old = m_context.holds.find(HoldScope::of(host));
        if (until && !(old && old->cause == HoldCause::Throttled && old->until >= until)) {
            m_context.holds.raise(
                {HoldScope::of(host), HoldCause::Quota, quotaReason(host), old ? old->since : now, until});
        }
    }
}

} // namespace pulldesk
