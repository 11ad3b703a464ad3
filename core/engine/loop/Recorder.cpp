#include "core/engine/loop/Recorder.h"

#include "core/domain/Text.h"
#include "core/engine/Log.h"
#include "core/engine/VendorHold.h"
#include "core/engine/loop/Backfill.h"
#include "core/http/Redactor.h"

#include <QFile>

namespace pulldesk {
namespace {

using Repair = ending::Failed::Repair;

constexpr Duration longestExportJob = 6h;

QString probeNote()
{
    return Tr::tr("This was a probe of the host, and is not counted.");
}

bool cameToNothing(const Attempt& attempt)
{
    return attempt.outcome == Outcome::Cancelled || attempt.outcome == Outcome::Interrupted
           || attempt.outcome == Outcome::Deferred;
}

std::optional<Wait> vendorWaitOf(const NextStep& step)
{
    return step.documentWait ? std::optional(Wait{*step.documentWait, WaitReason::Vendor}) : std::nullopt;
}

/// Not where the vendor is out of reach, or has asked for less load.
bool mayLieInOneRecord(const TransferResult& result, const ending::Failed& failed)
{
    const ErrorCode code = failed.failure.code;
    const bool isUnreachable = code.kind == ErrorKind::ConnectTimeout || code.kind == ErrorKind::ConnectionFailed;
    const bool isThrottled = failed.vendorWait || code == ErrorCode::http(429);
    return result.sentRequest && !isUnreachable && !isThrottled
           && (isTransient(code) || code.kind == ErrorKind::TooLarge);
}

/// Storage services refuse an old link in many ways, and only the API can say what has become of its file.
bool mayBeStaleLink(const TransferPlan& plan, const ending::Failed& failed)
{
    constexpr std::array refusals{400, 401, 403, 404, 410};
    const ErrorCode code = failed.failure.code;
    return plan.listedSource && std::holds_alternative<DownloadFrom>(*plan.listedSource)
           && failed.repair != Repair::Token && failed.failure.obstacle != Obstacle::Blocked
           && (code.kind == ErrorKind::UnexpectedContent || std::ranges::count(refusals, code.httpStatus) > 0);
}

} // namespace

Recorder::Recorder(LoopContext& context, HostMonitor& hosts, ArchiveMonitor& archive, Passes& passes)
    : m_context(context)
    , m_stores(context.stores)
    , m_hosts(hosts)
    , m_archive(archive)
    , m_passes(passes)
{
}

bool Recorder::isPlain(const TransferResult& result)
{
    return result.isFileDone() || std::holds_alternative<ending::Stopped>(result.ending);
}

void Recorder::record(const Results& results)
{
    if (results.empty())
        return;
    const Tally before = m_context.memory.tally;
    const auto recorded = m_stores.database.atomically([&] { apply(results); });
    if (recorded)
        return;
    m_context.memory.tally = before;
    if (results.size() > 1) {
        for (const TransferResult& result : results)
            record({result});
        return;
    }
    TransferResult failed = results.front();
    failed.ending = ending::Failed{
        {ErrorKind::InternalError, Tr::tr("The result could not be recorded: %1").arg(recorded.error().message)}};
    // If the database itself is at fault, this throws as well, and the turn fails as a whole.
    apply({failed});
}

void Recorder::apply(const Results& results)
{
    QList<DocumentId> documents;
    // A file's success saves nothing of its pull, and so can do without reading that again.
    QList<DocumentId> unfinished;
    for (const TransferResult& result : results) {
        documents << result.plan.document.id;
        if (!result.isFileDone())
            unfinished << result.plan.document.id;
    }
    const auto [wanted, pulls] = m_stores.database.readAtOnce([&] { return m_stores.pulls.attemptsOf(documents); },
                                                              [&] { return m_stores.pulls.find(unfinished); });

    QList<Attempt> attempts;
    QList<Success> successes;
    for (const TransferResult& result : results) {
        const TransferPlan& plan = result.plan;
        Entry entry{result, plan.document, plan.policy, pulls.value(plan.document.id, plan.pull), plan.attempt};
        entry.attempt.outcome = Outcome::Cancelled;
        if (wanted[plan.document.id] == plan.attempt.id)
            std::visit([&](const auto& how) { recordEnding(entry, how); }, result.ending);
        if (entry.success)
            successes << std::move(*entry.success);
        if (cameToNothing(entry.attempt) && !result.sentRequest) {
            m_stores.attempts.withdraw(plan.document.id, plan.attempt.id);
            continue;
        }
        attempts << entry.attempt;
        if (plan.listedSource && plan.file)
            m_context.sources.forget(plan.document.listing.value(), plan.file->locator, plan.file->marker);
    }
    m_stores.attempts.finish(attempts);
    completePulls(m_context, successes);
}

void Recorder::carryOn(Entry& entry, const std::optional<Wait>& wait)
{
    entry.attempt.wait = wait;
    if (entry.pull.probe == Probe::Extra)
        return m_stores.pulls.remove(entry.document.id);

    // A wait that the host's hold covers is left to the hold, so that resuming the host frees the pull too.
    const auto hold = m_context.holds.find(HoldScope::of(entry.pull.host));
    const bool heldInstead = wait && wait->reason != WaitReason::Export && hold && hold->isVendorWait()
                             && hold->until >= m_context.now() + wait->length - 100ms;
    const bool waits = wait && wait->length > 0ms && !heldInstead;
    entry.pull.state = waits ? PullState::Waiting : PullState::Queued;
    // After a hold others go first, which shows whether the host refuses them all or only this one.
    if (waits || heldInstead)
        entry.pull.dueAt = m_context.now() + (waits ? wait->length : 1ms);
    entry.pull.waitReason = wait ? std::optional(wait->reason) : std::nullopt;
    entry.pull.waitDetail = wait ? entry.attempt.message : QString();
    m_stores.pulls.save(entry.pull);
}

void Recorder::recordEnding(Entry& entry, const ending::Stopped& /*stopped*/)
{
    entry.attempt.outcome = Outcome::Interrupted;
    entry.attempt.errorCode = ErrorCode{ErrorKind::Interrupted};
    entry.attempt.message = m_archive.isInUseElsewhere() ? Tr::tr("Another workstation took the archive over.")
                                                         : Tr::tr("Pulldesk was paused or closed.");
    carryOn(entry);
}

void Recorder::recordEnding(Entry& entry, const ending::Unchanged& unchanged)
{
    entry.attempt.outcome = Outcome::Unchanged;
    const TransferPlan& plan = entry.result.plan;
    if (plan.file)
        m_stores.vendorRecords.setStoredMarker(entry.document.id, plan.marker());
    if (unchanged.confirmsBytes && plan.current && plan.current->unconfirmed)
        m_stores.revisions.setUnconfirmed(plan.current->id, false);
    if (plan.current && (unchanged.confirmsBytes || !plan.current->unconfirmed)
        && (plan.file || plan.current->outdated || plan.current->formerEdition)) {
        // A label may have been corrected meanwhile.
        const auto scope = m_context.record();
        m_context.editions.noteServed(m_stores.documents.get(entry.document.id),
                                      m_stores.revisions.find(plan.current->id).value());
    }
    m_stores.revisions.setOutdated(entry.document.id, false);
    entry.success = {entry.document, Outcome::Unchanged, plan.checkedAt()};
    if (unchanged.validators != entry.document.validators)
        entry.success->validators = unchanged.validators;
}

void Recorder::recordEnding(Entry& entry, const ending::Received& received)
{
    if (const auto& past = entry.result.plan.past;
        past && Backfill(m_context).hasGainedTwin(*past, received.publication)) {
        m_context.workers.run(
            [path = m_context.archive.workingPath(received.publication.workingName)] { QFile::remove(path); });
        entry.attempt.outcome = Outcome::Unchanged;
        entry.success = {entry.document, Outcome::Unchanged, entry.attempt.startedAt};
        return;
    }
    entry.attempt.outcome = Outcome::Stored;
    m_stores.pulls.markPublishing(entry.document.id);
    Publication publication = received.publication;
    publication.dueAt = m_context.now();
    m_stores.revisions.savePublication(publication);
}

void Recorder::recordEnding(Entry& entry, const ending::PageRead& read)
{
    entry.attempt.outcome = Outcome::Listed;
    // A whole pass would queue the files that have failed for good, whose failures would bring on the next probe.
    if (entry.pull.probe == Probe::Extra) {
        entry.attempt.message = probeNote();
        return carryOn(entry);
    }
    entry.attempt.message = singleLine(read.page.caveats.join(u' '));
    // The list goes behind the files that it has just queued, so that it never gives links long before their turn.
    if (m_passes.takePage(entry.document, read.page, entry.pull.priority))
        entry.pull.dueAt = m_context.now() + 1ms;
    if (const QString caveat = goOnAfter(entry, read.page); !caveat.isEmpty())
        entry.attempt.message = caveat;
}

void Recorder::recordEnding(Entry& entry, const ending::PastSettled& settled)
{
    Backfill backfill(m_context);
    const std::optional<KnownPastVersion>& past = entry.result.plan.past;
    if (past && settled.twin)
        backfill.noteTwin(*past, *settled.twin);
    else if (past)
        backfill.takeEarlier(entry.document.listing.value(), *past, settled.earlier);
    entry.attempt.outcome = settled.twin ? Outcome::Unchanged : Outcome::Listed;
    entry.success = {entry.document, entry.attempt.outcome, entry.attempt.startedAt};
}

QString Recorder::goOnAfter(Entry& entry, const ListPage& page)
{
    if (!page.cursor)
        return m_passes.complete(entry.document, entry.pull.priority);
    // Each page has a budget of its own.
    entry.pull.attemptsCharged = 0;
    entry.pull.tokenRenewed = false;
    entry.pull.progress = *page.cursor;
    carryOn(entry);
    return {};
}

void Recorder::recordEnding(Entry& entry, const ending::Failed& failed)
{
    entry.attempt.outcome = Outcome::Failed;
    entry.attempt.errorCode = failed.failure.code;
    entry.attempt.message = failed.failure.message;
    entry.attempt.repeated = m_context.deadLetters.isDealtWith(entry.document.id, failed.failure.code,
                                                               entry.result.plan.marker(), m_context.now());
    if (failed.failure.code.kind == ErrorKind::SignInRequired && entry.document.account)
        return holdAccount(entry, failed);
    if (failed.failure.obstacle == Obstacle::ProxySignIn)
        return holdProxy(entry, failed);
    if (mayBeStaleLink(entry.result.plan, failed))
        return askForFreshLink(entry, failed.failure);

    if (const auto& past = entry.result.plan.past;
        past && past->isStandIn() && failed.failure.code == ErrorCode::http(404)) {
        m_stores.pastVersions.markAbsent(past->id);
        m_passes.renewCaveat(entry.document.listing.value());
        entry.attempt.errorCode.reset();
        return recordEnding(entry, ending::PastSettled{});
    }

    const FailedAttempt attempt = failed.describe(entry.result.plan);
    const NextStep step = failed.nextStep(entry.result.plan);
    // One that was lined up has not had its start noted.
    entry.pull.startedAt = entry.pull.startedAt.value_or(m_context.now() - entry.attempt.duration);
    // The next attempt is not split, so this cannot go on for ever.
    if (failed.ofExtraSegment) {
        entry.attempt.outcome = Outcome::Deferred;
        entry.attempt.repeated = false;
        entry.attempt.message += u' ' + Tr::tr("The next attempt uses one connection, and this one is not counted.");
        return carryOn(entry, vendorWaitOf(step));
    }
    const bool freeProbe = entry.pull.probe == Probe::Free && attempt.isTransient();
    if (freeProbe || entry.pull.probe == Probe::Extra) {
        entry.attempt.message += u' ' + probeNote();
        return carryOn(entry, vendorWaitOf(step));
    }

    entry.pull.attemptsCharged = attempt.number;
    entry.pull.tokenRenewed |= failed.repair == Repair::Token;
    entry.pull.linkRenewed |= failed.repair == Repair::Link;
    const std::optional<Wait>& retry = step.retry;
    const bool maySkip = mayLieInOneRecord(entry.result, failed);
    if (const auto rest = maySkip ? m_passes.skipCall(entry.result.plan, failed.failure, !retry) : std::nullopt) {
        goOnAfter(entry, *rest);
        return;
    }
    if (!retry)
        return giveUp(entry, failed, attempt.isTransient());
    qCWarning(lcPull).noquote() << u"Document %1 (%2): attempt %3 of %4 failed (%5); retrying in %6"_s.arg(
        QString::number(entry.document.id.value), withoutQuery(entry.document.url), QString::number(attempt.number),
        QString::number(entry.policy->maxAttempts), attempt.code.toString(), describeDuration(retry->length));
    carryOn(entry, retry);
}

void Recorder::askForFreshLink(Entry& entry, const Failure& failure)
{
    const bool isAboutOneFile =
        failure.code == ErrorCode::http(404)
        || (failure.code.kind == ErrorKind::UnexpectedContent && failure.obstacle == Obstacle::None);
    if (!isAboutOneFile)
        m_context.sources.forgetLinksOf(entry.document.listing.value());
    entry.attempt.outcome = Outcome::Deferred;
    entry.attempt.repeated = false;
    entry.attempt.message =
        Tr::tr("The link that the list gave no longer works, so a new one is asked for. This attempt is not counted.");
    carryOn(entry);
}

// A dead sign-in is one problem, however many pulls have met it. The entry that it gave before stays the only one,
// whichever pull finds that it is still dead.
bool Recorder::keepsEarlierEntry(const Entry& entry, const QList<DeadLetterId>& earlier, const Failure& failure)
{
    const QList<DocumentId> documents = m_stores.deadLetters.documentsOf(earlier);
    if (documents.isEmpty() || documents.contains(entry.document.id))
        return false;
    m_context.deadLetters.cancelPulls(documents, {m_context.now(), {}, failure.message});
    return true;
}

void Recorder::holdAccount(Entry& entry, const ending::Failed& failed)
{
    const Account account = m_stores.accounts.find(entry.document.account.value()).value_or(Account{});
    if (!m_context.holds.has(HoldScope::of(account))) {
        const QString who = m_context.seat ? Tr::tr("%1 pulls for the team, and must sign in to \"%2\" there. ")
                                                 .arg(m_context.seat->name(), account.name)
                                           : QString();
        m_context.holds.raise(
            {HoldScope::of(account), HoldCause::SignIn, who + failed.failure.message, m_context.now()});
        const auto earlier = m_stores.deadLetters.awaitingSignIn(account.id, allOf<DeadLetterState>());
        if (!keepsEarlierEntry(entry, earlier, failed.failure))
            return giveUp(entry, failed, false);
    }
    entry.attempt.outcome = Outcome::Deferred;
    carryOn(entry);
}

// Which hosts lie behind the proxy shows as their pulls meet it, which then sends nothing.
void Recorder::holdProxy(Entry& entry, const ending::Failed& failed)
{
    // A host that has answered has only led to one behind the proxy.
    if (!entry.result.answeredBy)
        m_stores.pulls.markBehindProxy(entry.pull.host);
    if (!m_context.holds.has(HoldScope::proxy())) {
        Hold hold = proxyHold(failed.failure, m_context.now());
        hold.reason = m_context.onThisWorkstation(hold.reason);
        m_context.holds.raise(hold);
        const auto earlier = m_stores.deadLetters.awaitingProxy(allOf<DeadLetterState>());
        if (!keepsEarlierEntry(entry, earlier, failed.failure) && entry.pull.probe != Probe::Extra)
            return giveUp(entry, failed, false);
    }
    entry.attempt.outcome = Outcome::Deferred;
    carryOn(entry, Wait{0ms, WaitReason::Proxy});
}

void Recorder::giveUp(Entry& entry, const ending::Failed& failed, bool transient)
{
    const bool allTransient = transient && !entry.pull.linkRenewed && !entry.pull.tokenRenewed;
    const bool looksLikeOutage =
        allTransient
        && !m_hosts.hasSucceededSince(entry.pull.host, entry.pull.startedAt.value_or(entry.attempt.startedAt));
    const DeadLetter letter = failPull(m_context, entry.document,
                                       {failed.failure, entry.attempt.statusCode, entry.attempt.number,
                                        failed.refusedName, looksLikeOutage, entry.result.plan.marker()});
    if (letter.blamedOnOutage)
        m_hosts.noteOutageLetter(entry.pull.host);
    if (entry.document.kind == DocumentKind::Listing)
        m_passes.abandon(entry.document, std::min(entry.pull.priority, Priority::Scheduled));
    if (entry.document.kind == DocumentKind::PastVersion)
        m_passes.stopPastIfRefused(entry.document.listing.value());
}

void Recorder::recordEnding(Entry& entry, const ending::Deferred& deferred)
{
    using Until = ending::Deferred::Until;
    entry.attempt.outcome = Outcome::Deferred;
    switch (deferred.until) {
    case Until::HostIsFree: {
        const auto hold = m_context.holds.find(HoldScope::of(deferred.host));
        entry.attempt.message = Tr::tr("%1 is on hold.").arg(deferred.host.displayName());
        if (deferred.host == entry.pull.host)
            return carryOn(entry);
        const Duration length = hold && hold->until ? *hold->until - m_context.now() : 1s;
        m_hosts.holdFor(entry.pull.host, length, hold ? hold->reason : entry.attempt.message);
        return carryOn(entry, Wait{length, WaitReason::Vendor});
    }
    case Until::RedirectMayBeFollowed:
        entry.pull.redirectWaitServed = true;
        entry.attempt.message = Tr::tr("The vendor asked for its redirect to be followed later.");
        m_stores.pulls.holdBack(entry.document.id, m_context.now() + deferred.wait);
        return carryOn(entry, Wait{deferred.wait, WaitReason::Vendor});
    case Until::JobIsDone:
        return awaitJob(entry, deferred.job);
    case Until::SlotIsFree:
        entry.pull.large = true;
        entry.attempt.message = Tr::tr("This large file made way for smaller ones.");
        return carryOn(entry);
    }
}

void Recorder::awaitJob(Entry& entry, const JobPending& pending)
{
    const auto fail = [&](const QString& why) {
        recordEnding(entry, ending::Failed{{ErrorKind::UnexpectedContent, why}});
    };
    const Duration age = m_context.now() - entry.pull.startedAt.value_or(m_context.now());
    if (age > longestExportJob && !pending.isNew)
        return fail(
            Tr::tr("The vendor had not finished preparing the file after %1.").arg(describeDuration(longestExportJob)));
    // A job in place of another is one more try, or a vendor that loses each would be asked for ever.
    if (pending.isNew && !entry.pull.progress.isEmpty()) {
        if (entry.attempt.number >= entry.policy->maxAttempts)
            return fail(Tr::tr("The vendor keeps losing the job that prepares the file."));
        entry.pull.attemptsCharged = entry.attempt.number;
    }
    entry.pull.progress = pending.job.toUtf8();
    // The longer it takes, the less often it is asked after.
    const Duration wait = std::max(pending.askAgainIn, std::min<Duration>(age / 4, 5min));
    carryOn(entry, Wait{wait, WaitReason::Export});
}

void Recorder::recordEnding(Entry& entry, const ending::ArchiveFault& fault)
{
    const Failure failure(ErrorKind::StorageFailed,
                          Tr::tr("The file could not be written. %1").arg(fault.fault.message));
    if (fault.fault.isFinal() || ++entry.pull.storageFaults > Pull::mostStorageFaults)
        return recordEnding(entry, ending::Failed{failure});
    m_archive.suspect();
    if (fault.fault.kind == StorageFault::Kind::Full)
        entry.pull.bytesNeeded = fault.bytesNeeded;
    entry.attempt.outcome = Outcome::Deferred;
    entry.attempt.errorCode = failure.code;
    entry.attempt.message = failure.message;
    carryOn(entry, Wait{0ms, WaitReason::Archive});
}

} // namespace pulldesk
