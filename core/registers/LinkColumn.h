#pragma once

#include "core/registers/Layout.h"

namespace pulldesk {

/// Finds the column of the documents' links, if there is one. Of several it says which it took, or asks.
void findLinkColumn(const Columns& columns, Layout& layout);

} // namespace pulldesk
