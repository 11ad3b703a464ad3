#pragma once

#include "core/registers/Table.h"

namespace pulldesk {

/// The bytes of a workbook that holds the table, within Excel's limits: further rows go on further sheets, files past
/// a sheet's last link are plain paths, and text too long for a cell is cut and ends in an ellipsis. It prints in
/// landscape, one page wide.
Result<QByteArray> toXlsx(const Table& table, const QTimeZone& zone);

} // namespace pulldesk
