#include "ui/arrivals/RevisionModel.h"

#include "core/engine/evidence/Transmittal.h"
#include "ui/common/Choices.h"
#include "ui/common/Widgets.h"

namespace pulldesk::ui {

RevisionModel::RevisionModel(Backend& backend, QWidget* shownIn)
    : PagedModel(backend, shownIn,
                 {{tr("Number"), 112, Qt::AlignLeft, true},
                  {tr("Title"), 230},
                  {tr("Project"), 190},
                  {tr("Type"), 115},
                  {tr("Revision"), 88, Qt::AlignLeft, true},
                  {tr("Issued"), 94, Qt::AlignLeft, true},
                  {tr("Received"), 122, Qt::AlignLeft, true},
                  {tr("New or revised"), 145},
                  {tr("Status today"), 195},
                  {.title = tr("Source"), .weight = 110, .isOptional = true}},
                 {[](Desk& desk, const QList<RevisionId>& ids) { return desk.queries.revisionRows(ids); },
                  [](const RevisionRow& row) { return row.revision.id; }})
{
}

void RevisionModel::setFilter(const RevisionFilter& filter)
{
    if (std::exchange(m_filter, filter) != filter)
        ask();
}

void RevisionModel::sort(int column, Qt::SortOrder order)
{
    using Key = RevisionKey;
    constexpr std::array keys{Key::Name,     Key::Title,  Key::Project, Key::Type,     Key::Label,
                              Key::IssuedOn, Key::Stored, Key::News,    Key::Standing, Key::Source};
    m_order = {keys.at(std::size_t(std::max(column, 0))), order};
    ask();
}

void RevisionModel::ask()
{
    if (m_filter)
        follow([filter = *m_filter, order = m_order](Desk& desk, Extent extent) {
            return desk.queries.revisionIds(filter, order, extent);
        });
}

CellView RevisionModel::cell(const RevisionRow& row, int column) const
{
    const Document& document = row.owner.document;
    switch (Column(column)) {
    case Number:
        return textOrDash(document.number);
    case Title:
        return {describeTitle(document, row.revision)};
    case Project:
        return {projectName(document.project)};
    case Type:
        return {displayName(document.type)};
    case Label:
        return textOrDash(row.revision.edition.label);
    case IssuedOn:
        return textOrDash(formatDate(row.revision.edition.issuedOn));
    case Received:
        return {describeTime(row.revision.storedAt, now())};
    case Kind:
        return {.text = describeNews(row), .strong = row.replaced.has_value()};
    case Today:
        if (!row.revision.current)
            return {describeStanding(row), {}, "warning", Tone::Warning};
        return {describeStanding(row), {}, iconOf(row.owner.health), toneOf(row.owner.health)};
    case Source:
        return textOrDash(sourceOf(row.owner));
    }
    Q_UNREACHABLE();
}

} // namespace pulldesk::ui
