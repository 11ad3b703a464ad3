#include "core/engine/DeadLetters.h"

#include "core/domain/Text.h"

namespace pulldesk {

DeadLetters::DeadLetters(Stores& stores)
    : m_stores(stores)
    , m_letters(stores.deadLetters)
{
}

std::optional<Decision> DeadLetters::standingDecision(DocumentId document, ErrorCode code, const QString& marker,
                                                      Instant now)
{
    const auto decision = m_letters.decision(document, code);
    if (!decision || (decision->snoozedUntil && decision->snoozedUntil <= now))
        return std::nullopt;
    if (decision->state != DeadLetterState::Resolved)
        return decision;
    // A file supplied by hand stands in for one version, and only while it is there.
    const bool isLost = m_stores.revisions.current(document).value_or(Revision{}).condition.state == FileState::Lost;
    if (isLost || m_letters.find(decision->letter).value().marker != marker)
        return std::nullopt;
    return decision;
}

bool DeadLetters::isDealtWith(DocumentId document, ErrorCode code, const QString& marker, Instant now)
{
    if (!m_letters.hasLiveOrDecided(document))
        return false;
    const auto live = m_letters.live(document);
    return live && live->failure.code == code ? live->isSetAside()
                                              : standingDecision(document, code, marker, now).has_value();
}

// Returns the entry that the failure belongs to, in its new state, and closes any that it displaces.
DeadLetter DeadLetters::entryFor(DocumentId document, const FinalFailure& final, Instant now)
{
    auto live = m_letters.live(document);
    const bool sameCause = live && live->failure.code == final.failure.code;
    if (live && live->isSetAside()) {
        if (sameCause)
            return *live;
        // The decision was about one cause, and must not hide another.
        m_letters.keep({document, live->failure.code, live->id, live->state, live->snoozedUntil});
        if (live->state == DeadLetterState::Dismissed) {
            m_letters.retire({live->id});
            live.reset();
        }
    }

    DeadLetter entry = live.value_or(DeadLetter{.document = document, .firstFailedAt = now});
    const auto decision = sameCause ? std::nullopt : standingDecision(document, final.failure.code, final.marker, now);
    if (decision && decision->state != DeadLetterState::Resolved)
        m_letters.forget(*decision);
    if (!decision || decision->state == DeadLetterState::Snoozed) {
        if (decision && !live) {
            const DeadLetter snoozed = m_letters.find(decision->letter).value();
            entry.firstFailedAt = snoozed.firstFailedAt;
            entry.failureCount = snoozed.failureCount;
        }
        entry.state = decision ? DeadLetterState::Snoozed : DeadLetterState::Open;
        entry.snoozedUntil = decision ? decision->snoozedUntil : std::nullopt;
        return entry;
    }

    if (live) {
        retire(
            {live->id},
            {now,
             {},
             Tr::tr("The failure is again that of dead letter %1, which was dealt with.").arg(decision->letter.value)});
    }
    entry = m_letters.find(decision->letter).value();
    entry.live = decision->state == DeadLetterState::Dismissed;
    return entry;
}

DeadLetter DeadLetters::recordFailure(const Document& document, const FinalFailure& final, Instant now)
{
    DeadLetter letter = entryFor(document.id, final, now);
    const bool isNew = letter.id == DeadLetterId();
    const bool hasNewCause = isNew || letter.failure.code != final.failure.code;
    const bool isOpen = letter.state == DeadLetterState::Open;
    const bool repolls = isOpen && final.repollAfter && final.failure.code == ErrorCode::http(404) && !letter.repolled
                         && document.kind != DocumentKind::UnreadableRecord;
    letter.failure = final.failure;
    letter.statusCode = final.statusCode;
    letter.attemptCount = final.attemptCount;
    letter.failedAt = now;
    ++letter.failureCount;
    letter.marker = final.marker;
    letter.refusedName = final.refusedName;
    letter.blamedOnOutage = isOpen && final.looksLikeOutage && !letter.requeuedAfterOutage;
    letter.repolled |= repolls;
    letter.id = m_letters.save(letter);

    if (isOpen || hasNewCause)
        m_letters.record({letter.id}, isNew ? DeadLetterAction::Opened : DeadLetterAction::FailedAgain,
                         {now, {}, final.failure.message});
    if (letter.state == DeadLetterState::Snoozed && hasNewCause)
        m_letters.record({letter.id}, DeadLetterAction::Snoozed,
                         {now, {}, Tr::tr("The failure is again the one that was snoozed.")});
    if (repolls) {
        requeue({letter.id}, {now, {}, Tr::tr("Will look again in %1.").arg(describeDuration(*final.repollAfter))},
                Priority::Scheduled, {*final.repollAfter, WaitReason::Repoll});
    }
    return letter;
}

void DeadLetters::retire(const Ids& ids, const Signature& signature)
{
    if (ids.isEmpty())
        return;
    m_letters.retire(ids);
    m_letters.record(ids, DeadLetterAction::Resolved, signature);
}

void DeadLetters::resolve(const QList<DocumentId>& documents, const Signature& signature)
{
    retire(m_letters.liveOf(documents, allOf<DeadLetterState>()), signature);
    m_letters.forgetDecisions(documents);
}

void DeadLetters::resolveByHand(DocumentId document, const Signature& signature)
{
    if (const auto live = m_letters.live(document)) {
        retire({live->id}, signature);
        m_letters.keep({document, live->failure.code, live->id, DeadLetterState::Resolved});
    }
}

void DeadLetters::close(const QList<DocumentId>& documents, const Signature& signature)
{
    m_letters.move(m_letters.liveOf(documents, statesAllowing(TriageAction::Dismiss)), DeadLetterState::Dismissed,
                   signature);
    m_letters.retire(m_letters.liveOf(documents, {DeadLetterState::Dismissed}));
    m_letters.forgetDecisions(documents);
}

void DeadLetters::noteNewUrl(DocumentId document, const Signature& signature)
{
    m_letters.record(m_letters.liveOf({document}, allOf<DeadLetterState>()), DeadLetterAction::UrlCorrected, signature);
    m_letters.retire(m_letters.liveOf({document}, {DeadLetterState::Dismissed}));
    m_letters.forgetDecisions({document});
}

DeadLetterId DeadLetters::raise(DocumentId document, const Finding& finding, const Signature& signature)
{
    DeadLetter letter = m_letters.finding(document, finding.key)
                            .value_or(DeadLetter{.document = document, .live = false, .firstFailedAt = signature.at});
    const bool isSame =
        letter.finding && letter.finding->code == finding.code && letter.finding->revision == finding.revision;
    const bool isNews = !isSame || letter.failure.message != signature.note;
    if (!isSame) {
        letter.state = DeadLetterState::Open;
        letter.snoozedUntil.reset();
    }
    letter.finding = finding;
    letter.failure = {ErrorKind::Finding, signature.note};
    letter.failedAt = signature.at;
    ++letter.failureCount;
    const DeadLetterId id = m_letters.save(letter);
    if (isNews)
        m_letters.record({id}, DeadLetterAction::Raised, signature);
    return id;
}

DeadLetters::Ids DeadLetters::allowing(TriageAction action, const Ids& ids)
{
    Ids allowed;
    for (const Origin origin : allOf<Origin>())
        allowed += m_letters.liveAmong(ids, statesAllowing(action, origin), origin);
    return allowed;
}

DeadLetters::Ids DeadLetters::resolveFindings(const Ids& ids, const Signature& signature)
{
    const Ids moved = allowing(TriageAction::Resolve, ids);
    m_letters.move(moved, DeadLetterState::Resolved, signature);
    return moved;
}

DeadLetters::Ids DeadLetters::requeue(const Ids& ids, const Signature& signature, Priority priority, const Wait& delay)
{
    const Ids moved = allowing(TriageAction::Requeue, ids);
    m_letters.move(moved, DeadLetterState::Requeued, signature);
    // To re-enqueue the proxy's refusal is to ask for another try.
    if (m_stores.holds.find(HoldScope::proxy())) {
        const Ids refusals = m_letters.awaitingProxy({DeadLetterState::Requeued});
        if (std::ranges::find_first_of(moved, refusals) != moved.end())
            m_stores.holds.remove(HoldScope::proxy());
    }
    const QList<DocumentId> documents = m_stores.documents.pullTargets(m_letters.documentsOf(moved));
    // A pull that is under way would otherwise stand in for the later one.
    if (delay.length > 0ms)
        m_stores.pulls.cancel(documents);
    m_stores.pulls.enqueueFresh(documents, priority, signature.at, delay);
    return moved;
}

DeadLetters::Ids DeadLetters::snooze(const Ids& ids, const Signature& signature, Instant until)
{
    const Ids moved = allowing(TriageAction::Snooze, ids);
    m_letters.move(moved, DeadLetterState::Snoozed, signature, until);
    return moved;
}

DeadLetters::Ids DeadLetters::dismiss(const Ids& ids, const Signature& signature)
{
    const Ids moved = allowing(TriageAction::Dismiss, ids);
    const QList<DocumentId> queued = m_letters.documentsOf(m_letters.liveAmong(moved, {DeadLetterState::Requeued}));
    m_letters.move(moved, DeadLetterState::Dismissed, signature);
    cancelPulls(queued, signature);
    return moved;
}

DeadLetters::Ids DeadLetters::restore(const Ids& ids, const Signature& signature)
{
    const Ids moved = allowing(TriageAction::Restore, ids);
    m_letters.move(moved, DeadLetterState::Open, signature);
    return moved;
}

void DeadLetters::endSnoozes(Instant now)
{
    m_letters.move(m_letters.snoozesEndedBy(now), DeadLetterState::Open, {now, {}, Tr::tr("The snooze ended.")});
}

void DeadLetters::restartWaitsBegunAfter(Instant time, Instant now)
{
    const Signature signature{now, {}, Tr::tr("The clock was set back, so the wait starts again.")};
    for (const PutOff& putOff : m_letters.putOffAfter(time)) {
        if (putOff.state == DeadLetterState::Snoozed)
            snooze({putOff.letter}, signature, now + putOff.length);
        else
            requeue({putOff.letter}, signature, putOff.priority, {putOff.length, putOff.reason.value()});
    }
}

void DeadLetters::retryAfterOutage(const Host& host, Instant now)
{
    requeue(m_letters.takeOutageLetters(host), {now, {}, Tr::tr("%1 works again.").arg(host.displayName())},
            Priority::Manual);
}

void DeadLetters::retrySignIn(const Account& account, const Signature& signature)
{
    m_stores.accounts.countSignIn(account.id);
    m_stores.holds.remove(HoldScope::of(account));
    // The document may only be forbidden to this user, which shows once the password has opened another.
    const Priority priority = answersChallenges(account.grant) ? Priority::Scheduled : Priority::Urgent;
    requeue(m_letters.awaitingSignIn(account.id, {DeadLetterState::Open}), signature, priority);
    const Ids snoozed = m_letters.awaitingSignIn(account.id, {DeadLetterState::Snoozed});
    m_stores.pulls.enqueueFresh(m_letters.documentsOf(snoozed), priority, signature.at, {});
}

void DeadLetters::retryProxy(const Signature& signature)
{
    m_stores.holds.remove(HoldScope::proxy());
    // Its site may only be barred to this user, which shows if the pulls that were held go first.
    requeue(m_letters.awaitingProxy({DeadLetterState::Open}), signature, Priority::Scheduled,
            {2s, WaitReason::Backoff});
}

qint64 DeadLetters::cancelPulls(const QList<DocumentId>& documents, const Signature& signature)
{
    m_stores.documents.keepOwedPulls(documents, signature.at);
    const QList<DocumentId> cancelled = m_stores.pulls.cancel(documents);
    const QList<DocumentId> files = m_stores.pulls.cancel(m_stores.pulls.awaiting(cancelled));
    m_letters.move(m_letters.liveOf(cancelled + files, {DeadLetterState::Requeued}), DeadLetterState::Open, signature);
    reopenUnreadable(cancelled, signature);
    return cancelled.size();
}

void DeadLetters::reopenUnreadable(const QList<DocumentId>& listings, const Signature& signature)
{
    m_letters.move(m_letters.liveOf(m_stores.vendorRecords.unreadable(listings), {DeadLetterState::Requeued}),
                   DeadLetterState::Open, signature);
}

} // namespace pulldesk
