#include "core/engine/Engine.h"

#include "core/accounts/RefreshGuard.h"
#include "core/engine/Log.h"
#include "core/engine/loop/Loop.h"
#include "core/engine/team/Seat.h"

#include <QLockFile>

#ifdef Q_OS_LINUX
#include <sched.h>
#endif

namespace pulldesk {
namespace {

constexpr Duration firstRetryDelay = 2s;
constexpr Duration reconnectDelay = 1s;
constexpr Duration longestRetryDelay = 5min;

/// The network's threads and the workers inherit this. A thread that is woken then waits for its turn, and finds more
/// to do in it: small files take less time.
void declareBatchWork()
{
#ifdef Q_OS_LINUX
    if (const sched_param none{}; sched_getscheduler(0) == SCHED_OTHER)
        sched_setscheduler(0, SCHED_BATCH, &none);
#endif
}

} // namespace

Engine::Engine(DataFolder folder, Clock& clock, EngineOptions options, QObject* parent)
    : QObject(parent)
    , m_folder(std::move(folder))
    , m_clock(clock)
    , m_options(options)
{
}

Engine::~Engine() = default;

Result<void, LockRefusal> Engine::start()
{
    if (isRunning())
        return {};
    auto lock = m_folder.lockEngine();
    if (!lock)
        return lock.error();
    m_lock = std::move(*lock);
    declareBatchWork();
    qCInfo(lcEngine) << "Pulldesk " PULLDESK_VERSION " started";
    m_stopping = false;
    m_timer = m_clock.makeTimer([this] { m_stopping ? finish() : begin(); });
    begin();
    return {};
}

void Engine::begin()
{
    letGo();
    m_loopMadeAt = m_clock.uptime();
    try {
        m_stores = std::make_unique<Stores>(m_folder.database());
        m_stores->database.team() ? takeSeat() : makeLoop();
    } catch (const StoreError& error) {
        breakDown(error.message(), error.isDamage());
    }
}

void Engine::takeSeat()
{
    m_seat = std::make_unique<Seat>(*m_stores, m_folder, m_clock, m_options, m_memory);
    connect(m_seat.get(), &Seat::won, this, &Engine::makeLoop);
    connect(m_seat.get(), &Seat::outranked, this, &Engine::handOver);
    connect(m_seat.get(), &Seat::changed, this, &Engine::noteChange);
    connect(m_seat.get(), &Seat::progressed, this, &Engine::progressed);
    // Queued, as it destroys the seat.
    connect(
        m_seat.get(), &Seat::broke, this, [this](const QString& message) { takeFault(message, false); },
        Qt::QueuedConnection);
    m_seat->start();
}

void Engine::makeLoop()
{
    m_loop = std::make_unique<Loop>(*m_stores, m_seat.get(), m_folder, m_clock, m_options, m_memory);
    connect(m_loop.get(), &Loop::changed, this, &Engine::noteChange);
    connect(m_loop.get(), &Loop::progressed, this, &Engine::progressed);
    connect(m_loop.get(), &Loop::becameIdle, this, &Engine::becameIdle);
    if (m_seat)
        connect(m_loop.get(), &Loop::progressed, m_seat.get(), &Seat::share);
    // Queued, as these destroy the loop.
    connect(m_loop.get(), &Loop::broke, this, &Engine::takeFault, Qt::QueuedConnection);
    connect(m_loop.get(), &Loop::stopped, this, &Engine::retireLoop, Qt::QueuedConnection);
}

void Engine::noteChange()
{
    if (!std::exchange(m_trouble, {}).isEmpty())
        emit recovered();
    emit changed();
}

void Engine::handOver()
{
    if (!m_loop || m_stopping || std::exchange(m_isHandingOver, true))
        return;
    qCInfo(lcEngine) << "Handing over to a better puller";
    m_timer->start(stopBudget);
    m_loop->stop();
}

void Engine::retireLoop()
{
    if (!m_loop)
        return;
    m_loop.reset();
    m_isHandingOver = false;
    m_timer->stop();
    if (m_seat)
        m_seat->resign();
    if (m_stopping)
        finish();
}

void Engine::takeFault(const QString& message, bool damaged)
{
    // The seat and the loop can both report the same one.
    if (m_stores)
        breakDown(message, damaged);
}

void Engine::breakDown(const QString& message, bool damaged)
{
    const bool hasLostServer = m_stores && m_stores->database.team() && !m_stores->database.isOpen();
    letGo();
    for (const AskedWait& wait : QList(m_memory.unsavedWaits))
        emit waitUnsaved(wait);
    if (std::exchange(m_trouble, message) != message || !hasLostServer) {
        qCCritical(lcEngine).noquote() << message;
        emit troubled(message, damaged);
    }
    if (m_stopping)
        return finish();
    // Somebody must be there to take over within seconds.
    if (hasLostServer)
        return m_timer->start(reconnectDelay);

    // Each restart repeats the requests that were in flight, so a fault that lasts is tried ever more rarely.
    if (m_clock.uptime() - m_loopMadeAt > longestRetryDelay)
        m_retryDelay = {};
    m_retryDelay = std::clamp(2 * m_retryDelay, firstRetryDelay, longestRetryDelay);
    if (!damaged)
        m_timer->start(m_retryDelay);
}

void Engine::letGo()
{
    if (m_loop)
        m_loop->abandon();
    m_loop.reset();
    m_seat.reset();
    m_stores.reset();
    m_isHandingOver = false;
}

void Engine::obey(const AskedWait& wait)
{
    m_memory.unsavedWaits << wait;
    wake();
}

void Engine::wake()
{
    if (m_loop)
        m_loop->wake();
}

void Engine::stop()
{
    if (std::exchange(m_stopping, true))
        return;
    if (m_loop) {
        m_timer->start(stopBudget);
        m_loop->stop();
    } else {
        // So that it does not become the puller meanwhile.
        letGo();
        QMetaObject::invokeMethod(this, &Engine::finish, Qt::QueuedConnection);
    }
}

void Engine::finish()
{
    m_timer.reset();
    letGo();
    // A refresh outlives the session that began it.
    afterRefreshes(this, [this] {
        if (std::exchange(m_lock, nullptr))
            qCInfo(lcEngine) << "Stopped";
        emit stopped();
    });
}

bool Engine::isSending() const
{
    return m_loop && m_loop->isSending();
}

bool Engine::isIdle() const
{
    return !m_loop || m_loop->isIdle();
}

} // namespace pulldesk
