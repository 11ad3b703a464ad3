#include "ui/accounts/WizardStep.h"

#include "core/engine/AccountSession.h"

namespace pulldesk::ui {

QList<DocumentType> AccountDraft::ungranted(QList<DocumentType> types) const
{
    types.removeIf([this](DocumentType type) {
        return account.grant != Grant::Code
               || oauthServerOf(account, grantedTypes + QList{type}).scope
                      == oauthServerOf(account, grantedTypes).scope;
    });
    return types;
}

QString namesOf(const QList<DocumentType>& types)
{
    QStringList names;
    for (const DocumentType type : types)
        names << folderName(type);
    return names.join(u", ");
}

WizardStep::WizardStep(Workspace& workspace, AccountDraft& draft)
    : m_workspace(workspace)
    , m_draft(draft)
{
}

} // namespace pulldesk::ui
