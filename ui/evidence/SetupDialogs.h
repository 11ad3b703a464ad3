#pragma once

#include "ui/common/Workspace.h"

namespace pulldesk::ui {

void askToExportSetup(Workspace& workspace, QWidget* parent);
void askToImportSetup(Workspace& workspace, QWidget* parent);

} // namespace pulldesk::ui
