#pragma once

#include "core/domain/Views.h"
#include "ui/common/CellDelegate.h"

namespace pulldesk::ui {

/// Its name, and below it what the name does not tell: the vendor, or else how it signs in.
CellView accountCell(const Account& account);
/// "Working", "Sign-in needed", with the reason or the last check below it.
CellView healthCell(const AccountHealth& health, Instant now);
CellView quotaCell(const AccountHealth& health, Instant now);

} // namespace pulldesk::ui
