#pragma once

#include "core/registers/Layout.h"

namespace pulldesk {

/// Whether a sheet links to documents, unlike a cover sheet with a stray link or two.
bool linksToDocuments(const Sheet& sheet, const Layout& layout);

} // namespace pulldesk
