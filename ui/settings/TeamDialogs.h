#pragma once

#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// Opens the dialog for creating, joining or leaving, filled in from `typed`. In a team, joining is for a new address
/// or password. It stays open until its request has passed a check, and then hands that to
/// Workspace::teamChangeRequested(). `error` says why `typed` came to nothing after that.
void askToChangeTeam(Workspace& workspace, QWidget* parent, const TeamRequest& typed, const QString& error = {});

} // namespace pulldesk::ui
