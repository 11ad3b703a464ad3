#include "core/engine/loop/Gate.h"

#include "core/engine/loop/Backfill.h"
#include "core/retry/ProbeChoice.h"

namespace pulldesk {
namespace {

constexpr int probeCandidates = 8;

qsizetype countOn(const QList<Slot>& inUse, const Host& host)
{
    return std::ranges::count(inUse, host, &Slot::host);
}

/// What a file by hand has taken the place of. Where the link had not been pulled yet, only its label is known.
std::optional<Revision> overruledBy(const Revision& byHand, const Document& document, Stores& stores)
{
    if (!document.lastCheckedAt && !byHand.outdated && document.kind == DocumentKind::Url) {
        const QList<HistoryEntry> entries = stores.history.entriesOf(document.id);
        for (auto entry = entries.crbegin(); entry != entries.crend() && entry->change.subject != Subject(Field::Url);
             ++entry) {
            const Edition named{entry->change.from};
            if (entry->action.kind == ActionKind::Source && entry->change.subject == Subject(Field::RevisionLabel)
                && !named.isEmpty())
                return Revision{.current = false, .edition = named};
        }
    }
    return stores.revisions.lastFromVendor(document.id);
}

} // namespace

Gate::Gate(LoopContext& context, HostMonitor& hosts, Passes& passes)
    : m_context(context)
    , m_stores(context.stores)
    , m_hosts(hosts)
    , m_passes(passes)
{
}

QList<TransferPlan> Gate::admit(QList<Slot> inUse, std::function<bool(DocumentId)> isFlushing)
{
    m_inUse = std::move(inUse);
    m_isFlushing = std::move(isFlushing);
    for (const Hold& hold : m_context.holds.all()) {
        if (hold.isIncident() && hold.until <= m_context.now())
            admitProbe(hold);
    }
    for (const Priority priority : priorities())
        admitInTurns(priority);
    return completePlans(m_stores.documents.get(admitted()));
}

QList<TransferPlan> Gate::admitAhead(const Host& host, qsizetype most)
{
    if (!m_hosts.isUnrestrained(host) || countOn(m_inUse, host) < m_context.settings.maxPerHost
        || m_inUse.size() >= m_context.settings.maxParallel)
        return {};
    // Only the head of the queue, so that nothing is overtaken.
    QList<Pull> next;
    for (const Priority priority : priorities()) {
        if (next.isEmpty())
            next = m_stores.pulls.firstInLine(priority, host, exclusions(), most);
    }
    QList<DocumentId> ids;
    for (const Pull& pull : std::as_const(next))
        ids << pull.document;
    const auto documents = m_stores.documents.get(ids);
    for (const Pull& pull : std::as_const(next)) {
        // A pass may change what is known of a vendor's file at any time.
        if (pull.large || pull.startedAt || documents[pull.document].kind != DocumentKind::Url || isBusy(pull.document))
            break;
        record(pull, Probe::None);
    }
    return completePlans(documents);
}

QList<DocumentId> Gate::admitted() const
{
    QList<DocumentId> ids;
    for (const TransferPlan& plan : m_admitted)
        ids << plan.pull.document;
    return ids;
}

QList<Priority> Gate::priorities() const
{
    QList<Priority> all = m_stores.pulls.prioritiesInLine();
    all.removeIf([this](Priority priority) { return m_context.duty != Duty::Everything && !isAskedFor(priority); });
    return all;
}

Exclusions Gate::exclusions() const
{
    Exclusions excluded;
    if (std::ranges::count(m_context.holds.all(), HoldCause::SignIn, &Hold::cause) > 0) {
        for (const Account& account : m_stores.accounts.all()) {
            if (m_context.holds.has(HoldScope::of(account)))
                excluded.accounts << account.id;
        }
    }
    return excluded;
}

void Gate::admitProbe(const Hold& hold)
{
    const Host host = Host::fromString(hold.scope.toString());
    if (m_inUse.size() >= m_context.settings.maxParallel || countOn(m_inUse, host) > 0 || !m_hosts.mayAsk(host))
        return;
    const auto leastTried = m_stores.pulls.leastTried(host, exclusions());
    const QList<Document> working = workingDocuments(host, hold.probes);
    ProbeCandidates candidates{.working = working.size()};
    if (leastTried && !isBusy(leastTried->document)) {
        candidates.leastTried = {leastTried->attemptsCharged,
                                 m_stores.documents.get(leastTried->document).lastCheckedAt.has_value()};
    }

    const auto choice = chooseProbe(hold, candidates);
    if (!choice)
        return;
    if (!choice->working)
        return begin(leastTried.value(), choice->probe);
    const DocumentId document = working[*choice->working].id;
    const bool isExtra = !m_stores.pulls.find(document);
    if (isExtra)
        m_stores.pulls.enqueue({document}, Priority::Scheduled, m_context.now());
    begin(m_stores.pulls.find(document).value(), isExtra ? Probe::Extra : choice->probe);
}

QList<Document> Gate::workingDocuments(const Host& host, int probes)
{
    const Instant now = m_context.now();
    QList<Document> documents = m_stores.documents.lastWorking(host, now, probeCandidates);
    if (probes >= likelyProbes && documents.size() == probeCandidates)
        documents = m_stores.documents.lastWorking(host, now, probeCandidates, DocumentStore::Sample::Random);
    const Exclusions excluded = exclusions();
    documents.removeIf([&](const Document& document) {
        return isBusy(document.id) || (document.account && excluded.accounts.contains(*document.account));
    });
    return documents;
}

void Gate::admitInTurns(Priority priority)
{
    QSet<Host> refused;
    QHash<Host, Host> successors;
    QHash<Host, Line> lines;
    for (Host host = m_lastServed; m_inUse.size() < m_context.settings.maxParallel;) {
        const auto next = successors.contains(host) ? successors.value(host) : hostAfter(host, priority);
        if (!next || refused.contains(*next))
            return;
        successors.insert(host, *next);
        host = *next;
        if (admitFrom(host, priority, lines[host])) {
            m_lastServed = host;
            refused.clear();
        } else {
            refused << host;
        }
    }
}

std::optional<Host> Gate::hostAfter(const Host& host, Priority priority)
{
    const auto next = m_stores.pulls.nextHost(priority, host);
    return next || host == Host() ? next : m_stores.pulls.nextHost(priority, {});
}

bool Gate::admitFrom(const Host& host, Priority priority, Line& line)
{
    const qsizetype room = m_hosts.allowance(host) - countOn(m_inUse, host);
    if (room <= 0 || m_context.holds.has(HoldScope::of(host)))
        return false;
    if (const bool withoutLarge = wouldTakeLastSlot(host); line.pulls.isEmpty() || line.withoutLarge != withoutLarge) {
        Exclusions excluded = exclusions();
        excluded.large = withoutLarge;
        line = {m_stores.pulls.firstInLine(priority, host, excluded, room), withoutLarge};
    }
    if (line.pulls.isEmpty() || isBusy(line.pulls.constFirst().document))
        return false;
    begin(line.pulls.takeFirst(), Probe::None);
    return true;
}

// A cancelled pull's document can be queued again while its working file is still in use.
bool Gate::isBusy(DocumentId document) const
{
    return std::ranges::count(m_inUse, document, &Slot::document) > 0 || m_isFlushing(document);
}

bool Gate::wouldTakeLastSlot(const Host& host) const
{
    const auto large = std::ranges::count(m_inUse, true, &Slot::large);
    const auto largeHere =
        std::ranges::count_if(m_inUse, [&](const Slot& slot) { return slot.large && slot.host == host; });
    const Settings& settings = m_context.settings;
    return (large > 0 && large + 1 >= settings.maxParallel) || (largeHere > 0 && largeHere + 1 >= settings.maxPerHost);
}

bool Gate::isCrowdedBy(const Slot& slot, const QList<Slot>& inUse)
{
    m_inUse = inUse;
    m_inUse.removeIf([&](const Slot& other) { return other.document == slot.document; });
    if (!wouldTakeLastSlot(slot.host))
        return false;
    const bool fillsAll = std::ranges::count(inUse, true, &Slot::large) >= m_context.settings.maxParallel;
    Exclusions excluded = exclusions();
    excluded.large = true;
    for (const Priority priority : priorities()) {
        for (auto host = m_stores.pulls.nextHost(priority, {}); host; host = m_stores.pulls.nextHost(priority, *host)) {
            const bool wouldStart =
                !m_context.holds.has(HoldScope::of(*host))
                && (*host == slot.host || (fillsAll && countOn(inUse, *host) < m_hosts.allowance(*host)));
            if (wouldStart && !m_stores.pulls.firstInLine(priority, *host, excluded, 1).isEmpty())
                return true;
        }
    }
    return false;
}

void Gate::begin(Pull pull, Probe probe)
{
    pull.startedAt = pull.startedAt.value_or(m_context.now());
    m_inUse << Slot{pull.document, pull.host, pull.large};
    record(pull, probe);
}

void Gate::record(Pull pull, Probe probe)
{
    const Instant now = m_context.now();
    TransferPlan plan{
        .draw = m_context.draw(), .archive = m_context.archive, .sizeLimit = m_context.settings.maxFileSize};
    const int number = pull.attemptsCharged + 1;
    plan.attempt = {{}, pull.document, number, now};
    m_stores.attempts.begin(pull.document, number, now);
    pull.state = PullState::Running;
    pull.probe = probe;

    m_stores.pulls.markRunning(pull);
    plan.pull = pull;
    m_admitted << plan;
}

QList<TransferPlan> Gate::completePlans(const QHash<DocumentId, Document>& documents)
{
    if (m_admitted.isEmpty())
        return {};
    const QList<DocumentId> ids = admitted();
    const auto [attempts, revisions] = m_stores.database.readAtOnce([&] { return m_stores.pulls.attemptsOf(ids); },
                                                                    [&] { return m_stores.revisions.current(ids); });
    const auto earlier = m_stores.revisions.earlierThan(revisions);
    for (TransferPlan& plan : m_admitted) {
        plan.pull.attempt = plan.attempt.id = attempts[plan.pull.document];
        plan.document = documents[plan.pull.document];
        plan.policy = m_context.policies[plan.document.type];
        plan.current = revisions[plan.document.id];
        plan.earlier = earlier[plan.document.id];
        if (plan.current && plan.current->unconfirmed)
            plan.overruled = overruledBy(*plan.current, plan.document, m_stores);
        if (plan.document.kind == DocumentKind::Listing)
            plan.scope = m_passes.scopeFor(plan.document, plan.pull);
        if (plan.scope && plan.pull.progress.isEmpty())
            plan.listedFiles = m_stores.revisions.currentOfList(plan.document.id);
        addVendorFile(plan);
    }
    return std::exchange(m_admitted, {});
}

void Gate::addVendorFile(TransferPlan& plan)
{
    const Document& document = plan.document;
    if (document.kind == DocumentKind::VendorFile) {
        plan.file = m_stores.vendorRecords.file(document.id);
        // A file by hand stands in for a version that has never arrived, and is still wanted.
        if (plan.current && plan.current->unconfirmed && m_stores.deadLetters.hasLiveOrDecided(document.id))
            plan.file->storedMarker.clear();
    } else if (document.kind == DocumentKind::PastVersion) {
        plan.past = m_stores.pastVersions.of(document.id);
        // Its file has been merged into another document.
        if (plan.past && !m_stores.revisions.current(plan.past->owner))
            plan.past.reset();
    }
    if (const auto& past = plan.past) {
        plan.file = {
            .marker = past->marker, .locator = past->locator, .fileName = past->fileName, .listedAt = m_context.now()};
        plan.twins = Backfill(m_context).possibleTwins(*past);
    }
    if (plan.file && plan.pull.attemptsCharged == 0 && plan.pull.progress.isEmpty())
        plan.listedSource = m_context.sources.find(document.listing.value(), plan.file->locator, plan.file->marker);
}

} // namespace pulldesk
