#pragma once

#include "ui/common/Workspace.h"

namespace pulldesk::ui {

void askToBackUp(Workspace& workspace, QWidget* parent);
/// `restore` gets a backup that is sound, once the person has seen what it is and has confirmed.
void askToRestore(Workspace& workspace, QWidget* parent, const std::function<void(const QString& backup)>& restore);

} // namespace pulldesk::ui
