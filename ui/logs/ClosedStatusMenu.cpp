#include "ui/logs/ClosedStatusMenu.h"

namespace pulldesk::ui {
namespace {

QString keyOfChoices(bool isClosed)
{
    return isClosed ? u"logs/closedStatuses"_s : u"logs/openStatuses"_s;
}

} // namespace

ClosedStatusMenu::ClosedStatusMenu(Workspace& workspace, QWidget* page)
    : QMenu(tr("What counts as closed"), page)
    , m_preferences(workspace.preferences())
    , m_live(workspace.backend(), page)
{
    for (const bool isClosed : {false, true}) {
        for (const QString& status : m_preferences.value(keyOfChoices(isClosed)).toStringList())
            m_closed.chosen.insert(status, isClosed);
    }
}

void ClosedStatusMenu::setType(DocumentType type)
{
    m_live.ask([type](Desk& desk) { return desk.queries.statusesInUse(type); },
               [this](const QStringList& statuses) { offer(statuses); });
}

void ClosedStatusMenu::offer(const QStringList& statuses)
{
    if (std::exchange(m_statuses, statuses) == statuses)
        return;
    clear();
    addAction(statuses.isEmpty() ? tr("No record has a status") : tr("Ticked statuses count as closed"))
        ->setEnabled(false);
    for (const QString& status : statuses) {
        QAction* action = addAction(QString(status).replace(u'&', u"&&"_s));
        action->setCheckable(true);
        action->setChecked(m_closed.contains(status));
        connect(action, &QAction::triggered, this, [this, status](bool isClosed) { choose(status, isClosed); });
    }
}

void ClosedStatusMenu::choose(const QString& status, bool isClosed)
{
    m_closed.chosen.insert(status.toCaseFolded(), isClosed);
    for (const bool each : {false, true})
        m_preferences.setValue(keyOfChoices(each), m_closed.chosen.keys(each));
    emit changed();
}

} // namespace pulldesk::ui
