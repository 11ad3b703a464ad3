#include "ui/documents/DocumentsPage.h"

#include "ui/common/HoldBanners.h"
#include "ui/documents/DocumentReport.h"
#include "ui/documents/ImportDialog.h"
#include "ui/documents/RevisionDialogs.h"
#include "ui/evidence/ExportActions.h"

#include <QDropEvent>
#include <QMimeData>
#include <QSplitter>

namespace pulldesk::ui {

DocumentsPage::DocumentsPage(Workspace& workspace)
    : Page(workspace)
    , m_model(new DocumentModel(backend(), this))
    , m_tree(new ProjectTree)
    , m_search(makeSearchField(tr("Search number, title, revision or status")))
    , m_state(makeCombo("state", tr("State")))
    , m_table(new RowTable(m_model, workspace.preferences(), "documents", tr("Documents")))
    , m_columns(new ColumnChoice(m_table, workspace.preferences()))
    , m_detail(new DetailPane("documentDetail", tr("Detail")))
    , m_actions(new DocumentActions(workspace, this, m_table))
    , m_exportRegister(makeAction(this, "exportRegister", "documents", tr("Register…")))
    , m_exportHistory(makeAction(this, "exportHistory", "clock", tr("History…")))
    , m_liveTree(backend(), this)
    , m_liveDetail(backend(), this)
{
    m_state->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    addState(tr("Any state"), {});
    addState(tr("Gaps"), {.health = gapHealths()});
    for (const Health health : allOf<Health>())
        addState(displayName(health), {.health = {health}});
    m_table->enableSorting(DocumentModel::Number, Qt::AscendingOrder);
    offer(m_table, DocumentsPage::menuActions());
    offer(m_tree, {m_actions->pullProjectAction(), m_actions->editProjectAction()});
    m_table->viewport()->setAcceptDrops(true);
    m_table->viewport()->installEventFilter(this);

    auto* holds = new HoldBanners(workspace, this);
    padded(holds->layout(), 10, 6);
    QWidget* middle = makePanel("pane", column({padded(m_actions->makeButtons(), 10, 8), m_table}, 0));
    QToolButton* exports = menuButton("export", "export", tr("Export"), DocumentsPage::exportActions());
    QVBoxLayout* layout =
        column({makeHeader(tr("Documents"), row({m_search, m_state, m_columns->makeButton(), exports})), holds,
                makePanes("documents", {m_tree, middle, m_detail}, 226, 244)},
               0);
    layout->setStretch(2, 1);
    setLayout(layout);
    setFocusProxy(m_table);
    m_table->continueFrom(m_search);
    connect(m_detail, &DetailPane::anchorClicked, &workspace, &Workspace::open);

    connect(m_tree, &ProjectTree::scopeChanged, this, &DocumentsPage::askRows);
    connect(m_search, &QLineEdit::textChanged, this, &DocumentsPage::askRows);
    connect(m_state, &QComboBox::currentIndexChanged, this, &DocumentsPage::askRows);
    connect(m_table, &RowTable::selectedIdsChanged, this, &DocumentsPage::askDetail);

    connect(m_model, &IdModel::refreshed, this, [this] {
        if (const auto wanted = std::exchange(m_wanted, {}); wanted && m_model->ids().contains(wanted->value))
            m_table->select(wanted->value);
        updateTarget();
    });
    connect(m_exportRegister, &QAction::triggered, this,
            [this] { askToExportRegister(this->workspace(), this, m_model->query()); });
    connect(m_exportHistory, &QAction::triggered, this,
            [this] { askToExportHistory(this->workspace(), this, m_model->query()); });
    m_liveTree.ask([](Desk& desk) { return desk.queries.coverage(); },
                   [this](const QList<Coverage>& coverage) { m_tree->setCoverage(coverage); });
    askRows();
}

bool DocumentsPage::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type != QEvent::DragEnter && type != QEvent::DragMove && type != QEvent::Drop)
        return Page::eventFilter(watched, event);
    auto* drop = static_cast<QDropEvent*>(event);
    // Files that are on their way out of this window.
    if (drop->source()) {
        drop->ignore();
        return true;
    }
    const QList<QUrl> urls = drop->mimeData()->urls();
    const QModelIndex row = m_table->indexAt(drop->position().toPoint());
    const QString path = urls.size() == 1 ? urls.first().toLocalFile() : QString();
    // A workbook may be a register or a takeoff, so it is taken for a document's file only on the chosen row.
    const bool isFile = !path.isEmpty() && row.isValid()
                        && (!mayBeRegister(path) || m_table->selectedIds() == QList{m_model->ids().at(row.row())});
    drop->setDropAction(Qt::CopyAction);
    drop->setAccepted(drop->possibleActions().testFlag(Qt::CopyAction));
    if (type == QEvent::Drop && isFile)
        askToSupplyFile(workspace(), this, {m_model->ids().at(row.row())}, path);
    else if (type == QEvent::Drop)
        importDropped(workspace(), this, *drop->mimeData());
    return true;
}

void DocumentsPage::addState(const QString& name, const DocumentFilter& filter)
{
    m_states << filter;
    m_state->addItem(name);
}

void DocumentsPage::showFilter(const DocumentFilter& filter)
{
    m_tree->setScope(filter);
    m_search->setText(filter.text);
    m_state->setCurrentIndex(int(m_states.indexOf(DocumentFilter{.health = filter.health})));
    askRows();
}

void DocumentsPage::showDocument(const Document& document)
{
    showFilter({document.project, document.type,
                document.presence == Presence::Tracked ? QList<Health>() : QList{Health::Removed}});
    m_wanted = document.id;
    m_model->refresh();
}

void DocumentsPage::askRows()
{
    DocumentFilter filter = m_states.at(m_state->currentIndex());
    filter.project = m_tree->scope().project;
    filter.type = m_tree->scope().type;
    filter.text = m_search->text().simplified();
    if (filter != m_model->filter())
        m_table->scrollToTop();
    m_model->setFilter(filter);
    if (filter == DocumentFilter())
        m_table->setEmptyState("documents", tr("No documents yet"),
                               tr("Add an account or links, or drop a register on this window."));
    else
        m_table->setEmptyState("search", tr("Nothing matches"),
                               tr("Clear the search, or choose another state or project."));
    updateTarget();
}

void DocumentsPage::askDetail()
{
    m_only.reset();
    m_liveDetail.clear();
    if (m_table->selectedIds().size() == 1) {
        m_liveDetail.ask(
            [id = DocumentId{m_table->selectedIds().first()}](Desk& desk) { return desk.queries.documentDetail(id); },
            [this](const std::optional<DocumentDetail>& detail) {
                m_only = detail;
                updateTarget();
            });
    }
    updateTarget();
}

void DocumentsPage::updateTarget()
{
    const QList<qint64>& selected = m_table->selectedIds();
    m_actions->setTarget({typedIds<DocumentId>(selected), m_only,
                          m_only ? m_only->row.document.project : m_tree->scope().project,
                          m_model->filter().health == QList{Health::Removed}});
    if (m_only)
        m_detail->present(m_only->row.document.id.value, [detail = *m_only] { return describeDocument(detail); });
    else if (selected.size() != 1)
        m_detail->present(0, [this] { return describeMany(); });
}

Report DocumentsPage::describeMany() const
{
    const qsizetype selected = m_table->selectedIds().size();
    const auto& project = m_tree->scope().project;
    Report report;
    report.title(selected > 0 ? tr("%L1 selected").arg(selected)
                 : project    ? projectName(*project)
                              : tr("All documents"),
                 m_model->isCounted() ? counted(m_model->rowCount(), tr("%1 document shown"), tr("%1 documents shown"))
                                      : QString());
    report.heading(tr("How to work"));
    report.paragraph(tr("Choose a row to see its revisions and attempts, or several to pull or edit them together."),
                     Tone::Muted);
    report.paragraph(tr("To add documents, paste links or rows from Excel, or drop a register on this window."),
                     Tone::Muted);
    report.paragraph(tr("To file a revision that came by mail, drop it on its document's row."), Tone::Muted);
    return report;
}

} // namespace pulldesk::ui
