#include "ui/common/ProjectFilter.h"

#include "ui/common/Choices.h"
#include "ui/common/Widgets.h"

#include <QAbstractItemView>

namespace pulldesk::ui {

ProjectFilter::ProjectFilter(Backend& backend, QWidget* page)
    : m_combo(makeCombo("project", tr("Project")))
    , m_live(backend, page)
{
    m_combo->setMinimumContentsLength(16);
    m_combo->addItem(tr("Any project"));
    connect(m_combo, &QComboBox::currentIndexChanged, this, &ProjectFilter::changed);
    m_live.ask([](Desk& desk) { return desk.queries.projects(); },
               [this](const QStringList& projects) { offer(projects, project()); });
}

std::optional<QString> ProjectFilter::project() const
{
    return m_combo->currentIndex() > 0 ? std::optional(m_combo->currentData().toString()) : std::nullopt;
}

void ProjectFilter::setProject(const std::optional<QString>& project)
{
    offer(m_projects, project);
    emit changed();
}

// The chosen project stays on offer when it is gone, so that a filter never widens by itself.
void ProjectFilter::offer(QStringList projects, const std::optional<QString>& chosen)
{
    if (chosen && !projects.contains(*chosen))
        projects << *chosen;
    const QSignalBlocker quiet(m_combo);
    if (std::exchange(m_projects, projects) != projects) {
        while (m_combo->count() > 1)
            m_combo->removeItem(1);
        for (const QString& project : std::as_const(projects))
            m_combo->addItem(projectName(project), project);
        m_combo->view()->setMinimumWidth(m_combo->view()->sizeHintForColumn(0) + 24);
    }
    m_combo->setCurrentIndex(chosen ? int(projects.indexOf(*chosen)) + 1 : 0);
}

} // namespace pulldesk::ui
