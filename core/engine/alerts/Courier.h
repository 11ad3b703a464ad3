#pragma once

#include "core/engine/alerts/HookCall.h"
#include "core/engine/loop/Sessions.h"

#include <map>

namespace pulldesk {

/// Posts the messages that wait, one at a time for each alert, until each is taken. It uses no transfer slot, and
/// raises no hold.
class Courier
{
public:
    static constexpr Duration firstBackoff = 2s;
    static constexpr Duration longestBackoff = 15min;
    /// A stop starts posts for so long, and gives each so long.
    static constexpr Duration patienceAtStop = 4s;

    Courier(LoopContext& context, const Sessions& sessions);

    /// After the alerts or their messages have changed.
    void reload();
    /// Within a turn's transaction: records the posts that have ended.
    void review();
    /// After the turn: starts those that are due.
    void dispatch();
    void stop();
    bool isIdle() const;

private:
    /// The backoff is not stored, so each start tries once more.
    struct Channel
    {
        Alert alert;
        std::unique_ptr<HookCall> call;
        MessageId message;       ///< Of the call.
        bool wasRefused = false; ///< The backoff is for one message, and a new one need not wait.
        Duration backoff{};
        Duration retryAt{}; ///< By the clock's uptime.
    };

    void post(Channel& channel);

    LoopContext& m_context;
    const Sessions& m_sessions;
    std::unique_ptr<Timer> m_timer;
    std::map<AlertId, Channel> m_channels;
    std::optional<Duration> m_stoppedAt;
};

} // namespace pulldesk
