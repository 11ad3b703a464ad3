#include "core/engine/evidence/PackPlan.h"

#include "core/domain/PastTime.h"
#include "core/domain/Text.h"
#include "core/engine/evidence/Gaps.h"
#include "core/engine/evidence/PastGaps.h"

namespace pulldesk {
namespace {

/// A kind of event that is not named here never leaves the office.
bool goesIntoPack(DeadLetterAction action, const PackOptions& options)
{
    using enum DeadLetterAction;
    constexpr std::array course{Opened,   FailedAgain,  Requeued, Snoozed,        Dismissed,
                                Reopened, UrlCorrected, Accepted, SuppliedByHand, Resolved};
    return std::ranges::count(course, action) > 0 || (action == Noted && options.withNotes);
}

/// Spellings of a project that differ only in case share a pack, as they share a folder in the archive.
QList<QStringList> spellingsOfProjects(const Queries& queries, const std::optional<QString>& only)
{
    QMap<QString, QStringList> spellings;
    for (const QString& name : queries.projects()) {
        if (!only || name.compare(*only, Qt::CaseInsensitive) == 0)
            spellings[name.toCaseFolded()] << name;
    }
    return spellings.values();
}

class PackPlanner
{
public:
    PackPlanner(const Queries& queries, PackOptions options, std::optional<Instant> pastTime)
        : m_queries(queries)
        , m_options(std::move(options))
        , m_pastTime(pastTime)
        , m_events(eventsForReader())
    {
        if (!pastTime)
            return;
        for (const Revision& revision : queries.revisionsOf(queries.revisionIds({.asOf = pastTime, .withAll = true})))
            m_heldThen.insert(revision.document, revision);
    }

    Pack plan(const QStringList& spellings) const
    {
        Pack pack{.project = spellings.first(),
                  .madeAt = m_queries.now(),
                  .options = m_options,
                  .pastTime = m_pastTime,
                  .events = m_events};
        for (const QString& project : spellings) {
            QList<DocumentRow> rows =
                m_queries.documentRows(m_queries.documentIds({.project = project}, {DocumentKey::Name}));
            rows.removeIf([this](const DocumentRow& row) { return !m_options.includes(row.document.type); });
            if (m_pastTime)
                addPast(pack, project, std::move(rows), *m_pastTime);
            else
                addPresent(pack, project, std::move(rows));
        }
        std::ranges::stable_sort(pack.documents, {}, [](const DocumentRow& row) { return row.document.type; });
        pack.gaps.removeIf([this](const Gap& gap) {
            return !m_options.includes(gap.document.type)
                   || (gap.document.kind == DocumentKind::PastVersion && !m_options.withSuperseded);
        });
        for (Gap& gap : pack.gaps) {
            if (gap.dismissal && !m_options.withNotes)
                gap.dismissal->note.clear();
        }
        return pack;
    }

private:
    QList<DeadLetterEvent> eventsForReader() const
    {
        QList<DeadLetterEvent> events = m_queries.events({}, Origin::Pull);
        events.removeIf([&](const DeadLetterEvent& event) {
            return !goesIntoPack(event.action, m_options) || event.at > m_pastTime.value_or(Instant::max());
        });
        // A person's words also travel with what follows from their action, so none of their events keeps any.
        for (DeadLetterEvent& event : events) {
            if (!event.actor.isEmpty() && !m_options.withNotes)
                event.note.clear();
        }
        return events;
    }

    void addPresent(Pack& pack, const QString& project, QList<DocumentRow> rows) const
    {
        if (!m_options.withSuperseded)
            rows.removeIf([](const DocumentRow& row) { return row.standing == Standing::Obsolete; });
        pack.gaps += knownGaps(m_queries, project, rows, m_options);
        for (DocumentRow& row : rows) {
            const QList<Revision> revisions = m_queries.revisions(row.document.id);
            // An engine may have stored one since the row was read.
            if (!revisions.isEmpty())
                row.revision = revisions.last();
            add(pack, row, revisions);
        }
    }

    void addPast(Pack& pack, const QString& project, QList<DocumentRow> rows, Instant time) const
    {
        for (DocumentRow& row : rows) {
            const auto held = m_heldThen.constFind(row.document.id);
            row.revision = held == m_heldThen.cend() ? std::nullopt : std::optional(*held);
        }
        for (const RevisionRow& held :
             m_queries.revisionRows(m_queries.revisionIds({.project = project, .asOf = time})))
            pack.removedDocuments +=
                held.owner.health == Health::Removed && m_options.includes(held.owner.document.type) ? 1 : 0;
        pack.laterDocuments +=
            rows.removeIf([&](const DocumentRow& row) { return !row.revision && !wasTracked(row.document.id, time); });
        pack.gaps += PastGaps(m_queries, m_events, time, m_options.asOf.value_or(QDate())).of(project, rows);
        pack.gaps += gapsOfCaveats(m_queries, project, m_options);
        for (DocumentRow& row : rows) {
            // What changes from day to day is known only as it is today.
            const IssuerFacts today = row.document.facts;
            row.document.facts = {.edition = row.revision ? row.revision->edition : Edition(),
                                  .discipline = today.discipline,
                                  .category = today.category};
            row.document.lastCheckedAt.reset();
            QList<Revision> revisions = m_queries.revisions(row.document.id);
            revisions.removeIf([time](const Revision& revision) { return revision.storedAt > time; });
            add(pack, row, revisions);
        }
    }

    bool wasTracked(DocumentId id, Instant time) const
    {
        return std::ranges::any_of(m_queries.changes(id),
                                   [time](const HistoryEntry& entry) { return entry.action.at <= time; })
               || std::ranges::any_of(m_queries.attempts(id),
                                      [time](const Attempt& attempt) { return attempt.startedAt <= time; });
    }

    void add(Pack& pack, const DocumentRow& row, QList<Revision> revisions) const
    {
        if (!m_options.withSuperseded)
            revisions.removeIf([&row](const Revision& revision) { return !isCurrentIn(row, revision); });
        pack.documents << row;
        pack.revisions.insert(row.document.id, revisions);
    }

    const Queries& m_queries;
    PackOptions m_options;
    std::optional<Instant> m_pastTime;
    QList<DeadLetterEvent> m_events;
    QHash<DocumentId, Revision> m_heldThen;
};

} // namespace

Result<QList<Pack>> planPacks(const Queries& queries, const QTimeZone& zone, const std::optional<QString>& project,
                              const PackOptions& options)
{
    const QDate today = dayOf(queries.now(), zone);
    const QDate day = options.asOf.value_or(today);
    if (!day.isValid() || day > today)
        return Error{Tr::tr("A closeout pack can be as of today, or of a day before.")};
    const QList<QStringList> projects = spellingsOfProjects(queries, project);
    if (projects.isEmpty()) {
        return Error{project ? Tr::tr("There is no project named \"%1\".").arg(*project)
                             : Tr::tr("There are no documents to hand over.")};
    }

    const PackPlanner planner(queries, options,
                              day < today ? std::optional(edgeOf(day, DayEdge::End, zone)) : std::nullopt);
    const bool isNarrowed = day < today || !options.types.isEmpty();
    QList<Pack> packs;
    for (const QStringList& spellings : projects) {
        if (Pack pack = planner.plan(spellings); !isNarrowed || !pack.documents.isEmpty() || !pack.gaps.isEmpty())
            packs << std::move(pack);
    }
    if (packs.isEmpty()) {
        return Error{day < today ? Tr::tr("No document of the chosen types was tracked on %1.").arg(formatDate(day))
                                 : Tr::tr("There are no documents of the chosen types.")};
    }
    return packs;
}

} // namespace pulldesk
