#pragma once

#include "core/domain/Listing.h"
#include "ui/common/Widgets.h"

class QListWidget;

namespace pulldesk::ui {

/// A vendor's projects, each with a tick and the name that it is to have in Pulldesk.
class ProjectTicks : public QWidget
{
    Q_OBJECT

public:
    ProjectTicks();

    /// Ticks and typed names stay with the projects that were shown before.
    void setProjects(const QList<VendorProject>& projects);
    void tickAll();
    /// `names` are those of Pulldesk's projects. `watched` have theirs already, and keep them.
    void setKnown(const QStringList& names, const QList<VendorProject>& watched);
    QList<VendorProject> chosen() const;

private:
    QString nameOf(const VendorProject& project) const;
    void takeName(const QString& typed);
    void showNames();
    void showCurrent();

    QLineEdit* m_search;
    QListWidget* m_list;
    QComboBox* m_name;
    QLabel* m_outcome;
    QList<VendorProject> m_projects;
    QStringList m_known;
    QHash<QString, QString> m_watchedNames; ///< By the vendor's id, like the next.
    QHash<QString, QString> m_typedNames;
};

} // namespace pulldesk::ui
