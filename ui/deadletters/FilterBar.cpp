#include "ui/deadletters/FilterBar.h"

#include "ui/common/Choices.h"

namespace pulldesk::ui {

FilterBar::FilterBar(Backend& backend, QWidget* page)
    : m_liveProjects(backend, page)
    , m_text(makeSearchField(tr("Search name, URL or exception")))
    , m_state(makeCombo("state", tr("State")))
    , m_type(makeTypeCombo(tr("Any type")))
    , m_project(makeCombo("project", tr("Project")))
    , m_age(makeCombo("age", tr("Age")))
{
    for (const DeadLetterState state : allOf<DeadLetterState>())
        m_state->addItem(displayName(state), keyOf(state));
    m_state->addItem(tr("Any state"));
    m_project->addItem(tr("Any project"));
    m_project->setMinimumContentsLength(16);
    // In hours; a negative one means older than that.
    m_age->addItem(tr("Any age"), 0);
    m_age->addItem(tr("Last 24 hours"), 24);
    m_age->addItem(tr("Last 7 days"), 7 * 24);
    m_age->addItem(tr("Over a day old"), -24);
    m_age->addItem(tr("Over a week old"), -7 * 24);
    for (QComboBox* combo : {m_state, m_age})
        combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    setLayout(row({m_text, m_state, m_type, m_project, m_age}));

    connect(m_text, &QLineEdit::textChanged, this, &FilterBar::changed);
    for (QComboBox* combo : {m_state, m_type, m_project, m_age})
        connect(combo, &QComboBox::currentIndexChanged, this, &FilterBar::changed);
    m_liveProjects.ask([](Desk& desk) { return desk.queries.projects(); },
                       [this](const QStringList& projects) { showProjects(projects); });
}

// Projects are only ever added, so that the one in use stays chosen.
void FilterBar::showProjects(const QStringList& projects)
{
    for (const QString& project : projects) {
        if (m_project->findData(project) < 1)
            m_project->addItem(projectName(project), project);
    }
}

DeadLetterFilter FilterBar::filter() const
{
    DeadLetterFilter filter{.state = fromKey<DeadLetterState>(m_state->currentData().toString()),
                            .type = chosenType(m_type),
                            .text = m_text->text().simplified()};
    if (m_project->currentIndex() > 0)
        filter.project = m_project->currentData().toString();
    if (const std::chrono::hours age(m_age->currentData().toInt()); age > 0h)
        filter.youngerThan = age;
    else if (age < 0h)
        filter.olderThan = -age;
    return filter;
}

void FilterBar::setFilter(const DeadLetterFilter& filter)
{
    {
        const QSignalBlocker once(this);
        m_text->setText(filter.text);
        m_state->setCurrentIndex(filter.state ? int(*filter.state) : m_state->count() - 1);
        chooseType(m_type, filter.type);
        if (filter.project)
            showProjects({*filter.project});
        selectData(m_project, filter.project ? *filter.project : QVariant());
        m_age->setCurrentIndex(0);
    }
    emit changed();
}

} // namespace pulldesk::ui
