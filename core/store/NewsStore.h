#pragma once

#include "core/domain/Views.h"

namespace pulldesk {

class Database;

/// A place in the two histories that only grow.
struct NewsMark
{
    EventId event;
    RevisionId revision;

    friend bool operator==(const NewsMark&, const NewsMark&) = default;
};

/// What has happened since the last telling. Pulls write nothing for it: it is read from their own history.
class NewsStore
{
public:
    explicit NewsStore(Database& database)
        : m_db(database)
    {
    }

    NewsMark latest();
    NewsMark told();
    void setTold(NewsMark mark);

    // A dead letter is news while it is open, if it is new, has another cause, or has failed a re-enqueue.
    /// By cause, the largest first.
    QList<DeadLetterGroup> deadLetterCauses(EventId after);
    QList<DeadLetterId> deadLetters(EventId after, int most);

    // Revisions that were not backfilled.
    News arrivalCount(RevisionId after);
    QList<Revision> arrivals(RevisionId after, int most);

    /// Whether any pull is left, but those that only test a host or were put off.
    bool hasUnfinishedRun();

private:
    Database& m_db;
};

} // namespace pulldesk
