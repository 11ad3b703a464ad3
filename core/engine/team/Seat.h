#pragma once

#include "core/engine/DataFolder.h"
#include "core/engine/EngineMemory.h"
#include "core/engine/EngineOptions.h"
#include "core/engine/Workers.h"
#include "core/store/Stores.h"

namespace pulldesk {

/// An engine's place in its team: it stands by, and becomes the puller when nobody is.
///
/// The puller holds a lock on the connection through which its loop writes, so it can write nothing once it has lost
/// that. Requests and renames go by a lease, which each answer on that connection renews. A successor outwaits the
/// lease before it begins, unless the puller has resigned.
class Seat : public QObject
{
    Q_OBJECT

public:
    /// Connects `stores`, for good. Throws StoreError if it cannot.
    Seat(Stores& stores, DataFolder folder, Clock& clock, const EngineOptions& options, EngineMemory& memory);
    ~Seat() override;

    /// The first look, after which it goes on by itself.
    void start();

    /// "alex on SITE-PC".
    const QString& name() const { return m_name; }
    /// Whether the last puller was another workstation.
    bool followsAnother() const { return m_followsAnother; }

    /// Whether this is still the puller, for some seconds yet. After a pause it asks the server first.
    bool confirm();
    /// Tells any thread whether the lease runs, without asking.
    std::function<bool()> fence() const;

    void share(const QList<TransferProgress>& transfers);
    /// Goes back to standing by. All requests and renames must have ended.
    void resign();

signals:
    void won();
    /// A better puller is waiting for this one to resign.
    void outranked();
    /// These two come while it stands by.
    void changed();
    void progressed(const QList<pulldesk::TransferProgress>& transfers);
    /// Nothing follows.
    void broke(const QString& message);

private:
    enum class State { StandingBy, Outwaiting, Pulling, Broken };

    void guarded(const std::function<void()>& action);
    void look();
    void renew();
    void follow();
    void saveWaits();
    void judgeArchive();
    void takeRank(Rank rank);
    void bid();
    void takeOver();

    Stores& m_stores;
    DataFolder m_folder;
    Clock& m_clock;
    EngineOptions m_options;
    EngineMemory& m_memory;
    SystemClock m_realTime; ///< The server does not go by an injected clock, so neither does the lease.
    std::shared_ptr<std::atomic<Duration>> m_leaseEnd = std::make_shared<std::atomic<Duration>>();
    std::unique_ptr<Timer> m_timer;
    Workers m_workers;

    MemberId m_member;
    QString m_name;
    State m_state = State::StandingBy;
    std::optional<Rank> m_rank;
    bool m_followsAnother = false;
    bool m_doubtsWriting = false;
    std::optional<qint64> m_version;
    // Uptimes.
    Duration m_bidAt{};
    Duration m_takeOverAt{};
    Duration m_judgeAt{};
    Duration m_judgingSince{};
    Duration m_shareAt{};
    Duration m_followProgressUntil{};
};

} // namespace pulldesk
