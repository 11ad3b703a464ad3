#include "core/engine/loop/Caretaker.h"

#include "core/domain/Text.h"
#include "core/engine/Log.h"

namespace pulldesk {
namespace {

constexpr Duration attendInterval = 10min;
// It is a write, after which each of a team's windows asks its questions again.
constexpr Duration attendIntervalInTeam = 1h;

} // namespace

Caretaker::Caretaker(LoopContext& context)
    : m_context(context)
{
}

void Caretaker::noteStart()
{
    Stores& stores = m_context.stores;
    // A loop that follows a fault finds its own engine's flag, and a team's puller may only have gone to sleep.
    const bool followsAnother = m_context.seat && m_context.seat->followsAnother();
    if (!m_context.memory.hasStarted && !followsAnother && stores.settings.flag(Memo::EngineRunning)) {
        const QString what =
            m_context.seat
                ? Tr::tr("The last run of %1 did not end properly: a crash, a power cut, or it had lost the team's "
                         "database.")
                      .arg(m_context.seat->name())
                : Tr::tr("Pulldesk did not close properly last time: a crash, a power cut or a forced stop.");
        stores.notices.raise(
            {NoticeKind::Crash, Tr::tr("%1 What it was doing has been taken up again.").arg(what), m_context.now()});
    }
    stores.settings.setFlag(Memo::EngineRunning, true);

    if (const auto risk = m_context.folder.riskOfPlace())
        stores.notices.raise({NoticeKind::DataFolderAtRisk, *risk, m_context.now()});
    else
        stores.notices.remove(NoticeKind::DataFolderAtRisk);
}

void Caretaker::review()
{
    NoticeStore& notices = m_context.stores.notices;
    if (m_context.duty != Duty::PublishOnly && m_context.clock.uptime() >= m_attendAt) {
        m_attendAt = m_context.clock.uptime() + (m_context.seat ? attendIntervalInTeam : attendInterval);
        notices.noteAttended(m_context.now());
    }

    const auto backup = std::exchange(m_backup, std::nullopt);
    if (backup && *backup) {
        notices.remove(NoticeKind::BackupFailed);
    } else if (backup) {
        const QString message = Tr::tr("The daily backup of the database failed. %1")
                                    .arg(m_context.onThisWorkstation(backup->error().message));
        qCWarning(lcEngine).noquote() << message;
        notices.raise({NoticeKind::BackupFailed, message, m_context.now()});
    }
}

void Caretaker::noteStop()
{
    m_context.stores.settings.setFlag(Memo::EngineRunning, false);
}

void Caretaker::backUp()
{
    const QDate today = toDateTime(m_context.now()).date();
    if (m_backingUp || m_context.duty == Duty::PublishOnly || m_backedUpOn == today)
        return;
    m_backedUpOn = today;
    m_backingUp = true;
    m_context.workers.run([folder = m_context.folder, now = m_context.now()] { return folder.backUpDaily(now); }, this,
                          [this](const Result<void>& result) {
                              m_backingUp = false;
                              m_backup = result;
                              m_context.wake();
                          });
}

} // namespace pulldesk
