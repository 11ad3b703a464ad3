#include "ui/documents/DocumentModel.h"

#include "core/schedule/ScheduleText.h"
#include "ui/common/Choices.h"

namespace pulldesk::ui {

DocumentModel::DocumentModel(Backend& backend, QWidget* shownIn)
    : PagedModel(backend, shownIn,
                 {{tr("Document"), 210},
                  {tr("Type"), 114},
                  {tr("State"), 170},
                  {tr("Rev."), 46},
                  {tr("Last check"), 100},
                  {tr("Next check"), 118}},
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
    constexpr std::array keys{DocumentKey::Name,     DocumentKey::Type,      DocumentKey::Health,
                              DocumentKey::Revision, DocumentKey::LastCheck, DocumentKey::NextCheck};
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
    const CellView none{.text = u"–"_s, .tone = Tone::Muted};
    switch (Column(column)) {
    case Name:
        return {document.name(), projectName(document.project)};
    case Type:
        return {displayName(document.type)};
    case State:
        return {displayName(row.health), row.hold ? tr("On hold: %1").arg(row.hold->reason) : row.reason,
                iconOf(row.health), toneOf(row.health)};
    case CurrentRevision:
        return row.revision ? CellView{QLocale().toString(row.revision->sequence)} : none;
    case LastCheck:
        return document.lastCheckedAt ? CellView{describeTime(*document.lastCheckedAt, now())} : none;
    case NextCheck:
        if (document.listing)
            return {.text = tr("With its project"), .tone = Tone::Muted};
        if (!document.nextRunAt)
            return {.text = document.pulling ? tr("When asked") : none.text, .tone = Tone::Muted};
        return {describeTime(*document.nextRunAt, now()), describeSchedule(document.schedule)};
    }
    Q_UNREACHABLE();
}

} // namespace pulldesk::ui
