#include "core/engine/Engine.h"

#include "core/accounts/RefreshGuard.h"
#include "core/engine/Log.h"
#include "core/engine/loop/Loop.h"

#include <QLockFile>

#ifdef Q_OS_LINUX
#include <sched.h>
#endif

namespace pulldesk {
namespace {

constexpr Duration firstRetryDelay = 2s;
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
    m_timer = m_clock.makeTimer([this] { m_stopping ? finish() : makeLoop(); });
    makeLoop();
    return {};
}

void Engine::makeLoop()
{
    m_loopMadeAt = m_clock.uptime();
    try {
        m_loop = std::make_unique<Loop>(m_folder, m_clock, m_options, m_memory);
    } catch (const StoreError& error) {
        return dropLoop(error.message(), error.isDamage());
    }
    connect(m_loop.get(), &Loop::changed, this, [this] {
        if (std::exchange(m_troubled, false))
            emit recovered();
        emit changed();
    });
    connect(m_loop.get(), &Loop::progressed, this, &Engine::progressed);
    connect(m_loop.get(), &Loop::becameIdle, this, &Engine::becameIdle);
    // Queued, as these destroy the loop.
    connect(m_loop.get(), &Loop::broke, this, &Engine::dropLoop, Qt::QueuedConnection);
    connect(m_loop.get(), &Loop::stopped, this, &Engine::finish, Qt::QueuedConnection);
}

void Engine::dropLoop(const QString& message, bool damaged)
{
    qCCritical(lcEngine).noquote() << message;
    m_loop.reset();
    m_troubled = true;
    for (const AskedWait& wait : QList(m_memory.unsavedWaits))
        emit waitUnsaved(wait);
    emit troubled(message, damaged);
    if (m_stopping)
        return finish();
    // Each restart repeats the requests that were in flight, so a fault that lasts is tried ever more rarely.
    if (m_clock.uptime() - m_loopMadeAt > longestRetryDelay)
        m_retryDelay = {};
    m_retryDelay = std::clamp(2 * m_retryDelay, firstRetryDelay, longestRetryDelay);
    if (!damaged)
        m_timer->start(m_retryDelay);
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
        QMetaObject::invokeMethod(this, &Engine::finish, Qt::QueuedConnection);
    }
}

void Engine::finish()
{
    m_timer.reset();
    m_loop.reset();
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
