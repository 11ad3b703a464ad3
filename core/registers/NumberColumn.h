#pragma once

#include "core/registers/Layout.h"

namespace pulldesk {

/// Finds the column of the documents' own numbers, among row counters and the numbers of documents that they refer to.
/// `type` is that of all rows, if they have one.
void findNumberColumn(const Columns& columns, std::optional<DocumentType> type, Layout& layout);

/// Whether the text is a count such as "7" or "7.", unlike "007".
bool isCount(QStringView text);

} // namespace pulldesk
