#include "core/engine/Workers.h"

#include <QMutex>
#include <QThreadPool>

#include <atomic>

namespace pulldesk {
namespace {

constexpr int severalThreads = 6;

std::atomic<int> runningJobs = 0;

} // namespace

struct Workers::Shared
{
    QMutex mutex;
    Workers* owner = nullptr;
    QThreadPool* pool = new QThreadPool;
};

Workers::Workers(Threads threads, QObject* parent)
    : QObject(parent)
    , m_shared(std::make_shared<Shared>())
{
    m_shared->owner = this;
    m_shared->pool->setMaxThreadCount(threads == Threads::One ? 1 : severalThreads);
    if (threads == Threads::One)
        m_shared->pool->setExpiryTimeout(-1);
}

Workers::~Workers()
{
    {
        const QMutexLocker lock(&m_shared->mutex);
        m_shared->owner = nullptr;
    }
    const QDeadlineTimer deadline = std::min(m_stopDeadline, QDeadlineTimer(stopBudget));
    // A pool's destructor would wait for ever.
    if (isIdle() || m_shared->pool->waitForDone(int(deadline.remainingTime())))
        delete m_shared->pool;
    else
        m_shared->pool->clear();
}

bool Workers::isAnyJobRunning()
{
    return runningJobs > 0;
}

void Workers::run(std::function<void()> work)
{
    submit(
        [work = std::move(work)] {
            work();
            return [] {};
        },
        this, {});
}

void Workers::submit(std::function<std::function<void()>()> job, QObject* context, OnError onError)
{
    ++m_pending;
    if (!onError)
        onError = [this](const QString& message) { emit failed(message); };
    m_shared->pool->start(
        [shared = m_shared, job = std::move(job), context = QPointer(context), onError = std::move(onError)]() mutable {
            std::function<void()> continuation;
            ++runningJobs;
            try {
                continuation = job();
            } catch (const std::exception& error) {
                continuation = [onError, message = QString::fromUtf8(error.what())] { onError(message); };
            }
            --runningJobs;
            const QMutexLocker lock(&shared->mutex);
            if (Workers* owner = shared->owner) {
                QMetaObject::invokeMethod(
                    owner,
                    [owner, context, continuation = std::move(continuation)] { owner->deliver(context, continuation); },
                    Qt::QueuedConnection);
            }
        });
}

void Workers::deliver(const QObject* context, const std::function<void()>& continuation)
{
    // The continuation may destroy this object.
    const QPointer self(this);
    --m_pending;
    if (context)
        continuation();
    if (self && isIdle())
        emit becameIdle();
}

} // namespace pulldesk
