#pragma once

#include "ui/common/CellModel.h"
#include "ui/common/FormDialog.h"
#include "ui/common/LiveQuery.h"
#include "ui/common/RowTable.h"
#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// Who did what to the documents and projects, with the changes of the chosen action, and a way to undo it.
class HistoryDialog : public FormDialog
{
    Q_OBJECT

public:
    HistoryDialog(Workspace& workspace, QWidget* parent);

private:
    std::optional<Action> chosen() const;
    void showActions(const QList<Action>& actions);
    void askChanges();

    Workspace& m_workspace;
    CellModel* m_actionModel;
    CellModel* m_changeModel;
    RowTable* m_table;
    QLabel* m_note;
    LiveQuery m_liveActions;
    LiveQuery m_liveChanges;
    QList<Action> m_actions;
};

} // namespace pulldesk::ui
