#pragma once

#include "core/engine/loop/HostMonitor.h"

namespace pulldesk {

/// What an attempt's reply says of its host. It holds even where the pull has been cancelled.
class HostNews
{
public:
    HostNews(LoopContext& context, HostMonitor& hosts)
        : m_context(context)
        , m_hosts(hosts)
    {
    }

    void note(const TransferResult& result);
    /// Touches only memory.
    QList<AskedWait> waitsAskedIn(const TransferResult& result) const;
    void obey(const AskedWait& wait);

private:
    LoopContext& m_context;
    HostMonitor& m_hosts;
};

} // namespace pulldesk
