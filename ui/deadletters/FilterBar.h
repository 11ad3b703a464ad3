#pragma once

#include "ui/common/LiveQuery.h"
#include "ui/common/Widgets.h"

namespace pulldesk::ui {

/// Text, state, type, project and age.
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
    void showProjects(const QStringList& projects);

    LiveQuery m_liveProjects;
    QLineEdit* m_text;
    QComboBox* m_state;
    QComboBox* m_type;
    QComboBox* m_project;
    QComboBox* m_age;
};

} // namespace pulldesk::ui
