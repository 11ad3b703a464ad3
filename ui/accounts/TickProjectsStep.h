#pragma once

#include "ui/accounts/WizardStep.h"

class QCheckBox;

namespace pulldesk::ui {

class ProjectTicks;

/// Ticks for the projects, and for the types to pull from each.
class TickProjectsStep : public WizardStep
{
    Q_OBJECT

public:
    TickProjectsStep(Workspace& workspace, AccountDraft& draft);

    QString title() const override { return tr("Projects and types"); }
    QString explanation() const override;
    void enter() override;
    void commit() override;

private:
    struct TypeChoice
    {
        QCheckBox* tick;
        QLineEdit* rule;
    };

    QList<DocumentType> tickedTypes() const;
    void showTypes();
    void showPermission();

    ProjectTicks* m_projects;
    QLabel* m_ruleHint;
    QLabel* m_permission;
    QWidget* m_permissionPanel;
    AccountId m_account; ///< Whose types are shown.
    QMap<DocumentType, TypeChoice> m_types;
};

} // namespace pulldesk::ui
