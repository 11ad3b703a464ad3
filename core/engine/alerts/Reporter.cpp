#include "core/engine/alerts/Reporter.h"

#include "core/engine/alerts/Messages.h"
#include "core/store/HeldView.h"

namespace pulldesk {
namespace {

// A busy loop has thousands of turns a second, and they do not all ask the database for news.
constexpr Duration busyLookInterval = 5s;
// Of an incident without a hold, whose host or account nobody has asked again.
constexpr Duration incidentLifetime = std::chrono::days(7);

bool isWorthTelling(const Hold& hold)
{
    return hold.isIncident() || (hold.cause != HoldCause::Paused && !hold.isVendorWait());
}

/// Somebody who is elsewhere knows accounts and projects, and not the address in a hold's reason.
QList<Hold> withWhatIsHeld(QList<Hold> holds, Database& database)
{
    constexpr qsizetype mostNamed = 5;
    for (const Held& held : readHeld(database)) {
        QStringList names = held.accounts + held.projects;
        names.removeAll(QString());
        const auto hold = std::ranges::find(holds, held.hold.scope, &Hold::scope);
        if (hold != holds.end() && !names.isEmpty())
            hold->reason +=
                u' '
                + (names.size() > mostNamed ? Tr::tr("It holds up %1, and more.") : Tr::tr("It holds up %1."))
                      .arg(names.mid(0, mostNamed).join(u", "));
    }
    return holds;
}

} // namespace

Reporter::Reporter(LoopContext& context, const HostMonitor& hosts, const ArchiveMonitor& archive)
    : m_context(context)
    , m_stores(context.stores)
    , m_hosts(hosts)
    , m_archive(archive)
    , m_timer(context.clock.makeTimer(context.wake))
    , m_incidents(m_stores.alerts.incidents())
{
}

bool Reporter::review(Pace pace)
{
    reportEnds();
    reportStarts();
    const Duration now = m_context.clock.uptime();
    const bool isBusy = pace == Pace::Busy;
    if (std::exchange(m_wasBusy, isBusy) || isBusy)
        m_busyAt = now;
    if (!isBusy || now >= m_lookAt) {
        m_lookAt = now + busyLookInterval;
        reportNotices();
        followRun(pace);
    }
    return std::exchange(m_hasTold, false);
}

void Reporter::reportStarts()
{
    const qsizetype known = m_incidents.size();
    QList<Hold> told;
    for (const Hold& hold : m_context.holds.all()) {
        if (!isWorthTelling(hold) || std::ranges::count(m_incidents, hold.scope, &Incident::scope) > 0)
            continue;
        // A network that is down holds every host, one after the other.
        const auto tellsOfNetwork = [](const Incident& each) { return each.cause == HoldCause::Offline; };
        if (hold.cause != HoldCause::Offline || std::ranges::none_of(m_incidents, tellsOfNetwork))
            told << hold;
        m_incidents << Incident{hold.scope, hold.cause, hold.since};
    }
    const MessageId message =
        told.isEmpty() ? MessageId() : tell(incidentMessage(withWhatIsHeld(told, m_stores.database), m_context.now()));
    for (qsizetype i = known; i < m_incidents.size(); ++i) {
        Incident& incident = m_incidents[i];
        if (std::ranges::count(told, incident.scope, &Hold::scope) > 0)
            incident.message = message;
        m_stores.alerts.save(incident);
    }
}

void Reporter::reportEnds()
{
    QList<Incident> told;
    for (const Incident& incident : std::exchange(m_incidents, {})) {
        const bool isHeld = m_context.holds.has(incident.scope);
        const bool isOver = !isHeld && (!incident.message || hasEnded(incident));
        if (isOver && incident.message)
            told << incident;
        if (isOver || (!isHeld && m_context.now() - incident.since > incidentLifetime))
            m_stores.alerts.forget(incident);
        else
            m_incidents << incident;
    }
    if (!told.isEmpty())
        tell(recoveredMessage(told, m_context.now()));
}

// A hold also goes when a person resumes it, when a start tries again, and when nothing is left to pull. None of those
// shows that the trouble is over.
bool Reporter::hasEnded(const Incident& incident) const
{
    using enum DeadLetterState;
    // It reads every document, so a busy loop does not ask at each turn.
    const auto hasWorkedSince = [&](std::optional<AccountId> account) {
        return (!m_wasBusy || m_context.clock.uptime() >= m_lookAt)
               && m_stores.documents.hasSucceededSince(incident.since, account);
    };
    // A dismissed entry may never be tried again, and then another document's success has to show it.
    const auto isMended = [&](const auto& awaiting, std::optional<AccountId> account) {
        return awaiting({Open, Requeued, Snoozed}).isEmpty()
               && (awaiting({Dismissed}).isEmpty() || hasWorkedSince(account));
    };
    switch (incident.cause) {
    case HoldCause::Archive:
    case HoldCause::ArchiveInUse:
        return m_archive.wasSound();
    case HoldCause::ProxySignIn:
        return isMended(
            [&](const QList<DeadLetterState>& states) { return m_stores.deadLetters.awaitingProxy(states); },
            std::nullopt);
    case HoldCause::SignIn:
        return std::ranges::all_of(m_stores.accounts.all(), [&](const Account& account) {
            const auto awaiting = [&](const QList<DeadLetterState>& states) {
                return m_stores.deadLetters.awaitingSignIn(account.id, states);
            };
            return HoldScope::of(account) != incident.scope || isMended(awaiting, account.id);
        });
    default:
        // The first host that was held stands for the network, and may not be asked again for a week.
        return m_hosts.isAnswering(Host::fromString(incident.scope.toString()))
               || (incident.cause == HoldCause::Offline && hasWorkedSince(std::nullopt));
    }
}

void Reporter::reportNotices()
{
    const Instant now = m_context.now();
    for (const Notice& notice : m_stores.notices.untold()) {
        const bool isOfAlert = notice.kind == NoticeKind::AlertFailed;
        if (isOfAlert && now - notice.since < patienceWithAlerts)
            continue;
        tell(noticeMessage(notice, now),
             isOfAlert ? AlertStore::Audience::WorkingAlerts : AlertStore::Audience::Everyone);
        m_stores.notices.noteTold(notice.kind);
    }
}

void Reporter::followRun(Pace pace)
{
    const NewsMark latest = m_stores.news.latest();
    const NewsMark told = m_stores.news.told();
    if (latest == told)
        return;
    const Duration now = m_context.clock.uptime();
    if (std::exchange(m_seen, latest) != latest)
        m_lastNewsAt = now;
    m_firstNewsAt = m_firstNewsAt.value_or(now);

    Duration dueAt = pace == Pace::Ending ? now : *m_firstNewsAt + longestRun;
    if (pace == Pace::AtRest) {
        dueAt = std::min(dueAt, m_stores.news.hasUnfinishedRun() ? m_lastNewsAt + quietWithRetries
                                                                 : std::max(m_lastNewsAt, m_busyAt) + quietAfterRun);
    }
    if (now < dueAt)
        return m_timer->start(dueAt - now);
    reportRun(told);
    m_stores.news.setTold(latest);
    m_firstNewsAt.reset();
}

void Reporter::reportRun(NewsMark told)
{
    NewsStore& news = m_stores.news;
    if (const News count = news.arrivalCount(told.revision); count.added + count.superseded > 0) {
        const QList<Revision> revisions = news.arrivals(told.revision, mostMessageItems);
        QList<DocumentId> ids;
        for (const Revision& revision : revisions)
            ids << revision.document;
        const auto documents = m_stores.documents.get(ids);
        QList<Arrival> first;
        for (const Revision& revision : revisions)
            first << Arrival{documents[revision.document], revision};
        tell(arrivalsMessage(count, first, m_context.now()));
    }
    if (const auto causes = news.deadLetterCauses(told.event); !causes.isEmpty()) {
        const auto first = m_stores.deadLetterView.rows(news.deadLetters(told.event, mostMessageItems));
        tell(deadLettersMessage(causes, first, m_context.now()));
    }
}

MessageId Reporter::tell(const Message& message, AlertStore::Audience audience)
{
    m_hasTold = true;
    return m_stores.alerts.add(message, audience);
}

} // namespace pulldesk
