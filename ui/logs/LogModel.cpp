#include "ui/logs/LogModel.h"

#include "core/engine/evidence/LogTable.h"
#include "ui/common/Choices.h"

namespace pulldesk::ui {
namespace {

struct LogColumnLook
{
    int weight;
    RecordKey order;
};

// In the order of LogColumn.
constexpr auto logColumnLooks = std::to_array<LogColumnLook>({
    {115, RecordKey::Name},
    {290, RecordKey::Title},
    {205, RecordKey::Project},
    {105, RecordKey::Label},
    {98, RecordKey::IssuedOn},
    {140, RecordKey::Status},
    {98, RecordKey::DueOn},
    {110, RecordKey::DueOn},
    {175, RecordKey::BallInCourt},
    {110, RecordKey::Discipline},
    {110, RecordKey::Category},
    {110, RecordKey::Account},
    {130, RecordKey::Files},
});
static_assert(logColumnLooks.size() == keysOf(LogColumn{}).size());

QList<ColumnSpec> logColumnSpecs()
{
    QList<ColumnSpec> specs;
    for (const LogColumn column : allOf<LogColumn>()) {
        const LogColumnLook& look = logColumnLooks.at(std::size_t(column));
        specs << ColumnSpec{displayName(column), look.weight, Qt::AlignLeft,
                            look.order == RecordKey::DueOn || look.order == RecordKey::IssuedOn};
    }
    return specs;
}

} // namespace

LogModel::LogModel(Backend& backend, QWidget* shownIn)
    : PagedModel(backend, shownIn, logColumnSpecs(),
                 {[](Desk& desk, const QList<RecordId>& ids) { return desk.queries.recordDetails(ids); },
                  [](const RecordDetail& record) { return record.entry.id; }})
{
}

void LogModel::setFilter(const RecordFilter& filter)
{
    if (std::exchange(m_filter, filter) != filter)
        ask();
}

void LogModel::sort(int column, Qt::SortOrder order)
{
    m_order = {logColumnLooks.at(std::size_t(std::max(column, 0))).order, order};
    ask();
}

void LogModel::ask()
{
    follow([filter = m_filter, order = m_order](Desk& desk, Extent extent) {
        return desk.queries.recordIds(filter, order, extent);
    });
}

CellView LogModel::cell(const RecordDetail& record, int column) const
{
    const QString text = logText(record, LogColumn(column), m_filter.closed, today());
    if (LogColumn(column) == LogColumn::Overdue && !text.isEmpty())
        return {.text = text, .icon = "warning", .tone = Tone::Bad, .strong = true};
    if (LogColumn(column) != LogColumn::Files)
        return textOrDash(text);

    const auto health = healthOfFiles(record);
    if (health.value_or(Health::Current) == Health::Current && !record.entry.caveat.isEmpty())
        return {text, {}, "warning", Tone::Warning};
    return health ? CellView{text, {}, iconOf(*health), toneOf(*health)} : CellView{text, {}, "dash", Tone::Muted};
}

} // namespace pulldesk::ui
