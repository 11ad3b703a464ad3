#pragma once

#include "app/common/Demo.h"
#include "app/common/LogFile.h"
#include "app/common/StopRequests.h"
#include "app/demo/vendors/VendorServers.h"
#include "app/desktop/DemoSurroundings.h"
#include "app/desktop/SingleInstance.h"
#include "core/engine/team/TeamTime.h"
#include "ui/shell/Tray.h"

namespace pulldesk::desktop {

struct Options
{
    QString dataDir;
    bool demo = false;
    bool minimized = false;
};

/// The desktop program from its start to its end: the data folder, the window, and what closing it means.
class Program : public QObject
{
    Q_OBJECT

public:
    explicit Program(Options options);

    /// finished() follows, possibly before this returns.
    void start();
    /// Null while there is none.
    ui::MainWindow* window() const { return m_opened ? &m_opened->window : nullptr; }

    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    void finished(int status);
    /// Quitting has spent the stop budget, on a locked database say. The preferences are saved and no token refresh is
    /// under way, so the process can end as it is.
    void gaveUpStopping();

private:
    /// All that has the database open.
    struct Opened
    {
        Opened(const DataFolder& folder, Clock& clock, ui::Surroundings surroundings);

        ui::Backend backend;
        ui::Workspace workspace;
        ui::MainWindow window;
        ui::Tray tray;
    };

    void openFolder();
    void openWindow();
    void closeWindow();
    void askToStopPulls();
    ui::Surroundings surroundings();
    void refuse(const QString& message, const QStringList& backups = {});
    void restore(const QString& backup);
    void changeMembership(const TeamRequest& request);
    void closeThen(const std::function<void()>& next);
    void quit();
    void startDemo();

    Options m_options;
    DataFolder m_folder;
    TeamClock m_clock{m_folder};
    StopRequests m_stopRequests;
    std::unique_ptr<Demo> m_demo;
    std::unique_ptr<demo::VendorServers> m_demoVendors;
    std::unique_ptr<DemoSurroundings> m_demoSurroundings;
    std::unique_ptr<SingleInstance> m_instance;
    std::unique_ptr<LogFile> m_log;
    std::unique_ptr<Opened> m_opened;
    QPointer<QWidget> m_closeQuestion;
    ui::PageId m_lastPage = ui::PageId::Overview; ///< Of the window that was closed last.
    bool m_closing = false;
};

} // namespace pulldesk::desktop
