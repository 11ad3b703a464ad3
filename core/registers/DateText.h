#pragma once

#include "core/registers/ReadingChoices.h"
#include "core/registers/Workbook.h"

#include <QDate>

namespace pulldesk {

/// The day that a cell means in each order. Both are invalid if it is no date, and one if it only reads one way.
struct DateReading
{
    QDate dayFirst;
    QDate monthFirst;

    bool isDate() const { return dayFirst.isValid() || monthFirst.isValid(); }
    bool isAmbiguous() const { return dayFirst.isValid() && monthFirst.isValid() && dayFirst != monthFirst; }
    /// The order matters only if it is ambiguous.
    QDate in(DateOrder order) const;
};

/// Reads a real date cell, or text such as 2026-03-02, 2/3/26, "2 March 2026" or "Mar 2, 2026". A weekday before it and
/// a time after it are dropped.
DateReading readDate(const Cell& cell);

} // namespace pulldesk
