#pragma once

#include "ui/common/Workspace.h"
#include "ui/deadletters/TriageTarget.h"

namespace pulldesk::ui {

/// What can be done about dead letters and findings without changing their state.
class FollowUpActions : public QObject
{
    Q_OBJECT

public:
    FollowUpActions(Workspace& workspace, QWidget* page);

    void setTarget(const TriageTarget& target);
    QList<QAction*> all() const { return {m_open, m_chase, m_assign, m_note, m_copy}; }
    QAction* openAction() const { return m_open; }
    QAction* chaseAction() const { return m_chase; }

private:
    void assign(const QStringList& names, const Seen& seen);
    void addNote();
    void copyForSupport();

    Workspace& m_workspace;
    QWidget* m_page;
    TriageTarget m_target;
    QAction* m_open;
    QAction* m_chase;
    QAction* m_assign;
    QAction* m_note;
    QAction* m_copy;
};

} // namespace pulldesk::ui
