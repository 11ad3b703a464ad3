#include "core/registers/JsonReader.h"

#include "core/domain/Text.h"
#include "core/registers/Limits.h"

#include <QHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pulldesk {

Result<Sheet> readJsonRecords(const QString& text)
{
    QJsonParseError problem;
    const QJsonDocument document = QJsonDocument::fromJson(text.toUtf8(), &problem);
    if (document.isNull())
        return Error{Tr::tr("The JSON is damaged at byte %1: %2.").arg(problem.offset).arg(problem.errorString())};

    if (document[u"format"] == "pulldesk-setup"_L1)
        return Error{Tr::tr("This is a Pulldesk set-up, not a register. Import it as a set-up (import-setup).")};

    const QJsonArray records = document.array();
    if (!document.isArray() || !std::all_of(records.begin(), records.end(), [](auto item) { return item.isObject(); }))
        return Error{Tr::tr("The JSON is not a register. It must be a list of objects, one for each document.")};
    if (records.size() > limits::rows)
        return tooManyRows();

    CellBudget budget(text.size());
    QHash<QString, qsizetype> columns;
    Row header{.number = 1};
    Sheet sheet;
    for (qsizetype index = 0; index < records.size(); ++index) {
        const QJsonObject record = records.at(index).toObject();
        Row row{.number = int(index) + 2};
        for (auto member = record.begin(); member != record.end(); ++member) {
            const qsizetype column = columns.value(member.key(), columns.size());
            if (column == columns.size()) {
                columns.insert(member.key(), column);
                if (const auto placed = budget.place(header, column, {.text = member.key()}); !placed)
                    return placed.error();
            }
            if (const auto placed = budget.place(row, column, {.text = member->toVariant().toString()}); !placed)
                return placed.error();
        }
        if (const auto added = appendRow(sheet, std::move(row)); !added)
            return added.error();
    }
    if (!header.cells.isEmpty())
        sheet.rows.prepend(header);
    return sheet;
}

} // namespace pulldesk
