#pragma once

#include "core/registers/Headings.h"

#include <algorithm>
#include <span>

namespace pulldesk {

/// The heading and cells of one column. Refers to its sheet.
struct ColumnProfile
{
    qsizetype index = 0;
    QString name; ///< Distinct within the sheet: the heading, "Title (column D)" or "Column C".
    bool hasHeading = false;
    std::optional<Heading> heading;
    /// The entries that fill it. Walking all rows for each column would be slow in a wide, sparse sheet.
    QList<const Row*> filled;
    qsizetype addresses = 0; ///< On the web.
    qsizetype links = 0;     ///< Of any kind.

    bool isHeaded(Field field) const { return heading && heading->field == field; }
    QStringView textIn(const Row* row) const;
    qsizetype distinctTexts() const;

    /// Whether more than half of the filled cells have a text that passes.
    template<typename Predicate>
    bool mostly(Predicate passes) const
    {
        return 2 * std::ranges::count_if(filled, [&](const Row* row) { return bool(passes(textIn(row))); })
               > filled.size();
    }
};

using ColumnList = QList<const ColumnProfile*>;

/// The columns of a sheet that have a heading or a cell in an entry. An entry is a row that may be a document, so that
/// section headings, totals and stray cells do not sway what a column is taken for.
class Columns
{
public:
    Columns(const Sheet& sheet, std::optional<qsizetype> headerRow);

    const QList<ColumnProfile>& all() const { return m_columns; }
    qsizetype entries() const { return m_entries; }

    /// By its name, whatever the case, or as "Column C".
    const ColumnProfile* named(const QString& name) const;
    const ColumnProfile* at(qsizetype index) const;

    template<typename Predicate>
    ColumnList where(Predicate passes) const
    {
        ColumnList found;
        for (const ColumnProfile& column : m_columns) {
            if (passes(column))
                found.append(&column);
        }
        return found;
    }

    /// Whether nearly every entry fills the column, and most with a text of their own.
    bool tellsEntriesApart(const ColumnProfile& column) const;
    bool isSparse(const ColumnProfile& column) const { return 2 * column.filled.size() < m_entries; }

private:
    QList<ColumnProfile> m_columns;
    qsizetype m_entries = 0;
};

/// The rows below the header, or all.
std::span<const Row> bodyOf(const Sheet& sheet, std::optional<qsizetype> headerRow);

/// "\"Title\", \"Link\"", for a message.
QString quotedList(const QStringList& names);
QString quotedList(const ColumnList& columns);

} // namespace pulldesk
