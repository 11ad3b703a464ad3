#include "ui/settings/ArchiveMoveDialog.h"

#include "core/engine/evidence/ArchiveMove.h"
#include "ui/common/FormDialog.h"
#include "ui/evidence/ProgressLine.h"

#include <QDir>
#include <QRadioButton>

namespace pulldesk::ui {

void askToMoveArchive(Workspace& workspace, QWidget* parent, const QString& folder,
                      const std::function<void(const QString& outcome)>& goOn)
{
    auto* dialog =
        new FormDialog(parent, Tr::tr("Change the archive"),
                       Tr::tr("The archive is to be %1.").arg(QDir::toNativeSeparators(folder)), Tr::tr("Go on"));
    auto* move =
        new QRadioButton(Tr::tr("&Move the stored files there. Each copy is checked before an original is removed"));
    auto* leave = new QRadioButton(Tr::tr("Move &nothing: they are there already, or are to stay behind"));
    move->setObjectName(u"moveFiles"_s);
    leave->setObjectName(u"leaveFiles"_s);
    move->setChecked(true);
    workspace.backend().run([](Desk& desk) { return Result<bool>(desk.queries.archive().belongsToOthers()); }, move,
                            [move](const Result<bool>& onlyCopies) {
                                if (onlyCopies && *onlyCopies)
                                    move->setText(
                                        Tr::tr("&Copy the stored files there. The originals are not yours to remove"));
                            },
                            Backend::Work::Files);
    auto* progress = new ProgressLine(Tr::tr("Copied %L1 of %L2 files"));
    for (QWidget* line : std::initializer_list<QWidget*>{move, leave, progress})
        dialog->form()->addRow(line);
    dialog->setMinimumWidth(580);
    dialog->allowCancellingWork();

    QObject::connect(dialog, &FormDialog::refused, progress, &ProgressLine::finish);
    QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, dialog, move, progress, folder, goOn] {
        if (!move->isChecked()) {
            dialog->accept();
            return goOn({});
        }
        dialog->submit(
            workspace.backend(),
            [folder, report = progress->start()](Desk& desk) { return moveArchive(desk, folder, report); },
            [goOn](const MovedArchive& moved) { goOn(moved.summary()); }, Backend::Work::Files);
    });
    dialog->open();
}

} // namespace pulldesk::ui
