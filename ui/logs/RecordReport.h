#pragma once

#include "core/engine/desk/Queries.h"
#include "ui/common/DetailPane.h"

namespace pulldesk::ui {

/// What its issuer says of it, and links to its files.
Report describeRecord(const RecordDetail& record);

} // namespace pulldesk::ui
