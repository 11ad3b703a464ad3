#include "core/engine/evidence/PastGaps.h"

#include "core/domain/Cause.h"
#include "core/domain/Text.h"
#include "core/engine/evidence/Gaps.h"

namespace pulldesk {

PastGaps::PastGaps(const Queries& queries, const QList<DeadLetterEvent>& events, Instant time, QDate day)
    : m_queries(queries)
    , m_time(time)
    , m_day(day)
{
    for (const DeadLetterEvent& event : events)
        m_events[event.document] << event;
}

QList<Gap> PastGaps::of(const QString& project, const QList<DocumentRow>& documents) const
{
    QList<Gap> gaps = ofLists(project);
    for (const DocumentRow& row : documents) {
        if (const auto failure = ofFailure(row.document, row.revision))
            gaps << *failure;
        else if (!row.revision)
            gaps << Gap{row.document, Tr::tr("Not received"), Tr::tr("No file had been received by then.")};
        else if (const auto late = ofLateArrival(row.document, *row.revision))
            gaps << *late;
    }
    return gaps;
}

/// The vendors' lists, and what else can fail without being a document to a person.
QList<Gap> PastGaps::ofLists(const QString& project) const
{
    QList<Gap> gaps;
    QSet<DocumentId> seen;
    for (const DeadLetterRow& row :
         m_queries.deadLetterRows(m_queries.deadLetterIds({.state = std::nullopt, .project = project}))) {
        if (isFile(row.document.kind) || seen.contains(row.document.id))
            continue;
        if (const auto failure = ofFailure(row.document, std::nullopt)) {
            seen << row.document.id;
            gaps << *failure;
        }
    }
    for (const Watch& watch : m_queries.watches()) {
        for (const Watch::Type& type : watch.types) {
            const auto list = m_queries.document(type.listing);
            if (!list || list->project != project || seen.contains(list->id))
                continue;
            if (const auto failure = ofFailure(*list, std::nullopt))
                gaps << *failure;
            else if (!lastAnswer(list->id))
                gaps << gapOfUnreadList(*list);
        }
    }
    return gaps;
}

/// The last attempt by then that came to anything, good or bad.
std::optional<Attempt> PastGaps::lastAnswer(DocumentId id) const
{
    constexpr std::array answers{Outcome::Stored, Outcome::Unchanged, Outcome::Listed, Outcome::Failed};
    std::optional<Attempt> last;
    for (const Attempt& attempt : m_queries.attempts(id)) {
        if (attempt.startedAt <= m_time && std::ranges::count(answers, attempt.outcome) > 0)
            last = attempt;
    }
    return last;
}

std::optional<Gap> PastGaps::ofFailure(const Document& document, const std::optional<Revision>& held) const
{
    const auto attempt = lastAnswer(document.id);
    if (!attempt || attempt->outcome != Outcome::Failed || !attempt->errorCode)
        return std::nullopt;
    // A file that a person has supplied or accepted since has settled it.
    if (held && held->storedAt > attempt->startedAt)
        return std::nullopt;

    Obstacle obstacle = Obstacle::None;
    std::optional<Signature> dismissal;
    for (const DeadLetterEvent& event : m_events.value(document.id)) {
        if (event.errorCode != *attempt->errorCode || event.action == DeadLetterAction::Noted)
            continue;
        obstacle = event.obstacle;
        dismissal = event.action == DeadLetterAction::Dismissed
                        ? std::optional(Signature{event.at, event.actor, event.note})
                        : std::nullopt;
    }
    return Gap{document, causeOf(*attempt->errorCode, obstacle).title,
               consequenceOfFailure(document, held.has_value()) + u' ' + attempt->message, dismissal};
}

std::optional<Gap> PastGaps::ofLateArrival(const Document& document, const Revision& held) const
{
    QList<Edition> later;
    for (const Revision& revision : m_queries.revisions(document.id)) {
        if (revision.sequence > held.sequence)
            later << revision.edition;
    }
    later << document.facts.edition;
    std::optional<Edition> issued;
    for (const Edition& edition : std::as_const(later)) {
        if (haveOtherLabels(edition, held.edition) && !isEarlier(edition, held.edition) && edition.issuedOn.isValid()
            && edition.issuedOn <= m_day)
            issued = edition;
    }
    if (!issued)
        return std::nullopt;
    return Gap{document, displayName(Health::Behind),
               Tr::tr("%1 was issued on %2, but had not been received by then.")
                   .arg(describeLabel(issued->label), formatDate(issued->issuedOn))};
}

} // namespace pulldesk
