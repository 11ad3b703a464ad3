#include "core/engine/team/Seat.h"

#include "core/engine/KnownArchive.h"
#include "core/engine/Log.h"
#include "core/engine/VendorHold.h"
#include "core/engine/team/Membership.h"

namespace pulldesk {
namespace {

constexpr Duration seatLookInterval = 500ms;
constexpr Duration bidInterval = 1s;
constexpr Duration judgeInterval = 10s;
// Each look is then a failed logon, and a few of those in a row lock the person's account.
constexpr Duration judgeIntervalAfterRefusal = 15min;
constexpr Duration progressLinger = 3s;
constexpr Duration patienceOfSeat = 5s;

Rank rankFor(const EngineOptions& options)
{
    return options.duty != Duty::Everything ? Rank::OneCommand : options.isPreferred ? Rank::Preferred : Rank::Ordinary;
}

} // namespace

Seat::Seat(Stores& stores, DataFolder folder, Clock& clock, const EngineOptions& options, EngineMemory& memory)
    : m_stores(stores)
    , m_folder(std::move(folder))
    , m_clock(clock)
    , m_options(options)
    , m_memory(memory)
    , m_timer(clock.makeTimer([this] { guarded([this] { look(); }); }))
{
    m_workers.stopBy(QDeadlineTimer(0));
    const Member member = enrol(stores);
    m_member = member.id;
    m_name = member.name();
    stores.database.stopReconnecting();
    stores.team.limitSilence(options.longestSilence);
    takeRank(Rank::WithoutArchive);
}

Seat::~Seat()
{
    *m_leaseEnd = 0ms;
    blockSignals(true);
    guarded([this] { m_stores.team.stand(); });
}

void Seat::start()
{
    guarded([this] { look(); });
}

void Seat::guarded(const std::function<void()>& action)
{
    if (m_state == State::Broken)
        return;
    try {
        action();
    } catch (const StoreError& error) {
        // Another member keeps the write lock, and the next look tries again.
        if (error.isBusy())
            return;
        *m_leaseEnd = 0ms;
        m_state = State::Broken;
        emit broke(error.message());
    }
}

void Seat::look()
{
    m_timer->start(seatLookInterval);
    judgeArchive();
    const Duration now = m_clock.uptime();
    const bool isTimeToBid = now >= m_bidAt;
    if (isTimeToBid)
        m_bidAt = now + bidInterval - seatLookInterval / 2;

    if (m_state == State::Pulling) {
        renew();
        if (isTimeToBid && m_stores.team.isOutranked(m_rank.value()))
            emit outranked();
        return;
    }
    m_stores.database.setPatience(patienceOfSeat);
    saveWaits();
    if (m_state == State::StandingBy && isTimeToBid)
        bid();
    if (m_state == State::Outwaiting && m_clock.uptime() >= m_takeOverAt)
        takeOver();
    else
        follow();
}

void Seat::renew()
{
    const Duration askedAt = m_realTime.uptime();
    m_stores.team.ping();
    *m_leaseEnd = askedAt + m_options.lease;
}

bool Seat::confirm()
{
    if (m_state == State::Pulling && m_leaseEnd->load() - m_realTime.uptime() < m_options.lease * 3 / 4)
        guarded([this] { renew(); });
    return m_realTime.uptime() < m_leaseEnd->load();
}

std::function<bool()> Seat::fence() const
{
    return [end = m_leaseEnd] { return SystemClock().uptime() < end->load(); };
}

void Seat::follow()
{
    const Duration now = m_clock.uptime();
    if (const qint64 version = m_stores.database.version(); std::exchange(m_version, version) != version) {
        m_followProgressUntil = now + progressLinger;
        emit changed();
    }
    if (now >= m_followProgressUntil)
        return;
    const QList<TransferProgress> transfers = m_stores.team.progress();
    if (!transfers.isEmpty())
        m_followProgressUntil = now + progressLinger;
    emit progressed(transfers);
}

void Seat::share(const QList<TransferProgress>& transfers)
{
    if (!transfers.isEmpty() && m_clock.uptime() < m_shareAt)
        return;
    m_shareAt = m_clock.uptime() + seatLookInterval / 2;
    guarded([&] { m_stores.team.shareProgress(transfers); });
}

// Whoever pulls now must obey what a vendor has told this workstation as its connection broke.
void Seat::saveWaits()
{
    if (m_memory.unsavedWaits.isEmpty())
        return;
    m_stores.database.transact([this] {
        for (const AskedWait& wait : std::as_const(m_memory.unsavedWaits)) {
            if (wait.document) {
                m_stores.pulls.holdBack(*wait.document, wait.until);
            } else {
                const Hold hold{HoldScope::of(wait.host), HoldCause::Throttled, wait.reason, m_clock.now(), wait.until};
                m_stores.holds.save(combineHolds(m_stores.holds.find(hold.scope), hold));
            }
        }
    });
    m_memory.unsavedWaits.clear();
}

void Seat::judgeArchive()
{
    // A share that hangs is no better than one that is gone.
    if (!m_workers.isIdle() && m_realTime.uptime() - m_judgingSince > judgeInterval)
        takeRank(Rank::WithoutArchive);
    if (!m_workers.isIdle() || m_clock.uptime() < m_judgeAt)
        return;
    m_judgeAt = m_clock.uptime() + judgeInterval;
    m_judgingSince = m_realTime.uptime();

    // Writing is tried only where it has failed, as an archive at rest is to be left alone.
    if (const auto hold = m_state == State::Pulling ? m_stores.holds.find(HoldScope::archive()) : std::nullopt)
        m_doubtsWriting |= hold->cause == HoldCause::Archive && hold->bytesNeeded == 0;
    const auto judge = [archive = knownArchive(m_stores, m_folder), writes = m_doubtsWriting] {
        return writes ? archive.check() : archive.checkIsThere();
    };
    m_workers.run(judge, this, [this](const StorageResult& sound) {
        m_doubtsWriting &= !sound;
        if (!sound && sound.error().kind == StorageFault::Kind::Logon)
            m_judgeAt = m_clock.uptime() + judgeIntervalAfterRefusal;
        guarded([&] { takeRank(sound ? rankFor(m_options) : Rank::WithoutArchive); });
    });
}

void Seat::takeRank(Rank rank)
{
    if (m_rank == rank)
        return;
    m_stores.team.sit(m_member, rank, m_rank);
    m_rank = rank;
}

void Seat::bid()
{
    if (!m_stores.team.tryLockPuller())
        return;
    if (m_stores.team.isOutranked(m_rank.value()))
        return m_stores.team.unlockPuller();

    // A data folder has one engine at a time, so its own last one is known to have stopped.
    const LastPuller last = m_stores.team.lastPuller();
    m_followsAnother = last.member && last.member != m_member;
    m_takeOverAt = m_clock.uptime() + (m_followsAnother && !last.hasResigned ? m_options.lease * 3 / 2 : 0ms);
    m_state = State::Outwaiting;
}

void Seat::takeOver()
{
    m_stores.team.setPuller({m_member, false});
    m_state = State::Pulling;
    renew();
    qCInfo(lcEngine) << "This workstation pulls for the team";
    emit progressed({});
    emit won();
}

void Seat::resign()
{
    *m_leaseEnd = 0ms;
    guarded([this] {
        m_state = State::StandingBy;
        m_version.reset();
        m_stores.database.setPatience(patienceOfSeat);
        m_stores.team.setPuller({m_member, true});
    });
    guarded([this] { m_stores.team.unlockPuller(); });
}

} // namespace pulldesk
