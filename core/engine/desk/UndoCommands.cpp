#include "core/engine/desk/UndoCommands.h"

#include "core/domain/Host.h"
#include "core/domain/Text.h"
#include "core/engine/DetailText.h"
#include "core/engine/desk/DocumentCommands.h"
#include "core/engine/desk/ProjectCommands.h"
#include "core/engine/desk/RemovalCommands.h"
#include "core/http/SignedLinks.h"

namespace pulldesk {
namespace {

/// Each run of one document's changes, the latest run first.
QList<QList<Change>> runsInReverse(const QList<Change>& changes)
{
    QList<QList<Change>> runs;
    for (const Change& change : changes) {
        if (runs.isEmpty() || runs.last().last().document != change.document)
            runs.emplace_back();
        runs.last() << change;
    }
    std::ranges::reverse(runs);
    return runs;
}

/// A document that these changes added, and that is now one with another.
std::optional<DocumentId> findMergedSince(Stores& stores, const QList<Change>& changes)
{
    QSet<DocumentId> merged;
    for (const Action& action : stores.history.actions(-1)) {
        for (const Change& change :
             action.kind == ActionKind::Merge && !action.undone ? stores.history.changesOf(action.id) : QList<Change>())
            merged << change.document.value();
    }
    const auto found = std::ranges::find_if(changes, [&](const Change& change) {
        return change.subject == Subject(Aspect::Presence) && change.to == keyOf(Presence::Tracked)
               && merged.contains(change.document.value());
    });
    return found == changes.end() ? std::nullopt : found->document;
}

bool nameSameLink(const QString& a, const QString& b)
{
    return a == b || isSameLink(QUrl(a), QUrl(b));
}

bool givesNewLink(const Change& change)
{
    return change.subject == Subject(Field::Url) && !nameSameLink(change.from, change.to);
}

/// A link, its label and its date say one thing together, so they go back together or not at all.
bool namesRevision(const Change& change)
{
    return givesNewLink(change) || change.subject == Subject(Field::RevisionLabel)
           || change.subject == Subject(Field::IssuedOn);
}

bool stillHolds(const Change& change, const QString& now)
{
    return givesNewLink(change) ? nameSameLink(now, change.to) : now == change.to;
}

} // namespace

QString Undone::summary() const
{
    QString text = action.kind == ActionKind::Undo ? Tr::tr("Done again.") : Tr::tr("Undone: %1.").arg(action.summary);
    if (removed > 0)
        text += u' ' + counted(removed, Tr::tr("%1 document was removed."), Tr::tr("%1 documents were removed."));
    if (kept > 0)
        text += u' '
                + counted(kept, Tr::tr("%1 document keeps what has changed since."),
                          Tr::tr("%1 documents keep what has changed since."));
    return text;
}

UndoCommands::UndoCommands(DeskContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

Result<Undone> UndoCommands::undo(ActionId id)
{
    const auto action = m_stores.history.find(id);
    if (!action)
        return Error{Tr::tr("The history has no entry %1.").arg(id.value)};
    if (const QString obstacle = action->obstacleToUndo(); !obstacle.isEmpty())
        return Error{obstacle};
    if (m_stores.database.team() && action->actor != m_context.actor)
        return Error{
            Tr::tr("That was done by %1, and in a team each can undo only their own actions.").arg(action->actor)};
    Action first = *action;
    while (first.undoes)
        first = m_stores.history.find(*first.undoes).value();
    if (first.kind == ActionKind::Merge && first.id != id)
        return Error{Tr::tr("To join the two documents again, merge them again.")};

    const QString summary = (first.undone ? Tr::tr("Redo: %1") : Tr::tr("Undo: %1")).arg(first.summary);
    const Journal::Scope scope(m_context.journal, {ActionKind::Undo, summary, m_context.now(), m_context.actor, id});
    const QList<Change> all = m_stores.history.changesOf(id);
    Undone undone{*action};
    const auto finish = [&](Result<void> done) {
        if (done) {
            markUndone(*action);
            undone.undo = first.kind == ActionKind::Merge ? std::nullopt : std::optional(m_context.journal.action());
        }
        return done;
    };

    Result<void> done;
    if (first.kind == ActionKind::Project) {
        done = m_context.change([&] { return finish(ProjectCommands(m_context).revert(all)); });
    } else if (first.kind == ActionKind::Merge) {
        done = m_context.change([&] { return finish(undoMerge(*action, all, undone)); });
    } else {
        if (const auto merged = findMergedSince(m_stores, all))
            return Error{Tr::tr("\"%1\" has been merged since. Undo the merge first.")
                             .arg(m_stores.documents.get(*merged).name())};
        done = m_context.changeInSlices(runsInReverse(all), [&](const QList<QList<Change>>& runs) -> Result<void> {
            for (const QList<Change>& run : runs) {
                if (auto reverted = revert(*action, run, undone); !reverted)
                    return reverted;
            }
            return {};
        });
        if (done)
            done = m_context.change([&] { return finish({}); });
    }
    if (!done)
        return done.error();
    return undone;
}

// Undoing an undo makes its action stand again, and so on down the line.
void UndoCommands::markUndone(const Action& action)
{
    bool undone = true;
    for (std::optional<Action> each = action; each; undone = !undone) {
        m_stores.history.setUndone(each->id, undone);
        each = each->undoes ? m_stores.history.find(*each->undoes) : std::nullopt;
    }
}

Result<void> UndoCommands::undoMerge(const Action& action, const QList<Change>& changes, Undone& undone)
{
    QList<RevisionId> revisions;
    DocumentId other;
    for (const Change& change : changes) {
        if (change.subject == Subject(Aspect::Revision)) {
            revisions << RevisionId{change.from.toLongLong()};
            other = change.document.value();
        }
    }
    if (auto given = revisions.isEmpty() ? Result<void>() : RemovalCommands(m_context).giveBack(other, revisions);
        !given)
        return given;
    for (const QList<Change>& run : runsInReverse(changes)) {
        if (auto reverted = revert(action, run, undone); !reverted)
            return reverted;
    }
    return {};
}

Result<void> UndoCommands::revert(const Action& action, const QList<Change>& run, Undone& undone)
{
    static const QList<Subject> details = detailSubjects();
    const Document document = m_stores.documents.get(run.first().document.value());
    const auto current = m_stores.revisions.current(document.id);
    const auto isOvertaken = [&](const Change& change) {
        return namesRevision(change) && !stillHolds(change, textOf(document, change.subject, m_stores.accounts));
    };
    // A file that has come since, by the same link, is the revision that the action named.
    const bool keepsEdition =
        std::ranges::any_of(run, isOvertaken)
        || (current && current->id > action.latestRevision && std::ranges::none_of(run, givesNewLink));

    DocumentDetails wanted = document;
    bool keptAny = false;
    for (auto change = run.crbegin(); change != run.crend(); ++change) {
        const Subject subject = change->subject;
        if (subject == Subject(Aspect::StoredLabel) && current && !keepsEdition && current->edition.label == change->to)
            m_context.editions.relabel(*current,
                                       {change->from, current->formerEdition.value_or(current->edition).issuedOn});
        if (!details.contains(subject))
            continue;
        const QString now = textOf(wanted, subject, m_stores.accounts);
        const bool isReverted = stillHolds(*change, now) && !(keepsEdition && namesRevision(*change))
                                && setFromText(wanted, subject, change->from, m_stores.accounts);
        keptAny |= !isReverted && now != change->from && subject != Subject(Aspect::Presence);
    }
    // Its former link may be another document's by now, and then its former label cannot come back either.
    if (const auto holder = wanted.url != document.url ? m_stores.documents.findByUrl(wanted.url) : std::nullopt;
        holder && holder->presence != Presence::TakenBack) {
        wanted.url = document.url;
        wanted.facts.edition = document.facts.edition;
        keptAny = true;
    }

    const auto saved = DocumentCommands(m_context).save(document, wanted);
    if (!saved)
        return saved.error();
    m_context.editions.compare(*saved);
    undone.kept += keptAny ? 1 : 0;
    if (wanted != document)
        ++(document.presence == Presence::Tracked && wanted.presence != Presence::Tracked ? undone.removed
                                                                                          : undone.restored);
    return {};
}

} // namespace pulldesk
