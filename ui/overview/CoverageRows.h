#pragma once

#include "core/domain/Views.h"
#include "ui/common/CellModel.h"

namespace pulldesk::ui {

/// One for each project, with all its types together. Those that need attention come first.
QList<Coverage> sumByProject(const QList<Coverage>& coverage);
qint64 projectId(const Coverage& cell);

/// "12 of 14".
CellView currentCell(const Coverage& cell);
/// On one line, the worst first.
CellView gapsCell(const Coverage& cell);

/// Those that should be current: all but the stopped and the no longer listed.
qint64 expectedCount(const Coverage& cell);
bool listIsInOrder(const Coverage& cell);

} // namespace pulldesk::ui
