#include "core/engine/loop/Loop.h"

#include "core/domain/Text.h"
#include "core/engine/KnownArchive.h"
#include "core/engine/Log.h"

#include <QTimer>

namespace pulldesk {
namespace {

// How soon the commands of other processes, sleep and a changed clock are noticed.
constexpr Duration longestTick = 500ms;
constexpr Duration progressInterval = 200ms;
// Replies are read on this thread, so it never waits long for another writer.
constexpr Duration patienceWithLock = 10ms;

} // namespace

Loop::Loop(Stores& stores, Seat* seat, const DataFolder& folder, Clock& clock, const EngineOptions& options,
           EngineMemory& memory)
    : m_context{stores, seat, folder, clock, QRandomGenerator(options.seed), options.duty, memory, [this] { wake(); }}
    , m_transfers(m_context, m_hosts, m_sessions, options)
    , m_tickTimer(clock.makeTimer([this] { guarded(&Loop::tick); }))
    , m_progressTimer(clock.makeTimer([this] { guarded(&Loop::reportProgress); }))
{
    connect(&m_context.workers, &Workers::failed, this, [this](const QString& message) { breakDown(message, false); });
    m_context.stores.database.setPatience(patienceWithLock);
    wake();
}

void Loop::wake()
{
    if (!std::exchange(m_turnQueued, true)) {
        QMetaObject::invokeMethod(
            this, [this] { guarded(&Loop::turn); }, Qt::QueuedConnection);
    }
}

void Loop::stop()
{
    m_stopping = true;
    m_context.workers.stopBy(QDeadlineTimer(stopBudget));
    m_context.comparisons.stopBy(QDeadlineTimer(stopBudget));
    m_transfers.stopAll();
    m_alerts.stop();
    wake();
}

bool Loop::isIdle() const
{
    // One that has ended has yet to be heard by its engine.
    return !m_ended && !m_turnQueued && m_transfers.isEmpty() && m_publisher.isIdle() && !m_archive.isLooking()
           && m_sessions.isReady() && !m_alerts.isWritingPage();
}

void Loop::guarded(void (Loop::*action)())
{
    if (m_ended)
        return;
    try {
        (this->*action)();
    } catch (const std::exception& error) {
        const auto* storeError = dynamic_cast<const StoreError*>(&error);
        breakDown(QString::fromUtf8(error.what()), storeError && storeError->isDamage());
    }
}

void Loop::breakDown(const QString& message, bool damaged)
{
    if (m_ended)
        return;
    abandon();
    emit broke(message, damaged);
}

void Loop::abandon()
{
    if (std::exchange(m_ended, true))
        return;
    // A wait that cannot be written down is still obeyed: the next loop inherits it.
    m_transfers.stopAll();
    for (const TransferResult& result : m_uncommitted + m_transfers.results())
        m_context.memory.unsavedWaits += m_hostNews.waitsAskedIn(result);
    m_context.memory.unsavedWaits += m_hosts.spentQuotas();
}

void Loop::turn()
{
    m_turnQueued = false;
    Database& database = m_context.stores.database;
    const auto versionBefore = m_seenVersion;
    Plans plans;
    if (!database.tryTransact([&] { plans = decide(); })) {
        // This wait is for another writer and not for a time, so it does not go by the injected clock.
        m_turnQueued = true;
        QTimer::singleShot(patienceWithLock, this, [this] { guarded(&Loop::turn); });
        return;
    }
    m_uncommitted.clear();
    m_context.memory.unsavedWaits.clear();
    m_context.memory.hasStarted = true;

    if (!m_context.isPuller())
        throw StoreError(Tr::tr("The team's database answers too slowly for this workstation to pull."), false);
    for (const TransferPlan& plan : std::as_const(plans.starting))
        m_transfers.start(plan);
    m_transfers.lineUp(plans.following, m_seenVersion.value());
    m_publisher.dispatch(m_transfers.isEmpty());
    m_writer.dispatch();
    m_alerts.dispatch();

    if (!m_transfers.isEmpty() && !m_progressTimer->isActive())
        m_progressTimer->start(progressInterval);
    const qint64 ownChanges = database.ownChanges();
    if (std::exchange(m_ownChanges, ownChanges) != ownChanges || versionBefore != m_seenVersion)
        emit changed();
    if (m_stopping)
        return finishStopping();
    m_caretaker.backUp();
    if (m_context.duty == Duty::Everything)
        m_sessions.keepAlive();
    arm();
    if (isIdle())
        emit becameIdle();
}

Loop::Plans Loop::decide()
{
    // First catch up with what others have written and with the clock, as every later step reads both.
    const qint64 version = m_context.stores.database.version();
    if (const auto seen = std::exchange(m_seenVersion, version); !seen)
        recover();
    else if (seen != version)
        reload();
    if (const auto change = m_scheduler.followClock())
        m_hosts.shiftTimes(*change);
    m_decidedAt = m_context.now();
    for (const AskedWait& wait : std::as_const(m_context.memory.unsavedWaits))
        m_hostNews.obey(wait);

    // What has ended frees slots and raises holds, so it comes before anything starts.
    recordWhatHasEnded();
    m_caretaker.review();
    if (m_stopping)
        m_caretaker.noteStop();

    // What has fallen due joins the queue before the holds are reviewed: an outage ends when nothing is queued.
    if (m_context.duty == Duty::Everything && !m_stopping)
        m_scheduler.queueDueRuns();
    m_context.deadLetters.endSnoozes(m_context.now());
    m_context.stores.pulls.wakeDue(m_context.now());
    m_hosts.review();

    // Nothing is renamed or started but on the word of a fresh look at the archive.
    if (!m_stopping)
        m_archive.review();
    if (m_archive.isInUseElsewhere())
        m_transfers.stopAll();
    m_refiler.resumeMoves();
    m_publisher.planNextBatch();

    // Pulls get their turn between two batches of moves.
    Plans plans;
    if (mayStartPulls()) {
        plans.starting =
            m_gate.admit(m_transfers.slotsInUse(), [this](DocumentId id) { return m_publisher.isFlushing(id); });
        plans.following = m_transfers.planLineup(m_gate);
    } else {
        m_transfers.dissolveLineup();
    }
    if (!m_stopping)
        m_refiler.planNextBatch();

    const bool isBusy = !plans.starting.isEmpty() || !m_transfers.isEmpty() || !m_publisher.isIdle();
    m_alerts.review(isBusy ? Pace::Busy : m_stopping ? Pace::Ending : Pace::AtRest);
    return plans;
}

void Loop::recordWhatHasEnded()
{
    m_transfers.recordObservations();
    m_uncommitted = m_transfers.takeFinished();
    Recorder::Results plain;
    for (const TransferResult& result : std::as_const(m_uncommitted)) {
        const bool isPlain = Recorder::isPlain(result);
        // What follows from a failure depends on the successes before it.
        if (!isPlain)
            m_recorder.record(std::exchange(plain, {}));
        m_hostNews.note(result);
        if (std::holds_alternative<ending::Received>(result.ending))
            m_publisher.add(result);
        else if (isPlain)
            plain.emplace_back(result);
        else
            m_recorder.record({result});
    }
    m_recorder.record(plain);
    m_writer.recordFinishedWork();
    m_publisher.recordFinishedWork();
}

bool Loop::mayStartPulls() const
{
    return !m_stopping && m_context.duty != Duty::PublishOnly && !m_context.holds.has(HoldScope::everything())
           && m_archive.isUsable() && m_sessions.isReady() && !m_publisher.isBacklogged() && !m_refiler.isMoving();
}

void Loop::recover()
{
    Stores& stores = m_context.stores;
    stores.attempts.interruptRunning(Tr::tr("Pulldesk ended before this attempt did."));
    stores.pulls.requeueRunning();
    // A restart may have brought a token or a keychain, so each dead sign-in is tried once more.
    if (m_context.duty != Duty::PublishOnly) {
        for (const Account& account : stores.accounts.all())
            m_context.deadLetters.retrySignIn(account, {m_context.now(), {}, Tr::tr("Pulldesk was restarted.")});
    }
    // That was another workstation's proxy.
    if (m_context.seat && m_context.seat->followsAnother())
        m_context.deadLetters.retryProxy({m_context.now(), {}, Tr::tr("Another workstation pulls now.")});
    reload();
    m_scheduler.recover();
    m_refiler.recover();
    m_caretaker.noteStart();
}

void Loop::reload()
{
    m_context.settings = m_context.stores.settings.load();
    m_context.policies = m_context.stores.settings.policies();
    m_context.archive = knownArchive(m_context.stores, m_context.folder);
    const QList<Hold> endedByOthers = m_context.holds.reload();
    m_hosts.reload(endedByOthers);
    m_sessions.reload(endedByOthers);
    m_alerts.reload();
    if (m_context.holds.has(HoldScope::everything()))
        m_transfers.stopAll();
    m_transfers.stopDisowned();
}

void Loop::arm()
{
    Stores& stores = m_context.stores;
    const Instant now = m_context.now();
    const auto [wait, snooze, run, publication, refiling, toNextLook] = stores.database.readAtOnce(
        [&] { return stores.pulls.earliestDeadline(); }, [&] { return stores.deadLetters.earliestSnoozeEnd(); },
        [&] { return m_context.duty == Duty::Everything ? stores.documents.earliestRun() : std::nullopt; },
        [&] { return m_publisher.nextDeadline(); }, [&] { return stores.refilings.nextAfter(m_decidedAt); },
        [&] { return m_archive.timeToNextLook(); });
    m_deadline = earliest({wait, snooze, run, publication, refiling, m_context.holds.nextDeadline(m_decidedAt),
                           now + toNextLook})
                     .value();
    m_tickTimer->start(std::min(m_deadline - now, longestTick));
}

void Loop::tick()
{
    const Instant now = m_context.now();
    if (m_deadline <= now || m_scheduler.hasClockChanged() || m_context.stores.database.version() != m_seenVersion)
        wake();
    else
        m_tickTimer->start(std::min(m_deadline - now, longestTick));
}

void Loop::reportProgress()
{
    emit progressed(m_transfers.sampleProgress());
    if (m_transfers.isEmpty())
        return;
    if (mayStartPulls())
        m_transfers.makeWay(m_gate);
    m_progressTimer->start(progressInterval);
}

void Loop::finishStopping()
{
    if (!m_transfers.isEmpty() || !m_publisher.isIdle() || !m_alerts.hasStopped() || m_caretaker.isBackingUp()
        || m_archive.isLooking())
        return;
    m_ended = true;
    m_archive.releaseClaim();
    emit stopped();
}

} // namespace pulldesk
