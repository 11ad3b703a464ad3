#include "core/engine/desk/DocumentCommands.h"

#include "core/domain/Text.h"
#include "core/engine/desk/QueueCommands.h"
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

/// Whether a request under the new details could get another file.
bool asksDifferently(const DocumentDetails& old, const DocumentDetails& details)
{
    return old.url != details.url || old.ifMatch != details.ifMatch || old.account != details.account;
}

} // namespace

void makeSingleLines(DocumentDetails& details)
{
    for (QString* text : {&details.project, &details.number, &details.title})
        *text = singleLine(*text);
}

void DocumentChange::applyTo(DocumentDetails& details) const
{
    details.url = url.value_or(details.url);
    details.type = type.value_or(details.type);
    details.project = project.value_or(details.project);
    details.number = number.value_or(details.number);
    details.title = title.value_or(details.title);
    details.account = account.value_or(details.account);
    details.schedule = schedule.value_or(details.schedule);
    details.ifMatch = ifMatch.value_or(details.ifMatch);
    details.pulling = pulling.value_or(details.pulling);
}

DocumentCommands::DocumentCommands(DeskContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

Result<Document> DocumentCommands::withDetails(const Document& old, DocumentDetails details)
{
    makeSingleLines(details);
    if (std::max({details.project.size(), details.number.size(), details.title.size()}) > longestDetail)
        return Error{Tr::tr("A project, number or title can have %1 characters at most.").arg(longestDetail)};
    const auto pin = validPin(details.ifMatch);
    if (!pin)
        return pin.error();
    details.ifMatch = *pin;
    if (old.kind == DocumentKind::Url && details.account && !m_stores.accounts.find(*details.account))
        return Error{Tr::tr("That account no longer exists.")};

    if (old.id != DocumentId() && asksDifferently(old, details)) {
        if (const auto other = old.url != details.url ? m_stores.documents.findByUrl(details.url) : std::nullopt)
            return Error{Tr::tr("That URL is already tracked, as document %1.").arg(other->id.value)};
        // Storing cannot be called off, and would leave the old address's file standing as checked for the new one.
        if (const auto pull = m_stores.pulls.find(old.id); pull && pull->state == PullState::Publishing)
            return Error{Tr::tr("A file of \"%1\" is being stored. Try again when that is done.").arg(old.name())};
    }
    Document document = old;
    static_cast<DocumentDetails&>(document) = std::move(details);
    return document;
}

std::optional<Instant> DocumentCommands::firstRunOf(const DocumentDetails& details)
{
    if (!details.pulling)
        return std::nullopt;
    // Asking the system for its zone is too slow to do for each row of a register.
    if (std::holds_alternative<TimesOfDay>(details.schedule) && !m_zone.isValid())
        m_zone = m_context.clock.zone();
    return firstRun(details.schedule, m_context.now(), m_zone);
}

Result<Document> DocumentCommands::save(const Document& old, const DocumentDetails& details)
{
    auto valid = withDetails(old, details);
    if (!valid)
        return valid;
    Document& document = *valid;
    const bool isNew = document.id == DocumentId();
    if (isNew || old.schedule != document.schedule || old.pulling != document.pulling)
        document.nextRunAt = firstRunOf(document);
    if (isNew) {
        document.id = m_stores.documents.add(document);
        return document;
    }
    if (static_cast<const DocumentDetails&>(old) == static_cast<const DocumentDetails&>(document))
        return document;

    const auto pull = asksDifferently(old, document) ? m_stores.pulls.find(document.id) : std::nullopt;
    if (asksDifferently(old, document))
        document.validators = {};
    if (old.pulling && !document.pulling)
        m_stores.documents.stopPulling({document.id});
    else if (old.schedule != document.schedule)
        m_stores.documents.keepOwedRun(document.id, m_context.now());
    m_stores.documents.update(document);
    if (old.url != document.url || (old.ifMatch != document.ifMatch && !document.ifMatch.isEmpty())) {
        document.lastCheckedAt.reset();
        m_stores.documents.markUnchecked(document.id);
        m_stores.revisions.setOutdated(document.id, true);
    }
    if (old.url != document.url)
        m_context.deadLetters.noteNewUrl(document.id, m_context.sign(Tr::tr("It was %1").arg(toText(old.url))));

    if (old.pulling && !document.pulling) {
        QueueCommands(m_context).cancelWithin({document.id});
    } else if (pull) {
        // What is on its way answers the old question.
        m_stores.pulls.cancel({document.id});
        m_stores.pulls.enqueue({document.id}, std::min(pull->priority, Priority::Scheduled), m_context.now());
    }
    return document;
}

void DocumentCommands::setPulling(const QList<DocumentId>& ids, bool pulling)
{
    m_zone = {};
    if (pulling)
        m_stores.documents.resumePulling(
            ids, [this](const Schedule& schedule) { return firstRunOf({.schedule = schedule}); });
    else
        QueueCommands(m_context).cancelWithin(m_stores.documents.stopPulling(ids));
}

Result<Added> DocumentCommands::add(const DocumentDetails& details)
{
    m_zone = {};
    return m_context.change([&]() -> Result<Added> {
        if (const auto known = m_stores.documents.findByUrl(details.url))
            return Added{*known, true};
        const auto saved = save({}, details);
        if (!saved)
            return saved.error();
        return Added{*saved};
    });
}

Result<Document> DocumentCommands::edited(const Document& document, const DocumentChange& change)
{
    DocumentDetails details = document;
    DocumentChange{.pulling = change.pulling}.applyTo(details);
    const DocumentDetails allowed = details;
    change.applyTo(details);
    if (document.kind != DocumentKind::Url && details != allowed) {
        return Error{Tr::tr("\"%1\" comes from a vendor's list, which gives it its details and its schedule. "
                            "Change its watch instead.")
                         .arg(document.name())};
    }
    return withDetails(document, details);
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
    QList<Document> documents;
    const auto done = m_context.changeInSlices(ids, [&](const QList<DocumentId>& batch) -> Result<void> {
        for (const DocumentId id : batch) {
            const Document document = m_stores.documents.get(id);
            const auto wanted = edited(document, change);
            const auto saved = wanted ? save(document, *wanted) : wanted;
            if (!saved)
                return saved.error();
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
