#pragma once

#include "core/domain/DeadLetter.h"
#include "core/domain/Pull.h"

namespace pulldesk {

class Database;

/// A snooze, or a re-enqueue for later.
struct PutOff
{
    DeadLetterId letter;
    DeadLetterState state = DeadLetterState::Snoozed;
    Duration length{};
    Priority priority = Priority::Manual; ///< Of a re-enqueue's pull, as is the reason.
    std::optional<WaitReason> reason;
};

/// What a person saw of the entries that they act on, as far as it is known.
struct Seen
{
    std::optional<DeadLetterState> state;
    std::optional<EventId> assignments; ///< Those up to this event.
};

/// Dead letters and their history. Changes to many are made in bulk, not row by row.
class DeadLetterStore
{
public:
    explicit DeadLetterStore(Database& database)
        : m_db(database)
    {
    }

    std::optional<DeadLetter> find(DeadLetterId id);
    std::optional<DeadLetter> live(DocumentId document);
    bool hasLive(DocumentId document);
    QList<DocumentId> liveOrDecidedAmong(const QList<DocumentId>& documents);
    bool hasLiveOrDecided(DocumentId document) { return !liveOrDecidedAmong({document}).isEmpty(); }
    std::optional<Decision> decision(DocumentId document, ErrorCode code);

    /// The document's finding with this key, unless it is resolved.
    std::optional<DeadLetter> finding(DocumentId document, const QString& key);
    /// Those of `ids` that are in one of `states`, and are live or else findings.
    QList<DeadLetterId> liveAmong(const QList<DeadLetterId>& ids, const QList<DeadLetterState>& states,
                                  Origin origin = Origin::Pull);
    QList<DeadLetterId> liveOf(const QList<DocumentId>& documents, const QList<DeadLetterState>& states);
    QList<DeadLetterId> missingAmong(const QList<DeadLetterId>& ids);
    QList<DocumentId> documentsOf(const QList<DeadLetterId>& ids);

    void record(const QList<DeadLetterId>& ids, DeadLetterAction action, const Signature& signature);

    /// Remembers which documents a dismissal stopped, and returns them when it is undone.
    void markStoppedPulling(const QList<DeadLetterId>& ids);
    QList<DocumentId> takeStoppedPulling(const QList<DeadLetterId>& ids);

    QList<Snooze> snoozesAmong(const QList<DeadLetterId>& ids);
    QList<DeadLetterId> snoozesEndedBy(Instant now);
    QList<PutOff> putOffAfter(Instant time);
    std::optional<Instant> earliestSnoozeEnd();
    QList<Host> hostsWithOutageLetters();
    QList<DeadLetterId> awaitingSignIn(AccountId account, const QList<DeadLetterState>& states);
    QList<DeadLetterId> awaitingProxy(const QList<DeadLetterState>& states);
    QList<DocumentId> documentsWithRefusedFiles();

    QList<DeadLetterEvent> history(DeadLetterId id);
    enum class Changing { State, Assignee };
    /// The last time that this was set, for each entry that has had one.
    QList<DeadLetterEvent> latestEvents(const QList<DeadLetterId>& ids, Changing what);
    QList<DeadLetterId> inOtherState(const QList<DeadLetterId>& ids, DeadLetterState state);
    QList<DeadLetterEvent> eventsAfter(EventId after, std::optional<Origin> origin);

    /// Returns those that were somebody else's, or nobody's.
    QList<DeadLetterId> assign(const QList<DeadLetterId>& ids, const QString& assignee);
    /// In a merge, all; when it is undone, those of the revisions that go back.
    void moveFindings(DocumentId from, DocumentId to, const std::optional<QList<RevisionId>>& only = {});

private:
    friend class DeadLetters; // The one owner of an entry's state.

    /// Adds the entry if it has no id yet.
    DeadLetterId save(const DeadLetter& letter);
    /// Moves the entries to `state`, and writes that in their history.
    void move(const QList<DeadLetterId>& ids, DeadLetterState state, const Signature& signature,
              std::optional<Instant> snoozedUntil = {});
    /// The entries are no longer live. A dismissed one stays dismissed, and the others are resolved.
    void retire(const QList<DeadLetterId>& ids);
    /// The open entries that an outage of `host` is blamed for. Each is returned once only.
    QList<DeadLetterId> takeOutageLetters(const Host& host);
    void keep(const Decision& decision);
    void forget(const Decision& decision);
    void forgetDecisions(const QList<DocumentId>& documents);

    Database& m_db;
};

} // namespace pulldesk
