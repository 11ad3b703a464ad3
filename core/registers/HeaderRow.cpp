#include "core/registers/HeaderRow.h"

#include "core/registers/CellText.h"
#include "core/registers/Headings.h"
#include "core/registers/Limits.h"

#include <QSet>

#include <algorithm>
#include <compare>
#include <utility>

namespace pulldesk {
namespace {

std::optional<Field> fieldNamedBy(const Cell& cell)
{
    const auto heading = recognizeHeading(cell.text);
    return heading ? std::optional(heading->field) : std::nullopt;
}

/// Whether the row has its values beside its labels, and not below them.
bool isTitleBlock(const Row& row)
{
    bool hasValue = false;
    for (qsizetype column = 0; column < row.cells.size(); ++column) {
        const Cell& cell = row.cells.at(column);
        const Cell& next = row.cell(column + 1);
        const auto field = fieldNamedBy(cell);
        if (isLabel(cell) ? isLabel(next) : field && !isLabel(row.cell(column - 1)))
            return false;
        hasValue = hasValue || (isLabel(cell) && field != Field::Url && !next.isBlank());
    }
    return hasValue;
}

/// A document that lacks its link may say "No", "No link" or just "Link". Unlike a header, it has a number or a date.
bool looksLikeHeader(const Row& row)
{
    if (row.cells.size() < 2 || holdsAddress(row) || scoreAsHeader(row) == 0)
        return false;
    QSet<Field> sureFields;
    bool hasDigits = false;
    for (const Cell& cell : row.cells) {
        const auto heading = recognizeHeading(cell.text);
        if (!heading)
            hasDigits = hasDigits || std::ranges::any_of(cell.text, [](QChar c) { return c.isDigit(); });
        else if (heading->marksHeader() && withoutPadding(cell.text).compare(u"no", Qt::CaseInsensitive) != 0)
            sureFields.insert(heading->field);
    }
    return sureFields.size() > (hasDigits ? 1 : 0);
}

bool looksLikeUnlinkedEntry(const Row& row)
{
    return row.cells.size() > 1 && std::ranges::none_of(row.cells, isLabel)
           && std::ranges::any_of(row.cells, looksLikeNumber, &Cell::text);
}

/// Whether a row of unknown words could head `below`: it is about as full, and has no number or link.
bool couldHead(const Row& row, const Row& below)
{
    const auto filled = [](const Row& r) { return std::ranges::count(r.cells, false, &Cell::isBlank); };
    return filled(row) > 1 && filled(row) >= filled(below) && std::ranges::none_of(row.cells, holdsLink)
           && std::ranges::none_of(row.cells, looksLikeNumber, &Cell::text) && std::ranges::none_of(row.cells, isLabel);
}

bool namesNumbers(const Row& row)
{
    return std::ranges::any_of(row.cells, [](const Cell& cell) { return fieldNamedBy(cell) == Field::Number; });
}

/// A document's row may hold a heading's word or two, as the title "Schedule" and the type "Drawing" are.
bool hasHeadingsBeyondChance(const Row& row)
{
    qsizetype marks = 0;
    bool allAreKnown = row.cells.size() > 2;
    for (const Cell& cell : row.cells) {
        const auto heading = recognizeHeading(cell.text);
        if (heading && heading->field == Field::Url)
            return true;
        marks += int(heading && heading->marksHeader());
        allAreKnown = allAreKnown && heading;
    }
    return marks > 1 || allAreKnown;
}

/// For each column, the index of the last row that has an address in it, or 0.
QList<qsizetype> lastAddressRows(const Sheet& sheet)
{
    QList<qsizetype> last;
    for (qsizetype index = 0; index < sheet.rows.size(); ++index) {
        const QList<Cell>& cells = sheet.rows.at(index).cells;
        last.resize(std::max(last.size(), cells.size()));
        for (qsizetype column = 0; column < cells.size(); ++column) {
            if (!webAddressIn(cells.at(column)).isEmpty())
                last[column] = index;
        }
    }
    return last;
}

/// The column in which a row has a URL heading with addresses below it.
std::optional<qsizetype> columnOverAddresses(const Sheet& sheet, qsizetype index, qsizetype score,
                                             const QList<qsizetype>& lastAddress)
{
    const Row& row = sheet.rows.at(index);
    for (qsizetype column = 0; column < row.cells.size(); ++column) {
        const auto heading = lastAddress.at(column) > index ? recognizeHeading(row.cell(column).text) : std::nullopt;
        if (!heading || heading->field != Field::Url)
            continue;
        // By itself, "No link" or the label of the other links rather marks a document that lacks one.
        const bool isLinkLabel = row.cell(column).text == sheet.rows.at(lastAddress.at(column)).cell(column).text;
        if ((score > 1 && looksLikeHeader(row)) || (!heading->isLoose() && !isLinkLabel))
            return column;
    }
    return std::nullopt;
}

/// The row whose URL heading stands over the addresses, else the one that names the most fields, and in a sheet without
/// links the number among them. Of equals, the one nearest above the first document.
std::optional<qsizetype> likeliestHeaderRow(const Sheet& sheet)
{
    const QList<qsizetype> lastAddress = lastAddressRows(sheet);
    std::optional<qsizetype> header;
    std::optional<qsizetype> urlColumn;
    qsizetype best = 0;
    const bool hasLinks = std::ranges::any_of(lastAddress, [](qsizetype last) { return last > 0; });
    bool hasNumbers = false;
    bool entrySeen = false;
    for (qsizetype index = 0; index < std::min(sheet.rows.size(), limits::leadingRows); ++index) {
        const Row& row = sheet.rows.at(index);
        if (best > 1 && urlColumn && !webAddressIn(row.cell(*urlColumn)).isEmpty())
            break;
        if (const qsizetype score = scoreAsHeader(row); score > 0) {
            const auto column = columnOverAddresses(sheet, index, score, lastAddress);
            const bool numbers = !hasLinks && namesNumbers(row) && looksLikeHeader(row);
            const auto order =
                std::tuple(column.has_value(), numbers, score) <=> std::tuple(urlColumn.has_value(), hasNumbers, best);
            if (std::is_gt(order) || (std::is_eq(order) && score > 1 && !entrySeen && looksLikeHeader(row))) {
                header = index;
                urlColumn = column;
                hasNumbers = numbers;
                best = score;
            }
        }
        entrySeen = entrySeen || holdsAddress(row) || (header && header != index && looksLikeUnlinkedEntry(row));
    }
    return header;
}

bool keepsColumns(const Row& row, const Row& header, const Layout& layout)
{
    for (qsizetype column = 0; column < row.cells.size(); ++column) {
        const auto field = fieldNamedBy(row.cell(column));
        if (withoutPadding(row.cell(column).text) == withoutPadding(header.cell(column).text)
            || (field && field == fieldNamedBy(header.cell(column))))
            continue;
        const QList<Field> readAs = layout.columns.keys(column);
        const bool isUrlColumn = readAs.contains(Field::Url) && field.value_or(Field::Url) == Field::Url;
        const bool isIgnored =
            readAs.isEmpty()
            && (!field || isIssuerFact(*field) || layout.columns.value(*field, limits::columns) < row.cells.size());
        if (!isUrlColumn && !isIgnored)
            return false;
    }
    return true;
}

} // namespace

bool holdsAddress(const Row& row)
{
    return std::ranges::any_of(row.cells, [](const Cell& cell) { return !webAddressIn(cell).isEmpty(); });
}

qsizetype scoreAsHeader(const Row& row)
{
    QStringList texts;
    // A link that is labelled "Link" or "Download" is a document, not a heading.
    for (const Cell& cell : row.cells)
        texts.append(isWebAddress(cell.link) && recognizeHeading(cell.text) ? cell.link : cell.text);
    const qsizetype score = headerScore(texts);
    return score > 0 && isTitleBlock(row) ? 0 : score;
}

std::optional<qsizetype> findHeaderRow(const Sheet& sheet)
{
    if (const auto header = likeliestHeaderRow(sheet))
        return header;

    // Headings that are mostly unknown, such as "Where" above the links and "Type" beside it.
    const qsizetype linked = std::ranges::find_if(sheet.rows, holdsAddress) - sheet.rows.begin();
    const bool hasLinks = linked < sheet.rows.size();
    if (hasLinks && linked > 0) {
        const Row& row = sheet.rows.at(linked - 1);
        const auto isKnown = [](const Cell& cell) {
            const auto heading = recognizeHeading(cell.text);
            return heading && heading->marksHeader();
        };
        if (std::ranges::any_of(row.cells, isKnown) && !isTitleBlock(row))
            return linked - 1;
    }
    for (qsizetype index = 0; index < std::min({linked, sheet.rows.size() - 1, limits::leadingRows}); ++index) {
        const Row& row = sheet.rows.at(index);
        const Row& below = sheet.rows.at(hasLinks ? linked : index + 1);
        // Two cells above a link are as likely the lines of a cover sheet.
        if (couldHead(row, below) && (hasLinks ? row.cells.size() > 2 : looksLikeUnlinkedEntry(below)))
            return index;
    }
    // A bare list of numbers.
    const auto lone = sheet.rows.isEmpty() ? std::nullopt : recognizeHeading(sheet.rows.first().cell(0).text);
    if (lone && lone->field == Field::Number && lone->marksHeader() && !hasLinks && !isTitleBlock(sheet.rows.first()))
        return 0;
    return std::nullopt;
}

std::optional<qsizetype> findHeaderRow(const Sheet& sheet, const QStringList& chosen)
{
    const auto hasChosen = [&chosen](const Row& row) {
        return std::ranges::any_of(row.cells, [&chosen](const Cell& cell) {
            return !cell.isBlank() && chosen.contains(headingText(cell), Qt::CaseInsensitive);
        });
    };
    const auto found = findHeaderRow(sheet);
    if (chosen.isEmpty() || (found && hasChosen(sheet.rows.at(*found))))
        return found;
    for (qsizetype index = 0; index < std::min(sheet.rows.size(), limits::leadingRows); ++index) {
        const Row& row = sheet.rows.at(index);
        const bool isFuller = !found || row.cells.size() >= sheet.rows.at(*found).cells.size();
        if (isFuller && hasChosen(row) && !holdsAddress(row) && !isTitleBlock(row))
            return index;
    }
    return found;
}

LaterHeader asLaterHeader(const Row& row, const Row& header, const Layout& layout)
{
    if (header.cells.isEmpty() || layout.columns.isEmpty())
        return LaterHeader::None;
    // Printed and joined registers repeat their header.
    const bool repeats = std::ranges::all_of(layout.columns, [&](qsizetype column) {
        const Cell& cell = row.cell(column);
        return webAddressIn(cell).isEmpty() && withoutPadding(cell.text) == withoutPadding(header.cell(column).text);
    });
    if (!repeats
        && (looksLikeNumber(row.cell(layout.column(Field::Number)).text) || !looksLikeHeader(row)
            || !hasHeadingsBeyondChance(row)))
        return LaterHeader::None;
    if (!keepsColumns(row, header, layout))
        return namesNumbers(row) ? LaterHeader::OtherColumns : LaterHeader::OtherTable;
    return repeats || scoreAsHeader(row) > 1 ? LaterHeader::SameColumns : LaterHeader::None;
}

} // namespace pulldesk
