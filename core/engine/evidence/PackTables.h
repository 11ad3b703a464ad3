#pragma once

#include "core/engine/desk/Queries.h"
#include "core/engine/evidence/Pack.h"
#include "core/registers/Table.h"

// The two workbooks of a pack whose files have been copied. They link into the pack, and tell nothing from after its
// day.

namespace pulldesk {

Table packRegister(const Pack& pack);
Table packHistory(const Queries& queries, const Pack& pack);

} // namespace pulldesk
