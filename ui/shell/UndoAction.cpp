#include "ui/shell/UndoAction.h"

namespace pulldesk::ui {

UndoAction::UndoAction(Workspace& workspace, QWidget* window)
    : QAction(themedIcon("restore"), {}, window)
    , m_workspace(workspace)
    , m_live(workspace.backend(), nullptr)
{
    setObjectName(u"undo"_s);
    setShortcut(QKeySequence::Undo);
    showName();
    connect(this, &QAction::triggered, this, &UndoAction::undo);
    connect(&workspace, &Workspace::undoRequested, this, &UndoAction::undo);
    connect(&workspace, &Workspace::toastRequested, this, &UndoAction::noteToast);
    workspace.backend().read([](Desk& desk) { return desk.queries.latestAction(); }, this,
                             [this](ActionId before) {
                                 m_firstAfter = before;
                                 m_live.ask([before](Desk& desk) { return desk.queries.ownLatestAction(before); },
                                            [this](const std::optional<Action>& latest) {
                                                m_latest = latest;
                                                showName();
                                            });
                             });
}

void UndoAction::noteToast(const Toast& toast)
{
    if (toast.undoes.isEmpty())
        return;
    m_steps << Step{toast.undoes, toast.action};
    showName();
    m_workspace.backend().read([](Desk& desk) { return desk.queries.latestAction(); }, this,
                               [this](ActionId latest) {
                                   for (Step& step : m_steps)
                                       step.follows = step.follows.value_or(latest);
                                   showName();
                               });
}

bool UndoAction::isStepNext(const std::optional<Action>& action) const
{
    return !m_steps.isEmpty() && (!action || m_steps.last().follows.value_or(action->id) >= action->id);
}

void UndoAction::showName()
{
    constexpr qsizetype longestName = 60;
    QString name = isStepNext(m_latest) ? m_steps.last().name : m_latest.value_or(Action{}).summary;
    if (name.size() > longestName)
        name = name.left(longestName) + u'…';
    setEnabled(!name.isEmpty());
    setText(name.isEmpty() ? tr("&Undo") : tr("&Undo: %1").arg(name.replace(u'&', u"&&"_s)));
}

// Asked in line with the commands, as what is shown may be a moment behind them.
void UndoAction::undo()
{
    m_workspace.act([after = m_firstAfter](
                        Desk& desk) { return Result<std::optional<Action>>(desk.queries.ownLatestAction(after)); },
                    [this](const std::optional<Action>& latest) {
                        if (isStepNext(latest))
                            m_steps.takeLast().undo();
                        else if (latest)
                            m_workspace.undo(latest->id);
                        showName();
                    });
}

} // namespace pulldesk::ui
