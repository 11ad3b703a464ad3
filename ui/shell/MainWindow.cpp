#include "ui/shell/MainWindow.h"

#include "ui/accounts/AccountsPage.h"
#include "ui/activity/ActivityPage.h"
#include "ui/arrivals/ArrivalsPage.h"
#include "ui/arrivals/AsOfPage.h"
#include "ui/common/SearchUpkeep.h"
#include "ui/deadletters/DeadLettersPage.h"
#include "ui/documents/DocumentsPage.h"
#include "ui/documents/ImportDialog.h"
#include "ui/evidence/BackupDialogs.h"
#include "ui/logs/LogsPage.h"
#include "ui/overview/OverviewPage.h"
#include "ui/settings/SettingsPage.h"
#include "ui/settings/TeamDialogs.h"
#include "ui/shell/HelpWindow.h"
#include "ui/shell/NoticeBanners.h"
#include "ui/shell/Sidebar.h"
#include "ui/shell/StatusLine.h"
#include "ui/shell/ToastBar.h"
#include "ui/shell/UndoAction.h"

#include <QActionGroup>
#include <QApplication>
#include <QDropEvent>
#include <QMenuBar>
#include <QMimeData>
#include <QScreen>
#include <QStackedWidget>
#include <QToolBar>

namespace pulldesk::ui {
namespace {

constexpr auto geometryKey = "window/geometry"_L1;

/// Null is a separator.
template<typename Holder>
void addEntries(Holder* holder, const QList<QAction*>& actions)
{
    for (QAction* action : actions) {
        if (action)
            holder->addAction(action);
        else
            holder->addSeparator();
    }
}

/// The pages' one-letter keys are in the Actions menu too, so Qt would obey them while any menu is open.
class MenuKeys final : public QObject
{
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->modifiers() == Qt::NoModifier)
            event->accept();
        return false;
    }
};

} // namespace

MainWindow::MainWindow(Workspace& workspace)
    : m_workspace(workspace)
    , m_actions(workspace, this)
    , m_pages(new QStackedWidget)
    , m_notices(new NoticeBanners(workspace))
    , m_statusLine(new StatusLine(workspace.backend()))
    , m_liveStatus(workspace.backend(), nullptr)
{
    setWindowTitle(workspace.surroundings().isDemo ? tr("Pulldesk demo") : tr("Pulldesk"));
    setWindowIcon(applicationIcon());
    setAcceptDrops(true);
    setContextMenuPolicy(Qt::NoContextMenu);
    addPages();
    m_sidebar = new Sidebar(m_pageActions);
    m_toasts = new ToastBar;
    QWidget* content = makePanel("clear", column({makeTroubleBanner(), m_notices, m_pages, m_toasts}, 0));
    setCentralWidget(makePanel("clear", row({m_sidebar, content}, 0)));
    setStatusBar(m_statusLine);
    makeMenus();
    makeToolBar();
    if (!restoreGeometry(workspace.preferences().value(geometryKey).toByteArray()))
        resize(1280, 720);

    connect(&workspace, &Workspace::toastRequested, m_toasts, &ToastBar::present);
    connect(m_toasts, &ToastBar::undoRequested, &workspace, &Workspace::undoRequested);
    connect(&workspace, &Workspace::pageRequested, this, &MainWindow::showPage);
    connect(m_actions.find, &QAction::triggered, this, &MainWindow::find);
    connect(m_actions.manual, &QAction::triggered, this, &MainWindow::showManual);
    connect(m_actions.restore, &QAction::triggered, this, [this] {
        m_workspace.edits().afterSaving([this] {
            askToRestore(m_workspace, this, [this](const QString& backup) { emit restoreRequested(backup); });
        });
    });
    m_liveStatus.ask([](Desk& desk) { return desk.queries.status(); },
                     [this](const Status& status) { showStatus(status); });
    if (!workspace.backend().isInTeam())
        new SearchUpkeep(workspace.backend(), this);
    showPage(PageId::Overview);
}

void MainWindow::addPages()
{
    auto* deadLetters = new DeadLettersPage(m_workspace);
    auto* documents = new DocumentsPage(m_workspace);
    auto* arrivals = new ArrivalsPage(m_workspace);
    addPage(new OverviewPage(m_workspace,
                             {m_actions.addAccount, m_actions.importRegister, m_actions.addLinks, m_actions.demo}),
            "overviewPage", "overview", tr("Overview"));
    addPage(new ActivityPage(m_workspace), "activityPage", "activity", tr("Activity"));
    addPage(deadLetters, "deadLettersPage", "dead-letters", tr("Dead letters"));
    addPage(documents, "documentsPage", "documents", tr("Documents"));
    addPage(new LogsPage(m_workspace), "logsPage", "note", tr("Logs"));
    addPage(arrivals, "arrivalsPage", "pull", tr("Arrivals"));
    addPage(new AsOfPage(m_workspace), "asOfPage", "calendar", tr("As of"));
    addPage(new AccountsPage(m_workspace, m_actions.addAccount), "accountsPage", "accounts", tr("Accounts"));
    addPage(new SettingsPage(m_workspace, {m_actions.backUp, m_actions.restore}), "settingsPage", "settings",
            tr("Settings"));
    auto* oneAtATime = new QActionGroup(this);
    for (QAction* action : std::as_const(m_pageActions))
        oneAtATime->addAction(action);

    connect(&m_workspace, &Workspace::deadLettersRequested, this, [this, deadLetters](const DeadLetterFilter& filter) {
        deadLetters->showFilter(filter);
        showPage(PageId::DeadLetters);
    });
    connect(&m_workspace, &Workspace::documentsRequested, this, [this, documents](const DocumentFilter& filter) {
        documents->showFilter(filter);
        showPage(PageId::Documents);
    });
    connect(&m_workspace, &Workspace::documentRequested, this, [this, documents](const Document& document) {
        documents->showDocument(document);
        showPage(PageId::Documents);
    });
    connect(&m_workspace, &Workspace::newsRequested, this, [this, arrivals] {
        arrivals->showSinceLastVisit();
        showPage(PageId::Arrivals);
    });
}

void MainWindow::addPage(Page* page, const char* name, const char* icon, const QString& title)
{
    const int index = m_pages->addWidget(page);
    QAction* action = makeAction(this, name, nullptr, title, Qt::CTRL | Qt::Key(Qt::Key_1 + index));
    action->setIcon(themedIcon(icon, Tone::Inverse));
    action->setIconVisibleInMenu(false);
    action->setCheckable(true);
    connect(action, &QAction::triggered, this, [this, index] { showPage(PageId(index)); });
    m_pageActions << action;
    m_exportActions << page->exportActions();
}

void MainWindow::makeMenus()
{
    const WindowActions& all = m_actions;
    QMenu* file = menuBar()->addMenu(tr("&File"));
    addEntries(file, {all.addAccount, all.addLinks, all.expect, all.importRegister, all.importSetup, nullptr});
    addEntries(file->addMenu(themedIcon("export"), tr("&Export")),
               m_exportActions + QList<QAction*>{nullptr, all.closeout, all.exportSetup});
    addEntries(file, {nullptr, all.openArchive, all.verify, all.backUp, all.restore, nullptr, all.quit});
    addEntries(menuBar()->addMenu(tr("&Edit")),
               {new UndoAction(m_workspace, this), all.history, nullptr, all.paste, all.search, all.find});
    addEntries(menuBar()->addMenu(tr("&View")), m_pageActions);

    QMenu* actions = menuBar()->addMenu(tr("&Actions"));
    const auto fill = [this, actions] {
        actions->clear();
        addEntries(actions, QList<QAction*>{m_actions.pullAll, m_actions.pause, m_actions.chase, nullptr}
                                + currentPage()->menuActions());
    };
    fill();
    connect(m_pages, &QStackedWidget::currentChanged, actions, fill);
    addEntries(menuBar()->addMenu(tr("&Help")), {all.manual, all.demo, all.openLog, nullptr, all.about});

    auto* keys = new MenuKeys(this);
    menuBar()->installEventFilter(keys);
    for (QMenu* menu : menuBar()->findChildren<QMenu*>())
        menu->installEventFilter(keys);
}

void MainWindow::makeToolBar()
{
    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setMovable(false);
    bar->setIconSize({16, 16});
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    addEntries(bar,
               {m_actions.search, nullptr, m_actions.pullAll, m_actions.pause, m_actions.chase, nullptr,
                m_actions.addLinks, m_actions.importRegister, m_actions.addAccount, nullptr, m_actions.openArchive});
    bar->widgetForAction(m_actions.chase)->setObjectName(m_actions.chase->objectName());
    if (m_workspace.surroundings().isDemo) {
        QLabel* tag = makeLabel(tr("Demo: made-up projects"), TextStyle::Body, "demoTag");
        tag->setWordWrap(false);
        setRole(tag, "tag");
        QWidget* corner = makePanel("clear", row({Stretch(), tag}));
        corner->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
        bar->addWidget(corner);
    }
}

QWidget* MainWindow::makeTroubleBanner()
{
    QLabel* text = makeLabel({}, TextStyle::Body, "trouble");
    QHBoxLayout* content = row({makeIconLabel(themedIcon("error", Tone::Bad)), text}, 12);
    // A backup is no cure for a server that is out of reach.
    if (m_workspace.backend().isInTeam()) {
        QPushButton* signIn = makeButton(tr("Address or password…"), "mendTeamAddress");
        connect(signIn, &QPushButton::clicked, this, [this] {
            m_workspace.edits().afterSaving([this] { askToChangeTeam(m_workspace, this, {TeamRequest::Kind::Join}); });
        });
        content->addWidget(makeLabel(tr("Pulls are on hold here.\nIf it lasts, tell IT."), TextStyle::Muted));
        content->addWidget(signIn);
    } else {
        content->addWidget(buttonFor(m_actions.restore));
    }
    content->setStretch(1, 1);
    QWidget* banner = makePanel("alarm", padded(content, 16, 8));
    banner->hide();
    connect(&m_workspace.backend(), &Backend::troubleChanged, banner, [banner, text](const QString& message) {
        text->setText(message);
        banner->setVisible(!message.isEmpty());
    });
    return banner;
}

Page* MainWindow::currentPage() const
{
    return static_cast<Page*>(m_pages->currentWidget());
}

void MainWindow::showPage(PageId page)
{
    if (m_workspace.edits().any() && int(page) != m_pages->currentIndex()) {
        m_pageActions.at(m_pages->currentIndex())->setChecked(true);
        return m_workspace.edits().afterSaving([this, page] { showPage(page); });
    }
    m_pages->setCurrentIndex(int(page));
    m_pageActions.at(int(page))->setChecked(true);
    currentPage()->setFocus();
}

PageId MainWindow::page() const
{
    return PageId(m_pages->currentIndex());
}

void MainWindow::showTeam()
{
    showPage(PageId::Settings);
    static_cast<SettingsPage*>(m_pages->widget(int(PageId::Settings)))->showTeam();
}

void MainWindow::bringForward()
{
    setWindowState(windowState() & ~Qt::WindowMinimized);
    show();
    raise();
    QWidget* dialog = QApplication::activeModalWidget();
    (dialog ? dialog : this)->activateWindow();
}

void MainWindow::fitToScreen()
{
    // The frame is not known before the window is shown.
    constexpr QSize roomForFrame(16, 40);
    const QSize room = screen()->availableSize() - roomForFrame;
    if (width() > room.width() || height() > room.height())
        setWindowState(windowState() | Qt::WindowMaximized);
}

QString MainWindow::lossOnQuit() const
{
    if (m_workspace.backend().hasFileWork())
        return tr("An import, an export or a backup is still under way.");
    if (const QWidget* dialog = QApplication::activeModalWidget())
        return tr("\"%1\" is still open, and what you entered there is not saved.").arg(dialog->windowTitle());
    return {};
}

void MainWindow::confirmQuit(const std::function<void()>& quit)
{
    if (m_quitQuestion && m_quitQuestion->isVisible())
        return bringForward();
    const QString loss = lossOnQuit();
    if (loss.isEmpty())
        return m_workspace.edits().afterSaving(quit);
    bringForward();
    QWidget* front = QApplication::activeModalWidget();
    m_quitQuestion = new FormDialog(front ? front : this, tr("Quit anyway?"), loss, tr("Quit"));
    connect(m_quitQuestion, &FormDialog::submitted, this, quit);
    m_quitQuestion->open();
}

void MainWindow::showStatus(const Status& status)
{
    m_sidebar->setOpenDeadLetters(status.openDeadLetters + status.openFindings);
    m_notices->setNotices(status.notices);
    m_statusLine->setStatus(status);
    m_actions.setPaused(isPaused(status));
    m_workspace.setPaused(isPaused(status));
    emit statusChanged(status);
}

void MainWindow::find()
{
    if (m_workspace.edits().any())
        return m_workspace.edits().afterSaving([this] { find(); });
    if (!currentPage()->searchField())
        showPage(PageId::Documents);
    currentPage()->searchField()->setFocus();
    currentPage()->searchField()->selectAll();
}

void MainWindow::showManual()
{
    constexpr std::array pages{"first-day", "policies",  "triage",  "documents", "questions",
                               "questions", "questions", "watches", "first-day"};
    if (!m_help)
        m_help = new HelpWindow(this);
    m_help->showPage(u"docs/%1.md"_s.arg(QLatin1StringView(pages.at(std::size_t(m_pages->currentIndex())))));
}

void MainWindow::hideEvent(QHideEvent* event)
{
    m_workspace.preferences().setValue(geometryKey, saveGeometry());
    QMainWindow::hideEvent(event);
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    // Never a move: the register must stay where it is.
    if (!event->source() && (event->mimeData()->hasUrls() || event->mimeData()->hasText())
        && event->possibleActions().testFlag(Qt::CopyAction)) {
        event->setDropAction(Qt::CopyAction);
        event->accept();
    }
}

void MainWindow::dropEvent(QDropEvent* event)
{
    event->setDropAction(Qt::CopyAction);
    event->accept();
    importDropped(m_workspace, this, *event->mimeData());
}

} // namespace pulldesk::ui
