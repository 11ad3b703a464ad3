#include "ui/documents/DocumentModel.h"

#include "core/archive/FileExtension.h"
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

/// What tells it from another of its name: its project, its vendor, and its format unless that is PDF.
QString describeOrigin(const DocumentRow& row)
{
    const QString format = extensionOf(row.revision ? row.revision->path : QString()).mid(1).toUpper();
    QStringList parts{format == "PDF"_L1 ? QString() : format, projectName(row.document.project),
                      row.vendor ? sourceOf(row) : QString()};
    parts.removeAll(QString());
    return parts.join(u" · ");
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
                 {{tr("Document"), 215},
                  {tr("Rev."), 92, Qt::AlignLeft, true},
                  {tr("State"), 150},
                  {tr("Issuer's status"), 132},
                  {tr("Type"), 104},
                  {tr("Last check"), 116}},
                 {[](Desk& desk, const QList<DocumentId>& ids) { return desk.queries.documentRows(ids); },
                  [](const DocumentRow& row) { return row.document.id; }})
{
    ask();
}

void DocumentModel::setFilter(const DocumentFilter& filter)
{
    if (std::exchange(m_filter, filter) != filter)
        ask();
}

void DocumentModel::sort(int column, Qt::SortOrder order)
{
    constexpr std::array keys{DocumentKey::Name,         DocumentKey::Revision, DocumentKey::Health,
                              DocumentKey::IssuerStatus, DocumentKey::Type,     DocumentKey::LastCheck};
    m_order = {column < 0 ? DocumentKey::Added : keys.at(std::size_t(column)), order};
    ask();
}

void DocumentModel::ask()
{
    follow([filter = m_filter, order = m_order](Desk& desk) { return desk.queries.documentIds(filter, order); });
}

CellView DocumentModel::cell(const DocumentRow& row, int column) const
{
    const Document& document = row.document;
    const IssuerFacts& facts = document.facts;
    const CellView none{.text = u"–"_s, .tone = Tone::Muted};
    switch (Column(column)) {
    case Name:
        return {document.name(), describeOrigin(row)};
    case Type:
        return {displayName(document.type), facts.category.isEmpty() ? facts.discipline : facts.category};
    case State:
        return {displayName(row.health), row.hold ? tr("On hold: %1").arg(row.hold->reason) : row.reason,
                iconOf(row.health), toneOf(row.health)};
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
