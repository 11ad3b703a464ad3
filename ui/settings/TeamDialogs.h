#pragma once

#include "ui/common/Workspace.h"

// Each stays open until its request has passed a check, and then hands it to Workspace::teamChangeRequested().

namespace pulldesk::ui {

void askToCreateTeam(Workspace& workspace, QWidget* parent);
void askToJoinTeam(Workspace& workspace, QWidget* parent);
void askForTeamAddress(Workspace& workspace, QWidget* parent);
void askToLeaveTeam(Workspace& workspace, QWidget* parent);

} // namespace pulldesk::ui
