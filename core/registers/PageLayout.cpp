#include "core/registers/PageLayout.h"

#include "core/domain/Text.h"

namespace pulldesk {
namespace {

// On A4 or Letter, so many characters shrink 11-point type to about 7.
constexpr qsizetype charactersOnPage = 200;
constexpr qsizetype widestColumn = 60;
constexpr qsizetype longestUnbrokenText = 13; // "03 30 00-002".
constexpr qsizetype cellPadding = 2;
constexpr qsizetype filterButton = 1;
constexpr qsizetype sampledRows = 1'000;

/// The widths at which a column's cells need one line, and at which they can still be read.
struct WidthRange
{
    qsizetype least = 0;
    qsizetype most = 0;
};

/// In digits, which is how a column is measured. Capitals are a fifth wider, and Chinese letters twice as wide.
qsizetype lengthOf(QStringView text)
{
    constexpr char16_t firstWideLetter = 0x2E80;
    return text.size() + std::ranges::count_if(text, [](QChar letter) { return letter.isUpper(); }) / 5
           + std::ranges::count_if(text, [](QChar letter) { return letter.unicode() >= firstWideLetter; });
}

WidthRange widthsOfText(const QString& text)
{
    const qsizetype length = lengthOf(text);
    if (length <= longestUnbrokenText)
        return {length, length};
    qsizetype longestWord = 0;
    for (const QStringView word : QStringView(text).tokenize(u' '))
        longestWord = std::max(longestWord, lengthOf(word));
    return {std::min(longestWord, longestUnbrokenText), length};
}

WidthRange widthsOfColumn(const Table& table, qsizetype column)
{
    // A number or a date that does not fit shows as ####.
    const auto unbroken = [](qsizetype length) { return WidthRange{length, length}; };
    const Overloaded widthsOf{
        [](std::monostate) { return WidthRange(); },
        [](const QString& text) { return widthsOfText(text); },
        [](const FileLink& link) { return widthsOfText(link.path); },
        [&](qint64 number) { return unbroken(QString::number(number).size()); },
        [&](bool) { return unbroken(5); },
        [&](QDate) { return unbroken(10); },
        [&](Instant) { return unbroken(18); },
    };
    // A heading wraps sooner than it widens its column.
    WidthRange range = unbroken(widthsOfText(table.columns.at(column).title).least + filterButton);
    for (qsizetype row = 0; row < std::min(table.rows.size(), sampledRows); ++row) {
        const WidthRange cell = std::visit(widthsOf, table.rows.at(row).value(column));
        range = {std::max(range.least, cell.least), std::max(range.most, cell.most)};
    }
    return {range.least + cellPadding, std::min(range.most + cellPadding, widestColumn)};
}

qsizetype linesOfText(const QString& text, qsizetype width)
{
    qsizetype lines = 0;
    for (const QStringView paragraph : QStringView(text).tokenize(u'\n')) {
        ++lines;
        qsizetype used = 0;
        for (const QStringView word : paragraph.tokenize(u' ')) {
            const qsizetype length = lengthOf(word);
            if (used > 0 && used + 1 + length > width) {
                ++lines;
                used = 0;
            }
            used += (used > 0 ? 1 : 0) + length;
            for (; used > width; used -= width)
                ++lines;
        }
    }
    return lines;
}

} // namespace

QList<ColumnLayout> layOutColumns(const Table& table)
{
    using Place = ColumnLayout::Place;
    QList<WidthRange> ranges;
    WidthRange page;
    qsizetype pageEnd = 0;
    for (const Column& column : table.columns) {
        ranges << widthsOfColumn(table, ranges.size());
        if (column.printed == Printed::Yes) {
            page = {page.least + ranges.last().least, page.most + ranges.last().most};
            pageEnd = ranges.size();
        }
    }

    // Each gets the same share of what it would like beyond its least.
    const qsizetype wanted = std::max<qsizetype>(page.most - page.least, 1);
    const qsizetype granted = std::clamp<qsizetype>(charactersOnPage - page.least, 0, wanted);
    QList<ColumnLayout> layout;
    for (const WidthRange& range : std::as_const(ranges)) {
        if (table.columns.at(layout.size()).printed == Printed::Yes)
            layout << ColumnLayout{Place::OnPage, range.least + (range.most - range.least) * granted / wanted};
        else
            layout << ColumnLayout{layout.size() < pageEnd ? Place::Folded : Place::OffPage, range.most};
    }
    return layout;
}

qsizetype linesOfRow(const QList<Value>& row, const QList<ColumnLayout>& layout)
{
    const Overloaded textOf{
        [](const QString& text) { return text; },
        [](const FileLink& link) { return link.path; },
        [](const auto&) { return QString(); },
    };
    qsizetype lines = 1;
    for (qsizetype column = 0; column < std::min(row.size(), layout.size()); ++column) {
        if (const ColumnLayout& cell = layout.at(column); cell.place == ColumnLayout::Place::OnPage)
            lines = std::max(lines, linesOfText(std::visit(textOf, row.at(column)), cell.width - cellPadding));
    }
    return lines;
}

} // namespace pulldesk
