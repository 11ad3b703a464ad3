#pragma once

#include "core/vendors/Vendors.h"
#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// What the wizard's steps have gathered.
struct AccountDraft
{
    Account account{.kind = vendors().constFirst().kind};
    QString secret;                   ///< Only to fill the field with, in the demo.
    QList<DocumentType> grantedTypes; ///< Those that the present sign-in's scope was asked for.
    bool isSignedIn = false;
    QList<VendorProject> projects; ///< All that the account sees.
    QList<VendorProject> chosen;   ///< Under the names that they are to have in Pulldesk.
    /// Those that are ticked at first.
    QList<DocumentType> usualTypes{DocumentType::Rfi, DocumentType::Submittal, DocumentType::DrawingSet};
    QMap<DocumentType, QString> rules; ///< The chosen types.
    Schedule schedule = Every{1h};
    bool withPast = true;
    bool replacesTypes = false; ///< Whether types that are not chosen end, as when one watch is changed.

    /// Those of `types` that the present sign-in does not allow, and another would.
    QList<DocumentType> ungranted(QList<DocumentType> types) const;
};

/// "RFIs, Drawings".
QString namesOf(const QList<DocumentType>& types);

class WizardStep : public QWidget
{
    Q_OBJECT

public:
    WizardStep(Workspace& workspace, AccountDraft& draft);

    virtual QString title() const = 0;
    virtual QString explanation() const = 0;
    /// Shows the draft.
    virtual void enter() = 0;
    /// Takes what was entered into the draft. completed() or refused() follows.
    virtual void commit() = 0;
    virtual bool canCommit() const { return true; }

signals:
    void completed();
    void refused(const QString& message);
    void canCommitChanged();

protected:
    Workspace& workspace() const { return m_workspace; }
    AccountDraft& draft() const { return m_draft; }

    /// Runs a command, and then `next` with its value, or else refuses.
    template<typename Command, typename Next>
    void run(Command command, Next next)
    {
        m_workspace.backend().run(command, this, [this, next](const auto& result) {
            if (result)
                next(*result);
            else
                emit refused(result.error().message);
        });
    }

private:
    Workspace& m_workspace;
    AccountDraft& m_draft;
};

} // namespace pulldesk::ui
