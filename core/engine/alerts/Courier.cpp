#include "core/engine/alerts/Courier.h"

#include "core/engine/alerts/AlertHealth.h"

namespace pulldesk {

static_assert(2 * Courier::patienceAtStop < stopBudget);

Courier::Courier(LoopContext& context, const Sessions& sessions)
    : m_context(context)
    , m_sessions(sessions)
    , m_timer(context.clock.makeTimer(context.wake))
{
}

void Courier::reload()
{
    std::map<AlertId, Channel> old = std::exchange(m_channels, {});
    for (const Alert& alert : m_context.stores.alerts.all()) {
        Channel& channel = m_channels[alert.id] = std::move(old[alert.id]);
        if (channel.wasRefused && alert.waiting > channel.alert.waiting)
            channel.retryAt = {};
        channel.alert = alert;
        // A person's test may have passed.
        if (alert.problem.isEmpty())
            channel.backoff = channel.retryAt = {};
    }
}

void Courier::review()
{
    Stores& stores = m_context.stores;
    bool hasRecorded = false;
    for (auto& [id, channel] : m_channels) {
        if (!channel.call || !channel.call->outcome())
            continue;
        const HookOutcome outcome = *std::exchange(channel.call, nullptr)->outcome();
        recordPost(stores, id, outcome, m_context.now());
        hasRecorded = true;
        channel.wasRefused = outcome.blamesMessage;
        if (outcome.problem.isEmpty()) {
            stores.alerts.noteTaken(id, channel.message);
            continue;
        }
        if (outcome.blamesMessage)
            stores.alerts.noteRefused(id, channel.message);
        channel.backoff = std::clamp(2 * channel.backoff, firstBackoff, longestBackoff);
        channel.retryAt = m_context.clock.uptime() + channel.backoff;
    }
    if (hasRecorded)
        reload();
}

void Courier::dispatch()
{
    if (m_channels.empty() || !m_sessions.isReady())
        return;
    const Duration now = m_context.clock.uptime();
    if (m_stoppedAt && now > *m_stoppedAt + patienceAtStop)
        return;
    std::optional<Duration> soonest;
    for (auto& [id, channel] : m_channels) {
        if (channel.call || channel.alert.waiting == 0)
            continue;
        const Duration wait = std::max(channel.retryAt - now, waitLeft(channel.alert, m_context.now()));
        if (wait <= 0ms)
            post(channel);
        else
            soonest = std::min(wait, soonest.value_or(wait));
    }
    if (soonest)
        m_timer->start(*soonest);
}

void Courier::post(Channel& channel)
{
    const auto message = m_context.stores.alerts.nextFor(channel.alert.id);
    if (!message)
        return;
    channel.message = message->id;
    channel.call = std::make_unique<HookCall>(m_sessions.services());
    QObject::connect(channel.call.get(), &HookCall::finished, channel.call.get(), m_context.wake);
    if (m_stoppedAt)
        channel.call->limitTo(patienceAtStop);
    channel.call->post(channel.alert, *message, m_context.folder.path());
}

void Courier::stop()
{
    m_stoppedAt = m_context.clock.uptime();
    for (auto& [id, channel] : m_channels) {
        if (channel.call)
            channel.call->limitTo(patienceAtStop);
        // The next start may be a day away, so a failure that is not recent is worth one more try.
        if (channel.retryAt - channel.backoff + patienceAtStop < m_stoppedAt)
            channel.retryAt = {};
    }
}

bool Courier::isIdle() const
{
    return std::ranges::none_of(m_channels, [](const auto& entry) { return entry.second.call != nullptr; });
}

} // namespace pulldesk
