#pragma once

#include "core/engine/Desk.h"
#include "core/engine/Workers.h"

namespace pulldesk::ui {

/// A desk that lives on a worker, and takes jobs in order. Jobs must own all that they use.
class AsyncDesk
{
public:
    /// Runs on the desk's thread, and returns what is then to run on the caller's.
    using Job = std::function<std::function<void()>(Desk&)>;

    AsyncDesk(DataFolder folder, const Clock& clock);
    /// Waits for the jobs given so far, so that a last command is not lost.
    ~AsyncDesk();
    Q_DISABLE_COPY_MOVE(AsyncDesk)

    /// What the job returns is dropped if `context` is gone by then. If it throws, `onError` runs in its place.
    void post(Job job, QObject* context, const Workers::OnError& onError);
    int pending() const { return m_workers.pending(); }
    void whenIdle(QObject* context, const std::function<void()>& action)
    {
        QObject::connect(&m_workers, &Workers::becameIdle, context, action);
    }
    void stopBy(QDeadlineTimer deadline) { m_workers.stopBy(deadline); }

private:
    DataFolder m_folder;
    const Clock& m_clock;
    QString m_actor = Desk::currentUser();
    /// Opened, used and closed on the worker only.
    std::shared_ptr<std::optional<Desk>> m_desk = std::make_shared<std::optional<Desk>>();
    Workers m_workers{Workers::Threads::One};
};

} // namespace pulldesk::ui
