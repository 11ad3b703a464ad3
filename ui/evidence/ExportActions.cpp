#include "ui/evidence/ExportActions.h"

#include "ui/common/FormDialog.h"

#include <QFileInfo>

namespace pulldesk::ui {
namespace {

template<typename IdType>
void askToExportRows(Workspace& workspace, QWidget* parent, const QString& name, const IdQuery<IdType>& query,
                     Result<ExportReport> (*write)(Desk&, const QList<IdType>&, const QString&))
{
    askToExport(workspace, parent, datedName(name, workspace.backend().now()),
                [query, write](Desk& desk, const QString& path) { return write(desk, query(desk), path); });
}

} // namespace

void askToExport(Workspace& workspace, QWidget* parent, const QString& name, const WriteExport& write)
{
    const QStringList formats{Tr::tr("Excel workbook (*.xlsx)"), Tr::tr("CSV (*.csv)"), Tr::tr("JSON (*.json)")};
    const auto run = [&workspace, write](const QString& path) {
        emit workspace.toastRequested({Tr::tr("Exporting…"), Tone::Accent});
        workspace.act([write, path](Desk& desk) { return write(desk, path); },
                      [&workspace, path](const ExportReport& report) {
                          const QString text =
                              Tr::tr("Wrote %1 to %2. %3")
                                  .arg(counted(report.rows, Tr::tr("%1 row"), Tr::tr("%1 rows")),
                                       QFileInfo(path).fileName(), signedLinksWarning(report.signedLinks));
                          announceWritten(workspace, text.trimmed(), path);
                      },
                      Backend::Work::Files);
    };
    chooseNewFile(parent, Tr::tr("Export what the filter shows"), name, formats, run);
}

void askToExportRegister(Workspace& workspace, QWidget* parent, const IdQuery<DocumentId>& query)
{
    askToExportRows(workspace, parent, Tr::tr("Register"), query, exportRegister);
}

void askToExportHistory(Workspace& workspace, QWidget* parent, const IdQuery<DocumentId>& query)
{
    askToExportRows(workspace, parent, Tr::tr("History"), query, exportHistory);
}

void askToExportDeadLetters(Workspace& workspace, QWidget* parent, const IdQuery<DeadLetterId>& query)
{
    askToExportRows(workspace, parent, Tr::tr("Dead letters"), query, exportDeadLetters);
}

QString datedName(const QString& name, Instant now)
{
    return name + u' ' + toDateTime(now).toLocalTime().date().toString(Qt::ISODate);
}

void announceWritten(Workspace& workspace, const QString& text, const QString& path)
{
    emit workspace.toastRequested(
        {text, Tone::Good, Tr::tr("Open"), [&workspace, path] { workspace.open(QUrl::fromLocalFile(path)); }});
}

} // namespace pulldesk::ui
