#include "core/engine/loop/ArchiveMonitor.h"

#include "core/archive/SyncFolder.h"
#include "core/domain/Text.h"

namespace pulldesk {
namespace {

constexpr Duration lookInterval = 2s;
// While nothing is being pulled, a look only renews the claim and tells the person early.
constexpr Duration idleLookInterval = 20s;
// After a rest or sleep another workstation may have the archive, so nothing is written on the word of an older look.
constexpr Duration lookLifetime = 2 * lookInterval;
// Each look is then a failed logon, and a few of those in a row lock the person's account.
constexpr Duration lookIntervalAfterRefusal = 5min;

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
    return m_soundArchive == m_context.archive && !isHeld();
}

bool ArchiveMonitor::isHeld() const
{
    const auto hold = m_context.holds.find(HoldScope::archive());
    return hold && hold->bytesNeeded == 0;
}

void ArchiveMonitor::suspect()
{
    m_soundArchive = {};
    m_suspected = true;
}

void ArchiveMonitor::adopt(const ArchiveAdoption& adoption)
{
    adoptArchive(m_context.stores, adoption);
    m_context.archive = knownArchive(m_context.stores, m_context.folder);
}

void ArchiveMonitor::review()
{
    if (const auto verdict = std::exchange(m_verdict, std::nullopt); verdict && verdict->archive == m_context.archive)
        apply(*verdict);
    const bool unknown = m_soundArchive != m_context.archive && !isHeld();
    const bool needsClaim = m_isSynced && !m_isProbedForWork && !hasNothingToDo();
    if (!m_looking
        && (unknown || needsClaim || m_suspected || m_lookedAtArchive != m_context.archive || timeToNextLook() <= 0ms))
        look();
}

Duration ArchiveMonitor::timeToNextLook() const
{
    if (m_looking)
        return idleLookInterval;
    return m_lookAt + (hasNothingToDo() ? idleLookInterval - lookInterval : 0ms) - m_context.clock.uptime();
}

bool ArchiveMonitor::hasNothingToDo() const
{
    return wasSound() && !m_context.holds.has(HoldScope::archive()) && m_context.stores.pulls.isEmpty()
           && m_context.stores.refilings.isEmpty();
}

ArchiveLook::Depth ArchiveMonitor::depthOfNextLook() const
{
    using enum ArchiveLook::Depth;
    if (m_suspected || isHeld())
        return Flush;
    // A claim reaches other computers too late through a sync client, so it is not worth an upload each minute.
    if (hasNothingToDo())
        return m_isSynced ? Glance : Claim;
    // Once work is under way, it finds any fault by itself.
    return wasSound() && m_isProbedForWork ? Claim : Probe;
}

void ArchiveMonitor::noteSyncService(const std::optional<QString>& service)
{
    m_isSynced = service.has_value();
    // A person is told once of each folder.
    Stores& stores = m_context.stores;
    const QString folder = service ? m_context.archive.root() : QString();
    if (stores.settings.memo(Memo::SyncedArchive) == folder)
        return;
    stores.settings.setMemo(Memo::SyncedArchive, folder);
    if (service)
        stores.notices.raise({NoticeKind::ArchiveSynced, syncedArchiveWarning(*service), m_context.now()});
    else
        stores.notices.remove(NoticeKind::ArchiveSynced);
}

void ArchiveMonitor::apply(const ArchiveVerdict& verdict)
{
    if (verdict.adoption)
        adopt(*verdict.adoption);
    if (verdict.lastWrite)
        noteWrite(*verdict.lastWrite);
    if (verdict.wasSwept)
        noteSyncService(verdict.syncService);
    // A look that began before the fault proves nothing.
    if (m_suspected)
        return;

    m_context.stores.settings.setFlag(Memo::ArchiveAway, verdict.isAway);
    if (verdict.refusesLogon)
        m_lookAt += lookIntervalAfterRefusal - lookInterval;
    if (verdict.roomFor > 0)
        m_context.stores.pulls.grantRoom(verdict.roomFor);
    if (auto hold = verdict.hold) {
        const auto old = m_context.holds.find(hold->scope);
        hold->since = old ? old->since : m_context.now();
        hold->reason = m_context.onThisWorkstation(hold->reason);
        m_context.holds.raise(*hold);
    } else {
        m_context.holds.release(HoldScope::archive());
    }

    m_soundArchive = {};
    if (!isHeld()) {
        m_soundArchive = m_sweptArchive = verdict.archive;
        m_trustedUntil = verdict.isClaimed ? m_lookAt - lookInterval + lookLifetime : 0ms;
    }
}

void ArchiveMonitor::noteWrite(const ArchiveWrite& write)
{
    // The id counts too, as a data folder that was moved does not know its own name.
    SettingsStore& settings = m_context.stores.settings;
    if (write.isOurs || write.id == settings.memo(Memo::ArchiveWrite))
        return;
    settings.setMemo(Memo::ArchiveWrite, write.id);
    settings.setFlag(Memo::ArchiveShared, true);
    m_context.stores.notices.raise(
        {NoticeKind::OtherWorkstation,
         Tr::tr("%1 has stored files in this archive. What is shown here may be out of date until everything has been "
                "pulled again. An archive is meant for one data folder.")
             .arg(write.writer),
         m_context.now()});
}

void ArchiveMonitor::look()
{
    Stores& stores = m_context.stores;
    ArchiveLook look{.archive = m_context.archive,
                     .dataDir = m_context.folder.path(),
                     .now = m_context.now(),
                     .depth = depthOfNextLook(),
                     .room = stores.pulls.roomNeeded()};
    if (const QString voucher = stores.settings.memo(Memo::ArchiveResumed); !voucher.isEmpty()) {
        stores.settings.setMemo(Memo::ArchiveResumed, {});
        // A team gets a new archive only from the member who has chosen that folder, and never within a data folder.
        const TeamAddress* team = stores.database.team();
        if (!team || (voucher == team->member && look.archive.root() != m_context.folder.defaultArchive()))
            look.archive = chosenArchive(stores, m_context.archive.root());
        look.vouchedFor = stores.revisions.list();
        look.depth = std::max(look.depth, ArchiveLook::Depth::Probe);
    }
    look.creates = look.archive.root() == m_context.folder.defaultArchive()
                   && (look.vouchedFor || stores.revisions.latestId() == RevisionId());

    // Until the first sound look nothing is being written, so what is left over can be removed safely.
    if (m_sweptArchive != m_context.archive) {
        const QList<DocumentId> ids = stores.pulls.documents() + stores.deadLetters.documentsWithRefusedFiles();
        look.sweep = {.documents = {ids.cbegin(), ids.cend()}, .mayRemove = m_context.fence()};
        for (const Publication& publication : stores.revisions.publications())
            look.sweep->names << publication.workingName;
    }

    m_isProbedForWork = !hasNothingToDo();
    m_looking = true;
    m_lookedAtArchive = m_context.archive;
    m_suspected = false;
    m_context.workers.run([look] { return look.run(); }, this,
                          [this](const ArchiveVerdict& verdict) {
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
