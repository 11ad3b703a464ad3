#pragma once

#include "core/domain/Clock.h"
#include "core/engine/DataFolder.h"
#include "core/engine/EngineMemory.h"
#include "core/engine/EngineOptions.h"

#include <QObject>

namespace pulldesk {

class Loop;
class Seat;
struct Stores;

/// Runs the queue of one prepared data folder, on the thread that it lives on. Commands reach it through the
/// database, from this process or any other. Destroying it without stop() is as safe as a crash.
/// In a team it does so only while it is the puller, and stands by otherwise.
class Engine : public QObject
{
    Q_OBJECT

public:
    Engine(DataFolder folder, Clock& clock, EngineOptions options = {}, QObject* parent = nullptr);
    ~Engine() override;

    /// Refused while another engine has the data folder, or that cannot be written. Calling it again is harmless.
    Result<void, LockRefusal> start();
    bool isRunning() const { return m_lock != nullptr; }
    /// It runs, and does not stand by for another.
    bool isPulling() const { return isRunning() && (m_loop || !m_seat); }
    /// Has the engine look at the database now, and not within the next half second.
    void wake();
    /// Takes over a wait that another part of this process could not write down.
    void obey(const AskedWait& wait);
    /// Interrupts the transfers, records them, and stores what is whole, within the stop budget, in which the alerts
    /// are sent too. stopped() follows once no token refresh is under way, also if the engine never ran.
    void stop();

    /// Nothing is in flight: whatever is left waits for a time, a hold or a person.
    bool isIdle() const;
    /// A webhook or a monitor is being called. No pull waits for that, so it does not count for isIdle().
    bool isSending() const;
    /// How the pulls that ended under this engine came out.
    const Tally& tally() const { return m_memory.tally; }

signals:
    /// The database has changed, by the engine's doing or another's.
    void changed();
    /// Every transfer in flight, a few times a second; an empty list after the last.
    void progressed(const QList<pulldesk::TransferProgress>& transfers);
    void becameIdle();
    /// The database failed. Unless it is `damaged`, the engine tries again by itself, and recovered() follows.
    void troubled(const QString& message, bool damaged);
    /// Comes before troubled(), for each wait that the fault has kept from being written down.
    void waitUnsaved(const pulldesk::AskedWait& wait);
    void recovered();
    void stopped();

private:
    void begin();
    void takeSeat();
    void makeLoop();
    void noteChange();
    void handOver();
    void retireLoop();
    void takeFault(const QString& message, bool damaged);
    void breakDown(const QString& message, bool damaged);
    void letGo();
    void finish();

    DataFolder m_folder;
    Clock& m_clock;
    EngineOptions m_options;
    EngineMemory m_memory;
    FolderLock m_lock;
    std::unique_ptr<Stores> m_stores;
    std::unique_ptr<Seat> m_seat;
    std::unique_ptr<Loop> m_loop;
    std::unique_ptr<Timer> m_timer; ///< For the next try after a fault, or the end of the time that a loop has to stop.
    Duration m_retryDelay{};
    Duration m_loopMadeAt{};
    QString m_trouble;
    bool m_isHandingOver = false;
    bool m_stopping = false;
};

} // namespace pulldesk
