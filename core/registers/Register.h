#pragma once

#include "core/domain/RegisterRow.h"
#include "core/registers/ReadingChoices.h"
#include "core/registers/Workbook.h"

namespace pulldesk {

/// How one sheet was read, or would be if a person chose it.
struct SheetReading
{
    QString name; ///< Empty for text.
    bool used = false;
    QString whyNot;
    int headerRow = 0;    ///< As a spreadsheet numbers it; 0 if there is none.
    QStringList headings; ///< A distinct name for each column that is not empty, as ReadingChoices::columns takes it.
    QMap<Field, QString> columns;
    QStringList ignoredColumns;
};

struct Register
{
    QList<RegisterRow> rows;
    QList<SkippedRow> skipped;
    QList<SheetReading> sheets; ///< All of them, in the workbook's order.
    QStringList remarks;        ///< What a person should know, each once.
    QString question;           ///< What a person must settle first. There are then no rows, read or skipped.
    QString layoutKey; ///< Equal for the same headings, whatever the rows and the choices. Empty without a header.
};

/// Each row below a header is read, skipped with a reason, or counted in a remark, apart from repeats of the header.
/// Fails if the register is empty or too long, or lacks a chosen sheet or heading.
Result<Register> readRegister(const QList<Sheet>& sheets, const ReadingChoices& choices);

} // namespace pulldesk
