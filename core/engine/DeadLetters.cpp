#include "core/engine/DeadLetters.h"

#include "core/domain/Text.h"

namespace pulldesk {

DeadLetters::DeadLetters(Stores& stores)
    : m_stores(stores)
    , m_letters(stores.deadLetters)
{
}

DeadLetter DeadLetters::recordFailure(const Document& document, const FinalFailure& final, Instant now)
{
    auto old = m_letters.live(document.id);
    const bool sameCause = old && old->failure.code == final.failure.code;
    // A dismissal closed one cause, and must not hide another.
    if (old && old->state == DeadLetterState::Dismissed && !sameCause) {
        old->live = old->blamedOnOutage = false;
        m_letters.save(*std::exchange(old, std::nullopt));
    }

    DeadLetter letter = old.value_or(DeadLetter{.document = document.id});
    const bool setAside = letter.state == DeadLetterState::Dismissed || letter.state == DeadLetterState::Snoozed;
    if (!(setAside && sameCause)) {
        letter.state = DeadLetterState::Open;
        letter.snoozedUntil.reset();
    }
    letter.failure = final.failure;
    letter.statusCode = final.statusCode;
    letter.attemptCount = final.attemptCount;
    letter.failedAt = now;
    letter.refusedName = final.refusedName;
    letter.blamedOnOutage = final.looksLikeOutage && !letter.requeuedAfterOutage;
    const bool repolls = final.repollAfter && final.failure.code == ErrorCode::http(404) && !letter.repolled
                         && letter.state == DeadLetterState::Open && document.kind != DocumentKind::UnreadableRecord;
    letter.repolled |= repolls;
    letter.id = m_letters.save(letter);
    m_letters.record({letter.id}, old ? DeadLetterAction::FailedAgain : DeadLetterAction::Opened,
                     {now, {}, final.failure.message});

    if (repolls) {
        requeue({letter.id}, {now, {}, Tr::tr("Will look again in %1.").arg(describeDuration(*final.repollAfter))},
                Priority::Scheduled, {*final.repollAfter, WaitReason::Repoll});
    }
    return letter;
}

DeadLetters::Ids DeadLetters::open(const QList<DocumentId>& documents, const Failure& failure,
                                   const Signature& signature)
{
    Ids ids;
    for (const DocumentId document : documents) {
        if (!m_letters.hasLive(document))
            ids << m_letters.save({.document = document, .failure = failure, .failedAt = signature.at});
    }
    m_letters.record(ids, DeadLetterAction::Opened, signature);
    return ids;
}

void DeadLetters::resolve(const QList<DocumentId>& documents, const Signature& signature)
{
    const Ids ids = m_letters.liveOf(documents, allOf<DeadLetterState>());
    if (ids.isEmpty())
        return;
    m_letters.retire(ids);
    m_letters.record(ids, DeadLetterAction::Resolved, signature);
}

void DeadLetters::close(const QList<DocumentId>& documents, const Signature& signature)
{
    m_letters.move(m_letters.liveOf(documents, statesAllowing(TriageAction::Dismiss)), DeadLetterState::Dismissed,
                   signature);
    m_letters.retire(m_letters.liveOf(documents, {DeadLetterState::Dismissed}));
}

void DeadLetters::noteNewUrl(DocumentId document, const Signature& signature)
{
    m_letters.record(m_letters.liveOf({document}, allOf<DeadLetterState>()), DeadLetterAction::UrlCorrected, signature);
    m_letters.retire(m_letters.liveOf({document}, {DeadLetterState::Dismissed}));
}

DeadLetters::Ids DeadLetters::allowing(TriageAction action, const Ids& ids)
{
    return m_letters.liveAmong(ids, statesAllowing(action));
}

DeadLetters::Ids DeadLetters::requeue(const Ids& ids, const Signature& signature, Priority priority, const Wait& delay)
{
    const Ids moved = allowing(TriageAction::Requeue, ids);
    m_letters.move(moved, DeadLetterState::Requeued, signature);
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

void DeadLetters::retryAfterOutage(const Host& host, Instant now)
{
    requeue(m_letters.takeOutageLetters(host), {now, {}, Tr::tr("%1 works again.").arg(host.displayName())},
            Priority::Manual);
}

void DeadLetters::retrySignIn(const Account& account, const Signature& signature)
{
    m_stores.accounts.countSignIn(account.id);
    m_stores.holds.remove(HoldScope::of(account));
    requeue(m_letters.awaitingSignIn(account.id, {DeadLetterState::Open, DeadLetterState::Snoozed}), signature,
            Priority::Urgent);
}

qint64 DeadLetters::cancelPulls(const QList<DocumentId>& documents, const Signature& signature)
{
    const QList<DocumentId> cancelled = m_stores.pulls.cancel(documents);
    m_letters.move(m_letters.liveOf(cancelled, {DeadLetterState::Requeued}), DeadLetterState::Open, signature);
    reopenUnreadable(cancelled, signature);
    return cancelled.size();
}

void DeadLetters::reopenUnreadable(const QList<DocumentId>& listings, const Signature& signature)
{
    m_letters.move(m_letters.liveOf(m_stores.records.unreadable(listings), {DeadLetterState::Requeued}),
                   DeadLetterState::Open, signature);
}

} // namespace pulldesk
