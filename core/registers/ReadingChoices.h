#pragma once

#include "core/domain/DocumentType.h"
#include "core/domain/Field.h"

#include <QMap>
#include <QStringList>

namespace pulldesk {

/// How 03/01/2026 is meant.
enum class DateOrder { DayFirst, MonthFirst };

constexpr auto keysOf(DateOrder)
{
    return std::array{"day-first", "month-first"};
}

/// What a person, and the desk, say about how to read a register.
struct ReadingChoices
{
    QStringList sheets; ///< Empty for every visible sheet with documents.
    /// A heading or "Column C"; an empty text for no column. A sheet without the heading is read as if none was chosen.
    QMap<Field, QString> columns;
    std::optional<DateOrder> dateOrder; ///< For the columns whose own dates do not settle it.
    std::optional<DocumentType> type;   ///< The import's default.
    QStringList accounts;               ///< The names that exist, to tell a column of them from the issuer's accounts.

    friend bool operator==(const ReadingChoices&, const ReadingChoices&) = default;
};

/// The person's part as JSON: sheets, columns and date order.
QString toText(const ReadingChoices& choices);

/// Leaves out whatever it does not understand.
ReadingChoices choicesFromText(const QString& text);

} // namespace pulldesk
