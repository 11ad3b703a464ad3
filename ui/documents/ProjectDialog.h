#pragma once

#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// A project's name, folder and contacts, and whether it is closed. Another project's name merges the two.
void askToEditProject(Workspace& workspace, QWidget* parent, const QString& project);

} // namespace pulldesk::ui
