#pragma once

#include "ui/common/FormDialog.h"
#include "ui/common/Workspace.h"
#include "ui/deadletters/FollowUpActions.h"

namespace pulldesk::ui {

/// The actions on dead letters, with their dialogs. Each acts on the ids that were its target when it was triggered.
class TriageActions : public QObject
{
    Q_OBJECT

public:
    TriageActions(Workspace& workspace, QWidget* page);

    void setTarget(const TriageTarget& target);
    /// For menus; null is a separator.
    QList<QAction*> all() const;
    QLayout* makeButtons();
    QAction* openAction() const { return m_followUp.openAction(); }

signals:
    /// The target has been dealt with, and the next row is due.
    void dealtWith();

private:
    void requeue();
    void requeueLater();
    void snooze();
    void dismiss();
    void restore();
    void undo(const Triaged& action);
    void resolve();
    void correctUrl();
    void acceptFile();
    void supplyFile();

    void announceRequeue(const Triaged& triaged);
    void announceUndoable(const QString& sentence, const QString& name, const Triaged& triaged);
    void announceStoring(const Triaged& triaged);

    Workspace& m_workspace;
    QWidget* m_page;
    TriageTarget m_target;
    QAction* m_requeue;
    QAction* m_requeueLater;
    QAction* m_snooze;
    QAction* m_dismiss;
    QAction* m_restore;
    QAction* m_resolve;
    QAction* m_correctUrl;
    QAction* m_accept;
    QAction* m_supply;
    FollowUpActions m_followUp;
    QWidget* m_pullButtons = nullptr;
    QWidget* m_findingButtons = nullptr;
};

} // namespace pulldesk::ui
