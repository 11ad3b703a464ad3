#pragma once

#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// The first-run screen. It asks where files go, offers start at login, and then has a line for each way to start,
/// explained by the action's status tip. The last is the demo.
QWidget* makeWelcome(Workspace& workspace, const QList<QAction*>& starts);

} // namespace pulldesk::ui
