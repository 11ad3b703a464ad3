#pragma once

#include "core/domain/Field.h"
#include "core/domain/RegisterRow.h"
#include "core/registers/Workbook.h"

#include <QMap>
#include <QStringList>

namespace pulldesk {

/// Where a register is in a workbook. Everything counts from 0.
struct Layout
{
    qsizetype sheet = 0;
    std::optional<qsizetype> headerRow; ///< An index into Sheet::rows, not a row number.
    QMap<Field, qsizetype> columns;

    friend bool operator==(const Layout&, const Layout&) = default;
};

struct Register
{
    QList<RegisterRow> rows;
    QList<SkippedRow> skipped;
};

/// Finds the register and its columns. Where that would take a guess, the error names the cause and the fix.
Result<Layout> detectLayout(const QList<Sheet>& sheets);

/// The likeliest layout, for a person to correct. Any column may be missing, the URL included.
Layout guessLayout(const QList<Sheet>& sheets);

/// As above, for the sheet that a person chose.
Layout guessLayout(const QList<Sheet>& sheets, qsizetype sheet);

/// A name for each column of the layout's sheet: its heading, or "Column C".
QStringList columnNames(const QList<Sheet>& sheets, const Layout& layout);

/// Each row below the header is either read or skipped with a reason, apart from repeats of the header.
Register readRegister(const QList<Sheet>& sheets, const Layout& layout);

} // namespace pulldesk
