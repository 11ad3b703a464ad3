#include "ui/evidence/BackupDialogs.h"

#include "core/engine/evidence/Backup.h"
#include "ui/common/FormDialog.h"
#include "ui/evidence/ExportActions.h"

#include <QDir>

namespace pulldesk::ui {
namespace {

QStringList backupFilter()
{
    return {Tr::tr("Pulldesk backup (*.db)")};
}

struct RestorePreview
{
    QList<BackupFact> facts;
    qint64 laterRevisions = 0;
    bool isForTeam = false;
};

Result<RestorePreview> previewRestore(const Desk& desk, const QString& path)
{
    const auto backup = inspectBackup(path);
    if (!backup)
        return backup.error();
    return RestorePreview{describeBackup(*backup, desk.zone()), revisionsAfter(*backup, desk),
                          desk.folder().isInTeam()};
}

void confirmRestore(QWidget* parent, const QString& path, const RestorePreview& preview,
                    const std::function<void(const QString&)>& restore)
{
    auto* dialog =
        new FormDialog(parent, Tr::tr("Restore this backup?"),
                       Tr::tr("Documents, history and settings go back to what the backup holds. The present "
                              "database is kept under another name, and the archive's files stay as they are."),
                       Tr::tr("Restore"));
    QLabel* name = makeLabel(QFileInfo(path).fileName());
    name->setToolTip(plainTip(QDir::toNativeSeparators(path)));
    dialog->form()->addRow(Tr::tr("Backup"), name);
    for (const BackupFact& fact : preview.facts)
        dialog->form()->addRow(fact.label, makeLabel(fact.text, TextStyle::Body, "backupFact"));
    if (preview.isForTeam)
        dialog->form()->addRow(
            makeLabel(Tr::tr("This takes the whole team back. Pulldesk must be closed on every other workstation."),
                      TextStyle::Error));
    if (preview.laterRevisions > 0) {
        dialog->form()->addRow(makeLabel(counted(preview.laterRevisions,
                                                 Tr::tr("%1 revision has come in here since. It leaves the history; if "
                                                        "it is still current, the next pull finds it again."),
                                                 Tr::tr("%1 revisions have come in here since. They leave the history; "
                                                        "the next pull finds those again that are still current.")),
                                         TextStyle::Error, "laterRevisions"));
    }
    QObject::connect(dialog, &FormDialog::submitted, dialog, [dialog, restore, path] {
        dialog->accept();
        restore(path);
    });
    dialog->open();
}

} // namespace

void askToBackUp(Workspace& workspace, QWidget* parent)
{
    chooseNewFile(parent, Tr::tr("Back up the database"), datedName(u"Pulldesk"_s, workspace.backend().now()),
                  backupFilter(), [&workspace](const QString& path) {
                      workspace.act([path](Desk& desk) { return backUp(desk, path); },
                                    [&workspace] {
                                        emit workspace.toastRequested(
                                            {Tr::tr("The backup is written. It holds the history and each tracked "
                                                    "link, with any signature, but not the archive's files.")});
                                    },
                                    Backend::Work::Files);
                  });
}

void askToRestore(Workspace& workspace, QWidget* parent, const std::function<void(const QString&)>& restore)
{
    chooseFile(parent, Tr::tr("Choose a backup"), backupFilter(), [&workspace, parent, restore](const QString& path) {
        workspace.act(
            [path](Desk& desk) { return previewRestore(desk, path); },
            [parent, path, restore](const RestorePreview& preview) { confirmRestore(parent, path, preview, restore); },
            Backend::Work::Files);
    });
}

} // namespace pulldesk::ui
