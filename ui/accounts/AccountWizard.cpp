#include "ui/accounts/AccountWizard.h"

#include "ui/accounts/CredentialsStep.h"
#include "ui/accounts/FirstPullStep.h"
#include "ui/accounts/SignInStep.h"
#include "ui/accounts/TickProjectsStep.h"
#include "ui/accounts/VendorStep.h"
#include "ui/common/TypedText.h"

#include <QStackedWidget>

namespace pulldesk::ui {

AccountWizard::AccountWizard(Workspace& workspace, QWidget* parent, Goal goal, AccountDraft draft)
    : QDialog(parent)
    , m_workspace(workspace)
    , m_goal(goal)
    , m_draft(std::move(draft))
    , m_stack(new QStackedWidget)
    , m_title(makeLabel({}, TextStyle::Title, "stepTitle"))
    , m_explanation(makeLabel({}, TextStyle::Muted))
    , m_error(makeLabel({}, TextStyle::Error, "error"))
    , m_cancel(makeButton({}, "cancel"))
    , m_back(makeButton(tr("&Back"), "back"))
    , m_next(makeButton({}, "submit"))
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(goal == Goal::Add ? tr("Add an account") : m_draft.account.name);
    guardTypedText(this);
    auto* signIn = new SignInStep(workspace, m_draft, SignInStep::Purpose::Access);
    auto* permission = new SignInStep(workspace, m_draft, SignInStep::Purpose::Permission);
    m_steps = {new VendorStep(workspace, m_draft),
               new CredentialsStep(workspace, m_draft),
               signIn,
               new TickProjectsStep(workspace, m_draft),
               permission,
               new FirstPullStep(workspace, m_draft)};
    QVBoxLayout* names = column({}, 2);
    for (WizardStep* step : std::as_const(m_steps)) {
        m_stack->addWidget(step);
        names->addWidget(m_stepNames.emplace_back(makeLabel(step->title())));
        m_stepNames.last()->setContentsMargins(10, 7, 10, 7);
        connect(step, &WizardStep::completed, this, &AccountWizard::advance);
        connect(step, &WizardStep::refused, this, [this](const QString& message) { showState(message, false); });
        connect(step, &WizardStep::canCommitChanged, this, [this] { showState({}, false); });
    }
    names->addStretch();
    QWidget* side = makePanel("pane", padded(names, 10, 18));
    side->setFixedWidth(176);
    QVBoxLayout* body =
        column({column({m_title, m_explanation}, 4), m_stack, m_error, row({m_cancel, Stretch(), m_back, m_next})}, 14);
    body->setStretch(1, 1);
    setLayout(row({side, padded(body, 22, 18)}, 0));
    m_next->setDefault(true);
    resize(1120, 600);

    connect(m_cancel, &QPushButton::clicked, this, &QWidget::close);
    connect(m_back, &QPushButton::clicked, this,
            [this] { showStep(m_step == FirstPull ? Projects : Step(m_step - 1)); });
    connect(m_next, &QPushButton::clicked, this, [this] {
        showState({}, true);
        m_steps[m_step]->commit();
    });
    for (const SignInStep* step : {signIn, permission})
        connect(step, &SignInStep::passed, m_next, qOverload<>(&QWidget::setFocus));
    if (goal == Goal::ChooseProjects)
        connect(signIn, &SignInStep::passed, this, &AccountWizard::advance,
                Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
    showStep(firstStep());
}

AccountWizard::Step AccountWizard::firstStep() const
{
    return m_goal == Goal::Add ? Vendor : m_goal == Goal::Edit ? Credentials : Test;
}

AccountWizard::Step AccountWizard::lastStep() const
{
    const bool wantsProjects = m_goal == Goal::Add || m_goal == Goal::ChooseProjects;
    return wantsProjects && (m_step == Vendor || vendorOf(m_draft.account.kind).hasApi()) ? FirstPull : Test;
}

void AccountWizard::showStep(Step step)
{
    m_step = step;
    for (int each = 0; each < m_stepNames.size(); ++each) {
        m_stepNames[each]->setVisible(each >= firstStep() && each <= lastStep()
                                      && (each != Permission || step == Permission));
        setRole(m_stepNames[each], each == step ? "currentStep" : "step");
    }
    m_title->setText(m_steps[step]->title());
    m_explanation->setText(m_steps[step]->explanation());
    m_next->setText(step == lastStep() ? tr("Finish") : tr("&Next"));
    m_stack->setCurrentIndex(step);
    m_steps[step]->enter();
    showState({}, false);
}

void AccountWizard::showState(const QString& error, bool busy)
{
    m_cancel->setText(m_draft.isSignedIn && m_step > Credentials ? tr("Close") : tr("Cancel"));
    m_error->setText(error);
    m_error->setVisible(!error.isEmpty());
    m_next->setEnabled(!busy && m_steps[m_step]->canCommit());
    m_back->setEnabled(!busy && m_step > firstStep());
}

void AccountWizard::advance()
{
    if (m_step == lastStep())
        return accept();
    const bool isPermitted = m_draft.ungranted(m_draft.rules.keys()).isEmpty();
    showStep(m_step == Projects && isPermitted ? FirstPull : Step(m_step + 1));
}

void AccountWizard::reject()
{
    if (m_goal == Goal::Add && m_draft.account.id != AccountId() && !m_draft.isSignedIn)
        m_workspace.removeAccount(m_draft.account);
    else if (m_goal == Goal::Add && m_draft.isSignedIn)
        emit m_workspace.toastRequested(
            {tr("The account is kept. You can add its projects under Accounts."), Tone::Muted});
    QDialog::reject();
}

} // namespace pulldesk::ui
