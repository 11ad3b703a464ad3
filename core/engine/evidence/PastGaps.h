#pragma once

#include "core/engine/desk/Queries.h"
#include "core/engine/evidence/Pack.h"

namespace pulldesk {

/// What the archive lacked at the end of a day gone by. Statuses are not kept, so it is told from the history.
class PastGaps
{
public:
    /// `events` are those up to `time`, which is the last instant of `day`.
    PastGaps(const Queries& queries, const QList<DeadLetterEvent>& events, Instant time, QDate day);

    /// `documents` are those that the project had, each with the revision that was current then.
    QList<Gap> of(const QString& project, const QList<DocumentRow>& documents) const;

private:
    QList<Gap> ofLists(const QString& project) const;
    std::optional<Attempt> lastAnswer(DocumentId id) const;
    std::optional<Gap> ofFailure(const Document& document, const std::optional<Revision>& held) const;
    std::optional<Gap> ofLateArrival(const Document& document, const Revision& held) const;

    const Queries& m_queries;
    QHash<DocumentId, QList<DeadLetterEvent>> m_events;
    Instant m_time;
    QDate m_day;
};

} // namespace pulldesk
