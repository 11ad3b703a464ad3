#pragma once

#include "core/engine/evidence/RowsToCheck.h"
#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// Lists the rows that an import left to a person, and offers to save the list. The window can be used meanwhile.
void showRowsToCheck(Workspace& workspace, QWidget* parent, const QString& registerName, const QList<RowToCheck>& rows);

} // namespace pulldesk::ui
