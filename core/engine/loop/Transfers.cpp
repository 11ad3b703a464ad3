#include "core/engine/loop/Transfers.h"

#include "core/engine/transfer/FileTransfer.h"
#include "core/engine/transfer/ListTransfer.h"

namespace pulldesk {
namespace {

// Making way costs a request, which a file that is about to end is not worth.
constexpr Duration patienceWithLargeFiles = 1500ms;
constexpr Duration speedMemory = 2s;
constexpr Duration byteRecordInterval = 1s;
constexpr Duration longestUnrecorded = 500ms;

} // namespace

Slot Transfers::Running::slot() const
{
    const TransferProgress progress = transfer->progress();
    const bool large = progress.total ? *progress.total >= largeFileSize : progress.received >= largeFileSize;
    return {progress.document, transfer->plan().pull.host, large || transfer->plan().pull.large};
}

Transfers::Transfers(LoopContext& context, HostMonitor& hosts, Sessions& sessions, const EngineOptions& options)
    : m_context(context)
    , m_hosts(hosts)
    , m_sessions(sessions)
    , m_lineup(options.briskAfter)
    , m_lineupLength(context.seat ? Lineup::lengthInTeam : Lineup::length)
    , m_lineupTrust(context.seat ? options.lineupTrust : 0ms)
{
}

void Transfers::start(const TransferPlan& plan)
{
    const DocumentId document = plan.document.id;
    TransferServices services{m_context.clock,
                              m_context.workers,
                              m_context.comparisons,
                              m_sessions.lanes().take(plan.pull.host),
                              m_sessions.of(plan.document.account),
                              [this, document](const Host& host) { return m_hosts.admitRequest(document, host); },
                              m_hosts.toleratesSegments(plan.pull.host) ? m_context.settings.maxSegments : 1,
                              [this, document](const Host& server) { return spareSlotsFor(document, server); }};
    reclaimSlotFor(plan.pull.host);
    std::unique_ptr<Transfer> transfer;
    if (plan.scope)
        transfer = std::make_unique<ListTransfer>(plan, std::move(services));
    else
        transfer = std::make_unique<FileTransfer>(plan, std::move(services));

    connect(transfer.get(), &Transfer::finished, this, [this] {
        if (m_lineup.isEmpty())
            return m_context.wake();
        // Later, as it destroys the transfer.
        QMetaObject::invokeMethod(
            this,
            [this] {
                if (passSlotsOn())
                    m_context.wake();
            },
            Qt::QueuedConnection);
    });
    connect(transfer.get(), &Transfer::throttled, this,
            [this, document](const Host& host) { m_hosts.noteRefusal(document, host); });
    connect(transfer.get(), &Transfer::quotaStated, this,
            [this, document, account = plan.document.account](const Host& host, const Quota& quota) {
                m_hosts.noteQuota(document, host, quota);
                if (account)
                    m_quotas.insert(*account, quota);
            });
    const Duration now = m_context.clock.uptime();
    m_running.push_back({std::move(transfer), now, now, now});
    m_running.back().transfer->start();
}

int Transfers::freeSlotsAt(const Host& host) const
{
    int free = m_hosts.allowance(host);
    for (const Running& running : m_running)
        free -= running.transfer->plan().pull.host == host ? 1 + running.transfer->extraSlots() : 0;
    return free;
}

int Transfers::freeSlotsInAll() const
{
    int free = m_context.settings.maxParallel;
    for (const Running& running : m_running)
        free -= 1 + running.transfer->extraSlots();
    return free;
}

int Transfers::spareSlotsFor(DocumentId document, const Host& server) const
{
    const auto running =
        std::ranges::find(m_running, document, [](const Running& each) { return each.transfer->plan().document.id; });
    const Host& host = running->transfer->plan().pull.host;
    const int most = m_hosts.hasRoomForSegments(host, server) ? m_context.settings.maxSegments : 1;
    return std::min({most - 1 - running->transfer->extraSlots(), freeSlotsAt(host), freeSlotsInAll()});
}

void Transfers::reclaimSlotFor(const Host& host)
{
    for (const bool onlyThisHost : {true, false}) {
        for (const Running& running : m_running) {
            Transfer& transfer = *running.transfer;
            while (
                transfer.extraSlots() > 0
                && (onlyThisHost ? transfer.plan().pull.host == host && freeSlotsAt(host) < 1 : freeSlotsInAll() < 1))
                transfer.giveBackSlot();
        }
    }
}

void Transfers::recordObservations()
{
    Stores& stores = m_context.stores;
    for (auto quota = m_quotas.cbegin(); quota != m_quotas.cend(); ++quota)
        stores.accounts.setQuota(quota.key(), quota.value());
    m_quotas.clear();

    passSlotsOn();
    for (const Ended& ended : std::as_const(m_ended))
        recordObservations(ended.result.plan, ended.seen);
    const Duration now = m_context.clock.uptime();
    for (Running& running : m_running) {
        const Attempt& attempt = running.transfer->plan().attempt;
        recordObservations(running.transfer->plan(), running.transfer->takeObservations());
        if (now - running.recordedAt >= byteRecordInterval && attempt.bytes != running.recordedBytes) {
            running.recordedAt = now;
            running.recordedBytes = attempt.bytes;
            stores.attempts.setBytes(attempt.id, attempt.bytes);
        }
    }
}

void Transfers::recordObservations(const TransferPlan& plan, const Observations& seen)
{
    m_context.stores.revisions.saveConditions(seen.files);
    // Outdated without a check stands for a new link, and a document without a check is not current anyway.
    if (seen.sourceHasMovedOn && plan.document.lastCheckedAt)
        m_context.stores.revisions.setOutdated(plan.document.id, true);
}

bool Transfers::passSlotsOn()
{
    QList<Host> freed;
    for (Running& running : m_running) {
        if (!running.transfer->isFinished())
            continue;
        m_ended << Ended{running.transfer->result(), running.transfer->takeObservations()};
        m_lineup.note(m_ended.constLast().result);
        freed << running.transfer->plan().pull.host;
        auto lane = running.transfer->takeLane();
        running.transfer.reset();
        m_sessions.lanes().giveBack(std::move(lane));
    }
    std::erase_if(m_running, [](const Running& running) { return !running.transfer; });

    if (!freed.isEmpty() && !m_lineup.isEmpty() && haveOthersWritten())
        dissolveLineup();
    const Duration now = m_context.clock.uptime();
    bool needsTurn = now - m_takenAt > longestUnrecorded;
    for (const Host& host : std::as_const(freed)) {
        if (m_lineup.count(host) > 0 && !(m_lineup.isBrisk(host) && m_hosts.isUnrestrained(host)))
            dissolveLineup();
        if (const auto next = m_lineup.takeNext(host, now))
            start(*next);
        // Once, so that the last of a queue do not have a turn each.
        needsTurn |= m_lineup.count(host) == m_lineupLength / 4 || m_lineup.count(host) == 0;
    }
    return needsTurn;
}

// Another connection may have paused, cancelled or edited a pull, or written down a vendor's wait.
bool Transfers::haveOthersWritten()
{
    if (m_context.clock.uptime() < m_trustedUntil)
        return false;
    try {
        const qint64 version = m_context.stores.database.version();
        m_trustedUntil = m_context.clock.uptime() + m_lineupTrust;
        return version != m_lineupVersion;
    } catch (const StoreError&) {
        return true; // The turn that follows meets the fault too, and reports it.
    }
}

QList<TransferPlan> Transfers::planLineup(Gate& gate) const
{
    QList<TransferPlan> plans;
    for (const Host& host : m_lineup.briskHosts()) {
        if (m_lineup.count(host) <= m_lineupLength / 2)
            plans += gate.admitAhead(host, m_lineupLength - m_lineup.count(host));
    }
    return plans;
}

void Transfers::lineUp(const QList<TransferPlan>& plans, qint64 version)
{
    m_lineup.add(plans, m_context.clock.uptime());
    m_lineupVersion = version;
    if (plans.isEmpty())
        return;
    m_context.workers.run([plans] { return findUndisturbed(plans); }, this,
                          [this](const QSet<AttemptId>& attempts) { m_lineup.markUndisturbed(attempts); });
}

void Transfers::dissolveLineup()
{
    if (m_lineup.isEmpty())
        return;
    for (const TransferResult& result : m_lineup.dissolve())
        m_ended << Ended{result};
    m_context.wake();
}

QList<TransferResult> Transfers::takeFinished()
{
    m_takenAt = m_context.clock.uptime();
    QList<TransferResult> results;
    for (const Ended& ended : std::exchange(m_ended, {}))
        results << ended.result;
    return results;
}

QList<TransferResult> Transfers::results() const
{
    QList<TransferResult> all;
    for (const Ended& ended : m_ended)
        all << ended.result;
    for (const Running& running : m_running)
        all << running.transfer->result();
    return all;
}

void Transfers::stopAll()
{
    dissolveLineup();
    for (const Running& running : m_running)
        running.transfer->end(ending::Stopped{});
}

void Transfers::stopDisowned()
{
    dissolveLineup();
    for (const Running& running : m_running) {
        const Attempt& attempt = running.transfer->plan().attempt;
        if (m_context.stores.pulls.find(attempt.document).value_or(Pull{}).attempt != attempt.id)
            running.transfer->end(ending::Stopped{});
    }
}

void Transfers::makeWay(Gate& gate)
{
    if (m_lineup.isStuck(m_context.clock.uptime()))
        dissolveLineup();
    const QList<Slot> inUse = slotsInUse();
    if (std::ranges::count(inUse, true, &Slot::large) < 2)
        return;
    // The latest to start has the least to lose.
    for (auto running = m_running.rbegin(); running != m_running.rend(); ++running) {
        const Slot slot = running->slot();
        if (!slot.large || !gate.isCrowdedBy(slot, inUse))
            continue;
        const TransferProgress progress = running->transfer->progress();
        const bool endsSoon = progress.total
                              && double(*progress.total - progress.received)
                                     < running->bytesPerSecond * toSeconds(patienceWithLargeFiles);
        if (m_context.clock.uptime() - running->startedAt >= patienceWithLargeFiles && !endsSoon)
            running->transfer->end(ending::Deferred{ending::Deferred::Until::SlotIsFree});
        return;
    }
}

QList<Slot> Transfers::slotsInUse() const
{
    QList<Slot> inUse;
    for (const Running& running : m_running)
        inUse << running.slot();
    return inUse;
}

QList<TransferProgress> Transfers::sampleProgress()
{
    const Duration now = m_context.clock.uptime();
    QList<TransferProgress> all;
    for (Running& running : m_running) {
        TransferProgress& progress = all.emplace_back(running.transfer->progress());
        const qint64 bytes = running.transfer->plan().attempt.bytes;
        if (const Duration period = now - running.sampledAt; period > 0ms) {
            const double latest = double(std::max<qint64>(bytes - running.sampledBytes, 0)) / toSeconds(period);
            const double weight =
                toSeconds(period)
                / toSeconds(std::clamp(now - running.startedAt, period, std::max(period, speedMemory)));
            running.bytesPerSecond += weight * (latest - running.bytesPerSecond);
            running.sampledAt = now;
            running.sampledBytes = bytes;
        }
        progress.bytesPerSecond = qint64(running.bytesPerSecond);
    }
    return all;
}

} // namespace pulldesk
