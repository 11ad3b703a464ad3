#pragma once

#include "core/registers/Layout.h"
#include "core/registers/RowRemarks.h"

namespace pulldesk {

/// Adds the rows of one sheet to `result`, read or skipped. They bear `sheetName`, which may be empty.
void readRows(const Sheet& sheet, const Layout& layout, const QString& sheetName, Register& result,
              RowRemarks& remarks);

} // namespace pulldesk
