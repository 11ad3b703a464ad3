#include "ui/evidence/HandOver.h"

#include "core/engine/evidence/Backup.h"
#include "core/engine/evidence/Closeout.h"
#include "core/engine/evidence/Setup.h"
#include "ui/common/FormDialog.h"
#include "ui/evidence/ExportActions.h"
#include "ui/evidence/ProgressLine.h"

#include <QDir>
#include <QStandardPaths>

namespace pulldesk::ui {
namespace {

QStringList backupFilter()
{
    return {Tr::tr("Pulldesk backup (*.db)")};
}

QStringList setupFilter()
{
    return {Tr::tr("Pulldesk set-up (*.json)")};
}

void openCloseoutDialog(Workspace& workspace, QWidget* parent, const QStringList& projects)
{
    auto* dialog = new FormDialog(parent, Tr::tr("Closeout pack"),
                                  Tr::tr("A folder that is readable without Pulldesk: the files, the register, "
                                         "checksums, an index, and the known gaps."),
                                  Tr::tr("Write pack"));
    QComboBox* project = makeCombo("project");
    for (const QString& name : projects)
        project->addItem(projectName(name), name);
    project->addItem(Tr::tr("Every project, each in a folder of its own"));
    QLineEdit* folder = makeField("folder");
    folder->setAccessibleName(Tr::tr("New folder"));
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    folder->setText(
        QDir::toNativeSeparators(documents.filePath(datedName(Tr::tr("Closeout"), workspace.backend().now()))));
    auto* progress = new ProgressLine(Tr::tr("Copied %L1 of %L2 files"));
    dialog->form()->addRow(Tr::tr("&Project"), project);
    dialog->form()->addRow(Tr::tr("New &folder"), withBrowseButton(folder, Browse::Folder));
    dialog->form()->addRow(progress);
    dialog->setMinimumWidth(580);
    dialog->allowCancellingWork();

    QObject::connect(dialog, &FormDialog::refused, progress, &ProgressLine::finish);
    QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, dialog, project, folder, progress] {
        const auto name =
            project->currentData().isValid() ? std::optional(project->currentData().toString()) : std::nullopt;
        const QString path = QDir::fromNativeSeparators(folder->text().trimmed());
        if (!QDir::isAbsolutePath(path))
            return dialog->showError(Tr::tr("Give the folder's whole path."));
        dialog->submit(
            workspace.backend(),
            [name, path, report = progress->start()](Desk& desk) { return writeCloseout(desk, name, path, report); },
            [&workspace, path](const CloseoutReport& report) {
                const QString text = Tr::tr("The pack holds %1, and lists %2.")
                                         .arg(counted(report.files, Tr::tr("%1 file"), Tr::tr("%1 files")),
                                              counted(report.gaps, Tr::tr("%1 known gap"), Tr::tr("%1 known gaps")));
                announceWritten(workspace, text, path);
            },
            Backend::Work::Files);
    });
    dialog->open();
}

} // namespace

void askToWriteCloseout(Workspace& workspace, QWidget* parent)
{
    workspace.withChoices(parent, [&workspace, parent](const Choices& choices) {
        openCloseoutDialog(workspace, parent, choices.projects);
    });
}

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
        auto* dialog = new FormDialog(
            parent, Tr::tr("Restore this backup?"),
            Tr::tr(
                "Documents, history and settings go back to what the backup holds. The present database is kept under "
                "another name, and the archive's files stay as they are."),
            Tr::tr("Restore"));
        dialog->form()->addRow(Tr::tr("Backup"), makeLabel(QDir::toNativeSeparators(path)));
        const auto inspect = [path](Desk&) -> Result<void> {
            const auto version = inspectDatabase(path, Inspection::Thorough);
            return version ? Result<void>() : Error{version.error().message};
        };
        QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, dialog, inspect, restore, path] {
            dialog->submit(
                workspace.backend(), inspect, [restore, path] { restore(path); }, Backend::Work::Files);
        });
        dialog->open();
    });
}

void askToExportSetup(Workspace& workspace, QWidget* parent)
{
    chooseNewFile(parent, Tr::tr("Export the set-up"), Tr::tr("Pulldesk set-up"), setupFilter(),
                  [&workspace](const QString& path) {
                      workspace.act([path](Desk& desk) { return exportSetup(desk, path); },
                                    [&workspace](const ExportedSetup& written) {
                                        emit workspace.toastRequested(
                                            {Tr::tr("The set-up is written. %1").arg(written.summary()),
                                             written.signedLinks > 0 ? Tone::Warning : Tone::Good});
                                    },
                                    Backend::Work::Files);
                  });
}

void askToImportSetup(Workspace& workspace, QWidget* parent)
{
    chooseFile(parent, Tr::tr("Import a set-up"), setupFilter(), [&workspace](const QString& path) {
        workspace.act([path](Desk& desk) { return importSetup(desk, path); },
                      [&workspace](const SetupReport& report) {
                          emit workspace.toastRequested(
                              {report.summary(), report.accountsAdded.isEmpty() ? Tone::Good : Tone::Warning});
                      },
                      Backend::Work::Files);
    });
}

} // namespace pulldesk::ui
