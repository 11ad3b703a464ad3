#include "core/engine/evidence/LogTable.h"

#include "core/http/SignedLinks.h"

namespace pulldesk {
namespace {

QString describeFiles(const RecordDetail& record)
{
    const auto health = healthOfFiles(record);
    const QString count = counted(record.files.size(), Tr::tr("%1 file"), Tr::tr("%1 files"));
    if (health && health != Health::Current)
        return record.files.size() == 1 ? displayName(*health) : u"%1, %2"_s.arg(displayName(*health), count);
    if (!record.entry.caveat.isEmpty())
        return Tr::tr("Some left out");
    return health ? count : Tr::tr("No files");
}

/// A document without a number or a title is known by the end of its link.
QString titleOf(const RecordDetail& record)
{
    if (!record.entry.name().isEmpty() || record.files.isEmpty())
        return record.entry.title;
    Document document = record.files.first().document;
    document.url = redactedLink(document.url);
    return document.name();
}

} // namespace

QString displayName(LogColumn column)
{
    constexpr std::array names{
        QT_TRANSLATE_NOOP("Pulldesk", "Number"),        QT_TRANSLATE_NOOP("Pulldesk", "Title"),
        QT_TRANSLATE_NOOP("Pulldesk", "Project"),       QT_TRANSLATE_NOOP("Pulldesk", "Revision"),
        QT_TRANSLATE_NOOP("Pulldesk", "Issued"),        QT_TRANSLATE_NOOP("Pulldesk", "Status"),
        QT_TRANSLATE_NOOP("Pulldesk", "Due"),           QT_TRANSLATE_NOOP("Pulldesk", "Overdue"),
        QT_TRANSLATE_NOOP("Pulldesk", "Ball in court"), QT_TRANSLATE_NOOP("Pulldesk", "Discipline"),
        QT_TRANSLATE_NOOP("Pulldesk", "Category"),      QT_TRANSLATE_NOOP("Pulldesk", "Source"),
        QT_TRANSLATE_NOOP("Pulldesk", "Files"),
    };
    static_assert(names.size() == keysOf(LogColumn{}).size());
    return Tr::tr(names.at(std::size_t(column)));
}

std::optional<Health> healthOfFiles(const RecordDetail& record)
{
    QList<Health> healths;
    for (const DocumentRow& row : record.files)
        healths << row.health;
    // What the record has replaced says nothing against the rest.
    if (healths.contains(Health::Current))
        healths.removeAll(Health::NoLongerListed);
    return healths.isEmpty() ? std::nullopt : std::optional(std::ranges::min(healths));
}

QString logText(const RecordDetail& record, LogColumn column, const ClosedStatuses& closed, QDate today)
{
    const RecordEntry& entry = record.entry;
    const IssuerFacts& facts = entry.facts;
    switch (column) {
    case LogColumn::Number:
        return entry.number;
    case LogColumn::Title:
        return titleOf(record);
    case LogColumn::Project:
        return entry.project;
    case LogColumn::Label:
        return facts.edition.label;
    case LogColumn::IssuedOn:
        return formatDate(facts.edition.issuedOn);
    case LogColumn::Status:
        return entry.listed ? facts.status : displayName(Health::NoLongerListed);
    case LogColumn::DueOn:
        return formatDate(facts.dueOn);
    case LogColumn::Overdue: {
        const qint64 days = entry.daysOverdue(closed, today);
        return days > 0 ? counted(days, Tr::tr("%1 day"), Tr::tr("%1 days")) : QString();
    }
    case LogColumn::BallInCourt:
        return facts.ballInCourt;
    case LogColumn::Discipline:
        return facts.discipline;
    case LogColumn::Category:
        return facts.category;
    case LogColumn::Source:
        return record.files.isEmpty() ? entry.account : sourceOf(record.files.first());
    case LogColumn::Files:
        return describeFiles(record);
    }
    Q_UNREACHABLE();
}

Result<ExportReport> exportLog(Desk& desk, const QList<RecordId>& ids, const LogLayout& layout, const QString& path)
{
    Table table{layout.title};
    for (const LogColumn column : layout.columns)
        table.columns << Column{keyOf(column), displayName(column)};
    const QDate today = desk.queries.today();
    for (const RecordDetail& record : desk.queries.recordDetails(ids)) {
        QList<Value>& cells = table.rows.emplace_back();
        for (const LogColumn column : layout.columns) {
            cells << (column == LogColumn::DueOn      ? dateCell(record.entry.facts.dueOn)
                      : column == LogColumn::IssuedOn ? dateCell(record.entry.facts.edition.issuedOn)
                                                      : logText(record, column, layout.closed, today));
        }
    }
    return writeExport(desk, table, path);
}

} // namespace pulldesk
