#pragma once

#include "ui/accounts/WizardStep.h"

#include <QDialog>

class QStackedWidget;

namespace pulldesk::ui {

/// From a vendor to watched projects, or the part of that way that `goal` needs. Deleted when it closes.
class AccountWizard : public QDialog
{
    Q_OBJECT

public:
    enum class Goal { Add, Edit, SignIn, ChooseProjects };

    AccountWizard(Workspace& workspace, QWidget* parent, Goal goal, AccountDraft draft = {});

    /// A new account that never worked is not kept.
    void reject() override;

private:
    enum Step { Vendor, Credentials, Test, Projects, Permission, FirstPull };

    Step firstStep() const;
    Step lastStep() const;
    void showStep(Step step);
    void advance();
    void showState(const QString& error, bool busy);

    Workspace& m_workspace;
    Goal m_goal;
    AccountDraft m_draft;
    QList<WizardStep*> m_steps;
    QList<QLabel*> m_stepNames;
    Step m_step = Vendor;
    QStackedWidget* m_stack;
    QLabel* m_title;
    QLabel* m_explanation;
    QLabel* m_error;
    QPushButton* m_cancel;
    QPushButton* m_back;
    QPushButton* m_next;
};

} // namespace pulldesk::ui
