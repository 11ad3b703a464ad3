#include "ui/deadletters/DeadLettersPage.h"

#include "ui/deadletters/DeadLetterReport.h"
#include "ui/evidence/ExportActions.h"

#include <QListView>
#include <QSplitter>

namespace pulldesk::ui {

DeadLettersPage::DeadLettersPage(Workspace& workspace)
    : Page(workspace)
    , m_model(new DeadLetterModel(backend(), this))
    , m_groups(new GroupModel(this))
    , m_filterBar(new FilterBar(backend(), this))
    , m_grouping(makeCombo("grouping", tr("Group by")))
    , m_groupList(new QListView)
    , m_table(new RowTable(m_model, workspace.preferences(), "deadLetters", tr("Dead letters")))
    , m_columns(new ColumnChoice(m_table, workspace.preferences()))
    , m_detail(new DetailPane("deadLetterDetail", tr("Detail")))
    , m_actions(new TriageActions(workspace, this))
    , m_export(makeAction(this, "exportDeadLetters", "dead-letters", tr("Dead letters…")))
    , m_liveGroups(backend(), this)
    , m_liveDetail(backend(), this)
{
    m_table->enableSorting(DeadLetterModel::Age, Qt::AscendingOrder);
    offer(m_table, DeadLettersPage::menuActions());
    offer(m_groupList, m_actions->all());
    QWidget* middle = makePanel("pane", column({padded(m_actions->makeButtons(), 10, 8), m_table}, 0));
    QVBoxLayout* layout = column(
        {makeHeader(tr("Dead letters"), row({m_filterBar, menuButton("export", "export", tr("Export"), {m_export})})),
         makePanes("deadLetters", {makeGroupPane(), middle, m_detail}, 224, 256)},
        0);
    layout->setStretch(1, 1);
    setLayout(layout);
    setFocusProxy(m_table);
    m_table->continueFrom(m_filterBar->searchField());
    connect(m_detail, &DetailPane::anchorClicked, &workspace, &Workspace::open);

    connect(m_filterBar, &FilterBar::changed, this, [this] {
        askGroups();
        chooseGroup();
    });
    connect(m_grouping, &QComboBox::currentIndexChanged, this, [this] {
        m_groupList->setCurrentIndex(m_groups->index(0));
        showGroups();
    });
    connect(m_groupList->selectionModel(), &QItemSelectionModel::currentChanged, this, [this] {
        if (!m_updatingGroups)
            chooseGroup();
    });
    connect(m_groupList, &QListView::clicked, this, &DeadLettersPage::chooseGroup);
    connect(m_table, &RowTable::selectedIdsChanged, this, [this] {
        m_groupIsTarget = false;
        askDetail();
    });
    connect(m_table, &RowTable::selectionDropped, this, [this] {
        m_groupIsTarget = true;
        updateTarget();
    });
    connect(m_model, &IdModel::started, this, &DeadLettersPage::updateTarget);
    connect(m_model, &IdModel::refreshed, this, [this] {
        if (std::exchange(m_awaitingRows, false) && m_model->rowCount() > 0
            && (m_selectsFirstRow || m_model->rowCount() == 1))
            m_table->select(m_model->ids().first());
        updateTarget();
    });
    connect(m_table, &RowTable::activated, m_actions->openAction(), &QAction::trigger);
    connect(m_actions, &TriageActions::dealtWith, this, &DeadLettersPage::moveOn);
    connect(m_export, &QAction::triggered, this,
            [this] { askToExportDeadLetters(this->workspace(), this, m_model->query()); });
    askGroups();
    askRows();
}

QList<QAction*> DeadLettersPage::menuActions() const
{
    return m_actions->all() << nullptr << m_columns->menuAction();
}

QWidget* DeadLettersPage::makeGroupPane()
{
    m_grouping->addItems({tr("By cause"), tr("By project"), tr("By account"), tr("By type")});
    m_groupList->setObjectName(u"groups"_s);
    m_groupList->setAccessibleName(tr("Groups"));
    m_groupList->setModel(m_groups);
    m_groupList->setItemDelegate(new GroupDelegate(m_groupList));
    m_groupList->setResizeMode(QListView::Adjust);
    m_groupList->setWordWrap(true);
    m_groupList->setVerticalScrollMode(QListView::ScrollPerPixel);
    m_groupList->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_groupList->setCurrentIndex(m_groups->index(0));
    setRole(m_groupList, "side");
    return makePanel("clear", column({padded(row({m_grouping}), 10, 8), m_groupList}, 0));
}

void DeadLettersPage::showFilter(const DeadLetterFilter& filter)
{
    m_groupList->setCurrentIndex(m_groups->index(0));
    m_filterBar->setFilter(filter);
}

void DeadLettersPage::askGroups()
{
    m_liveGroups.ask([filter = m_filterBar->filter()](Desk& desk) { return desk.queries.deadLetterGroups(filter); },
                     [this](const DeadLetterGroupings& groupings) {
                         m_groupings = groupings;
                         showGroups();
                     });
}

void DeadLettersPage::showGroups()
{
    const auto grouping = Grouping(m_grouping->currentIndex());
    const QPersistentModelIndex chosen = m_groupList->currentIndex();
    m_updatingGroups = true;
    m_groups->setGroups(grouping, m_groupings.value(grouping));
    // A group that emptied by itself gives way to "All", which no key may hit unasked.
    if (!chosen.isValid()) {
        m_groupList->setCurrentIndex(m_groups->index(0));
        m_groupIsTarget = false;
        askRows();
    }
    m_updatingGroups = false;
}

void DeadLettersPage::chooseGroup()
{
    m_table->clearSelection();
    m_table->scrollToTop();
    m_groupIsTarget = true;
    m_selectsFirstRow = false;
    askRows();
}

void DeadLettersPage::askRows()
{
    const DeadLetterFilter filter = m_groups->narrowed(m_filterBar->filter(), m_groupList->currentIndex().row());
    m_awaitingRows |= std::exchange(m_filter, filter) != filter;
    m_model->setFilter(filter);
    if (filter == DeadLetterFilter{.origin = std::nullopt})
        m_table->setEmptyState("check", tr("No dead letters"),
                               tr("Nothing needs a person. Pulls that fail for good appear here, with their reason."));
    else
        m_table->setEmptyState("search", tr("Nothing matches"),
                               tr("Clear the search, or choose another state, type, project, age or person."));
    updateTarget();
}

void DeadLettersPage::moveOn()
{
    const qsizetype selected = m_table->selectedIds().size();
    if (selected > 0 && selected < m_model->rowCount())
        return m_table->selectNext();
    const int group = m_groupList->currentIndex().row();
    if (group <= 0)
        return;
    m_groupList->setCurrentIndex(m_groups->index(group + 1 < m_groups->rowCount() ? group + 1 : group - 1));
    m_selectsFirstRow = true;
    m_groupIsTarget = false;
}

void DeadLettersPage::askDetail()
{
    m_only.reset();
    m_liveDetail.clear();
    if (m_table->selectedIds().size() == 1) {
        m_liveDetail.ask([id = DeadLetterId{m_table->selectedIds().first()}](
                             Desk& desk) { return desk.queries.deadLetterDetail(id); },
                         [this](const std::optional<DeadLetterDetail>& detail) {
                             m_only = detail;
                             updateTarget();
                         });
    }
    updateTarget();
}

void DeadLettersPage::updateTarget()
{
    const QList<qint64>& selected = m_table->selectedIds();
    const bool wholeGroup = selected.isEmpty() && m_groupIsTarget && !m_awaitingRows;
    m_actions->setTarget({typedIds<DeadLetterId>(wholeGroup ? m_model->wholeList() : selected), wholeGroup,
                          wholeGroup && m_groupList->currentIndex().row() == 0, m_filter.state,
                          m_only ? m_only->row.letter.origin() : m_filter.origin, m_only});
    if (m_only)
        m_detail->present(m_only->row.letter.id.value,
                          [detail = *m_only] { return describeDeadLetter(detail, Audience::Owner); });
    else if (selected.size() != 1)
        m_detail->present(0, [this] { return describeMany(); });
}

Report DeadLettersPage::describeMany() const
{
    const QModelIndex group = m_groupList->currentIndex();
    const qsizetype selected = m_table->selectedIds().size();
    Report report;
    report.title(selected > 0      ? tr("%L1 selected").arg(selected)
                 : group.row() > 0 ? group.data().toString()
                                   : tr("Triage"),
                 m_model->isCounted()
                     ? tr("%1 shown").arg(TriageTarget{.origin = m_filter.origin}.name(m_model->rowCount()))
                     : QString());
    if (const QString remedy = group.data(GroupModel::RemedyRole).toString(); !remedy.isEmpty())
        report.paragraph(remedy);
    report.heading(tr("How to work"));
    report.paragraph(
        tr("Choose a group at the left to act on all of it, or a row to see its attempts and act on it alone."),
        Tone::Muted);
    report.heading(tr("Keys"));
    for (const QAction* action : m_actions->all()) {
        if (action)
            report.fact(action->shortcut().toString(QKeySequence::NativeText), action->text().remove(u'…'));
    }
    report.fact(tr("Esc"), tr("Back to the whole group"));
    return report;
}

} // namespace pulldesk::ui
