#pragma once

#include "ui/common/LiveQuery.h"
#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// Ctrl+Z. It names the last thing that this person has done since the window opened, and takes it back: an action of
/// the history, a dismissal or a snooze.
class UndoAction : public QAction
{
    Q_OBJECT

public:
    UndoAction(Workspace& workspace, QWidget* window);

private:
    /// A step of triage, which the dead letters' own history has.
    struct Step
    {
        QString name;
        std::function<void()> undo;
        std::optional<ActionId> follows; ///< The history's latest action at the time, once that is known.
    };

    void noteToast(const Toast& toast);
    bool isStepNext(const std::optional<Action>& action) const;
    void showName();
    void undo();

    Workspace& m_workspace;
    LiveQuery m_live;
    ActionId m_firstAfter;
    std::optional<Action> m_latest;
    QList<Step> m_steps;
};

} // namespace pulldesk::ui
