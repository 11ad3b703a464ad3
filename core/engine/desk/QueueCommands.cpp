#include "core/engine/desk/QueueCommands.h"

#include "core/domain/Text.h"
#include "core/engine/team/TeamTime.h"
#include "core/schedule/NextRun.h"

#include <QUuid>

namespace pulldesk {

QueueCommands::QueueCommands(DeskContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

void QueueCommands::enqueueWithin(const QList<DocumentId>& ids, Priority priority)
{
    const Instant now = m_context.now();
    m_stores.documents.clearOutcomes(ids);
    m_stores.pulls.enqueue(ids, priority, now);
    m_stores.revisions.hurryPublications(ids, now);
    // This pull stands in for a scheduled run that is due.
    const QList<ScheduledRun> due = m_stores.documents.runsDueAmong(ids, now);
    const QTimeZone zone = due.isEmpty() ? QTimeZone() : scheduleZone(m_stores, m_context.clock);
    for (const ScheduledRun& run : due)
        m_stores.documents.passRun(run.document, nextRun(run.schedule, run.at, now, zone));
}

Result<QList<DocumentId>> QueueCommands::enqueue(const QList<DocumentId>& ids, Priority priority)
{
    const auto done =
        m_context.changeInSlices(ids, [&](const QList<DocumentId>& batch) { enqueueWithin(batch, priority); });
    if (!done)
        return done.error();
    return ids;
}

Result<QList<DocumentId>> QueueCommands::pull(const QList<DocumentId>& ids)
{
    if (const auto missing = m_stores.documents.missingAmong(ids); !missing.isEmpty())
        return Error{Tr::tr("There is no document %1.").arg(missing.first().value)};
    const QList<DocumentId> targets = m_stores.documents.pullTargets(m_stores.documents.pullableAmong(ids));
    if (targets.isEmpty() && !ids.isEmpty())
        return Error{Tr::tr("There is nothing to pull: %1 has no link, or was removed.")
                         .arg(ids.size() == 1 ? m_context.nameOf(ids) : Tr::tr("each of them"))};
    const auto done = m_context.changeInSlices(targets, [this](const QList<DocumentId>& batch) {
        // Only its list can tell whether a vendor's file has a newer version.
        enqueueWithin(m_stores.documents.listingsOf(batch), Priority::Urgent);
        m_stores.vendorRecords.forgetMarkersOf(batch);
        enqueueWithin(batch, Priority::Urgent);
        m_stores.pulls.awaitLists(batch);
    });
    if (!done)
        return done.error();
    return targets;
}

Result<QList<DocumentId>> QueueCommands::pullProject(const QString& project)
{
    const auto names = m_stores.projects.spellingsOf(project);
    if (!names)
        return names.error();
    QList<DocumentId> ids;
    for (const QString& name : *names)
        ids += m_stores.documents.pulled(name);
    return enqueue(ids, Priority::Urgent);
}

Result<QList<DocumentId>> QueueCommands::pullEverything()
{
    return enqueue(m_stores.documents.pulled({}) + m_stores.pulls.askedOfStopped(), Priority::Manual);
}

Result<qint64> QueueCommands::cancel(const QList<DocumentId>& ids)
{
    if (const auto missing = m_stores.documents.missingAmong(ids); !missing.isEmpty())
        return Error{Tr::tr("There is no document %1.").arg(missing.first().value)};
    qint64 cancelled = 0;
    const auto done =
        m_context.changeInSlices(ids, [&](const QList<DocumentId>& batch) { cancelled += cancelWithin(batch); });
    if (!done)
        return done.error();
    return cancelled;
}

qint64 QueueCommands::cancelWithin(const QList<DocumentId>& ids)
{
    return m_context.deadLetters.cancelPulls(ids, m_context.sign(Tr::tr("Its pull was cancelled.")));
}

Result<void> QueueCommands::pause()
{
    return m_context.change([&]() -> Result<void> {
        m_stores.holds.save({HoldScope::everything(), HoldCause::Paused,
                             Tr::tr("All pulls were paused by %1.").arg(m_context.actor), m_context.now()});
        return {};
    });
}

Result<qint64> QueueCommands::resume(const std::optional<HoldScope>& scope)
{
    return m_context.change([&]() -> Result<qint64> {
        QList<Hold> holds = m_stores.holds.all();
        holds.removeIf([&](const Hold& hold) { return scope && hold.scope != scope; });
        if (scope == HoldScope::archive()) {
            m_stores.settings.setMemo(Memo::ArchiveResumed,
                                      m_stores.database.team() ? m_stores.database.team()->member : u"1"_s);
            if (!m_stores.database.team() && m_stores.settings.memo(Memo::KeeperName).isEmpty())
                m_stores.settings.setMemo(Memo::KeeperName, QUuid::createUuid().toString(QUuid::Id128));
        } else if (scope && scope != HoldScope::everything() && holds.isEmpty()) {
            return Error{Tr::tr("There is no hold on \"%1\".").arg(scope->toString())};
        }

        for (const Account& account : m_stores.accounts.all()) {
            if (std::ranges::count(holds, HoldScope::of(account), &Hold::scope) > 0)
                m_context.deadLetters.retrySignIn(account, m_context.sign(Tr::tr("The account was resumed.")));
        }
        if (std::ranges::count(holds, HoldScope::proxy(), &Hold::scope) > 0)
            m_context.deadLetters.retryProxy(m_context.sign(Tr::tr("The proxy was resumed.")));
        for (const Hold& hold : std::as_const(holds))
            m_stores.holds.remove(hold.scope);
        return holds.size();
    });
}

Result<void> QueueCommands::markRead(const QList<NoticeKind>& notices)
{
    return m_context.change([&]() -> Result<void> {
        if (notices.contains(NoticeKind::NotRunning))
            m_stores.notices.noteAttended(m_context.now());
        for (const NoticeKind kind : notices)
            m_stores.notices.remove(kind);
        return {};
    });
}

} // namespace pulldesk
