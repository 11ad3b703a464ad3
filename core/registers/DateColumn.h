#pragma once

#include "core/registers/Layout.h"

namespace pulldesk {

/// Whether any cell is a date.
bool holdsDates(const ColumnProfile& column);

/// Settles whether the day or the month comes first: by the column's own dates, else by the person's choice, else by
/// asking. A column that only may be the field, as "Date" may, does not hold up the import: it is left out with a
/// remark.
void settleDateOrder(Field field, const ColumnProfile& column, const ReadingChoices& choices, Layout& layout);

} // namespace pulldesk
