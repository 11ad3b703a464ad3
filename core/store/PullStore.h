#pragma once

#include "core/domain/Pull.h"

namespace pulldesk {

class Database;

/// Pulls that may not start now, whatever their host.
struct Exclusions
{
    QList<AccountId> accounts;
    bool large = false;
};

struct HostQueue
{
    qint64 pulls = 0;
    int leastAttempts = 0;
};

/// By the pulls whose files did not fit into the archive.
struct RoomNeeded
{
    qint64 least = 0;
    qint64 total = 0;
};

struct EndedPull
{
    Priority priority = Pull().priority;
    bool wasAskedAgain = false; ///< After its source had answered.
};

/// The queue: at most one pull for each document.
class PullStore
{
public:
    explicit PullStore(Database& database)
        : m_db(database)
    {
    }

    std::optional<Pull> find(DocumentId document);
    QHash<DocumentId, Pull> find(const QList<DocumentId>& documents);
    /// Also those of the lists that the documents are on.
    QHash<DocumentId, Pull> findWithLists(const QList<DocumentId>& documents);
    void save(const Pull& pull);
    /// The attempt that each one's pull is at. One that was cancelled or replaced has none.
    QHash<DocumentId, AttemptId> attemptsOf(const QList<DocumentId>& documents);
    /// At its document's latest attempt.
    void markRunning(const Pull& pull);
    void markPublishing(DocumentId document);
    void remove(DocumentId document);
    /// Removes pulls that have come to their end.
    QHash<DocumentId, EndedPull> finish(const QList<DocumentId>& documents);

    /// Has the pulls of vendors' files wait for the pull of their list, where there is one, until release().
    void awaitLists(const QList<DocumentId>& documents);
    QList<DocumentId> awaiting(const QList<DocumentId>& listings);
    void release(const QList<DocumentId>& documents, Instant now);

    /// Queues the documents that have no pull. One that has a pull keeps its attempts; unless `priority` is that of
    /// a schedule, it is brought forward. A re-poll is in any case.
    void enqueue(const QList<DocumentId>& documents, Priority priority, Instant now);
    /// Gives each document a pull with a fresh budget, unless one is already under way.
    void enqueueFresh(const QList<DocumentId>& documents, Priority priority, Instant now, const Wait& delay);
    /// Removes the pulls that are not yet publishing, and returns their documents.
    QList<DocumentId> cancel(const QList<DocumentId>& documents);

    /// Queues the pulls whose wait is over.
    void wakeDue(Instant now);
    std::optional<Instant> earliestDeadline();
    /// After a crash or an exit: pulls that were running are queued again.
    void requeueRunning();
    /// After the clock was set back by an unknown length: ends our own waits, and cuts a vendor's to the longest it
    /// can have been.
    void boundWaits(Instant now, Duration longestVendorWait);
    /// Mends the times of queueing and renaming that a clock which was ahead has left in the future.
    void boundQueueTimes(Instant now);
    /// A vendor's wait for this one document, which no new pull may cut short. Its present pull waits too, unless it is
    /// under way or waits longer.
    void holdBack(DocumentId document, Instant time);
    /// The host's queued pulls are not in line for as long as the proxy's hold stands.
    void markBehindProxy(const Host& host);
    /// Moves every deadline along with a clock that was set.
    void shiftDeadlines(Duration offset);
    /// After times have been shifted or bounded: no pull that is yet to start is due within its vendor's wait.
    void keepVendorWaits(Instant now);

    /// Of the queued pulls, the most urgent first.
    QList<Priority> prioritiesInLine();
    /// The first host after `after`, in the order of their names, that has a queued pull of this priority.
    std::optional<Host> nextHost(Priority priority, const Host& after);
    QList<Pull> firstInLine(Priority priority, const Host& host, const Exclusions& exclusions, qsizetype most);
    /// A random one of the queued pulls of `host` that have had the fewest attempts.
    std::optional<Pull> leastTried(const Host& host, const Exclusions& exclusions);
    /// The pulls of `host` that still have a request to send.
    HostQueue queueOf(const Host& host);
    bool hasWorkFor(const Host& host);

    /// The documents of all pulls, whose working files must be kept.
    QList<DocumentId> documents();
    /// Documents that are no longer pulled, but have a pull that a person asked for and did not put off.
    QList<DocumentId> askedOfStopped();
    RoomNeeded roomNeeded();
    /// Lets the pulls go on that need no more than `bytes`.
    void grantRoom(qint64 bytes);
    bool isEmpty();

private:
    Database& m_db;
};

} // namespace pulldesk
