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

/// Narrows the printed columns whose text can wrap, the widest first, until they are legible on one page in landscape.
QList<ColumnLayout> layOutColumns(const Table& table);

/// What a printed column shows of a file's link, in place of its path.
QString printedLinkText();

} // namespace pulldesk
