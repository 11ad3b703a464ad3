#pragma once

#include "core/engine/evidence/Pack.h"
#include "core/registers/Table.h"

// A closeout pack goes to people outside the office, so the signatures of tracked links stay out of it: out of the
// links, out of what a server or a person wrote about them, and out of names that were taken from them.

namespace pulldesk {

/// For the index.
Pack redactedPack(Pack pack);

/// For a table that has each row's link in its "url" column.
Table redactedTable(Table table);

/// The path of one of the document's files in the archive. A document without a title is named after its link.
QString redactedPath(const Document& document, const QString& path);

} // namespace pulldesk
