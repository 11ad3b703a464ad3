#pragma once

#include "ui/common/FormDialog.h"
#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// What the triage actions would act on.
struct TriageTarget
{
    QList<DeadLetterId> ids;
    bool isWholeGroup = false;
    bool isEveryGroup = false;            ///< As when the page has just opened.
    std::optional<DeadLetterState> state; ///< If they are known to share one.
    std::optional<DeadLetterDetail> only; ///< If there is just one, once it is loaded.
};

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
    void addNote();
    void correctUrl();
    void acceptFile();
    void supplyFile();
    void copyForSupport();

    void announceRequeue(const Triaged& triaged);
    void announceUndoable(const QString& sentence, const QString& name, const Triaged& triaged);
    void announceStoring(const Triaged& triaged);
    QString describeTarget() const;

    Workspace& m_workspace;
    QWidget* m_page;
    TriageTarget m_target;
    QAction* m_requeue;
    QAction* m_requeueLater;
    QAction* m_snooze;
    QAction* m_dismiss;
    QAction* m_restore;
    QAction* m_note;
    QAction* m_correctUrl;
    QAction* m_accept;
    QAction* m_supply;
    QAction* m_copy;
};

} // namespace pulldesk::ui
