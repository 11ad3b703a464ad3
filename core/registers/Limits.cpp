#include "core/registers/Limits.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"

#include <QLocale>

namespace pulldesk {
namespace {

QString withThousands(qint64 number)
{
    return QLocale(QLocale::English).toString(number);
}

/// A heading is compared with every row below it, and each comparison would walk through all of its padding.
void shortenPadding(QString& text)
{
    constexpr qsizetype kept = 8;
    const QStringView content = withoutPadding(text);
    if (text.size() - content.size() <= 2 * kept)
        return;
    const qsizetype before = content.constData() - text.constData();
    text = text.left(std::min(before, kept)) + content.toString() + text.mid(before + content.size(), kept);
}

} // namespace

Error tooManyRows()
{
    return {Tr::tr("The register has more than the limit of %1 rows. Split it into smaller files.")
                .arg(withThousands(limits::rows))};
}

CellBudget::CellBudget(qint64 fileBytes)
    : m_mostCells(limits::cells.forFileOf(fileBytes))
    , m_mostCharacters(limits::characters.forFileOf(fileBytes))
{
}

Result<void> CellBudget::spend(qint64 cells, qint64 characters)
{
    m_cells += cells;
    m_characters += characters;
    if (m_cells > m_mostCells) {
        return Error{
            Tr::tr("The file holds more than the limit of %1 cells for a file of its size (%2 for the largest), "
                   "counting the empty ones left of a filled one. Copy the register's own columns into a new "
                   "file.")
                .arg(withThousands(m_mostCells), withThousands(limits::cells.most))};
    }
    if (m_characters > m_mostCharacters) {
        return Error{Tr::tr("The file holds more than the limit of %1 characters for a file of its size (%2 characters "
                            "for the largest). Copy the register's own columns into a new file.")
                         .arg(withThousands(m_mostCharacters), withThousands(limits::characters.most))};
    }
    return {};
}

Result<void> CellBudget::place(Row& row, qsizetype column, Cell cell)
{
    const qsizetype characters = cell.text.size() + cell.link.size();
    if (cell.isBlank())
        return spend(0, characters);
    if (column >= limits::columns) {
        row.cut = true;
        return spend(1, characters);
    }

    const qsizetype added = std::max<qsizetype>(column + 1 - row.cells.size(), 0);
    for (qsizetype i = 0; i < added; ++i)
        row.cells.emplaceBack();
    shortenPadding(cell.text);
    shortenPadding(cell.link);
    row.cells[column] = std::move(cell);
    return spend(added, characters);
}

Result<void> appendRow(Sheet& sheet, Row row)
{
    if (row.cut && sheet.firstCutRow == 0)
        sheet.firstCutRow = row.number;
    if (row.cells.isEmpty())
        return {};
    if (sheet.rows.size() >= limits::rows + limits::leadingRows)
        return tooManyRows();
    row.cells.squeeze();
    sheet.rows.append(std::move(row));
    return {};
}

} // namespace pulldesk
