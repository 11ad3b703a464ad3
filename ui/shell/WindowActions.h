#pragma once

#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// The actions that belong to no one page. Those that need only the workspace are connected here; the window
/// connects `restore`, `find`, `manual`, `demo` and `quit`.
struct WindowActions
{
    WindowActions(Workspace& workspace, QWidget* window);

    /// Shows `pause` as the way out of the present state.
    void setPaused(bool paused) const;

    QAction* addAccount;
    QAction* addLinks;
    QAction* expect;
    QAction* importRegister;
    QAction* paste;
    QAction* history;
    QAction* pullAll;
    QAction* pause;
    QAction* verify;
    QAction* closeout;
    QAction* openArchive;
    QAction* backUp;
    QAction* restore;
    QAction* exportSetup;
    QAction* importSetup;
    QAction* find;
    QAction* search;
    QAction* chase;
    QAction* manual;
    QAction* demo;
    QAction* openLog;
    QAction* about;
    QAction* quit;
};

} // namespace pulldesk::ui
