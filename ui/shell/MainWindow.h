#pragma once

#include "ui/common/LiveQuery.h"
#include "ui/common/Page.h"
#include "ui/shell/WindowActions.h"

#include <QMainWindow>

class QStackedWidget;

namespace pulldesk::ui {

class FormDialog;
class HelpWindow;
class NoticeBanners;
class Sidebar;
class StatusLine;
class ToastBar;

class MainWindow : public QMainWindow
{
    Q_OBJECT

public:
    explicit MainWindow(Workspace& workspace);

    const WindowActions& windowActions() const { return m_actions; }
    void showPage(PageId page);
    PageId page() const;
    void showTeam();
    /// From the tray, or from behind other windows.
    void bringForward();
    /// Before it is first shown: has it fill a screen that is too small for its size.
    void fitToScreen();
    /// Calls `quit` at once, or after asking if that would lose something.
    void confirmQuit(const std::function<void()>& quit);

signals:
    void statusChanged(const pulldesk::Status& status);
    /// The person has confirmed. The database must be closed first, which is the program's job.
    void restoreRequested(const QString& backup);

protected:
    void hideEvent(QHideEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void addPages();
    void addPage(Page* page, const char* name, const char* icon, const QString& title);
    Page* currentPage() const;
    void makeMenus();
    void makeToolBar();
    QWidget* makeTroubleBanner();
    void showStatus(const Status& status);
    QString lossOnQuit() const;
    void find();
    void showManual();

    Workspace& m_workspace;
    WindowActions m_actions;
    QStackedWidget* m_pages;
    QList<QAction*> m_pageActions;
    QList<QAction*> m_exportActions;
    Sidebar* m_sidebar = nullptr;
    ToastBar* m_toasts = nullptr;
    NoticeBanners* m_notices;
    StatusLine* m_statusLine;
    QPointer<HelpWindow> m_help;
    QPointer<FormDialog> m_quitQuestion;
    LiveQuery m_liveStatus;
};

} // namespace pulldesk::ui
