#include "core/registers/SlipGuard.h"

#include "core/registers/CellText.h"
#include "core/registers/HeaderRow.h"
#include "core/registers/UrlText.h"

#include <algorithm>

namespace pulldesk {
namespace {

/// As the second half of "Plan, level 2" does.
bool hasTextAfterSpace(const Row& row)
{
    return row.cells.size() > 1 && std::any_of(row.cells.begin() + 1, row.cells.end(), [](const Cell& cell) {
               return cell.text.startsWith(u' ') && !cell.isBlank() && !isWebAddress(cell.text);
           });
}

} // namespace

SlipGuard::SlipGuard(const Sheet& sheet, const Layout& layout)
{
    const Row header = sheet.rows.value(layout.headerRow.value_or(-1));
    if (header.width == 0)
        return;
    m_columns = header.width;
    if (header.width == 1) { // A list may have types beside its one headed column.
        for (const qsizetype column : layout.columns)
            m_columns = std::max(m_columns, column + 1);
    }
    m_spacesAreUsual = hasTextAfterSpace(header);
    const qsizetype link = layout.column(Field::Url);
    if (std::ranges::all_of(layout.columns, [link](qsizetype column) { return column <= link; }))
        m_lastLink = link;

    std::optional<qsizetype> narrowest;
    for (const Row& row : sheet.rows) {
        if (row.number > header.number && (link < 0 ? row.cells.size() > 1 : holdsAddress(row)))
            narrowest = std::min(row.width, narrowest.value_or(row.width));
    }
    m_width = std::max(m_columns, narrowest.value_or(0));
}

bool SlipGuard::hasSlipped(const Row& row) const
{
    if (m_columns == 0 || row.width <= m_columns || row.cells.size() == 1)
        return false;
    // A link in its place shows that nothing before it has slipped, and an empty cell after it that it is whole.
    if (!webAddressIn(row.cell(m_lastLink)).isEmpty() && row.cell(m_columns).isBlank()
        && (row.cell(m_lastLink + 1).isBlank() || endsInFileName(row.cell(m_lastLink).text)))
        return false;
    if (m_lastLink >= row.cells.size() && !hasTextAfterSpace(row))
        return false;
    // Where all rows are too wide, all may have slipped.
    return row.cells.size() > m_columns || row.width > m_width || (!m_spacesAreUsual && hasTextAfterSpace(row));
}

} // namespace pulldesk
