#pragma once

#include "ui/common/ProjectFilter.h"
#include "ui/common/Widgets.h"

namespace pulldesk::ui {

/// Text, state, type, project, age and assignee.
class FilterBar : public QWidget
{
    Q_OBJECT

public:
    FilterBar(Backend& backend, QWidget* page);

    DeadLetterFilter filter() const;
    void setFilter(const DeadLetterFilter& filter);
    QLineEdit* searchField() const { return m_text; }

signals:
    void changed();

private:
    void offerAssignees(const QStringList& names);

    LiveQuery m_liveAssignees;
    QLineEdit* m_text;
    QComboBox* m_state;
    QComboBox* m_type;
    ProjectFilter m_project;
    QComboBox* m_age;
    QComboBox* m_assignee;
};

} // namespace pulldesk::ui
