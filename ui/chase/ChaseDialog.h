#pragma once

#include "core/engine/desk/Chase.h"
#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// Shows the letters that `draft` gives, to open in the mail program or to copy. Each that goes is recorded.
void askToChase(Workspace& workspace, QWidget* parent, const std::function<QList<Chase>(const Queries&)>& draft);

} // namespace pulldesk::ui
