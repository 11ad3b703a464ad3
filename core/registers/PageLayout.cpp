#include "core/registers/PageLayout.h"

#include "core/domain/Text.h"

namespace pulldesk {
namespace {

// On A4 or Letter, so many characters shrink 11-point type to about 7.
constexpr qsizetype charactersOnPage = 200;
constexpr qsizetype widestColumn = 60;
constexpr qsizetype longestUnbrokenWord = 14;
constexpr qsizetype cellPadding = 2;
constexpr qsizetype filterButton = 1;
constexpr qsizetype sampledRows = 1'000;

/// The widths at which a column's cells need one line, and at which they can still be read.
struct WidthRange
{
    qsizetype least = 0;
    qsizetype most = 0;
};

WidthRange widthsOfText(const QString& text)
{
    qsizetype longestWord = 0;
    for (const QStringView word : QStringView(text).tokenize(u' '))
        longestWord = std::max(longestWord, word.size());
    return {std::min(longestWord, longestUnbrokenWord), text.size()};
}

WidthRange widthsOfColumn(const Table& table, qsizetype column)
{
    const bool isPrinted = table.columns.at(column).printed == Printed::Yes;
    // A number or a date that does not fit shows as ####.
    const auto unbroken = [](qsizetype length) { return WidthRange{length, length}; };
    const Overloaded widthsOf{
        [](std::monostate) { return WidthRange(); },
        [](const QString& text) { return widthsOfText(text); },
        [&](const FileLink& link) { return widthsOfText(isPrinted ? printedLinkText() : link.path); },
        [&](qint64 number) { return unbroken(QString::number(number).size()); },
        [&](bool) { return unbroken(5); },
        [&](QDate) { return unbroken(10); },
        [&](Instant) { return unbroken(18); },
    };
    WidthRange range = widthsOfText(table.columns.at(column).title);
    range = {range.least + filterButton, range.most + filterButton};
    for (qsizetype row = 0; row < std::min(table.rows.size(), sampledRows); ++row) {
        const WidthRange cell = std::visit(widthsOf, table.rows.at(row).value(column));
        range = {std::max(range.least, cell.least), std::max(range.most, cell.most)};
    }
    return {range.least + cellPadding, std::min(range.most + cellPadding, widestColumn)};
}

} // namespace

QList<ColumnLayout> layOutColumns(const Table& table)
{
    using Place = ColumnLayout::Place;
    QList<WidthRange> ranges;
    qsizetype pageEnd = 0;
    for (qsizetype column = 0; column < table.columns.size(); ++column) {
        ranges << widthsOfColumn(table, column);
        pageEnd = table.columns.at(column).printed == Printed::Yes ? column + 1 : pageEnd;
    }

    QList<ColumnLayout> layout;
    for (qsizetype limit = widestColumn; limit > 0; --limit) {
        layout.clear();
        qsizetype pageWidth = 0;
        for (qsizetype column = 0; column < ranges.size(); ++column) {
            const WidthRange& range = ranges.at(column);
            if (table.columns.at(column).printed == Printed::No) {
                layout << ColumnLayout{column < pageEnd ? Place::Folded : Place::OffPage, range.most};
            } else {
                layout << ColumnLayout{Place::OnPage, std::clamp(limit, range.least, range.most)};
                pageWidth += layout.last().width;
            }
        }
        if (pageWidth <= charactersOnPage)
            break;
    }
    return layout;
}

QString printedLinkText()
{
    return Tr::tr("Open");
}

} // namespace pulldesk
