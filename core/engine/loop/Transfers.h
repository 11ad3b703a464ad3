#pragma once

#include "core/engine/loop/Gate.h"
#include "core/engine/loop/Lineup.h"
#include "core/engine/loop/Sessions.h"
#include "core/engine/transfer/Transfer.h"

namespace pulldesk {

/// The attempts in flight.
class Transfers : public QObject
{
public:
    Transfers(LoopContext& context, HostMonitor& hosts, Sessions& sessions, const EngineOptions& options);

    /// The plan's attempt must have been committed.
    void start(const TransferPlan& plan);
    /// Within a turn, after the gate's admit(): records the attempts that are to follow at brisk hosts.
    QList<TransferPlan> planLineup(Gate& gate) const;
    /// Once they are committed. They start only while the database is still at `version`.
    void lineUp(const QList<TransferPlan>& plans, qint64 version);
    /// Its attempts are among the next that takeFinished() gives.
    void dissolveLineup();
    /// Writes down what they have learnt so far: quotas, the state of stored files, newer versions, bytes received.
    void recordObservations();
    /// Removes those that have finished.
    QList<TransferResult> takeFinished();

    /// As they stand. One that was stopped has its ending, although it may not have finished.
    QList<TransferResult> results() const;
    void stopAll();
    /// Stops those whose pull was cancelled or replaced.
    void stopDisowned();
    /// Has one large file give up its slot, if large files have been keeping smaller ones waiting. A lineup that is
    /// stuck goes back into the queue.
    void makeWay(Gate& gate);

    bool isEmpty() const { return m_running.empty() && m_ended.isEmpty() && m_lineup.isEmpty(); }
    /// One for each attempt. Segments have only what the gate leaves over, and give it back when an attempt starts.
    QList<Slot> slotsInUse() const;
    /// With the speed since the last call.
    QList<TransferProgress> sampleProgress();

private:
    struct Running
    {
        std::unique_ptr<Transfer> transfer;
        Duration startedAt{};
        Duration sampledAt{};
        Duration recordedAt{};
        qint64 recordedBytes = 0;
        qint64 sampledBytes = 0;
        double bytesPerSecond = 0;

        Slot slot() const;
    };

    struct Ended
    {
        TransferResult result;
        Observations seen;
    };

    /// Has the next in line take the slot of each that has finished. Returns whether a turn is needed.
    bool passSlotsOn();
    bool haveOthersWritten();
    void recordObservations(const TransferPlan& plan, const Observations& seen);
    int freeSlotsAt(const Host& host) const;
    int freeSlotsInAll() const;
    int spareSlotsFor(DocumentId document, const Host& server) const;
    void reclaimSlotFor(const Host& host);

    LoopContext& m_context;
    HostMonitor& m_hosts;
    Sessions& m_sessions;
    std::vector<Running> m_running;
    QList<Ended> m_ended; ///< Until a turn takes them.
    Duration m_takenAt{};
    Lineup m_lineup;
    qsizetype m_lineupLength;
    qint64 m_lineupVersion = 0;
    Duration m_lineupTrust;
    Duration m_trustedUntil{};
    QHash<AccountId, Quota> m_quotas;
};

} // namespace pulldesk
