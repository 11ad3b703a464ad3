#pragma once

#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// Offers to move the stored files to a newly chosen archive folder. `goOn` follows the move, or the person's word that
/// nothing is to be moved.
void askToMoveArchive(Workspace& workspace, QWidget* parent, const QString& folder,
                      const std::function<void(const QString& outcome)>& goOn);

} // namespace pulldesk::ui
