#pragma once

#include "core/registers/Table.h"

namespace pulldesk {

struct ColumnLayout
{
    enum class Place {
        OnPage,
        Folded,  ///< Between printed columns. A print area cannot skip it, so it is hidden until a person unfolds it.
        OffPage, ///< After the last printed column.
    };

    Place place = Place::OnPage;
    qsizetype width = 0; ///< In characters.
};

/// Narrows the printed columns whose text can wrap, until they are legible on one page in landscape.
QList<ColumnLayout> layOutColumns(const Table& table);

/// How many lines the row's printed cells need. Not every spreadsheet works that out when it opens a file.
qsizetype linesOfRow(const QList<Value>& row, const QList<ColumnLayout>& layout);

} // namespace pulldesk
