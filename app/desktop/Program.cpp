#include "app/desktop/Program.h"

#include "app/desktop/StartAtLogin.h"
#include "core/accounts/RefreshGuard.h"
#include "core/engine/team/TeamSetup.h"
#include "ui/common/FormDialog.h"
#include "ui/settings/TeamDialogs.h"

#include <QDir>
#include <QProcess>
#include <QTextStream>

namespace pulldesk::desktop {
namespace {

constexpr int refusedStatus = 2;

} // namespace

Program::Opened::Opened(const DataFolder& folder, Clock& clock, ui::Surroundings surroundings)
    : backend(folder, clock)
    , workspace(backend, std::move(surroundings))
    , window(workspace)
    , tray(workspace, window)
{
}

Program::Program(Options options)
    : m_options(std::move(options))
    , m_folder(DataFolder::locate(m_options.dataDir))
{
    connect(&m_stopRequests, &StopRequests::stopRequested, this, &Program::quit);
    QCoreApplication::instance()->installEventFilter(this);
}

bool Program::eventFilter(QObject* watched, QEvent* event)
{
    // A desktop that ends its session tells the application to quit. Qt would do so without stopping the engine.
    if (event->type() == QEvent::Quit && watched == QCoreApplication::instance()) {
        quit();
        return true;
    }
    if (event->type() == QEvent::Close && watched == window()) {
        event->ignore();
        m_opened->workspace.edits().afterSaving([this] { closeWindow(); });
        return true;
    }
    return false;
}

void Program::start()
{
    if (m_options.demo) {
        auto demo = Demo::start(m_options.dataDir, m_clock);
        if (!demo)
            return refuse(demo.error().message);
        m_demo = std::move(*demo);
        m_demoVendors = std::make_unique<demo::VendorServers>();
        m_demoSurroundings = std::make_unique<DemoSurroundings>(m_demoVendors->accounts());
        m_folder = m_demo->folder();
    }
    m_instance = std::make_unique<SingleInstance>(m_folder);
    if (!m_instance->claim()) {
        if (m_options.minimized || m_instance->callOther())
            return emit finished(0);
        return refuse(tr("Another Pulldesk window has %1 open, and does not answer.")
                          .arg(QDir::toNativeSeparators(m_folder.path())));
    }
    unlockTeam(m_folder, this, [this](const QString& problem) {
        openFolder();
        if (m_opened && !problem.isEmpty())
            emit m_opened->workspace.toastRequested({problem, ui::Tone::Bad});
    });
}

void Program::openFolder()
{
    if (const auto prepared = m_folder.prepare(); !prepared)
        return refuse(prepared.error().message,
                      prepared.error().kind == DatabaseProblem::Kind::Damaged ? m_folder.backups() : QStringList());
    if (!m_log)
        m_log = std::make_unique<LogFile>(m_folder.logPath());
    openWindow();
}

void Program::openWindow()
{
    m_opened = std::make_unique<Opened>(m_folder, m_clock, surroundings());
    ui::MainWindow* window = &m_opened->window;
    connect(m_instance.get(), &SingleInstance::called, window, &ui::MainWindow::bringForward);
    connect(window->windowActions().quit, &QAction::triggered, this,
            [this, window] { window->confirmQuit([this] { quit(); }); });
    connect(window->windowActions().demo, &QAction::triggered, this, &Program::startDemo);
    connect(window, &ui::MainWindow::restoreRequested, this,
            [this](const QString& backup) { closeThen([this, backup] { restore(backup); }); });
    connect(&m_opened->workspace, &ui::Workspace::teamChangeRequested, this,
            [this](const TeamRequest& request) { closeThen([this, request] { changeMembership(request); }); });
    window->fitToScreen();
    if (!std::exchange(m_options.minimized, false))
        window->show();
    else if (!ui::Tray::isAvailable())
        window->showMinimized();
}

void Program::closeWindow()
{
    if (m_demo)
        return window()->windowActions().quit->trigger();
    if (!ui::Tray::isAvailable())
        return askToStopPulls();
    window()->hide();
    m_opened->tray.explainStillRunning();
}

void Program::askToStopPulls()
{
    if (m_closeQuestion && m_closeQuestion->isVisible())
        return;
    auto* dialog = new ui::FormDialog(window(), tr("Quit, and stop pulling?"),
                                      tr("This desktop has no notification area, so closing the window quits Pulldesk. "
                                         "Nothing is pulled until you start it again. Minimised, it goes on."),
                                      tr("Quit"));
    connect(dialog->addButton(tr("&Minimise"), "minimise"), &QPushButton::clicked, this, [this, dialog] {
        dialog->accept();
        window()->showMinimized();
    });
    connect(dialog, &ui::FormDialog::submitted, this, [this, dialog] {
        dialog->accept();
        window()->windowActions().quit->trigger();
    });
    m_closeQuestion = dialog;
    dialog->open();
}

ui::Surroundings Program::surroundings()
{
    if (m_demoSurroundings)
        return m_demoSurroundings->surroundings();
    return {.startsAtLogin = startsAtLogin, .setStartsAtLogin = [dataDir = m_options.dataDir](bool wanted) {
                return setStartsAtLogin(wanted, dataDir);
            }};
}

void Program::refuse(const QString& message, const QStringList& backups)
{
    QTextStream(stderr) << message << Qt::endl;
    ui::applyTheme(ui::ThemeChoice::System);
    auto* dialog = new ui::FormDialog(nullptr, tr("Pulldesk cannot start"), message, tr("Restore"));
    dialog->cancelButton()->setText(tr("Quit"));
    connect(dialog, &QDialog::rejected, this, [this] { emit finished(refusedStatus); });
    if (backups.isEmpty()) {
        dialog->submitButton()->hide();
        return dialog->show();
    }
    QComboBox* choice = ui::makeCombo("backup");
    choice->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const QString& backup : backups)
        choice->addItem(QFileInfo(backup).completeBaseName(), backup);
    dialog->form()->addRow(tr("Daily &backup"), choice);
    dialog->form()->addRow(
        ui::makeLabel(tr("The damaged database is kept under another name. Files in the archive stay as they are."),
                      ui::TextStyle::Muted));
    connect(dialog, &ui::FormDialog::submitted, this, [this, dialog, choice] {
        if (const auto restored = m_folder.restore(choice->currentData().toString()); !restored)
            return dialog->showError(restored.error().message);
        dialog->accept();
        openFolder();
    });
    dialog->show();
}

void Program::changeMembership(const TeamRequest& request)
{
    auto* note = new ui::FormDialog(
        nullptr, tr("One moment"),
        tr("Pulldesk opens again when this is done. Copying years of records takes some minutes."), {});
    note->submitButton()->hide();
    note->cancelButton()->setEnabled(false);
    note->cancelButton()->hide();
    note->show();
    changeTeam(m_folder, request, this, [this, note, request](const Result<TeamOutcome>& outcome) {
        note->accept();
        openFolder();
        if (!m_opened)
            return;
        const TeamRequest::Kind kind = request.kind;
        if (m_lastPage == ui::PageId::Settings)
            m_opened->window.showTeam();
        if (!outcome && kind != TeamRequest::Kind::Restore)
            return ui::askToChangeTeam(m_opened->workspace, window(), request, outcome.error().message);
        const QString done = kind == TeamRequest::Kind::Restore ? tr("The backup is restored, for the whole team.")
                             : kind == TeamRequest::Kind::Leave
                                 ? tr("This computer has left the team, with a copy of its records.")
                                 : tr("This computer is in the team.");
        emit m_opened->workspace.toastRequested(!outcome ? ui::Toast{outcome.error().message, ui::Tone::Bad}
                                                : outcome->advice.isEmpty()
                                                    ? ui::Toast{done}
                                                    : ui::Toast{done + u' ' + outcome->advice, ui::Tone::Warning});
    });
}

void Program::restore(const QString& backup)
{
    if (m_folder.isInTeam())
        return changeMembership({.kind = TeamRequest::Kind::Restore, .backup = backup});
    const auto restored = m_folder.restore(backup);
    openFolder();
    if (m_opened) {
        emit m_opened->workspace.toastRequested(
            restored ? ui::Toast{tr(
                "The backup is restored. If the archive is elsewhere on this computer, say so under Settings.")}
                     : ui::Toast{restored.error().message, ui::Tone::Bad});
    }
}

void Program::closeThen(const std::function<void()>& next)
{
    if (!m_opened)
        return next();
    if (std::exchange(m_closing, true))
        return;
    const auto finish = [this, next] {
        m_opened.reset();
        m_closing = false;
        next();
    };
    connect(&m_opened->backend, &ui::Backend::stopped, this, finish,
            Qt::ConnectionType(Qt::QueuedConnection | Qt::SingleShotConnection));
    for (QDialog* dialog : m_opened->window.findChildren<QDialog*>())
        dialog->reject();
    m_lastPage = m_opened->window.page();
    m_opened->window.hide();
    m_opened->backend.stop();
}

void Program::quit()
{
    // The window's account tests refresh tokens too, so the engine's word is not enough.
    closeThen([this] { afterRefreshes(this, [this] { emit finished(0); }); });
    QTimer::singleShot(stopBudget, this, [this] { afterRefreshes(this, [this] { emit gaveUpStopping(); }); });
    if (m_opened)
        m_opened->workspace.preferences().sync();
}

// A process of its own, so that real pulls go on meanwhile.
void Program::startDemo()
{
    if (!QProcess::startDetached(QCoreApplication::applicationFilePath(), {u"--demo"_s}))
        emit m_opened->workspace.toastRequested({tr("The demo could not be started."), ui::Tone::Bad});
}

} // namespace pulldesk::desktop
