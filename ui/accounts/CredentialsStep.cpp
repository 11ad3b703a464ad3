#include "ui/accounts/CredentialsStep.h"

#include "core/accounts/AccountSecrets.h"
#include "core/accounts/Futures.h"
#include "core/vendors/RegistrationNote.h"
#include "ui/accounts/AccountAccess.h"
#include "ui/common/FormDialog.h"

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
    const bool hasToken =
        !m_form->secret().isEmpty() || (account->id != AccountId() && draft().account.grant == Grant::Token);
    if (account->grant == Grant::Token && !hasToken)
        return emit refused(tr("The account needs its token or key."));

    // The name is checked before the secret is stored, as a refusal changes nothing.
    const auto check = [account = *account, useFile = m_useFile->isChecked()](Desk& desk) -> Result<Account> {
        if (const auto other = desk.accounts.byName(account.name); other && other->id != account.id)
            return Error{tr("There is already an account named \"%1\".").arg(other->name)};
        if (!useFile)
            return account;
        Settings settings = desk.settings.current();
        settings.secretStorage = SecretStorage::File;
        const auto saved = desk.settings.save(settings);
        return saved ? Result<Account>(account) : saved.error();
    };
    run(check, [this](const Account& checked) { storeSecret(checked); });
}

void CredentialsStep::storeSecret(const Account& account)
{
    if (m_form->secret().isEmpty() && account.grant != Grant::Code)
        return save(account);
    withServices(workspace(), this,
                 [this, account, secret = m_form->secret().toUtf8()](const AccountServices& services) {
                     SecretStore& store = *services.secrets;
                     // With no secret to store, the sign-in will still need a store that works.
                     const auto stored = secret.isEmpty() ? store.remove(entryName(account, SecretKind::Trial))
                                         : account.grant == Grant::Token ? saveToken(store, account, secret)
                                                                         : saveClientSecret(store, account, secret);
                     whenFinished(stored, this,
                                  [this, account, services,
                                   isSound = !hasControlCharacters(secret)](const Result<void>& result) {
                                      if (result)
                                          return save(account);
                                      m_useFile->setVisible(isSound);
                                      emit refused(result.error().message);
                                  });
                 });
}

void CredentialsStep::save(const Account& account)
{
    run([account](Desk& desk) { return desk.accounts.save(account); },
        [this](const Account& saved) {
            draft().account = saved;
            draft().secret.clear();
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
