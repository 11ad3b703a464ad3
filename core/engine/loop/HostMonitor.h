#pragma once

#include "core/engine/loop/Context.h"
#include "core/engine/transfer/TransferResult.h"
#include "core/retry/HostHealth.h"

namespace pulldesk {

/// Keeps the load on each host within what it can take: vendor waits, quotas and outages, and the holds they cause.
class HostMonitor
{
public:
    explicit HostMonitor(LoopContext& context);

    // These may be called at any time, as they touch only memory.
    bool mayAsk(const Host& host) const;
    /// Whether an attempt that is under way may send a request now. If so, it counts against the quota from now on.
    bool admitRequest(DocumentId document, const Host& host);
    /// How many transfers the host may have at once, unless it is held.
    int allowance(const Host& host) const;
    /// Whether it has no hold, no stated quota and no refusal.
    bool isUnrestrained(const Host& host) const;
    void noteQuota(DocumentId document, const Host& host, const Quota& quota);
    /// From the head of a refusal until its attempt is recorded, nothing is sent to the host.
    void noteRefusal(DocumentId document, const Host& host);
    QList<AskedWait> spentQuotas() const;
    /// False for a while after the host has asked for a wait, or a segment has spoilt an attempt.
    bool toleratesSegments(const Host& host) const;
    /// Whether an attempt for `host`, whose file comes from `server`, may have segments now.
    bool hasRoomForSegments(const Host& host, const Host& server) const;
    /// `wait` is how long it will not be asked anyway.
    void avoidSegments(const Host& host, Duration wait);

    void reload(const QList<Hold>& endedByOthers);
    /// Moves what it remembers along with a clock that was set.
    void shiftTimes(Duration offset);
    void holdFor(const Host& host, Duration length, const QString& reason);
    /// After holdFor() on the pull's host. Wait after wait, for different documents, makes that hold an incident.
    void noteToldToWait(const TransferResult& result);
    void noteRecorded(DocumentId document);
    void noteTransientFailure(const TransferResult& result, const Failure& failure);
    /// Any outcome that is not transient ends an outage.
    void noteAnswer(const Host& host);
    void noteSuccess(const Host& host);
    void noteOutageLetter(const Host& host) { m_hostsWithOutageLetters << host; }
    bool hasSucceededSince(const Host& host, Instant time) const;

    /// Ends the holds that have run out or have nothing left to hold, and raises those of spent quotas.
    void review();
    /// Whether the last that this loop has had from the host was an answer, and not a transient failure or a wait.
    bool isAnswering(const Host& host) const { return m_answering.contains(host); }

private:
    Duration probeDelay(const TransferResult& result, int probes);

    LoopContext& m_context;
    QHash<Host, HostHealth> m_health;
    QHash<Host, Instant> m_lastSuccess;
    QHash<DocumentId, Host> m_refusals;
    QHash<DocumentId, Host> m_uncounted;  ///< Requests that no stated quota has taken in yet.
    QHash<Host, Duration> m_unsplitUntil; ///< Uptimes.
    QSet<Host> m_newQuotas;
    QSet<Host> m_answering;
    QSet<Host> m_hostsWithOutageLetters;
};

} // namespace pulldesk
