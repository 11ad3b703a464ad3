#include "core/engine/desk/DocumentCommands.h"

#include "core/domain/Text.h"
#include "core/engine/desk/ProjectCommands.h"
#include "core/engine/desk/QueueCommands.h"
#include "core/engine/team/TeamTime.h"
#include "core/http/SignedLinks.h"
#include "core/schedule/NextRun.h"

#include <QRegularExpression>

namespace pulldesk {
namespace {

constexpr qsizetype longestDetail = 1000;

Result<QByteArray> validPin(const QByteArray& given)
{
    static const QRegularExpression tag(uR"(^"[\x21\x23-\x7E]+"\z)"_s);
    const QByteArray pin = given.trimmed();
    if (pin.isEmpty())
        return pin;
    if (pin.startsWith("W/"))
        return Error{Tr::tr("A weak ETag (W/…) never matches, so it cannot pin a version.")};
    // A shell tends to eat the quotes.
    const QByteArray quoted = pin.startsWith('"') ? pin : '"' + pin + '"';
    if (!tag.match(QString::fromLatin1(quoted)).hasMatch())
        return Error{Tr::tr("The pinned version must be one ETag, without spaces or line breaks.")};
    return quoted;
}

qsizetype longestTextOf(const DocumentDetails& details)
{
    return std::ranges::max(freeTextsOf(details), {}, &QString::size)->size();
}

/// `details`, and from `expected` what they leave empty.
DocumentDetails filledFrom(const DocumentDetails& details, DocumentDetails expected)
{
    DocumentChange::ofFilled(details.title, details.facts).applyTo(expected);
    expected.account = details.account;
    expected.schedule = details.schedule;
    expected.ifMatch = details.ifMatch;
    return expected;
}

std::optional<DocumentId> findLinkedNamesake(DeskContext& context, const DocumentDetails& details)
{
    Stores& stores = context.stores;
    for (const Document& other : stores.documents.find(stores.documentView.ids(
             {.project = details.project, .type = details.type, .text = details.number}, {}, context.now()))) {
        if (!other.url.isEmpty() && other.number.compare(details.number, Qt::CaseInsensitive) == 0)
            return other.id;
    }
    return std::nullopt;
}

/// Whether its files may belong in another folder.
bool isShelvedDifferently(const DocumentDetails& old, const DocumentDetails& details)
{
    return old.project != details.project || old.type != details.type
           || old.facts.discipline != details.facts.discipline || old.facts.category != details.facts.category;
}

/// Whether a request under the new details could get another file.
bool asksDifferently(const DocumentDetails& old, const DocumentDetails& details)
{
    return old.url != details.url || old.ifMatch != details.ifMatch || old.account != details.account;
}

} // namespace

DocumentCommands::DocumentCommands(DeskContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

Result<Document> DocumentCommands::withDetails(const Document& old, DocumentDetails details)
{
    makeSingleLines(details);
    if (longestTextOf(details) > longestDetail)
        return Error{
            Tr::tr("A project, number, title or other detail can have %1 characters at most.").arg(longestDetail)};
    const auto pin = validPin(details.ifMatch);
    if (!pin)
        return pin.error();
    details.ifMatch = *pin;
    if (isEditable(old.kind) && details.account && !m_stores.accounts.find(*details.account))
        return Error{Tr::tr("That account no longer exists.")};

    if (old.id != DocumentId() && asksDifferently(old, details)) {
        const auto other = old.url != details.url ? m_stores.documents.findByUrl(details.url) : std::nullopt;
        if (other && other->presence != Presence::TakenBack)
            return Error{Tr::tr("That URL is already tracked, as document %1.").arg(other->id.value)};
        // Storing cannot be called off, and would leave the old address's file standing as checked for the new one.
        if (const auto pull = m_stores.pulls.find(old.id); pull && pull->state == PullState::Publishing)
            return Error{Tr::tr("A file of \"%1\" is being stored. Try again when that is done.").arg(old.name())};
    }
    Document document = old;
    static_cast<DocumentDetails&>(document) = std::move(details);
    if (isEditable(old.kind))
        document.kind = document.url.isEmpty() ? DocumentKind::Unlinked : DocumentKind::Url;
    const bool isWanted = document.pulling || old.suspended;
    document.suspended =
        isWanted && (document.presence != Presence::Tracked || m_stores.projects.isClosed(document.project));
    document.pulling = isWanted && !document.suspended;
    return document;
}

std::optional<Instant> DocumentCommands::firstRunOf(const DocumentDetails& details)
{
    if (!details.pulling)
        return std::nullopt;
    // Asking the system for its zone is too slow to do for each row of a register.
    if (std::holds_alternative<TimesOfDay>(details.schedule) && !m_zone.isValid())
        m_zone = scheduleZone(m_context.stores, m_context.clock);
    return firstRun(details.schedule, m_context.now(), m_zone);
}

Result<Document> DocumentCommands::save(const Document& old, const DocumentDetails& details)
{
    auto valid = withDetails(old, details);
    if (!valid)
        return valid;
    Document& document = *valid;
    const bool isNew = document.id == DocumentId();
    if (isNew || old.schedule != document.schedule || old.pulling != document.pulling || old.kind != document.kind)
        document.nextRunAt = document.kind == DocumentKind::Unlinked ? std::nullopt : firstRunOf(document);
    if (isNew) {
        document.id = m_stores.documents.add(document);
        if (isFile(document.kind))
            m_context.journal.note({document.id, Aspect::Presence, {}, keyOf(document.presence)});
        return document;
    }
    if (static_cast<const DocumentDetails&>(old) == static_cast<const DocumentDetails&>(document))
        return document;

    if (old.url != document.url)
        releaseLink(document.url);
    if (!isSameLink(old.url, document.url) || old.ifMatch != document.ifMatch || old.account != document.account)
        document.validators = {};
    if (old.pulling && !document.pulling)
        m_stores.documents.stopPulling({document.id});
    else if (old.schedule != document.schedule)
        m_stores.documents.keepOwedRun(document.id, m_context.now());
    m_stores.documents.update(document);
    if (isFile(document.kind))
        m_context.journal.noteChanges(old, document);
    followSource(old, document);
    if (old.presence == Presence::TakenBack && document.presence == Presence::Tracked) {
        // Its file was named and labelled by the mistake that was undone.
        m_context.editions.noteVouched(document);
        m_stores.refilings.request({document.id}, RefilingStore::Naming::Renew);
    } else if (old.facts.edition != document.facts.edition) {
        m_context.editions.noteNamed(document);
    }
    if (isShelvedDifferently(old, document))
        m_stores.refilings.request({document.id});
    return document;
}

// A document whose adding was undone has no claim to its link.
void DocumentCommands::releaseLink(const QUrl& url)
{
    if (auto holder = m_stores.documents.findByUrl(url)) {
        holder->url.clear();
        holder->kind = DocumentKind::Unlinked;
        m_stores.documents.update(*holder);
    }
}

/// What follows for its check, its dead letter and its pull.
void DocumentCommands::followSource(const Document& old, Document& document)
{
    const bool lostSource = (old.kind != document.kind && document.kind == DocumentKind::Unlinked)
                            || (old.presence != document.presence && document.presence != Presence::Tracked);
    const bool isOtherFile =
        !isSameLink(old.url, document.url) || (old.ifMatch != document.ifMatch && !document.ifMatch.isEmpty());
    // Closing its dead letter must not make the check before that failure count again.
    if (isOtherFile || (lostSource && m_stores.deadLetters.hasLive(document.id))) {
        document.lastCheckedAt.reset();
        m_stores.documents.markUnchecked(document.id);
    }
    if (isOtherFile)
        m_stores.revisions.setOutdated(document.id, !document.url.isEmpty());

    if (lostSource || (old.pulling && !document.pulling)) {
        const QList<DocumentId> withPast = m_stores.pastVersions.openDocumentsOf({document.id}) << document.id;
        QueueCommands(m_context).cancelWithin(withPast);
        if (lostSource)
            return m_context.deadLetters.close(withPast,
                                               m_context.sign(Tr::tr("Its document was removed, or lost its link.")));
    }
    if (old.url != document.url)
        m_context.deadLetters.noteNewUrl(document.id, m_context.sign(Tr::tr("It was %1").arg(toText(old.url))));
    if (const auto pull = asksDifferently(old, document) ? m_stores.pulls.find(document.id) : std::nullopt) {
        // What is on its way answers the old question.
        m_stores.pulls.cancel({document.id});
        m_stores.pulls.enqueue({document.id}, std::min(pull->priority, Priority::Scheduled), m_context.now());
    }
}

void DocumentCommands::setPulling(const QList<DocumentId>& ids, bool pulling)
{
    m_zone = {};
    if (pulling)
        m_stores.documents.resumePulling(
            ids, [this](const Schedule& schedule) { return firstRunOf({.schedule = schedule}); });
    else
        QueueCommands(m_context).cancelWithin(m_stores.documents.stopPulling(ids)
                                              + m_stores.pastVersions.openDocumentsOf(ids));
}

std::optional<Document> DocumentCommands::findKnown(const DocumentDetails& details)
{
    if (auto known = m_stores.documents.findByUrl(details.url))
        return known;
    if (const QString key = linkKey(details.url); key != toText(details.url)) {
        for (const Document& other : m_stores.documents.findByPath(details.url)) {
            if (linkKey(other.url) == key && mayAgree(other.number, details.number))
                return other;
        }
    }
    QList<Document> expected = details.number.isEmpty()
                                   ? QList<Document>()
                                   : m_stores.documents.findUnlinked(details.project, details.type, details.number);
    if (expected.size() > 1 || details.url.isEmpty())
        expected.removeIf([&](const Document& other) { return !mayAgree(other.title, details.title); });
    return expected.size() == 1 ? std::optional(expected.first()) : std::nullopt;
}

Result<Added> DocumentCommands::add(DocumentDetails details)
{
    m_zone = {};
    makeSingleLines(details);
    if (details.url.isEmpty() && details.number.isEmpty())
        return Error{Tr::tr("A document without a link needs a number.")};
    // A set-up comes within a transaction, and says what there is. A person may not know of a rename or a namesake.
    if (!m_stores.database.inTransaction()) {
        details.project =
            ProjectCommands(m_context).todaysNames().value(details.project.toCaseFolded(), details.project);
        if (const auto namesake = details.url.isEmpty() ? findLinkedNamesake(m_context, details) : std::nullopt)
            return Error{Tr::tr("Document %1 has that number, and a link. A register that names its next revision "
                                "makes it a gap until that arrives.")
                             .arg(namesake->value)};
    }
    const auto scope = m_context.record(ActionKind::Add, Tr::tr("Add %1").arg(details.name()));
    return m_context.change([&]() -> Result<Added> {
        const Document before = findKnown(details).value_or(Document{});
        const bool isKnown = before.id != DocumentId() && before.presence != Presence::TakenBack;
        if (isKnown) {
            DocumentDetails kept = before;
            if (before.url.isEmpty() && !details.url.isEmpty())
                kept = filledFrom(details, before);
            kept.url = details.url;
            kept.presence = Presence::Tracked;
            details = kept;
        }
        const auto saved = save(before, details);
        if (!saved)
            return saved.error();
        return Added{*saved, isKnown};
    });
}

Result<Document> DocumentCommands::edited(const Document& document, const DocumentChange& change)
{
    DocumentDetails details = document;
    DocumentChange{.pulling = change.pulling}.applyTo(details);
    const DocumentDetails allowed = details;
    change.applyTo(details);
    if (!isEditable(document.kind) && details != allowed) {
        return Error{Tr::tr("\"%1\" comes from a vendor's list, which gives it its details and its schedule. "
                            "Change its watch instead.")
                         .arg(document.name())};
    }
    // The stored file's label is not that of what another link gives.
    if (!change.revisionLabel && !document.url.isEmpty() && !details.url.isEmpty()
        && !isSameLink(document.url, details.url)) {
        if (const auto current = m_stores.revisions.current(document.id);
            current && current->edition == details.facts.edition)
            details.facts.edition = {};
    }
    auto changed = withDetails(document, details);
    if (changed && changed->suspended && change.pulling == true) {
        return Error{document.presence == Presence::Tracked
                         ? Tr::tr("The project \"%1\" is closed. Reopen it first.").arg(changed->project)
                         : Tr::tr("\"%1\" was removed. Bring it back first.").arg(document.name())};
    }
    return changed;
}

Result<QList<Document>> DocumentCommands::edit(const QList<DocumentId>& ids, const DocumentChange& change)
{
    m_zone = {};
    // A refusal in a later slice could not undo the earlier ones, so every document is checked first.
    for (const DocumentId id : ids) {
        const auto document = m_stores.documents.find(id);
        if (!document)
            return Error{Tr::tr("There is no document %1.").arg(id.value)};
        if (const auto allowed = edited(*document, change); !allowed)
            return allowed.error();
    }
    const QString summary = change.pulling == false  ? Tr::tr("Stop pulling %1")
                            : change.pulling == true ? Tr::tr("Resume pulling %1")
                                                     : Tr::tr("Edit %1");
    const auto scope = m_context.record(ActionKind::Edit, summary.arg(m_context.nameOf(ids)));
    QList<Document> documents;
    const auto done = m_context.changeInSlices(ids, [&](const QList<DocumentId>& batch) -> Result<void> {
        for (const DocumentId id : batch) {
            const Document document = m_stores.documents.get(id);
            const auto wanted = edited(document, change);
            const auto saved = wanted ? save(document, *wanted) : wanted;
            if (!saved)
                return saved.error();
            if (change.revisionLabel && isEditable(saved->kind))
                m_context.editions.noteVouched(*saved);
            documents << *saved;
        }
        return {};
    });
    if (!done)
        return done.error();
    return documents;
}

Result<void> DocumentCommands::saveFileConditions(const QList<Revision>& revisions)
{
    return m_context.changeInSlices(revisions,
                                    [this](const QList<Revision>& batch) { m_stores.revisions.saveConditions(batch); });
}

} // namespace pulldesk
