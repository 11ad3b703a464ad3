#pragma once

#include <QString>

namespace pulldesk {

/// Whether two whole files differ only in dates, ids and like metadata. Any doubt gives false. Blocks; never throws.
/// Calls may run side by side, each within the limits in restamp/Budget.h.
bool isRestamped(const QString& storedPath, const QString& receivedPath);

} // namespace pulldesk
