#include "ui/evidence/SetupDialogs.h"

#include "core/engine/evidence/Setup.h"
#include "ui/common/FormDialog.h"

namespace pulldesk::ui {
namespace {

QStringList setupFilter()
{
    return {Tr::tr("Pulldesk set-up (*.json)")};
}

} // namespace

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
