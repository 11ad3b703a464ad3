#pragma once

#include "ui/accounts/CredentialsForm.h"
#include "ui/accounts/WizardStep.h"

class QCheckBox;

namespace pulldesk::ui {

/// Saves the account, and puts its secret in the secret store.
class CredentialsStep : public WizardStep
{
    Q_OBJECT

public:
    CredentialsStep(Workspace& workspace, AccountDraft& draft);

    QString title() const override { return tr("Credentials"); }
    QString explanation() const override;
    void enter() override;
    void commit() override;

private:
    void showNote();

    CredentialsForm* m_form;
    QCheckBox* m_useFile;
    QPushButton* m_note;
    Account m_shown;
};

} // namespace pulldesk::ui
