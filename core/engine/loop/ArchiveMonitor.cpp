#include "core/engine/loop/ArchiveMonitor.h"
#include "core/domain/Text.h"

namespace pulldesk {
namespace {

constexpr Duration lookInterval = 2s;
// While nothing is being pulled, a look only renews the claim and tells the person early.
constexpr Duration idleLookInterval = 20s;
// After a rest or sleep another workstation may have the archive, so nothing is written on the word of an older look.
constexpr Duration lookLifetime = 2 * lookInterval;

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
    if (!m_looking && (unknown || m_suspected || m_lookedAtArchive != m_context.archive || timeToNextLook() <= 0ms))
        look();
}

Duration ArchiveMonitor::timeToNextLook() const
{
    if (m_looking)
        return idleLookInterval;
    const bool idle = wasSound() && !m_context.holds.has(HoldScope::archive()) && m_context.stores.pulls.isEmpty()
                      && m_context.stores.refilings.isEmpty();
    return m_lookAt + (idle ? idleLookInterval - lookInterval : 0ms) - m_context.clock.uptime();
}

void ArchiveMonitor::apply(const ArchiveVerdict& verdict)
{
    if (verdict.adoption)
        adopt(*verdict.adoption);
    if (verdict.lastWrite)
        noteWrite(*verdict.lastWrite);
    // A look that began before the fault proves nothing.
    if (m_suspected)
        return;

    m_context.stores.settings.setFlag(Memo::ArchiveAway, verdict.isAway);
    if (verdict.roomFor > 0)
        m_context.stores.pulls.grantRoom(verdict.roomFor);
    if (auto hold = verdict.hold) {
        const auto old = m_context.holds.find(hold->scope);
        hold->since = old ? old->since : m_context.now();
        m_context.holds.raise(*hold);
    } else {
        m_context.holds.release(HoldScope::archive());
    }

    m_soundArchive = {};
    if (!isHeld()) {
        m_soundArchive = m_sweptArchive = verdict.archive;
        m_trustedUntil = m_lookAt - lookInterval + lookLifetime;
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
                     .thorough = m_suspected || isHeld(),
                     .room = stores.pulls.roomNeeded()};
    if (stores.settings.flag(Memo::ArchiveResumed)) {
        stores.settings.setFlag(Memo::ArchiveResumed, false);
        look.archive = chosenArchive(stores, m_context.archive.root());
        look.vouchedFor = stores.revisions.allCurrent();
    }
    look.creates = look.archive.root() == m_context.folder.defaultArchive()
                   && (look.vouchedFor || stores.revisions.latestId() == RevisionId());

    // Until the first sound look nothing is being written, so what is left over can be removed safely.
    if (m_sweptArchive != m_context.archive) {
        const QList<DocumentId> ids = stores.pulls.documents() + stores.deadLetters.documentsWithRefusedFiles();
        look.sweep = {.documents = {ids.cbegin(), ids.cend()}};
        for (const Publication& publication : stores.revisions.publications())
            look.sweep->names << publication.workingName;
    }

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
