#pragma once

#include "core/engine/alerts/Alerts.h"
#include "core/engine/loop/Caretaker.h"
#include "core/engine/loop/HostNews.h"
#include "core/engine/loop/Publisher.h"
#include "core/engine/loop/Refiler.h"
#include "core/engine/loop/Scheduler.h"
#include "core/engine/loop/Transfers.h"

namespace pulldesk {

/// The engine's working state, and the turn that moves it on. A turn is one transaction: it records what has ended,
/// acts on the clock, and records the attempts that start. The database is the truth, so after a fault the whole
/// loop is thrown away and a new one recovers, as it would after a crash.
class Loop : public QObject
{
    Q_OBJECT

public:
    /// `seat` is null outside a team.
    Loop(Stores& stores, Seat* seat, const DataFolder& folder, Clock& clock, const EngineOptions& options,
         EngineMemory& memory);

    /// Asks for a turn soon. Calls before that turn are merged.
    void wake();
    void stop();
    /// Ends it where it is. The waits that it has not written down go into the engine's memory.
    void abandon();
    bool isIdle() const;
    bool isSending() const { return m_alerts.isSending(); }

signals:
    void changed();
    void progressed(const QList<pulldesk::TransferProgress>& transfers);
    void becameIdle();
    void stopped();
    /// No turn follows.
    void broke(const QString& message, bool damaged);

private:
    struct Plans
    {
        QList<TransferPlan> starting;
        QList<TransferPlan> following; ///< For the lineup.
    };

    void guarded(void (Loop::*action)());
    void breakDown(const QString& message, bool damaged);
    void turn();
    Plans decide();
    void recover();
    void recordWhatHasEnded();
    void reload();
    void tick();
    void arm();
    void reportProgress();
    void finishStopping();
    bool mayStartPulls() const;

    LoopContext m_context;
    HostMonitor m_hosts{m_context};
    HostNews m_hostNews{m_context, m_hosts};
    ArchiveMonitor m_archive{m_context};
    Passes m_passes{m_context};
    Scheduler m_scheduler{m_context};
    Caretaker m_caretaker{m_context};
    Sessions m_sessions{m_context};
    Gate m_gate{m_context, m_hosts, m_passes};
    Recorder m_recorder{m_context, m_hosts, m_archive, m_passes};
    ArchiveWriter m_writer{m_context, m_archive};
    Publisher m_publisher{m_context, m_recorder, m_archive, m_writer};
    Refiler m_refiler{m_context, m_archive, m_writer};
    Transfers m_transfers;
    Alerts m_alerts{m_context, m_hosts, m_archive, m_sessions};

    std::unique_ptr<Timer> m_tickTimer;
    std::unique_ptr<Timer> m_progressTimer;
    QList<TransferResult> m_uncommitted; ///< Taken by the turn under way.
    Instant m_decidedAt;
    Instant m_deadline;
    std::optional<qint64> m_seenVersion;
    qint64 m_ownChanges = 0;
    bool m_turnQueued = false;
    bool m_stopping = false;
    bool m_ended = false;
};

} // namespace pulldesk
