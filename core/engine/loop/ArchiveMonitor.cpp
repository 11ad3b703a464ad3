#include "core/engine/loop/ArchiveMonitor.h"

#include "core/archive/ArchiveClaim.h"

namespace pulldesk {
namespace {

constexpr Duration lookInterval = 2s;
// While nothing is being pulled, a look only renews the claim and tells the person early.
constexpr Duration idleLookInterval = 20s;
// After a rest or sleep another workstation may have the archive, so nothing is written on the word of an older look.
constexpr Duration lookLifetime = 2 * lookInterval;
constexpr qint64 spareRoom = qint64(64) * 1024;

} // namespace

ArchiveMonitor::ArchiveMonitor(LoopContext& context)
    : m_context(context)
{
}

bool ArchiveMonitor::isUsable() const
{
    return wasSound() && m_context.clock.uptime() < m_trustedUntil;
}

bool ArchiveMonitor::isInUseElsewhere() const
{
    const auto hold = m_context.holds.find(HoldScope::archive());
    return hold && hold->cause == HoldCause::ArchiveInUse;
}

bool ArchiveMonitor::wasSound() const
{
    return m_soundArchive == m_context.archive && !m_context.holds.has(HoldScope::archive());
}

void ArchiveMonitor::suspect(const StorageFault& fault, qint64 bytesNeeded)
{
    // Any need at all makes the look a thorough one.
    const qint64 forTheFile = fault.kind == StorageFault::Kind::Full ? bytesNeeded : 0;
    m_bytesNeeded = std::max(m_bytesNeeded, forTheFile + spareRoom);
    m_soundArchive = {};
    m_suspected = true;
}

void ArchiveMonitor::review()
{
    if (const auto verdict = std::exchange(m_verdict, std::nullopt); verdict && verdict->archive == m_context.archive)
        apply(*verdict);
    const bool unknown = m_soundArchive != m_context.archive && !m_context.holds.has(HoldScope::archive());
    if (!m_looking && (unknown || m_suspected || m_lookedAtArchive != m_context.archive || timeToNextLook() <= 0ms))
        look();
}

Duration ArchiveMonitor::timeToNextLook() const
{
    if (m_looking)
        return idleLookInterval;
    const bool idle = wasSound() && m_context.stores.pulls.isEmpty();
    return m_lookAt + (idle ? idleLookInterval - lookInterval : 0ms) - m_context.clock.uptime();
}

void ArchiveMonitor::apply(const Verdict& verdict)
{
    // A look that began before the fault proves nothing.
    if (m_suspected)
        return;
    const qint64 bytesNeeded = std::exchange(m_bytesNeeded, 0);
    if (!verdict.cause) {
        m_soundArchive = m_sweptArchive = verdict.archive;
        m_trustedUntil = m_lookAt - lookInterval + lookLifetime;
        return m_context.holds.release(HoldScope::archive());
    }
    const auto old = m_context.holds.find(HoldScope::archive());
    m_soundArchive = {};
    m_context.holds.raise({.scope = HoldScope::archive(),
                           .cause = *verdict.cause,
                           .reason = verdict.reason,
                           .since = old ? old->since : m_context.now(),
                           .bytesNeeded = bytesNeeded});
}

void ArchiveMonitor::look()
{
    Stores& stores = m_context.stores;
    const bool vouchedFor = !stores.settings.memo(Memo::ArchiveResumed).isEmpty();
    if (vouchedFor)
        stores.settings.setMemo(Memo::ArchiveResumed, {});
    const bool isNew = stores.revisions.latestId() == RevisionId();
    const bool isDefault = m_context.archive.root() == m_context.folder.defaultArchive();
    m_bytesNeeded = std::max(m_bytesNeeded, m_context.holds.find(HoldScope::archive()).value_or(Hold{}).bytesNeeded);

    // Until the first sound look nothing is being written, so what is left over can be removed safely.
    const bool sweeps = m_sweptArchive != m_context.archive;
    QSet<DocumentId> documents;
    QSet<QString> names;
    if (sweeps) {
        const QList<DocumentId> ids = stores.pulls.documents() + stores.deadLetters.documentsWithRefusedFiles();
        documents = {ids.cbegin(), ids.cend()};
        for (const Publication& publication : stores.revisions.publications())
            names << publication.workingName;
    }

    const auto work = [=, archive = m_context.archive, dataDir = m_context.folder.path(), needed = m_bytesNeeded,
                       now = m_context.now()]() -> Verdict {
        if (isDefault && (isNew || vouchedFor))
            (void)archive.create();
        if (const auto sound = archive.check(needed, isNew || vouchedFor); !sound)
            return {archive, HoldCause::Archive, sound.error().message};
        if (const auto claimed = ArchiveClaim(archive, dataDir).take(now, vouchedFor); !claimed)
            return {archive, HoldCause::ArchiveInUse, claimed.error().message};
        if (sweeps)
            archive.sweep(documents, names);
        return {archive};
    };
    m_looking = true;
    m_lookedAtArchive = m_context.archive;
    m_suspected = false;
    m_context.workers.run(work, this, [this](const Verdict& verdict) {
        m_looking = false;
        m_lookAt = m_context.clock.uptime() + lookInterval;
        m_verdict = verdict;
        m_context.wake();
    });
}

void ArchiveMonitor::releaseClaim()
{
    if (m_sweptArchive == m_context.archive)
        m_context.workers.run([claim = ArchiveClaim(m_context.archive, m_context.folder.path())] { claim.release(); });
}

} // namespace pulldesk
