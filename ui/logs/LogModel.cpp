#include "ui/records/RecordModel.h"

#include "ui/common/Choices.h"

namespace pulldesk::ui {
namespace {

CellView textOrDash(const QString& text, const QString& detail = {})
{
    return text.isEmpty() ? CellView{.text = u"–"_s, .tone = Tone::Muted} : CellView{text, detail};
}

/// As good as the worst of them.
CellView filesCell(const RecordDetail& record)
{
    const QString count = record.files.isEmpty() ? Tr::tr("No files")
                                                 : counted(record.files.size(), Tr::tr("%1 file"), Tr::tr("%1 files"));
    QList<Health> healths;
    for (const DocumentRow& row : record.files)
        healths << row.health;
    // What the record has replaced says nothing against the rest.
    if (healths.contains(Health::Current))
        healths.removeAll(Health::NoLongerListed);
    const Health worst = healths.isEmpty() ? Health::Current : std::ranges::min(healths);
    if (worst != Health::Current)
        return {count, displayName(worst), iconOf(worst), toneOf(worst)};
    if (!record.entry.caveat.isEmpty())
        return {count, Tr::tr("Some left out"), "warning", Tone::Warning};
    if (healths.isEmpty())
        return {count, {}, "dash", Tone::Muted};
    return {count, displayName(worst), iconOf(worst), toneOf(worst)};
}

} // namespace

RecordModel::RecordModel(Backend& backend, QWidget* shownIn)
    : PagedModel(backend, shownIn,
                 {{tr("Record"), 250},
                  {tr("Status"), 120},
                  {tr("Due"), 96, Qt::AlignLeft, true},
                  {tr("Ball in court"), 140},
                  {tr("Type"), 110},
                  {tr("Files"), 130}},
                 {[](Desk& desk, const QList<RecordId>& ids) { return desk.queries.recordDetails(ids); },
                  [](const RecordDetail& record) { return record.entry.id; }})
{
    ask();
}

void RecordModel::setFilter(const RecordFilter& filter)
{
    if (std::exchange(m_filter, filter) != filter)
        ask();
}

void RecordModel::sort(int column, Qt::SortOrder order)
{
    constexpr std::array keys{RecordKey::Name,        RecordKey::Status, RecordKey::DueOn,
                              RecordKey::BallInCourt, RecordKey::Type,   RecordKey::Files};
    m_order = {keys.at(std::size_t(std::max(column, 0))), order};
    ask();
}

void RecordModel::ask()
{
    follow([filter = m_filter, order = m_order](Desk& desk) { return desk.queries.recordIds(filter, order); });
}

CellView RecordModel::cell(const RecordDetail& record, int column) const
{
    const RecordEntry& entry = record.entry;
    switch (Column(column)) {
    case Name:
        return {entry.name(), entry.account.isEmpty() ? projectName(entry.project)
                                                      : QString(projectName(entry.project) + u" · "_s + entry.account)};
    case Status:
        if (!entry.listed)
            return {.text = displayName(Health::NoLongerListed), .detail = entry.facts.status, .tone = Tone::Muted};
        return textOrDash(entry.facts.status, describeLabel(entry.facts.edition.label));
    case DueOn:
        return textOrDash(formatDate(entry.facts.dueOn));
    case BallInCourt:
        return textOrDash(entry.facts.ballInCourt);
    case Type:
        return {displayName(entry.type), entry.facts.category};
    case Files:
        return filesCell(record);
    }
    Q_UNREACHABLE();
}

} // namespace pulldesk::ui
