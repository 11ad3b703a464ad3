#pragma once

#include "ui/common/Workspace.h"

namespace pulldesk::ui {

void askToWriteCloseout(Workspace& workspace, QWidget* parent);

} // namespace pulldesk::ui
