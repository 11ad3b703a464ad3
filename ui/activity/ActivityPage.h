#pragma once

#include "ui/activity/PullModel.h"
#include "ui/common/Page.h"
#include "ui/common/RowTable.h"

namespace pulldesk::ui {

/// What is being pulled, what waits and why, and how the latest pulls came out.
class ActivityPage : public Page
{
    Q_OBJECT

public:
    explicit ActivityPage(Workspace& workspace);

    QList<QAction*> menuActions() const override { return {m_tryNow, m_cancel}; }

private:
    QWidget* makeFinishedPane();
    void tryNow();
    void cancel();
    void updateActions();

    PullModel* m_model;
    RowTable* m_table;
    QAction* m_tryNow;
    QAction* m_cancel;
};

} // namespace pulldesk::ui
