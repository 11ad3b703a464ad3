#include "ui/settings/TeamDialogs.h"

#include "core/engine/team/TeamLink.h"
#include "ui/common/FormDialog.h"
#include "ui/common/Widgets.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>

namespace pulldesk::ui {
namespace {

void submitTeamRequest(Workspace& workspace, FormDialog* dialog, const TeamRequest& request)
{
    dialog->submit(
        workspace.backend(), [request](Desk& desk) { return checkMembershipChange(desk.folder(), request); },
        [&workspace, request](SecretStorage) { emit workspace.teamChangeRequested(request); }, Backend::Work::Files);
}

/// Adds the address and the password. `complete` adds what the dialog's other fields say.
void askForServer(Workspace& workspace, FormDialog* dialog, const TeamRequest& typed,
                  const std::function<void(TeamRequest&)>& complete = {})
{
    const QUrl& present = workspace.backend().teamUrl();
    QLineEdit* address = makeField("teamUrl", u"postgresql://alex@db.example.com:5432/pulldesk"_s);
    address->setText((typed.url.isEmpty() ? present : typed.url).toString());
    QLineEdit* password = makeField("teamPassword", present.isEmpty() ? Tr::tr("Yours for the database, from IT")
                                                                      : Tr::tr("Leave empty to keep the present one"));
    password->setEchoMode(QLineEdit::Password);
    password->setText(typed.password);
    dialog->form()->addRow(Tr::tr("&Address"), address);
    dialog->form()->addRow(Tr::tr("&Password"), password);

    dialog->setMinimumWidth(620);
    // A password that is typed over the address would show.
    if (!present.isEmpty())
        password->setFocus();
    QObject::connect(dialog, &FormDialog::submitted, dialog, [=, &workspace, kind = typed.kind] {
        const auto url = parseTeamUrl(address->text());
        if (!url)
            return dialog->showError(url.error().message);
        TeamRequest request{.kind = kind, .url = *url, .password = password->text()};
        if (complete)
            complete(request);
        submitTeamRequest(workspace, dialog, request);
    });
}

FormDialog* makeCreateDialog(Workspace& workspace, QWidget* parent, const TeamRequest& typed)
{
    auto* dialog =
        new FormDialog(parent, Tr::tr("Create a team"),
                       Tr::tr("All the records here are copied to an empty PostgreSQL database, and checked. "
                              "The archive stays where it is, so first put it on a drive that colleagues reach."),
                       Tr::tr("Create"));
    askForServer(workspace, dialog, typed);
    return dialog;
}

FormDialog* makeJoinDialog(Workspace& workspace, QWidget* parent, const TeamRequest& typed)
{
    auto* dialog =
        new FormDialog(parent, Tr::tr("Join a team"),
                       Tr::tr("This window then shows the team's documents and dead letters. Sign-ins are not "
                              "shared: sign in to each account here, so that this computer can pull too."),
                       Tr::tr("Join"));
    QLineEdit* archive = makeField("teamArchive", Tr::tr("Only if the path differs from the team's"));
    auto* setAside = new QCheckBox(Tr::tr("&Set my own records aside, if I have any"));
    setAside->setObjectName(u"setAside"_s);
    archive->setText(typed.archiveDir);
    setAside->setChecked(typed.setsOwnAside);
    askForServer(workspace, dialog, typed, [archive, setAside](TeamRequest& request) {
        request.archiveDir = archive->text().trimmed();
        request.setsOwnAside = setAside->isChecked();
    });
    dialog->form()->addRow(Tr::tr("A&rchive folder"), withBrowseButton(archive, Browse::Folder));
    dialog->form()->addRow(QString(), setAside);
    return dialog;
}

FormDialog* makeAddressDialog(Workspace& workspace, QWidget* parent, const TeamRequest& typed)
{
    auto* dialog =
        new FormDialog(parent, Tr::tr("The team's address and password"),
                       Tr::tr("For when IT has moved the database, or changed your password."), Tr::tr("Save"));
    askForServer(workspace, dialog, typed);
    return dialog;
}

FormDialog* makeLeaveDialog(Workspace& workspace, QWidget* parent, const TeamRequest& typed)
{
    auto* dialog = new FormDialog(
        parent, Tr::tr("Leave the team?"),
        Tr::tr(
            "This computer goes on alone, with a full copy of the team's records. The two histories cannot be "
            "joined again. If you are the last member, you keep the archive. Otherwise it stays with the others, and "
            "nothing is pulled here until you have chosen another folder, to which the files are copied."),
        Tr::tr("Leave"));
    QLineEdit* backup = makeField("teamBackup", Tr::tr("Only if the server is gone for good"));
    backup->setText(typed.backup);
    dialog->form()->addRow(Tr::tr("From a &backup"), withBrowseButton(backup, Browse::File));
    QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, dialog, backup] {
        submitTeamRequest(workspace, dialog, {.kind = TeamRequest::Kind::Leave, .backup = backup->text().trimmed()});
    });
    return dialog;
}

} // namespace

void askToChangeTeam(Workspace& workspace, QWidget* parent, const TeamRequest& typed, const QString& error)
{
    const auto make = typed.kind == TeamRequest::Kind::Create  ? makeCreateDialog
                      : typed.kind == TeamRequest::Kind::Leave ? makeLeaveDialog
                      : workspace.backend().isInTeam()         ? makeAddressDialog
                                                               : makeJoinDialog;
    FormDialog* dialog = make(workspace, parent, typed);
    dialog->open();
    dialog->showError(error);
    // What was typed before still counts as typed, which Escape does not drop unasked.
    for (QLineEdit* field : dialog->findChildren<QLineEdit*>())
        field->setModified(!error.isEmpty());
}

} // namespace pulldesk::ui
