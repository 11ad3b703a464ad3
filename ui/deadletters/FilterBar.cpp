#include "ui/deadletters/FilterBar.h"

#include "ui/common/Choices.h"

namespace pulldesk::ui {

FilterBar::FilterBar(Backend& backend, QWidget* page)
    : m_liveAssignees(backend, page)
    , m_text(makeSearchField(tr("Search name, URL or exception")))
    , m_state(makeCombo("state", tr("State")))
    , m_type(makeTypeCombo(tr("Any type")))
    , m_project(backend, page)
    , m_age(makeCombo("age", tr("Age")))
    , m_assignee(makeCombo("assignee", tr("Assigned to")))
{
    for (const DeadLetterState state : allOf<DeadLetterState>())
        m_state->addItem(displayName(state), keyOf(state));
    m_state->addItem(tr("Any state"));
    m_assignee->addItem(tr("Anybody's"));
    m_assignee->addItem(tr("Mine"), Desk::currentUser());
    m_assignee->addItem(tr("Nobody's"), u""_s);
    // In hours; a negative one means older than that.
    m_age->addItem(tr("Any age"), 0);
    m_age->addItem(tr("Last 24 hours"), 24);
    m_age->addItem(tr("Last 7 days"), 7 * 24);
    m_age->addItem(tr("Over a day old"), -24);
    m_age->addItem(tr("Over a week old"), -7 * 24);
    for (QComboBox* combo : {m_state, m_age})
        combo->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    setLayout(row({m_text, m_state, m_type, m_project.combo(), m_age, m_assignee}));

    connect(m_text, &QLineEdit::textChanged, this, &FilterBar::changed);
    for (QComboBox* combo : {m_state, m_type, m_age, m_assignee})
        connect(combo, &QComboBox::currentIndexChanged, this, &FilterBar::changed);
    connect(&m_project, &ProjectFilter::changed, this, &FilterBar::changed);
    m_liveAssignees.ask([](Desk& desk) { return desk.queries.assignees(); },
                        [this](const QStringList& names) { offerAssignees(names); });
}

// Names are only ever added, so that the one in use stays chosen.
void FilterBar::offerAssignees(const QStringList& names)
{
    for (const QString& name : names) {
        if (m_assignee->findData(name, Qt::UserRole, Qt::MatchFixedString) < 0)
            m_assignee->addItem(name, name);
    }
}

DeadLetterFilter FilterBar::filter() const
{
    DeadLetterFilter filter{.state = fromKey<DeadLetterState>(m_state->currentData().toString()),
                            .project = m_project.project(),
                            .type = chosenType(m_type),
                            .text = m_text->text().simplified(),
                            .origin = std::nullopt};
    if (m_assignee->currentIndex() > 0)
        filter.assignee = m_assignee->currentData().toString();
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
        m_project.setProject(filter.project);
        m_assignee->setCurrentIndex(0);
        m_age->setCurrentIndex(0);
    }
    emit changed();
}

} // namespace pulldesk::ui
