#include "core/registers/CoverSheet.h"

#include "core/registers/CellText.h"
#include "core/registers/Headings.h"

#include <algorithm>

namespace pulldesk {
namespace {

constexpr qsizetype mostStrayLinks = 2;

/// A cover sheet sets a link beside its label, as in "Portal". A register says more of a document, or nothing.
bool looksLikeEntry(const Row& row, const Layout& layout, qsizetype addresses)
{
    if (std::ranges::any_of(row.cells, isLabel))
        return false;
    const auto filled = std::ranges::count(row.cells, false, &Cell::isBlank);
    const auto has = [&](Field field) { return !row.cell(layout.columns.value(field, -1)).isBlank(); };
    return filled > 2 || has(Field::Number) || has(Field::Title) || has(Field::Type) || (filled == 1 && addresses > 1);
}

} // namespace

bool linksToDocuments(const Sheet& sheet, const Layout& layout)
{
    const qsizetype url = layout.columns.value(Field::Url, -1);
    const QList<Row> body = sheet.rows.sliced(layout.headerRow.value_or(-1) + 1);
    const auto isLinked = [url](const Row& row) { return holdsLink(row.cell(url)); };
    const qsizetype addresses = std::ranges::count_if(body, isLinked);
    if (addresses == 0 || addresses > mostStrayLinks)
        return addresses > 0;

    const Row header = sheet.rows.value(layout.headerRow.value_or(-1));
    if (const auto heading = recognizeHeading(header.cell(url).text); heading && heading->field == Field::Url)
        return true;
    // A register whose links are still to come has many rows without one.
    if (layout.columns.contains(Field::Number) && layout.columns.contains(Field::Title))
        return true;
    const qsizetype entries = std::ranges::count_if(
        body, [&](const Row& row) { return isLinked(row) && looksLikeEntry(row, layout, addresses); });
    return 2 * entries > body.size();
}

} // namespace pulldesk
