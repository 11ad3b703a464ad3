#include "core/engine/desk/RemovalCommands.h"

#include "core/domain/Text.h"
#include "core/engine/desk/DocumentCommands.h"

namespace pulldesk {
namespace {

QList<RevisionId> idsOfRevisions(const QList<Revision>& revisions)
{
    QList<RevisionId> ids;
    for (const Revision& revision : revisions)
        ids << revision.id;
    return ids;
}

/// Whether the merged document is to follow the other's source.
bool otherLeads(const Document& keep, const Document& other)
{
    const Edition& ours = keep.facts.edition;
    const Edition& theirs = other.facts.edition;
    if (keep.kind == DocumentKind::VendorFile || other.url.isEmpty())
        return false;
    return isEarlier(ours, theirs) || (keep.url.isEmpty() && !isEarlier(theirs, ours));
}

} // namespace

RemovalCommands::RemovalCommands(DeskContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

Result<qint64> RemovalCommands::remove(const QList<DocumentId>& ids)
{
    const auto scope = m_context.record(ActionKind::Remove, Tr::tr("Remove %1").arg(m_context.nameOf(ids)));
    return setPresence(ids, Presence::Removed);
}

Result<qint64> RemovalCommands::bringBack(const QList<DocumentId>& ids)
{
    const auto scope = m_context.record(ActionKind::BringBack, Tr::tr("Bring back %1").arg(m_context.nameOf(ids)));
    return setPresence(ids, Presence::Tracked);
}

Result<qint64> RemovalCommands::setPresence(const QList<DocumentId>& ids, Presence presence)
{
    for (const DocumentId id : ids) {
        const auto document = m_stores.documents.find(id);
        if (!document || !isFile(document->kind))
            return Error{Tr::tr("There is no document %1.").arg(id.value)};
        if (document->presence == Presence::Merged)
            return Error{
                Tr::tr("\"%1\" was merged into another document. To part them, undo the merge.").arg(document->name())};
    }
    DocumentCommands documents(m_context);
    qint64 count = 0;
    const auto done = m_context.changeInSlices(ids, [&](const QList<DocumentId>& batch) -> Result<void> {
        for (const Document& document : m_stores.documents.find(batch)) {
            if ((document.presence == Presence::Tracked) == (presence == Presence::Tracked))
                continue;
            DocumentDetails details = document;
            details.presence = presence;
            if (const auto saved = documents.save(document, details); !saved)
                return saved.error();
            ++count;
        }
        return {};
    });
    if (!done)
        return done.error();
    return count;
}

// Renames that are under way were planned for the revisions as they are.
Result<void> RemovalCommands::checkAtRest(const Document& document)
{
    const auto pull = m_stores.pulls.find(document.id);
    const auto isMoving = [&](const Revision& revision) {
        return m_stores.refilings.targetOf(revision.id).has_value();
    };
    if ((pull && pull->state == PullState::Publishing)
        || std::ranges::any_of(m_stores.revisions.list(document.id), isMoving))
        return Error{
            Tr::tr("A file of \"%1\" is being stored or moved. Try again when that is done.").arg(document.name())};
    if (pull && pull->state == PullState::Running) {
        m_stores.pulls.cancel({document.id});
        m_stores.pulls.enqueue({document.id}, pull->priority, m_context.now());
    }
    return {};
}

Result<void> RemovalCommands::merge(DocumentId keep, DocumentId other)
{
    if (keep == other)
        return Error{Tr::tr("A document cannot be merged with itself.")};
    return m_context.change([&]() -> Result<void> {
        QList<Document> both;
        for (const DocumentId id : {keep, other}) {
            const auto document = m_stores.documents.find(id);
            if (!document || !isFile(document->kind))
                return Error{Tr::tr("There is no document %1.").arg(id.value)};
            if (document->presence != Presence::Tracked)
                return Error{Tr::tr("Document %1 was removed, or has been merged already.").arg(id.value)};
            if (auto atRest = checkAtRest(*document); !atRest)
                return atRest;
            both << *document;
        }
        if (both.last().kind == DocumentKind::VendorFile && both.last().listed)
            return Error{
                Tr::tr("\"%1\" is in a vendor's list, so it has to be the one that is kept.").arg(both.last().name())};
        const auto scope = m_context.record(ActionKind::Merge,
                                            Tr::tr("Merge %1 into %2").arg(both.last().name(), both.first().name()));
        return join(both.first(), both.last());
    });
}

Result<void> RemovalCommands::join(const Document& keep, const Document& other)
{
    const bool follows = otherLeads(keep, other) && isEditable(other.kind);
    const bool isOtherLater = isEarlier(keep.facts.edition, other.facts.edition);
    const bool otherFailed = m_stores.deadLetters.hasLive(other.id);
    const QList<Revision> ours = m_stores.revisions.list(keep.id);
    const QList<Revision> theirs = m_stores.revisions.list(other.id);
    DocumentCommands documents(m_context);

    DocumentDetails gone = other;
    gone.presence = Presence::Merged;
    if (isEditable(other.kind))
        gone.url.clear();
    if (const auto saved = documents.save(other, gone); !saved)
        return saved.error();

    DocumentDetails kept = keep;
    if (follows) {
        kept.url = other.url;
        kept.account = other.account;
        kept.ifMatch = other.ifMatch;
        kept.schedule = keep.url.isEmpty() ? other.schedule : keep.schedule;
    }
    if (follows || (isOtherLater && isEditable(keep.kind))) {
        DocumentChange::ofFilled({}, other.facts).applyTo(kept);
        kept.facts.edition = other.facts.edition;
    }
    const auto merged = documents.save(keep, kept);
    if (!merged)
        return merged.error();
    m_context.journal.note({keep.id, Aspect::MergedWith, {}, QString::number(other.id.value)});

    for (const Revision& revision : theirs)
        m_context.journal.note({other.id, Aspect::Revision, QString::number(revision.id.value)});
    // A later revision that came by hand stands in for what the kept link serves, as if it had been supplied there.
    const bool theirsAreLater =
        follows || ours.isEmpty() || (isOtherLater && !theirs.isEmpty() && theirs.last().unconfirmed);
    m_stores.deadLetters.moveFindings(other.id, keep.id);
    m_stores.revisions.arrange(other.id, {});
    m_stores.revisions.arrange(keep.id, idsOfRevisions(theirsAreLater ? ours + theirs : theirs + ours));
    if (follows && !theirs.isEmpty()) {
        // The other's last check still holds for its file.
        m_stores.documents.setValidators(keep.id, other.validators);
        m_stores.documents.markChecked(keep.id, Outcome::Unchanged, otherFailed ? std::nullopt : other.lastCheckedAt);
        m_stores.revisions.setOutdated(keep.id, theirs.last().outdated);
    } else if (ours.isEmpty()) {
        m_stores.revisions.setOutdated(keep.id, !merged->url.isEmpty());
    }
    m_context.editions.compare(*merged);
    if (!theirs.isEmpty())
        m_stores.refilings.request({keep.id}, RefilingStore::Naming::Renew);
    return {};
}

Result<void> RemovalCommands::giveBack(DocumentId document, const QList<RevisionId>& revisions)
{
    const Document holder = m_stores.documents.get(m_stores.revisions.find(revisions.first()).value().document);
    if (holder.id == document)
        return {};
    const Document owner = m_stores.documents.get(document);
    for (const Document& each : {holder, owner}) {
        if (auto atRest = checkAtRest(each); !atRest)
            return atRest;
    }
    const QList<RevisionId> before = idsOfRevisions(m_stores.revisions.list(holder.id));
    QList<RevisionId> staying = before;
    staying.removeIf([&](RevisionId id) { return revisions.contains(id); });
    m_stores.revisions.arrange(document, idsOfRevisions(m_stores.revisions.list(document)) + revisions);
    m_stores.revisions.arrange(holder.id, staying);
    m_stores.deadLetters.moveFindings(holder.id, document, revisions);

    // What was last checked is another file than the one that is now current.
    for (const Document& each : {holder, owner}) {
        if (each.id == holder.id && !revisions.contains(before.last()))
            continue;
        m_stores.documents.setValidators(each.id, {});
        m_stores.documents.markUnchecked(each.id);
        m_stores.vendorRecords.setStoredMarker(each.id, {});
    }
    m_stores.refilings.request({holder.id, document}, RefilingStore::Naming::Renew);
    return {};
}

} // namespace pulldesk
