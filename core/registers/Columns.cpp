#include "core/registers/Columns.h"

#include "core/domain/Text.h"
#include "core/registers/CellText.h"
#include "core/registers/RowKinds.h"

#include <QSet>

namespace pulldesk {
namespace {

/// Not translated, as a person's choices are stored with it.
QString letterName(qsizetype column)
{
    return "Column "_L1 + columnLetters(column);
}

} // namespace

QStringView ColumnProfile::textIn(const Row* row) const
{
    return withoutPadding(row->cell(index).text);
}

qsizetype ColumnProfile::distinctTexts() const
{
    QSet<QStringView> texts;
    for (const Row* row : filled)
        texts.insert(textIn(row));
    return texts.size();
}

Columns::Columns(const Sheet& sheet, std::optional<qsizetype> headerRow)
{
    const Row header = sheet.rows.value(headerRow.value_or(-1));
    const auto repeatsHeader = [&header](const Row& row) {
        return std::ranges::equal(row.cells, header.cells, [](const Cell& cell, const Cell& heading) {
            return cell.link == heading.link && withoutPadding(cell.text) == withoutPadding(heading.text);
        });
    };
    const bool isList = std::ranges::count(header.cells, false, &Cell::isBlank) == 1;
    m_columns.resize(header.cells.size());
    for (qsizetype index = 0; index < m_columns.size(); ++index)
        m_columns[index].heading = recognizeHeading(header.cell(index).text);
    const auto mayBeDocument = [&](const Row& row) {
        if (std::ranges::any_of(row.cells, holdsLink))
            return true;
        const bool endsInLinkColumn =
            row.cells.size() <= header.cells.size() && m_columns.at(row.cells.size() - 1).isHeaded(Field::Url);
        return (isList || endsInLinkColumn || std::ranges::count(row.cells, false, &Cell::isBlank) > 1)
               && !isFooter(row);
    };
    for (const Row& row : bodyOf(sheet, headerRow)) {
        if (!mayBeDocument(row) || repeatsHeader(row))
            continue;
        ++m_entries;
        m_columns.resize(std::max(m_columns.size(), row.cells.size()));
        for (qsizetype index = 0; index < row.cells.size(); ++index) {
            const Cell& cell = row.cells.at(index);
            if (cell.isBlank())
                continue;
            ColumnProfile& column = m_columns[index];
            column.filled.append(&row);
            column.addresses += int(!webAddressIn(cell).isEmpty());
            column.links += int(holdsLink(cell));
        }
    }

    QSet<QString> taken;
    for (qsizetype index = 0; index < m_columns.size(); ++index) {
        ColumnProfile& column = m_columns[index];
        const QString text = headingText(header.cell(index));
        column.index = index;
        column.hasHeading = !text.isEmpty();
        column.name = column.hasHeading ? text : letterName(index);
        if (taken.contains(column.name.toCaseFolded()))
            column.name = u"%1 (column %2)"_s.arg(column.name, columnLetters(index));
        taken.insert(column.name.toCaseFolded());
    }
    m_columns.removeIf([](const ColumnProfile& column) { return !column.hasHeading && column.filled.isEmpty(); });
}

const ColumnProfile* Columns::named(const QString& name) const
{
    const auto is = [wanted = name.simplified()](const QString& text) {
        return wanted.compare(text, Qt::CaseInsensitive) == 0;
    };
    const ColumnList found = where([&](const ColumnProfile& column) { return is(column.name); })
                             + where([&](const ColumnProfile& column) { return is(letterName(column.index)); });
    return found.value(0);
}

const ColumnProfile* Columns::at(qsizetype index) const
{
    return where([index](const ColumnProfile& column) { return column.index == index; }).value(0);
}

bool Columns::tellsEntriesApart(const ColumnProfile& column) const
{
    return 5 * column.filled.size() >= 4 * m_entries && 2 * column.distinctTexts() > column.filled.size();
}

std::span<const Row> bodyOf(const Sheet& sheet, std::optional<qsizetype> headerRow)
{
    return std::span(sheet.rows.constData(), std::size_t(sheet.rows.size()))
        .subspan(std::size_t(headerRow.value_or(-1) + 1));
}

QString quotedList(const QStringList& names)
{
    constexpr qsizetype mostNames = 40;
    QStringList quoted;
    for (const QString& name : names.mid(0, mostNames))
        quoted.append(u"\"%1\""_s.arg(singleLine(name.left(100))));
    if (names.size() > mostNames)
        quoted.append(u"…"_s);
    return quoted.join(", "_L1);
}

QString quotedList(const ColumnList& columns)
{
    QStringList names;
    for (const ColumnProfile* column : columns)
        names.append(column->name);
    return quotedList(names);
}

} // namespace pulldesk
