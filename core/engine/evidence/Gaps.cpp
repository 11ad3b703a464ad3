#include "core/engine/evidence/Gaps.h"

#include "core/domain/Cause.h"
#include "core/domain/Text.h"
#include "core/engine/evidence/Tables.h"

namespace pulldesk {
namespace {

QList<Gap> gapsOfFailures(const Queries& queries, const QString& project)
{
    QList<Gap> gaps;
    const auto dismissals = latestDismissals(queries);
    const auto ids = queries.deadLetterIds({.state = std::nullopt, .project = project}, {DeadLetterKey::Name});
    for (const DeadLetterRow& row : queries.deadLetterRows(ids)) {
        const DeadLetter& letter = row.letter;
        if (!letter.live)
            continue;
        Gap gap{row.document, causeOf(letter.failure).title,
                consequenceOfFailure(row.document, !queries.revisions(row.document.id).isEmpty()) + u' '
                    + letter.failure.message};
        if (letter.state == DeadLetterState::Dismissed)
            gap.dismissal = dismissals.value(letter.id);
        gaps << gap;
    }
    return gaps;
}

std::optional<Gap> gapOfUnfailed(const DocumentRow& row)
{
    if (row.health == Health::Expected)
        return Gap{row.document, displayName(row.health), row.reason};
    if (row.standing == Standing::Obsolete && !row.document.listed)
        return std::nullopt;
    if (!row.revision) {
        const bool ended = row.health == Health::Stopped || row.health == Health::NoLongerListed;
        return Gap{row.document, ended ? displayName(row.health) : Tr::tr("Not pulled yet"),
                   row.health == Health::Behind ? row.reason : Tr::tr("No file was received.")};
    }
    // Stopping a document, or closing its project, does not make a later revision unknown.
    if (row.health == Health::Stopped
        && (row.revision->outdated || haveOtherLabels(row.document.facts.edition, row.revision->edition)))
        return Gap{row.document, displayName(Health::Behind),
                   Tr::tr("A later revision was known when its pulling was stopped.")};
    // A file that is not what was stored becomes a gap when it is copied.
    if (!isGap(row.health) || row.standing == Standing::FileLost || row.standing == Standing::FileChanged)
        return std::nullopt;
    const QString doubt =
        row.health == Health::Behind ? QString() : u' ' + Tr::tr("The vendor may have a later revision.");
    return Gap{row.document, displayName(row.health), row.reason + doubt};
}

std::optional<Gap> gapOfList(const Queries& queries, const Watch::Type& type)
{
    const DocumentRow list = queries.documentRows({type.listing}).constFirst();
    if (!type.lastCheckedAt)
        return gapOfUnreadList(list.document);
    if (list.health == Health::Overdue)
        return Gap{list.document, displayName(list.health), consequenceOfFailure(list.document, false)};
    return std::nullopt;
}

std::optional<Gap> gapOfCaveats(const Queries& queries, const Watch::Type& type, const PackOptions& options)
{
    QStringList caveats = queries.caveatsOf(type);
    if (type.pastToCome > 0 && options.withSuperseded)
        caveats << Tr::tr("Some earlier revisions have not been pulled yet.");
    if (caveats.isEmpty())
        return std::nullopt;
    return Gap{queries.documentRows({type.listing}).constFirst().document, Tr::tr("List may be incomplete"),
               caveats.join(u' ')};
}

std::optional<Gap> gapOfPast(const Queries& queries, const Watch& watch, const PackOptions& options)
{
    const auto type =
        std::ranges::find_if(watch.types, [&](const Watch::Type& each) { return options.includes(each.type); });
    if (watch.withPast || !options.withSuperseded || type == watch.types.end())
        return std::nullopt;
    return Gap{queries.documentRows({type->listing}).constFirst().document, Tr::tr("Earlier versions switched off"),
               Tr::tr("Earlier versions and obsolete sheets were not asked for, in any list of this watch.")};
}

} // namespace

QString consequenceOfFailure(const Document& document, bool hasRevision)
{
    if (document.kind == DocumentKind::Listing)
        return Tr::tr("The vendor may have documents that this pack does not name.");
    if (document.kind == DocumentKind::PastVersion)
        return Tr::tr("The pack may lack an earlier revision.");
    return hasRevision ? Tr::tr("The vendor may have a later revision.") : Tr::tr("No file was received.");
}

Gap gapOfUnreadList(const Document& list)
{
    return {list, Tr::tr("List not read yet"), consequenceOfFailure(list, false)};
}

QList<Gap> gapsOfCaveats(const Queries& queries, const QString& project, const PackOptions& options)
{
    QList<Gap> gaps;
    const auto add = [&](const std::optional<Gap>& gap) {
        if (gap && gap->document.project == project)
            gaps << *gap;
    };
    for (const Watch& watch : queries.watches()) {
        for (const Watch::Type& type : watch.types)
            add(gapOfCaveats(queries, type, options));
        add(gapOfPast(queries, watch, options));
    }
    return gaps;
}

QList<Gap> knownGaps(const Queries& queries, const QString& project, const QList<DocumentRow>& documents,
                     const PackOptions& options)
{
    QList<Gap> gaps = gapsOfFailures(queries, project);
    QSet<DocumentId> failed;
    for (const Gap& gap : std::as_const(gaps))
        failed << gap.document.id;
    const auto add = [&](const std::optional<Gap>& gap) {
        if (gap && gap->document.project == project && !failed.contains(gap->document.id))
            gaps << *gap;
    };

    for (const Watch& watch : queries.watches()) {
        for (const Watch::Type& type : watch.types)
            add(gapOfList(queries, type));
    }
    gaps += gapsOfCaveats(queries, project, options);
    for (const DocumentRow& row : documents)
        add(gapOfUnfailed(row));
    return gaps;
}

Gap gapOf(const Document& document, const FileFault& fault)
{
    const auto gap = [&](const QString& cause, const QString& detail) {
        return Gap{document, cause, detail.arg(displayName(fault.revision))};
    };
    switch (fault.kind) {
    case FileFault::Kind::Missing:
        return gap(Tr::tr("File missing"), Tr::tr("%1 was received, but is no longer in the archive."));
    case FileFault::Kind::Changed:
        return gap(Tr::tr("File changed"), Tr::tr("%1 was changed after it was received, so it is left out."));
    case FileFault::Kind::Unreadable:
        return gap(Tr::tr("File unreadable"), Tr::tr("%1 could not be read from the archive."));
    }
    Q_UNREACHABLE();
}

} // namespace pulldesk
