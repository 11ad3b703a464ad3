#pragma once

#include "core/domain/Time.h"

#include <QDeadlineTimer>
#include <QObject>
#include <QPointer>

#include <functional>
#include <memory>

namespace pulldesk {

/// How long a stop waits for work that is stuck, on a stalled share say. All parts of a program spend it side by side.
/// Only a token refresh is waited for beyond it: see afterRefreshes().
constexpr Duration stopBudget = 10s;

/// Threads for work that blocks: files, which a share can stall for minutes, and the window's use of the database.
/// Jobs must own all that they use, as one that is still stuck when the stop budget is spent is left behind.
class Workers : public QObject
{
    Q_OBJECT

public:
    using OnError = std::function<void(const QString& message)>;

    enum class Threads {
        Several,
        One, ///< Always the same one, which takes the jobs in order.
    };

    explicit Workers(Threads threads = Threads::Several, QObject* parent = nullptr);
    /// Waits for the jobs given so far, for the stop budget at most.
    ~Workers() override;

    /// Runs `work` on a worker, then hands its value to `done` on this object's thread, unless `context` is gone.
    /// What `work` throws goes to `onError`, or else to failed().
    template<typename Work, typename Done>
    void run(Work work, QObject* context, Done done, const OnError& onError = {})
    {
        submit(
            [work = std::move(work), done = std::move(done)]() mutable -> std::function<void()> {
                return [value = work(), done = std::move(done)]() mutable { done(std::move(value)); };
            },
            context, onError);
    }

    /// For tidying whose result nobody needs.
    void run(std::function<void()> work);

    /// How many jobs have not been answered yet.
    int pending() const { return m_pending; }
    bool isIdle() const { return m_pending == 0; }

    /// Has the destructor wait no longer than this, for an owner that has been spending the budget already.
    void stopBy(QDeadlineTimer deadline) { m_stopDeadline = deadline; }
    /// Whether a job runs anywhere in this process. Static objects must not be destroyed under one that was left
    /// behind.
    static bool isAnyJobRunning();

signals:
    void failed(const QString& message);
    void becameIdle();

private:
    struct Shared;

    void submit(std::function<std::function<void()>()> job, QObject* context, OnError onError);
    void deliver(const QObject* context, const std::function<void()>& continuation);

    std::shared_ptr<Shared> m_shared;
    QDeadlineTimer m_stopDeadline{QDeadlineTimer::Forever};
    int m_pending = 0;
};

} // namespace pulldesk
