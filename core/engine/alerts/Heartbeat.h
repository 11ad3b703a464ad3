#pragma once

#include "core/engine/alerts/HookCall.h"
#include "core/engine/loop/ArchiveMonitor.h"
#include "core/engine/loop/Sessions.h"

namespace pulldesk {

/// Calls a monitor's address while pulls can go on, so that the monitor misses it when they cannot.
class Heartbeat
{
public:
    static constexpr Duration interval = 5min;
    static constexpr Duration retryInterval = 1min;
    static constexpr int failuresWorthNotice = 3;

    Heartbeat(LoopContext& context, const Sessions& sessions, const ArchiveMonitor& archive);

    void reload();
    /// Within a turn's transaction: records a call that has ended.
    void review();
    /// After the turn.
    void dispatch();
    /// Starts no more calls, and gives the last one so long.
    void stopWithin(Duration length);
    bool isIdle() const { return !m_call; }

private:
    bool canWork() const;

    LoopContext& m_context;
    const Sessions& m_sessions;
    const ArchiveMonitor& m_archive;
    std::unique_ptr<Timer> m_timer;
    std::unique_ptr<HookCall> m_call;
    QUrl m_url;
    Duration m_dueAt{}; ///< By the clock's uptime.
    int m_failures = 0;
    bool m_stopping = false;
};

} // namespace pulldesk
