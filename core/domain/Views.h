#pragma once

#include "core/domain/Attempt.h"
#include "core/domain/DeadLetter.h"
#include "core/domain/Health.h"
#include "core/domain/Hold.h"
#include "core/domain/Notice.h"
#include "core/domain/Pull.h"
#include "core/domain/Quota.h"
#include "core/domain/Revision.h"
#include "core/domain/Team.h"

#include <QMap>

// What the window and the command line ask of the database, and what they get back.

namespace pulldesk {

template<typename Key>
struct Order
{
    Key key{};
    Qt::SortOrder direction = Qt::AscendingOrder;

    friend bool operator==(const Order&, const Order&) = default;
};

struct DocumentFilter
{
    std::optional<QString> project;
    std::optional<DocumentType> type;
    QList<Health> health; ///< Empty for any but Removed.
    QDate dueBefore;
    QString text; ///< Every word must occur in the project, number, title, URL or the issuer's facts.

    friend bool operator==(const DocumentFilter&, const DocumentFilter&) = default;
};

enum class DocumentKey {
    Added,
    Name,
    Title,
    Project,
    Type,
    Health,
    Revision,
    IssuedOn,
    Received,
    Source,
    Schedule,
    LastCheck,
    NextCheck,
    IssuerStatus,
};

struct DocumentRow
{
    Document document;
    Health health = Health::NotChecked;
    std::optional<Revision> revision;       ///< The current one.
    std::optional<DeadLetterId> deadLetter; ///< The live one.
    QString account;
    Standing standing = Standing::NeverChecked;
    QString reason;                    ///< Why it is not current, with what its dead letter or its pull says.
    std::optional<Hold> hold;          ///< The one that keeps its pull, or that of its list, from going on.
    std::optional<AccountKind> vendor; ///< Whose list has it.
    QString finding;                   ///< The message of its latest open finding.
};

struct RevisionFilter
{
    std::optional<QString> project;
    std::optional<DocumentType> type;
    QString text;                 ///< As in a DocumentFilter.
    std::optional<Instant> since; ///< Stored at or after it.
    std::optional<Instant> asOf;  ///< Each document's current one at that time.
    std::optional<DocumentId> document;
    RevisionId after;
    bool currentOnly = false; ///< Only those that nothing has superseded.
    bool withAll = false;     ///< Also those that were pulled as history, and those of removed documents.

    friend bool operator==(const RevisionFilter&, const RevisionFilter&) = default;
};

enum class RevisionKey { Stored, Name, Title, Project, Type, Label, IssuedOn, News, Standing, Source };

struct RevisionRow
{
    Revision revision;
    DocumentRow owner;
    std::optional<Revision> replaced; ///< The one that was current until it came.
};

struct DeadLetterFilter
{
    std::optional<DeadLetterState> state = DeadLetterState::Open;
    std::optional<ErrorCode> errorCode;
    std::optional<Obstacle> obstacle;
    std::optional<QString> project;
    std::optional<DocumentType> type;
    std::optional<QString> account; ///< Its name; empty for documents without one.
    std::optional<Duration> youngerThan;
    std::optional<Duration> olderThan;
    QString text; ///< Every word must occur in the project, number, title, URL or exception.
    std::optional<Origin> origin = Origin::Pull;
    std::optional<QString> findingCode;
    std::optional<QString> assignee; ///< Case does not matter. Empty for those that nobody has.

    friend bool operator==(const DeadLetterFilter&, const DeadLetterFilter&) = default;
};

enum class DeadLetterKey { Opened, Name, Url, Type, Exception, Attempts, Age, FailedAt, State, Assignee };

struct DeadLetterRow
{
    DeadLetter letter;
    Document document;
    QString account;
    qint64 notes = 0;
    std::optional<Instant> chasedAt; ///< The last time.
};

enum class Grouping { Cause, Project, Account, Type };

struct DeadLetterGroup
{
    QString key; ///< An obstacle's key or else an error code, a project, an account's name or a type's key.
    qint64 count = 0;
    std::optional<DocumentType> commonType;
    std::optional<QString> findingCode; ///< For a cause that is one.

    /// Of a group by cause.
    Obstacle obstacle() const { return fromKey<Obstacle>(key).value_or(Obstacle::None); }

    friend bool operator==(const DeadLetterGroup&, const DeadLetterGroup&) = default;
};

/// The same dead letters, grouped in each way.
using DeadLetterGroupings = QMap<Grouping, QList<DeadLetterGroup>>;

/// How a re-enqueue came out. What was called off is in neither count.
struct Recovery
{
    qint64 recovered = 0;
    qint64 failedAgain = 0;
};

struct PullRow
{
    Pull pull;
    Document document;
    int maxAttempts = 0;
    std::optional<Hold> hold; ///< The one that keeps it from starting.
};

/// The last attempt of a pull that has ended.
struct FinishedPull
{
    Attempt attempt;
    Document document;
    std::optional<RevisionRow> stored;
};

struct Status
{
    qint64 queued = 0;
    qint64 running = 0;
    qint64 storing = 0; ///< Of those running: downloaded, and on their way into the archive.
    qint64 waiting = 0; ///< For a time, a hold or a locked file.
    qint64 openDeadLetters = 0;

    QList<Hold> holds;
    std::optional<Instant> nextRunAt;
    QList<Notice> notices;
    qint64 openFindings = 0;
    std::optional<Member> puller; ///< Of a team.

    friend bool operator==(const Status&, const Status&) = default;
};

/// The documents of one project and type.
struct Coverage
{
    QString project;
    DocumentType type = DocumentType::Other;
    std::array<qint64, keysOf(Health{}).size()> counts{};
    std::optional<Instant> checkedAt; ///< The oldest last check among the current ones.
    std::optional<Health> listing;    ///< The worst of the vendor lists behind them.
    QString caveat;                   ///< What one of those lists has left out.

    qint64 count(Health health) const { return counts.at(std::size_t(health)); }
    qint64 gaps() const
    {
        qint64 sum = 0;
        for (const Health health : allOf<Health>())
            sum += isGap(health) ? count(health) : 0;
        return sum;
    }

    /// Takes in another type of the same project.
    void add(const Coverage& other)
    {
        std::ranges::transform(counts, other.counts, counts.begin(), std::plus());
        checkedAt = earliest({checkedAt, other.checkedAt});
        if (other.listing)
            listing = std::min(*other.listing, listing.value_or(*other.listing));
        caveat += other.caveat;
    }
};

struct DayCount
{
    QDate day;
    qint64 stored = 0;
    qint64 recovered = 0;
    qint64 failed = 0;
};

struct News
{
    qint64 added = 0;      ///< First revisions.
    qint64 superseded = 0; ///< Later ones.
};

struct AccountHealth
{
    Account account;
    qint64 documents = 0;
    qint64 openDeadLetters = 0;
    qint64 gaps = 0; ///< Among its documents and lists.
    std::optional<Instant> lastCheckedAt;
    std::optional<Quota> quota;
    std::optional<Hold> hold;
};

} // namespace pulldesk
