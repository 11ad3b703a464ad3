#pragma once

#include "core/domain/Failure.h"
#include "core/domain/Ids.h"
#include "core/domain/Time.h"

namespace pulldesk {

enum class DeadLetterState { Open, Snoozed, Requeued, Dismissed, Resolved };

constexpr auto keysOf(DeadLetterState)
{
    return std::array{"open", "snoozed", "requeued", "dismissed", "resolved"};
}

QString displayName(DeadLetterState state);

/// Who opened an entry.
enum class Origin { Pull, Finding };

constexpr auto keysOf(Origin)
{
    return std::array{"pull", "finding"};
}

/// What another program says of a document, besides its message.
struct Finding
{
    QString code; ///< In that program's words: "low_confidence".
    QString key;  ///< Raising it again for the document updates the entry.
    std::optional<RevisionId> revision;
};

/// A document's failure that waits for a person, or a finding that lies beside it.
struct DeadLetter
{
    DeadLetterId id;
    DocumentId document;
    DeadLetterState state = DeadLetterState::Open;
    bool live = true; ///< False once a success or another cause has overtaken it, and for a finding.
    Failure failure;
    std::optional<int> statusCode;
    int attemptCount = 0; ///< Of the last pull.
    Instant failedAt;     ///< The last failure.
    std::optional<Instant> snoozedUntil;
    QString refusedName;         ///< Set where the content check refused a file that is kept for a person to accept.
    bool blamedOnOutage = false; ///< It is re-enqueued when its host works again...
    bool requeuedAfterOutage = false; ///< ...once.
    bool repolled = false;
    Instant firstFailedAt;   ///< Its age counts from here.
    qint64 failureCount = 0; ///< Pulls that failed.
    QString marker;          ///< The vendor's version that failed last.

    QString assignee;
    std::optional<Finding> finding;

    Origin origin() const { return finding ? Origin::Finding : Origin::Pull; }
    /// "http_404", or a finding's own code.
    QString code() const { return finding ? finding->code : failure.code.toString(); }
    bool isClosed() const { return finding ? state == DeadLetterState::Resolved : !live; }
    bool isSetAside() const { return state == DeadLetterState::Dismissed || state == DeadLetterState::Snoozed; }
};

/// What a person decided about a failure that is not the document's live one. It stands again when the code returns,
/// and lapses when the source gives the document.
struct Decision
{
    DocumentId document;
    ErrorCode code;
    DeadLetterId letter;
    DeadLetterState state = DeadLetterState::Dismissed; ///< Resolved stands for a file supplied by hand.
    std::optional<Instant> snoozedUntil;
};

struct Snooze
{
    DeadLetterId letter;
    Instant until;
};

enum class DeadLetterAction {
    Opened,
    FailedAgain,
    Requeued,
    Snoozed,
    Dismissed,
    Reopened,
    Noted,
    UrlCorrected,
    Accepted,
    SuppliedByHand,
    Resolved,
    Raised,
    Assigned,
    Chased,
};

constexpr auto keysOf(DeadLetterAction)
{
    return std::array{"opened",   "failed_again", "requeued",      "snoozed",  "dismissed",
                      "reopened", "noted",        "url_corrected", "accepted", "supplied_by_hand",
                      "resolved", "raised",       "assigned",      "chased"};
}

QString displayName(DeadLetterAction action);

/// Who does something, when and why. The program itself has no name.
struct Signature
{
    Instant at;
    QString actor;
    QString note;
};

/// A line of the history that is never edited.
struct DeadLetterEvent : Signature
{
    EventId id;
    DeadLetterId deadLetter;
    DocumentId document;
    DeadLetterAction action = DeadLetterAction::Opened;
    ErrorCode errorCode;
    Obstacle obstacle = Obstacle::None;
    QString findingCode;
};

} // namespace pulldesk
