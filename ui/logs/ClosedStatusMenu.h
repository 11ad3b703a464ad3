#pragma once

#include "core/domain/Openness.h"
#include "ui/common/LiveQuery.h"
#include "ui/common/Workspace.h"

#include <QMenu>

namespace pulldesk::ui {

/// Shows which of a log's statuses count as closed, and lets a person choose. The choice is remembered.
class ClosedStatusMenu : public QMenu
{
    Q_OBJECT

public:
    ClosedStatusMenu(Workspace& workspace, QWidget* page);

    const ClosedStatuses& closed() const { return m_closed; }
    void setType(DocumentType type);

signals:
    void changed();

private:
    void offer(const QStringList& statuses);
    void choose(const QString& status, bool isClosed);

    QSettings& m_preferences;
    LiveQuery m_live;
    ClosedStatuses m_closed;
    std::optional<QStringList> m_statuses;
};

} // namespace pulldesk::ui
