#pragma once

#include "ui/common/LiveQuery.h"

#include <QComboBox>

namespace pulldesk::ui {

/// Keeps a list filled with "Any project" and the projects.
class ProjectFilter : public QObject
{
    Q_OBJECT

public:
    /// It is live while `page` is shown.
    ProjectFilter(Backend& backend, QWidget* page);

    QComboBox* combo() const { return m_combo; }
    std::optional<QString> project() const;
    void setProject(const std::optional<QString>& project);

signals:
    void changed();

private:
    void offer(QStringList projects, const std::optional<QString>& chosen);

    QComboBox* m_combo;
    LiveQuery m_live;
    QStringList m_projects;
};

} // namespace pulldesk::ui
