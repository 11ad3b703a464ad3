#include "ui/logs/LogsPage.h"

#include "core/engine/evidence/LogTable.h"
#include "ui/chase/ChaseDialog.h"
#include "ui/common/ColumnChoice.h"
#include "ui/common/RowTable.h"
#include "ui/evidence/ExportActions.h"
#include "ui/logs/ClosedStatusMenu.h"
#include "ui/logs/LogModel.h"
#include "ui/logs/RecordReport.h"

#include <QButtonGroup>
#include <QSplitter>

namespace pulldesk::ui {
namespace {

constexpr auto logTypeKey = "logs/type"_L1;

QList<int> usualColumns(DocumentType type)
{
    using enum LogColumn;
    QList<int> columns;
    for (const LogColumn column : hasWorkflow(type)
                                      ? QList{Number, Title, Project, Status, DueOn, Overdue, BallInCourt, Files}
                                      : QList{Number, Title, Project, Label, IssuedOn, Status, Source, Files})
        columns << int(column);
    return columns;
}

} // namespace

LogsPage::LogsPage(Workspace& workspace)
    : Page(workspace)
    , m_model(new LogModel(backend(), this))
    , m_table(new RowTable(m_model, workspace.preferences(), "log", tr("Log")))
    , m_columns(new ColumnChoice(m_table, workspace.preferences()))
    , m_closed(new ClosedStatusMenu(workspace, this))
    , m_search(makeSearchField(tr("Search number, title, status or person")))
    , m_project(backend(), this)
    , m_types(new QButtonGroup(this))
    , m_progression(new QButtonGroup(this))
    , m_detail(new DetailPane("recordDetail", tr("Detail")))
    , m_summary(makeLabel({}, TextStyle::Muted, "summary"))
    , m_openAtVendor(makeAction(this, "openAtVendor", "external", openAtVendorText({})))
    , m_chase(makeAction(this, "chaseRecords", "mail", tr("Chase…"), Qt::Key_M))
    , m_export(makeAction(this, "exportLog", "export", tr("Log…")))
    , m_liveDetail(backend(), this)
{
    m_table->useSingleLines();
    m_table->enableSorting(int(LogColumn::DueOn), Qt::AscendingOrder);
    m_table->continueFrom(m_search);
    m_export->setIconText(tr("To Excel…"));
    offer(m_table, LogsPage::menuActions());

    auto* panes = new QSplitter;
    panes->setChildrenCollapsible(false);
    panes->setHandleWidth(1);
    panes->addWidget(makePanel("pane", column({m_table, padded(row({m_summary}), 16, 6)}, 0)));
    panes->addWidget(m_detail);
    panes->setStretchFactor(0, 1);
    panes->setSizes({980, 290});
    QVBoxLayout* layout = column({makeHeader(tr("Logs"), row({m_search, m_project.combo(), buttonFor(m_chase),
                                                              m_columns->makeButton(), buttonFor(m_export)})),
                                  makePanel("header", padded(makeChoices(), 16, 8)), panes},
                                 0);
    layout->setStretch(2, 1);
    setLayout(layout);
    setFocusProxy(m_table);

    m_types
        ->button(int(
            fromKey<DocumentType>(workspace.preferences().value(logTypeKey).toString()).value_or(DocumentType::Rfi)))
        ->setChecked(true);
    showType();
    connect(m_types, &QButtonGroup::idToggled, this, &LogsPage::showType);
    connect(m_progression, &QButtonGroup::idToggled, this, &LogsPage::askRows);
    connect(m_closed, &ClosedStatusMenu::changed, this, &LogsPage::askRows);
    connect(m_search, &QLineEdit::textChanged, this, &LogsPage::askRows);
    connect(&m_project, &ProjectFilter::changed, this, &LogsPage::askRows);
    connect(m_model, &IdModel::refreshed, this, &LogsPage::showDetail);
    connect(m_table, &RowTable::selectedIdsChanged, this, &LogsPage::askDetail);
    connect(m_table, &RowTable::activated, m_openAtVendor, &QAction::trigger);
    connect(m_openAtVendor, &QAction::triggered, this,
            [this] { this->workspace().open(m_only.value().entry.webPage); });
    connect(m_chase, &QAction::triggered, this, &LogsPage::chase);
    connect(m_export, &QAction::triggered, this, &LogsPage::exportLog);
    connect(m_detail, &DetailPane::anchorClicked, &workspace, &Workspace::open);
    askDetail();
}

QList<QAction*> LogsPage::menuActions() const
{
    return {m_openAtVendor, m_chase, m_columns->menuAction(), m_closed->menuAction()};
}

QLayout* LogsPage::makeChoices()
{
    QHBoxLayout* choices = row({}, 4);
    for (const DocumentType each : allOf<DocumentType>())
        choices->addWidget(addChoiceButton(m_types, qPrintable(keyOf(each)), folderName(each)));
    choices->addStretch();
    choices->addWidget(addChoiceButton(m_progression, "allRecords", tr("All")));
    choices->addWidget(addChoiceButton(m_progression, "openRecords", tr("Open")));
    choices->addWidget(addChoiceButton(m_progression, "overdueRecords", tr("Overdue")));
    QToolButton* closed = menuButton("closedStatuses", "chevron-down", m_closed->title(), {});
    closed->setMenu(m_closed);
    connect(m_closed->menuAction(), &QAction::enabledChanged, closed, &QWidget::setEnabled);
    choices->addWidget(closed);
    return choices;
}

DocumentType LogsPage::type() const
{
    return DocumentType(m_types->checkedId());
}

QString LogsPage::title() const
{
    const std::array forms{tr("%1"), tr("Open %1"), tr("Overdue %1")};
    return forms.at(std::size_t(m_model->filter().progression)).arg(folderName(type()));
}

void LogsPage::showType()
{
    workspace().preferences().setValue(logTypeKey, keyOf(type()));
    m_columns->rememberAs("logs/"_L1 + keyOf(type()), usualColumns(type()));
    m_closed->setType(type());
    m_closed->menuAction()->setEnabled(hasWorkflow(type()));
    m_progression->button(int(hasWorkflow(type()) ? Progression::Open : Progression::Any))->setChecked(true);
    askRows();
}

void LogsPage::askRows()
{
    const RecordFilter filter{
        m_project.project(), type(), m_search->text().simplified(), true, Progression(m_progression->checkedId()),
        m_closed->closed()};
    if (filter != m_model->filter())
        m_table->scrollToTop();
    m_model->setFilter(filter);
    if (filter.project || !filter.text.isEmpty())
        m_table->setEmptyState("search", tr("Nothing matches"), tr("Clear the search, or choose another project."));
    else if (filter.progression != Progression::Any)
        m_table->setEmptyState(
            "check", filter.progression == Progression::Open ? tr("Nothing is open") : tr("Nothing is overdue"),
            tr("Press All to see the whole log."));
    else
        m_table->setEmptyState("note", tr("This log is empty"),
                               tr("Import a register, or tick this type for a project under Accounts."));
}

void LogsPage::askDetail()
{
    m_liveDetail.clear();
    m_only.reset();
    showDetail();
    if (m_table->selectedIds().size() != 1)
        return;
    m_liveDetail.ask(
        [id = RecordId{m_table->selectedIds().first()}](Desk& desk) { return desk.queries.recordDetails({id}); },
        [this](const QList<RecordDetail>& found) {
            m_only = found.isEmpty() ? std::nullopt : std::optional(found.first());
            showDetail();
        });
}

void LogsPage::showDetail()
{
    m_openAtVendor->setEnabled(m_only && !m_only->entry.webPage.isEmpty());
    m_openAtVendor->setText(openAtVendorText(m_only ? m_only->files.value(0).vendor : std::nullopt));
    m_summary->setText(m_model->isCounted()
                           ? tr("%1: %L2. Choose a row to see its files.").arg(title()).arg(m_model->rowCount())
                           : QString());
    m_detail->setVisible(m_table->selectedIds().size() == 1);
    if (m_only)
        m_detail->present(m_only->entry.id.value, [record = *m_only] { return describeRecord(record); });
    else
        m_detail->present(0, {});
}

// The selected records, or else the overdue among those shown.
void LogsPage::chase()
{
    RecordFilter overdue = m_model->filter();
    overdue.progression = Progression::Overdue;
    askToChase(workspace(), this,
               [overdue, selected = typedIds<RecordId>(m_table->selectedIds())](const Queries& queries) {
                   return draftRecordChases(queries, selected.isEmpty() ? queries.recordIds(overdue) : selected,
                                            overdue.closed);
               });
}

void LogsPage::exportLog()
{
    LogLayout layout{datedName(title(), backend().now()), {}, m_closed->closed()};
    for (const int column : m_table->shownColumns())
        layout.columns << LogColumn(column);
    askToExport(workspace(), this, layout.title, [query = m_model->query(), layout](Desk& desk, const QString& path) {
        return pulldesk::exportLog(desk, query(desk), layout, path);
    });
}

} // namespace pulldesk::ui
