#include "core/registers/DateColumn.h"

#include "core/domain/Text.h"
#include "core/registers/DateText.h"

namespace pulldesk {

bool holdsDates(const ColumnProfile& column)
{
    return std::ranges::any_of(column.filled,
                               [&](const Row* row) { return readDate(row->cell(column.index)).isDate(); });
}

void settleDateOrder(Field field, const ColumnProfile& column, const ReadingChoices& choices, Layout& layout)
{
    const Row* ambiguous = nullptr;
    bool hasDayFirst = false;
    bool hasMonthFirst = false;
    for (const Row* row : column.filled) {
        const DateReading date = readDate(row->cell(column.index));
        hasDayFirst = hasDayFirst || (date.isDate() && !date.monthFirst.isValid());
        hasMonthFirst = hasMonthFirst || (date.isDate() && !date.dayFirst.isValid());
        if (ambiguous == nullptr && date.isAmbiguous())
            ambiguous = row;
    }
    if (ambiguous == nullptr)
        return;

    if (hasDayFirst != hasMonthFirst) {
        const DateOrder order = hasDayFirst ? DateOrder::DayFirst : DateOrder::MonthFirst;
        layout.dateOrders.insert(field, order);
        if (choices.dateOrder.value_or(order) != order) {
            layout.remarks.append(
                Tr::tr(
                    "The column \"%1\" was read %2 despite the choice, as some of its dates can only be read that way.")
                    .arg(column.name, keyOf(order)));
        }
        return;
    }
    if (choices.dateOrder) {
        layout.dateOrders.insert(field, *choices.dateOrder);
        return;
    }

    const QString doubt =
        Tr::tr("In the column \"%1\", the date %2 in row %3 could have the day or the month first.")
            .arg(column.name, singleLine(column.textIn(ambiguous).toString()), QString::number(ambiguous->number));
    if (layout.chosen.contains(field) || !column.heading || column.heading->certainty == Certainty::Sure) {
        layout.ask(Tr::tr("%1 Say which (--date-order day-first|month-first).").arg(doubt));
    } else {
        layout.columns.remove(field);
        layout.remarks.append(
            Tr::tr("%1 The column is left out until you say which (--date-order day-first|month-first).").arg(doubt));
    }
}

} // namespace pulldesk
