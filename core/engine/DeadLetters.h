#pragma once

#include "core/domain/TriageAction.h"
#include "core/store/Stores.h"

namespace pulldesk {

/// How a pull failed for good.
struct FinalFailure
{
    Failure failure;
    std::optional<int> statusCode;
    int attemptCount = 1;
    QString refusedName;
    bool looksLikeOutage = false;
    QString marker;                      ///< The vendor's version that was asked for.
    std::optional<Duration> repollAfter; ///< From the document's policy.
};

/// The one owner of a dead letter's state, for the loop and the desk alike. It also queues or cancels the pull that
/// goes with a change, so that an entry is requeued exactly while a pull is on its way. Call it within a transaction.
class DeadLetters
{
public:
    using Ids = QList<DeadLetterId>;

    explicit DeadLetters(Stores& stores);

    /// Opens the document's entry or updates it, and queues the re-poll of a 404. A failure that a person has dealt
    /// with only adds to its entry's count. The document's pull must be gone. Returns the entry as saved.
    DeadLetter recordFailure(const Document& document, const FinalFailure& final, Instant now);
    /// Whether a person has dismissed or snoozed this failure, or supplied a file for it.
    bool isDealtWith(DocumentId document, ErrorCode code, const QString& marker, Instant now);
    /// A success has overtaken the live entries of these documents. A dismissed one stays dismissed.
    void resolve(const QList<DocumentId>& documents, const Signature& signature);
    /// A file supplied by hand resolves the live entry, and the same failure opens no other.
    void resolveByHand(DocumentId document, const Signature& signature);
    /// Dismisses them for good, as nothing can pull these documents any more.
    void close(const QList<DocumentId>& documents, const Signature& signature);
    /// A dismissal was of the old address's failure, and must not hide one of the new.
    void noteNewUrl(DocumentId document, const Signature& signature);

    /// Opens the document's finding with this key, or updates it. A dismissal or a snooze of it stands while its code
    /// and its revision are the same.
    DeadLetterId raise(DocumentId document, const Finding& finding, const Signature& signature);

    // These five pass over the entries that do not allow the action, and return the others.
    Ids requeue(const Ids& ids, const Signature& signature, Priority priority, const Wait& delay = {});
    Ids snooze(const Ids& ids, const Signature& signature, Instant until);
    Ids dismiss(const Ids& ids, const Signature& signature);
    Ids restore(const Ids& ids, const Signature& signature);
    Ids resolveFindings(const Ids& ids, const Signature& signature);

    /// Reopens the entries whose snooze is over.
    void endSnoozes(Instant now);
    /// Snoozes and later pulls that were begun under a clock that was ahead get their length again, from `now`.
    void restartWaitsBegunAfter(Instant time, Instant now);
    /// Requeues, once, the open entries that an outage of `host` is blamed for.
    void retryAfterOutage(const Host& host, Instant now);
    /// Ends the hold of an account whose sign-in was dead, and tries the document again that met it. A snooze stays.
    void retrySignIn(const Account& account, const Signature& signature);
    /// The same for a proxy that has refused our sign-in.
    void retryProxy(const Signature& signature);
    /// Calls off these documents' pulls, and reopens the entries that waited for them. A pull whose file is already
    /// whole goes on. Returns how many were cancelled.
    qint64 cancelPulls(const QList<DocumentId>& documents, const Signature& signature);
    /// Reopens the requeued entries of a list's unreadable records, once the pull of that list is over.
    void reopenUnreadable(const QList<DocumentId>& listings, const Signature& signature);

private:
    std::optional<Decision> standingDecision(DocumentId document, ErrorCode code, const QString& marker, Instant now);
    DeadLetter entryFor(DocumentId document, const FinalFailure& final, Instant now);
    void retire(const Ids& ids, const Signature& signature);
    Ids allowing(TriageAction action, const Ids& ids);

    Stores& m_stores;
    DeadLetterStore& m_letters;
};

} // namespace pulldesk
