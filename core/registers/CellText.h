#pragma once

#include "core/registers/Workbook.h"

namespace pulldesk {

/// Without the spaces and invisible marks around it.
QStringView withoutPadding(QStringView text);

/// Whether the text begins with http:// or https://.
bool isWebAddress(QStringView text);

/// The web address behind a cell, else the one that it shows, else nothing.
QStringView webAddressIn(const Cell& cell);

/// Whether a link names neither a scheme, a drive nor a server: "Drawings/A-101.pdf".
bool isRelativeLink(QStringView link);

/// The path on a drive or network share that a cell links to or shows, else nothing.
QStringView drivePathIn(const Cell& cell);

/// Whether a cell leads to a file: on the web, on a drive or by a formula.
bool holdsLink(const Cell& cell);

/// Whether the text could be a document's number: it has a digit, and is no phrase, file name or address.
bool looksLikeNumber(QStringView text);

/// The target and label of a formula with HYPERLINK, given without its "=". Unless the target is literal text, the cell
/// is a computed link.
std::optional<Cell> parseHyperlinkFormula(QStringView formula);

/// Text as a CSV field must hold it, so that a spreadsheet neither runs it nor turns it into a number, date or error.
QString toCsvText(const QString& text);

/// What a CSV field stands for. Undoes the apostrophes of toCsvText(), and reads ="007" and =HYPERLINK("...").
Cell fromCsvText(QString field);

/// Writes as _xHHHH_ what the XML of a workbook cannot hold.
QString toXlsxText(const QString& text);
QString fromXlsxText(const QString& text);

} // namespace pulldesk
