#pragma once

#include "core/registers/Workbook.h"

#include <algorithm>

namespace pulldesk {

namespace limits {

/// A limit on what a file may stand for, which grows with the file. Real registers need a fraction of it.
struct Allowance
{
    qint64 forAnyFile = 0;
    qint64 perByte = 0;
    qint64 most = 0;

    constexpr qint64 forFileOf(qint64 bytes) const { return std::min(forAnyFile + perByte * bytes, most); }
};

constexpr qint64 megabyte = qint64(1024) * 1024;
constexpr qint64 fileBytes = 100 * megabyte;
constexpr qsizetype rows = 200'000;    ///< Below the headers of the sheets that are read, not counting blank ones.
constexpr qsizetype leadingRows = 100; ///< Titles and the header.
constexpr qsizetype columns = 1'000;
constexpr qsizetype sheets = 1'000;
constexpr qsizetype cellLength = 32'767; ///< Of a cell that is imported. Excel holds no more.

constexpr Allowance unzippedBytes{.forAnyFile = 50 * megabyte, .perByte = 150, .most = 500 * megabyte};
constexpr Allowance cells{.forAnyFile = 500'000, .perByte = 3, .most = 10'000'000};
constexpr Allowance characters{.forAnyFile = 20'000'000, .perByte = 50, .most = 200'000'000};

constexpr qsizetype xmlDepth = 100;
constexpr qsizetype xmlAttributes = 100;       ///< Of one element; also the namespaces in scope.
constexpr qint64 xmlTokenBytes = 4 * megabyte; ///< Of one tag, text or comment.
constexpr qint64 xmlEqualsSigns = 10'000;      ///< In one token: a bound on its attributes before they are parsed.

} // namespace limits

Error tooManyRows();

/// What one file may still cost. A few bytes of a workbook can stand for a great many cells or repeat a long text, so
/// the size of the file alone bounds neither time nor memory.
class CellBudget
{
public:
    explicit CellBudget(qint64 fileBytes);

    Result<void> spend(qint64 cells, qint64 characters = 0);

    /// Puts a cell into a row, unless it is blank or beyond limits::columns. Long padding around its text is cut short.
    Result<void> place(Row& row, qsizetype column, Cell cell);

private:
    qint64 m_mostCells;
    qint64 m_mostCharacters;
    qint64 m_cells = 0;
    qint64 m_characters = 0;
};

/// Adds a row to a sheet, unless it is blank.
Result<void> appendRow(Sheet& sheet, Row row);

} // namespace pulldesk
