#include "ui/activity/ActivityPage.h"

#include "ui/activity/FinishedModel.h"
#include "ui/common/HoldBanners.h"

#include <QCheckBox>
#include <QSplitter>

namespace pulldesk::ui {

ActivityPage::ActivityPage(Workspace& workspace)
    : Page(workspace)
    , m_model(new PullModel(backend(), this))
    , m_table(new RowTable(m_model, workspace.preferences(), "pulls", tr("Pulls")))
    , m_tryNow(makeAction(this, "tryNow", "try-now", tr("Try now"), Qt::Key_T))
    , m_cancel(makeAction(this, "cancelPull", "cancel", tr("Cancel"), QKeySequence::Delete))
{
    m_table->setEmptyState("activity", tr("Nothing is being pulled"),
                           tr("Scheduled pulls appear here as they run. To check everything now, press Pull all."));
    offer(m_table, ActivityPage::menuActions());
    auto* banners = new HoldBanners(workspace, this);
    padded(banners->layout(), 16, 10);
    auto* panes = new QSplitter(Qt::Vertical);
    panes->setChildrenCollapsible(false);
    panes->setHandleWidth(1);
    panes->addWidget(m_table);
    panes->addWidget(makeFinishedPane());
    panes->setSizes({300, 300});
    QVBoxLayout* layout = column(
        {makeHeader(tr("Activity"), row({Stretch(), buttonFor(m_tryNow), buttonFor(m_cancel)})), banners, panes}, 0);
    layout->setStretch(2, 1);
    setLayout(layout);
    setFocusProxy(m_table);

    connect(m_tryNow, &QAction::triggered, this, &ActivityPage::tryNow);
    connect(m_cancel, &QAction::triggered, this, &ActivityPage::cancel);
    connect(m_table, &RowTable::selectedIdsChanged, this, &ActivityPage::updateActions);
    updateActions();
}

QWidget* ActivityPage::makeFinishedPane()
{
    auto* model = new FinishedModel(backend(), this);
    auto* table = new RowTable(model, workspace().preferences(), "finished", tr("Finished pulls"));
    table->useSingleLines();
    table->setEmptyState("clock", tr("No pull has finished"), tr("The latest stay here, with their outcome."));
    auto* onlyNews = new QCheckBox(tr("&Hide what was unchanged"));
    onlyNews->setObjectName(u"hideUnchanged"_s);
    connect(onlyNews, &QCheckBox::toggled, model, [model](bool hidden) { model->showUnchanged(!hidden); });
    connect(table, &RowTable::activated, this, [this, model](const QModelIndex& index) {
        if (const FinishedPull* pull = model->rowAt(index.row()); pull && isFile(pull->document.kind))
            emit workspace().documentRequested(pull->document);
    });
    return makePanel(
        "pane",
        column({padded(row({makeLabel(tr("Finished"), TextStyle::Heading), Stretch(), onlyNews}), 8, 6), table}, 0));
}

void ActivityPage::updateActions()
{
    for (QAction* action : ActivityPage::menuActions())
        action->setEnabled(!m_table->selectedIds().isEmpty());
}

void ActivityPage::tryNow()
{
    const auto ids = typedIds<DocumentId>(m_table->selectedIds());
    const auto command = [ids](Desk& desk) -> Result<bool> {
        if (const auto queued = desk.queue.pull(ids); !queued)
            return queued.error();
        return std::ranges::any_of(desk.queries.pullRows(ids),
                                   [](const PullRow& row) { return row.hold || row.pull.state == PullState::Waiting; });
    };
    workspace().act(command, [this](bool stillWaits) {
        if (stillWaits)
            emit workspace().toastRequested(
                {tr("It is first in line, but a hold or the vendor's own wait comes first."), Tone::Warning});
    });
}

void ActivityPage::cancel()
{
    workspace().act([ids = typedIds<DocumentId>(m_table->selectedIds())](Desk& desk) { return desk.queue.cancel(ids); },
                    [this](qint64 count) {
                        emit workspace().toastRequested(
                            {counted(count, tr("Cancelled %1 pull."), tr("Cancelled %1 pulls.")), Tone::Muted});
                    });
}

} // namespace pulldesk::ui
