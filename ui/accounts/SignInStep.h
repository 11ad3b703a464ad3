#pragma once

#include "core/engine/account/AccountSetup.h"
#include "ui/accounts/WizardStep.h"

class QCheckBox;

namespace pulldesk::ui {

/// Signs in where a person must, and tests the connection step by step.
class SignInStep : public WizardStep
{
    Q_OBJECT

public:
    enum class Purpose {
        Access,
        Permission, ///< For a chosen type that the sign-in so far does not allow.
    };

    SignInStep(Workspace& workspace, AccountDraft& draft, Purpose purpose);

    QString title() const override;
    QString explanation() const override;
    void enter() override;
    void commit() override { emit completed(); }
    bool canCommit() const override { return m_passed; }

signals:
    void passed();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    QList<DocumentType> lackingTypes() const;
    void begin(const QString& status);
    void signIn();
    void showPrompt(const SignInPrompt& prompt);
    void showError(const QString& message);
    void test();
    void showReport(const TestReport& report);
    void showSteps(const std::optional<TestReport>& report);

    Purpose m_purpose;
    QLabel* m_why;
    QCheckBox* m_allow;
    QWidget* m_permission;
    QPushButton* m_signIn;
    QPushButton* m_test;
    QPushButton* m_copyLink;
    QLineEdit* m_code;
    QPushButton* m_submitCode;
    QWidget* m_codeRow;
    QLabel* m_status;
    QList<QLabel*> m_marks;
    QList<QLabel*> m_verdicts;
    std::unique_ptr<QObject> m_work; ///< Owns the sign-in or the test under way.
    bool m_passed = false;
};

} // namespace pulldesk::ui
