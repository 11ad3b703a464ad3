#pragma once

#include "core/registers/Layout.h"

namespace pulldesk {

bool holdsAddress(const Row& row);

/// As headerScore(). A title block such as "Project:", "Pier 4", "Ref:", "R-1" scores nothing.
qsizetype scoreAsHeader(const Row& row);

/// An index into the sheet's rows. The headings may be unknown ones.
std::optional<qsizetype> findHeaderRow(const Sheet& sheet);

/// As above, unless only another of the leading rows has any of the headings that a person chose.
std::optional<qsizetype> findHeaderRow(const Sheet& sheet, const QStringList& chosen);

/// What a row below the header means for the rows that follow it.
enum class LaterHeader {
    None,
    SameColumns,
    OtherColumns,
    OtherTable, ///< Other columns and no numbers, as in a distribution list.
};

LaterHeader asLaterHeader(const Row& row, const Row& header, const Layout& layout);

} // namespace pulldesk
