#pragma once

#include "core/domain/Result.h"

#include <QList>

#include <chrono>

namespace pulldesk {

struct Cell
{
    QString text;                       ///< As a spreadsheet shows it.
    QString link;                       ///< The address behind the text, if any.
    bool isError = false;               ///< A formula failed, and the text is the spreadsheet's word for that: #N/A.
    bool isComputedLink = false;        ///< `link` is no address, but the formula that makes one from other cells.
    std::chrono::year_month_day date{}; ///< Valid in a real date cell, whatever it shows. Half the size of a QDate.

    bool isBlank() const { return link.isEmpty() && QStringView(text).trimmed().isEmpty(); }
};

struct Row
{
    int number = 0;      ///< As a spreadsheet numbers it, from 1.
    bool hidden = false; ///< Also by a filter.
    bool struck = false; ///< Its first filled cell is struck through.
    bool cut = false;    ///< It had cells beyond limits::columns.
    QList<Cell> cells;   ///< From column A to the last cell that is not blank.
    qsizetype width = 0; ///< In delimited text, the number of fields, blank ones included. Otherwise 0.

    /// A blank cell where the row has none.
    const Cell& cell(qsizetype column) const;
};

struct Sheet
{
    QString name;    ///< Empty for text.
    QList<Row> rows; ///< By rising number, without the blank ones.
    bool hidden = false;
    int firstCutRow = 0; ///< The first that had cells beyond limits::columns, which are dropped.
};

/// Reads an .xlsx workbook, delimited text, a list of URLs or a JSON export. The content decides, not the extension.
/// A success holds at least one sheet. Limits.h says what is refused. `encoding` is as for decodeText().
Result<QList<Sheet>> readWorkbook(const QString& path, const QString& encoding = {});

/// As readWorkbook(), from the bytes of a file.
Result<QList<Sheet>> readWorkbookBytes(const QByteArray& bytes, const QString& encoding = {});

/// Rows copied from a spreadsheet, or a list of URLs.
Result<QList<Sheet>> readPastedText(const QString& text);

/// "A" for 0, "AA" for 26.
QString columnLetters(qsizetype column);

} // namespace pulldesk
