#include "ui/shell/WindowActions.h"

#include "core/vendors/Vendors.h"
#include "ui/accounts/AccountWizard.h"
#include "ui/chase/ChaseDialog.h"
#include "ui/documents/DocumentDialogs.h"
#include "ui/documents/HistoryDialog.h"
#include "ui/documents/ImportDialog.h"
#include "ui/documents/SearchDialog.h"
#include "ui/evidence/BackupDialogs.h"
#include "ui/evidence/CloseoutDialog.h"
#include "ui/evidence/SetupDialogs.h"
#include "ui/evidence/VerifyDialog.h"

#include <QClipboard>
#include <QDir>
#include <QGuiApplication>

namespace pulldesk::ui {
namespace {

void showAbout(Workspace& workspace, QWidget* window)
{
    auto* dialog = new FormDialog(
        window, Tr::tr("Pulldesk %1").arg(QStringLiteral(PULLDESK_VERSION)),
        Tr::tr("A missing document is either absent at the vendor, or visible with its reason."), Tr::tr("Close"));
    dialog->form()->addRow(Tr::tr("Data folder"),
                           makeLabel(QDir::toNativeSeparators(workspace.backend().folder().path())));
    dialog->form()->addRow(
        Tr::tr("Built with"),
        makeLabel(Tr::tr("Qt %1, under the LGPL version 3. THIRD-PARTY.md names the other libraries.")
                      .arg(QLatin1StringView(qVersion()))));
    dialog->cancelButton()->hide();
    QObject::connect(dialog, &FormDialog::submitted, dialog, &QDialog::accept);
    dialog->open();
}

void openArchiveFolder(Workspace& workspace, QWidget* /*window*/)
{
    workspace.act([](Desk& desk) -> Result<QString> { return desk.settings.ensureArchive().root(); },
                  [&workspace](const QString& root) { workspace.open(QUrl::fromLocalFile(root)); },
                  Backend::Work::Files);
}

void togglePause(Workspace& workspace, bool paused)
{
    if (paused)
        workspace.resume();
    else
        workspace.act([](Desk& desk) { return desk.queue.pause(); });
}

} // namespace

WindowActions::WindowActions(Workspace& workspace, QWidget* window)
    : addAccount(makeAction(window, "addAccount", "accounts", Tr::tr("Add &account…")))
    , addLinks(makeAction(window, "addLinks", "add", Tr::tr("Add &links…"), QKeySequence::New))
    , expect(makeAction(window, "expect", "later", Tr::tr("Add an e&xpected document…")))
    , importRegister(makeAction(window, "importRegister", "import", Tr::tr("&Import register…"), QKeySequence::Open))
    , paste(makeAction(window, "paste", "copy", Tr::tr("&Paste links or rows…"), QKeySequence::Paste))
    , history(makeAction(window, "history", "clock", Tr::tr("&History of changes…"), Qt::CTRL | Qt::Key_H))
    , pullAll(makeAction(window, "pullAll", "pull", Tr::tr("Pull all"), Qt::Key_F5))
    , pause(makeAction(window, "pause", "pause", {}))
    , verify(makeAction(window, "verify", "verify", Tr::tr("&Verify the archive…")))
    , closeout(makeAction(window, "closeout", "export", Tr::tr("&Closeout pack…")))
    , openArchive(makeAction(window, "openArchive", "folder", Tr::tr("&Open the archive")))
    , backUp(makeAction(window, "backUp", "backup", Tr::tr("&Back up…")))
    , restore(makeAction(window, "restoreBackup", "restore", Tr::tr("&Restore a backup…")))
    , exportSetup(makeAction(window, "exportSetup", "settings", Tr::tr("&Set-up…")))
    , importSetup(makeAction(window, "importSetup", "settings", Tr::tr("Import a &set-up…")))
    , find(makeAction(window, "find", "search", Tr::tr("&Find on this page"), QKeySequence::Find))
    , search(makeAction(window, "searchAll", "search", Tr::tr("&Search all projects…"), Qt::CTRL | Qt::Key_K))
    , chase(makeAction(window, "chase", "mail", Tr::tr("C&hase what is due…"), Qt::CTRL | Qt::Key_M))
    , manual(makeAction(window, "manual", "help", Tr::tr("&Manual"), Qt::Key_F1))
    , demo(makeAction(window, "demo", "resume", Tr::tr("Try the &demo")))
    , openLog(makeAction(window, "openLog", "file", Tr::tr("Open the &log")))
    , about(makeAction(window, "about", "info", Tr::tr("&About Pulldesk")))
    , quit(makeAction(window, "quit", "close", Tr::tr("&Quit"), Qt::CTRL | Qt::Key_Q))
{
    addAccount->setStatusTip(Tr::tr("Sign in to %1, and tick your projects.").arg(namesOfApiVendors()));
    importRegister->setStatusTip(Tr::tr("Track every row of an Excel or CSV register."));
    addLinks->setStatusTip(Tr::tr("Paste the links of a few documents."));
    demo->setStatusTip(Tr::tr("See it work first, with made-up projects. Nothing leaves this computer."));
    search->setIconText(Tr::tr("Search (%1)").arg(search->shortcut().toString(QKeySequence::NativeText)));
    chase->setIconText(Tr::tr("Chase"));
    demo->setVisible(!workspace.surroundings().isDemo);
    restore->setEnabled(!workspace.surroundings().isDemo);
    setPaused(false);

    const auto on = [&](QAction* action, void (*run)(Workspace&, QWidget*)) {
        QObject::connect(action, &QAction::triggered, window, [&workspace, window, run] {
            workspace.edits().afterSaving([&workspace, window, run] { run(workspace, window); });
        });
    };
    on(addAccount, [](Workspace& shared, QWidget* parent) {
        (new AccountWizard(shared, parent, AccountWizard::Goal::Add))->open();
    });
    on(addLinks, askToAddDocuments);
    on(expect, askToExpectDocument);
    on(history, [](Workspace& shared, QWidget* parent) { (new HistoryDialog(shared, parent))->open(); });
    on(importRegister, askToImportRegister);
    on(paste, [](Workspace& shared, QWidget* parent) {
        importPastedRows(shared, parent, QGuiApplication::clipboard()->text());
    });
    on(pullAll,
       [](Workspace& shared, QWidget*) { shared.pull([](Desk& desk) { return desk.queue.pullEverything(); }); });
    on(verify, [](Workspace& shared, QWidget* parent) { (new VerifyDialog(shared, parent))->open(); });
    on(search, [](Workspace& shared, QWidget* parent) { (new SearchDialog(shared, parent))->open(); });
    on(chase, [](Workspace& shared, QWidget* parent) { askToChase(shared, parent, draftDueChases); });
    on(closeout, askToWriteCloseout);
    on(openArchive, openArchiveFolder);
    on(backUp, askToBackUp);
    on(exportSetup, askToExportSetup);
    on(importSetup, askToImportSetup);
    on(openLog,
       [](Workspace& shared, QWidget*) { shared.open(QUrl::fromLocalFile(shared.backend().folder().logPath())); });
    on(about, showAbout);
    QObject::connect(pause, &QAction::triggered, window,
                     [&workspace, action = pause] { togglePause(workspace, action->data().toBool()); });
}

void WindowActions::setPaused(bool paused) const
{
    if (pause->data() == paused)
        return;
    pause->setData(paused);
    pause->setText(paused ? Tr::tr("Resume all") : Tr::tr("Pause all"));
    pause->setIcon(themedIcon(paused ? "resume" : "pause"));
}

} // namespace pulldesk::ui
