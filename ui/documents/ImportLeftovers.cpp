#include "ui/documents/ImportLeftovers.h"

#include "core/domain/Text.h"
#include "ui/common/FormDialog.h"
#include "ui/documents/ImportPreview.h"
#include "ui/documents/ImportTable.h"
#include "ui/evidence/ExportActions.h"

#include <QFileInfo>

namespace pulldesk::ui {

void showRowsToCheck(Workspace& workspace, QWidget* parent, const QString& registerName, const QList<RowToCheck>& rows)
{
    auto* dialog = new FormDialog(
        parent, counted(rows.size(), Tr::tr("%1 row to check"), Tr::tr("%1 rows to check")),
        Tr::tr("From %1. The other rows are imported. Mend a skipped one and import again: nothing is added twice.")
            .arg(singleLine(registerName)),
        Tr::tr("&Save the list…"));
    dialog->cancelButton()->setText(Tr::tr("Close"));
    auto* model = new CellModel(ImportPreview::columns(), dialog);
    dialog->form()->addRow(new ImportTable(model, workspace.preferences(), "rowsToCheck", Tr::tr("Rows to check")));
    model->setRows(ImportPreview::linesOf(rows));

    const auto save = [&workspace, dialog, rows](const QString& path) {
        dialog->submit(
            workspace.backend(), [rows, path](Desk& desk) { return exportRowsToCheck(desk, rows, path); },
            [&workspace, path] {
                announceWritten(workspace, Tr::tr("Wrote %1.").arg(QFileInfo(path).fileName()), path);
            },
            Backend::Work::Files);
    };
    QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, dialog, save] {
        chooseNewFile(dialog, Tr::tr("Save the rows to check"),
                      datedName(Tr::tr("Rows to check"), workspace.backend().now()),
                      {Tr::tr("Excel workbook (*.xlsx)"), Tr::tr("CSV (*.csv)")}, save);
    });
    dialog->resize(980, 400);
    dialog->show();
}

} // namespace pulldesk::ui
