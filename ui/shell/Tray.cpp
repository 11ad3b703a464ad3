#include "ui/shell/Tray.h"

#include "ui/shell/StatusLine.h"

#include <QApplication>

namespace pulldesk::ui {
namespace {

/// What the icon shows while pulls cannot go on without a person; null otherwise.
const char* markFor(const Status& status)
{
    if (isPaused(status))
        return "pause";
    return std::ranges::any_of(status.holds, &Hold::needsPerson) ? "warning" : nullptr;
}

} // namespace

Tray::Tray(Workspace& workspace, MainWindow& window)
    : m_workspace(workspace)
    , m_window(window)
    , m_notifier(workspace.backend())
    , m_icon(applicationIcon())
{
    const WindowActions& actions = window.windowActions();
    m_menu.setDefaultAction(m_menu.addAction(tr("Open Pulldesk"), &window, &MainWindow::bringForward));
    m_menu.addActions({actions.pullAll, actions.pause});
    m_menu.addSeparator();
    m_menu.addAction(actions.quit);
    m_icon.setContextMenu(&m_menu);
    m_icon.show();

    connect(&m_icon, &QSystemTrayIcon::activated, &window, [&window](QSystemTrayIcon::ActivationReason reason) {
        if (reason != QSystemTrayIcon::Context)
            window.bringForward();
    });
    connect(&m_icon, &QSystemTrayIcon::messageClicked, this, [this] {
        m_window.showPage(m_notifiedPage);
        m_window.bringForward();
    });
    connect(&window, &MainWindow::statusChanged, this, [this](const Status& status) {
        if (const char* mark = markFor(status); std::exchange(m_mark, mark) != mark)
            m_icon.setIcon(mark ? markedApplicationIcon(mark) : applicationIcon());
        m_icon.setToolTip(tr("Pulldesk: %1\n%2")
                              .arg(describeQueue(status),
                                   counted(status.openDeadLetters, tr("%1 dead letter"), tr("%1 dead letters"))));
    });
    connect(&m_notifier, &Notifier::notified, this, &Tray::notify);
}

void Tray::notify(const QString& title, const QString& text, PageId page)
{
    if (m_window.isActiveWindow())
        return;
    m_notifiedPage = page;
    // Some desktops read markup in a notification, and a hold's reason may quote a vendor.
    if (isAvailable())
        m_icon.showMessage(title, QString(text).replace(u'<', u'‹'), applicationIcon());
    else
        QApplication::alert(&m_window);
}

void Tray::explainStillRunning()
{
    constexpr auto key = "tray/explained"_L1;
    if (m_workspace.preferences().value(key).toBool())
        return;
    m_workspace.preferences().setValue(key, true);
    m_icon.showMessage(tr("Pulldesk is still running"), tr("To quit it, use the menu of this icon."),
                       applicationIcon());
}

} // namespace pulldesk::ui
