#include "ui/documents/HistoryDialog.h"

#include <QShortcut>

namespace pulldesk::ui {
namespace {

constexpr int actionsShown = 500;
constexpr int changesShown = 2000;

} // namespace

HistoryDialog::HistoryDialog(Workspace& workspace, QWidget* parent)
    : FormDialog(parent, tr("History of changes"),
                 tr("What people have done to documents and projects, the latest first. Undoing deletes no file."),
                 tr("Undo"))
    , m_workspace(workspace)
    , m_actionModel(new CellModel({{tr("What"), 56}, {tr("Who"), 18}, {tr("When"), 26}}, this))
    , m_changeModel(new CellModel({{tr("Document or project"), 32}, {tr("Change"), 68}}, this))
    , m_table(new RowTable(m_actionModel, workspace.preferences(), "actions", tr("Actions")))
    , m_note(makeLabel({}, TextStyle::Muted, "note"))
    , m_liveActions(workspace.backend(), this)
    , m_liveChanges(workspace.backend(), this)
{
    auto* changes = new RowTable(m_changeModel, workspace.preferences(), "changes", tr("Changes"));
    for (RowTable* table : {m_table, changes}) {
        table->useSingleLines();
        table->setMinimumHeight(150);
        setRole(table, "framed");
        form()->addRow(table);
    }
    form()->addRow(m_note);
    m_table->setSelectionMode(QAbstractItemView::SingleSelection);
    m_table->setEmptyState("clock", tr("Nothing has been changed yet"), {});
    changes->setEmptyState("edit", tr("No changes"), {});
    cancelButton()->setText(tr("Close"));
    submitButton()->setEnabled(false);
    resize(900, 620);

    // The table would take the key, to drop its selection.
    connect(new QShortcut(QKeySequence::Cancel, this), &QShortcut::activated, this, &HistoryDialog::reject);
    connect(m_table, &RowTable::selectedIdsChanged, this, &HistoryDialog::askChanges);
    connect(this, &FormDialog::submitted, this, [this] {
        if (const auto action = chosen()) {
            m_workspace.undo(action->id);
            accept();
        }
    });
    m_liveActions.ask([](Desk& desk) { return desk.queries.actions(actionsShown); },
                      [this](const QList<Action>& actions) { showActions(actions); });
}

std::optional<Action> HistoryDialog::chosen() const
{
    const auto found = std::ranges::find(m_actions, ActionId{m_table->selectedIds().value(0)}, &Action::id);
    return found == m_actions.end() ? std::nullopt : std::optional(*found);
}

void HistoryDialog::showActions(const QList<Action>& actions)
{
    if (std::exchange(m_actions, actions) == actions)
        return;
    QList<CellRow> rows;
    for (const Action& action : actions) {
        const CellView what = action.undone
                                  ? CellView{.text = tr("%1 (undone)").arg(action.summary), .tone = Tone::Muted}
                                  : CellView{action.summary};
        rows << CellRow{action.id.value, {what, {action.actor}, {describeTimeInFull(action.at)}}};
    }
    m_actionModel->setRows(rows);
    if (!chosen() && !actions.isEmpty())
        m_table->select(actions.first().id.value);
    askChanges();
}

void HistoryDialog::askChanges()
{
    const auto action = chosen();
    const QString obstacle = action ? action->obstacleToUndo() : QString();
    submitButton()->setEnabled(action && obstacle.isEmpty());
    m_note->setText(obstacle);
    m_liveChanges.ask(
        [id = action.value_or(Action{}).id](Desk& desk) { return desk.queries.changes(id, changesShown); },
        [this, obstacle](const QList<HistoryEntry>& entries) {
            QList<CellRow> rows;
            for (const HistoryEntry& entry : entries) {
                const QString name = entry.change.document ? entry.document : projectName(entry.change.project);
                rows << CellRow{rows.size(), {{name}, {.text = entry.change.describe(), .elide = Qt::ElideMiddle}}};
            }
            m_changeModel->setRows(rows);
            if (entries.size() == changesShown)
                m_note->setText(
                    QString(tr("The first %L1 changes are shown. %2").arg(changesShown).arg(obstacle)).trimmed());
        });
}

} // namespace pulldesk::ui
