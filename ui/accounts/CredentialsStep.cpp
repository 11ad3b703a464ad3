#include "ui/accounts/CredentialsStep.h"

#include "core/engine/account/AccountSetup.h"
#include "core/vendors/RegistrationNote.h"
#include "ui/common/FormDialog.h"
#include "ui/common/TypedText.h"

#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QPlainTextEdit>

namespace pulldesk::ui {

CredentialsStep::CredentialsStep(Workspace& workspace, AccountDraft& draft)
    : WizardStep(workspace, draft)
    , m_form(new CredentialsForm)
    , m_useFile(new QCheckBox(tr("Keep secrets in a &file that only my user can read")))
    , m_note(makeButton(tr("Note for IT…"), "itNote"))
{
    m_useFile->setObjectName(u"useFile"_s);
    setLayout(column({m_form, row({m_note, Stretch()}), Stretch(), m_useFile}));
    m_useFile->hide();
    connect(m_note, &QPushButton::clicked, this, &CredentialsStep::showNote);
}

QString CredentialsStep::explanation() const
{
    if (draft().isSignedIn)
        return tr("Next saves your changes, and then tests them.");
    const Vendor vendor = vendorOf(draft().account.kind);
    if (!vendor.hasApi())
        return tr("Whoever runs the server can give you these.");
    return tr("Your company registers an app with %1 once, and gets these. If you have none yet, send IT the note "
              "below.")
        .arg(vendor.name);
}

void CredentialsStep::enter()
{
    // Going back, and on again with the same vendor, keeps what was typed.
    if (std::exchange(m_shown, draft().account) != draft().account || !holdsTypedText(m_form))
        m_form->setAccount(draft().account, draft().secret);
    m_note->setVisible(vendorOf(draft().account.kind).hasApi());
    m_form->setFocus();
}

void CredentialsStep::commit()
{
    const auto entered = m_form->account();
    const auto account = entered ? AccountCommands::prepare(*entered) : entered;
    if (!account)
        return emit refused(account.error().message);
    const bool keepsSecret = account->id != AccountId() && draft().account.grant == account->grant;
    if (hasGivenSecret(account->grant) && m_form->secret().isEmpty() && !keepsSecret) {
        return emit refused(account->grant == Grant::Password ? tr("The account needs its password.")
                                                              : tr("The account needs its token or key."));
    }

    const AccountEntry entry{.account = *account,
                             .secret = m_form->secret().toUtf8(),
                             .signsInNext = account->grant == Grant::Code,
                             .movesSecretsToFile = m_useFile->isChecked()};
    workspace().accountSetup().save(entry, this, [this](const Result<Account, SaveRefusal>& saved) {
        if (!saved) {
            if (saved.error().blamesSecretStore)
                m_useFile->show();
            return emit refused(saved.error().message);
        }
        draft().account = *saved;
        draft().secret.clear();
        markTypedTextSaved(m_form);
        emit completed();
    });
}

void CredentialsStep::showNote()
{
    const auto entered = m_form->account();
    auto* dialog = new FormDialog(this, tr("Note for IT"),
                                  tr("Send this to whoever can register an app for your company. It holds no secret."),
                                  tr("Copy"));
    auto* text = new QPlainTextEdit(registrationNote(entered ? *entered : draft().account));
    text->setReadOnly(true);
    text->setAccessibleName(tr("Note for IT"));
    dialog->form()->addRow(text);
    dialog->resize(680, 440);
    connect(dialog, &FormDialog::submitted, dialog, [dialog, text] {
        QGuiApplication::clipboard()->setText(text->toPlainText());
        dialog->accept();
    });
    dialog->open();
}

} // namespace pulldesk::ui
