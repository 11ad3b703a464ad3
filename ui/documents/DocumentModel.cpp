#include "ui/documents/DocumentModel.h"

#include "ui/common/Choices.h"

namespace pulldesk::ui {
namespace {

CellView editionCell(const DocumentRow& row)
{
    const Edition& named = row.document.facts.edition;
    const bool holdsAnother = row.revision && !row.revision->edition.label.isEmpty()
                              && !isSameLabel(row.revision->edition.label, named.label);
    return {.text = named.label,
            .detail = holdsAnother ? Tr::tr("Stored: %1").arg(row.revision->edition.label) : formatDate(named.issuedOn),
            .strong = true};
}

QString describeNextCheck(const Document& document, Instant now)
{
    if (document.nextRunAt)
        return Tr::tr("Next: %1").arg(describeTime(*document.nextRunAt, now));
    return document.pulling && document.kind != DocumentKind::Unlinked ? Tr::tr("When asked") : QString();
}

} // namespace

DocumentModel::DocumentModel(Backend& backend, QWidget* shownIn)
    : PagedModel(backend, shownIn,
                 {{tr("Number"), 106, Qt::AlignLeft, true},
                  {tr("Title"), 215},
                  {tr("Rev."), 90, Qt::AlignLeft, true},
                  {tr("State"), 125},
                  {tr("Project"), 165},
                  {tr("Received"), 84, Qt::AlignLeft, true},
                  {.title = tr("Issuer's status"), .weight = 150, .isOptional = true},
                  {.title = tr("Type"), .weight = 110, .isOptional = true},
                  {.title = tr("Source"), .weight = 110, .isOptional = true},
                  {.title = tr("Last check"), .weight = 130, .isOptional = true}},
                 {[](Desk& desk, const QList<DocumentId>& ids) { return desk.queries.documentRows(ids); },
                  [](const DocumentRow& row) { return row.document.id; }})
{
}

void DocumentModel::setFilter(const DocumentFilter& filter)
{
    if (std::exchange(m_filter, filter) != filter)
        ask();
}

void DocumentModel::sort(int column, Qt::SortOrder order)
{
    constexpr std::array keys{DocumentKey::Name,         DocumentKey::Title,   DocumentKey::Revision,
                              DocumentKey::Health,       DocumentKey::Project, DocumentKey::Received,
                              DocumentKey::IssuerStatus, DocumentKey::Type,    DocumentKey::Source,
                              DocumentKey::LastCheck};
    m_order = {column < 0 ? DocumentKey::Added : keys.at(std::size_t(column)), order};
    ask();
}

void DocumentModel::showMatches(const QString& text, qsizetype most)
{
    follow([text, most](Desk& desk) {
        return text.isEmpty() ? QList<DocumentId>() : desk.queries.bestMatches(text, most);
    });
}

void DocumentModel::ask()
{
    follow([filter = m_filter, order = m_order](Desk& desk, Extent extent) {
        return desk.queries.documentIds(filter, order, extent);
    });
}

CellView DocumentModel::cell(const DocumentRow& row, int column) const
{
    const Document& document = row.document;
    const IssuerFacts& facts = document.facts;
    const CellView none = textOrDash({});
    switch (Column(column)) {
    case Number:
        return textOrDash(document.number);
    case Title:
        return {describeTitle(document, row.revision),
                describeFacts({.status = facts.status, .category = displayName(document.type)})};
    case Project:
        return {projectName(document.project), sourceOf(row)};
    case Source:
        return textOrDash(sourceOf(row), row.account);
    case Received:
        return row.revision ? timeCell(row.revision->storedAt, now()) : none;
    case Type:
        return {displayName(document.type), facts.category.isEmpty() ? facts.discipline : facts.category};
    case State:
        return statusCell(row);
    case CurrentRevision:
        return facts.edition.isEmpty() ? none : editionCell(row);
    case IssuerStatus: {
        const QString open = describeFacts({.dueOn = facts.dueOn, .ballInCourt = facts.ballInCourt});
        return facts.status.isEmpty() && open.isEmpty() ? none : CellView{facts.status, open};
    }
    case LastCheck:
        return {document.lastCheckedAt ? describeTime(*document.lastCheckedAt, now()) : none.text,
                describeNextCheck(document, now())};
    }
    Q_UNREACHABLE();
}

} // namespace pulldesk::ui
