#pragma once

#include "core/domain/Views.h"

#include <QTimeZone>

namespace pulldesk {

class Database;
struct Cohort;

/// What is going on, and what has been.
class ActivityView
{
public:
    explicit ActivityView(Database& database)
        : m_db(database)
    {
    }

    /// Running pulls first, then those that wait for a time, then the queue in its order.
    QList<DocumentId> pullIds();
    /// In the order of `ids`; pulls that have ended are left out.
    QList<PullRow> pullRows(const QList<DocumentId>& ids, Instant now);
    Status status(Instant now);

    /// How the latest pulls of these documents came out. A vendor's list stands for its files as well.
    Tally tally(const QList<DocumentId>& documents);
    /// The soonest that one of their pulls can go on; none if all that are left need a person.
    std::optional<Instant> nextChance(const QList<DocumentId>& documents, Instant now);

    static constexpr int mostFinished = 1000;
    /// The last attempts of the pulls that have ended, the latest first.
    QList<AttemptId> finishedIds(bool withUnchanged);
    /// In the order of `ids`.
    QList<FinishedPull> finishedRows(const QList<AttemptId>& ids, Instant now);

    /// The `count` days up to that of `now`, oldest first.
    QList<DayCount> days(Instant now, const QTimeZone& zone, int count);
    QList<AccountHealth> accounts(const QList<Cohort>& cohorts, Instant now);

private:
    Database& m_db;
};

} // namespace pulldesk
