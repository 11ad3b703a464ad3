#pragma once

#include "ui/common/LiveQuery.h"
#include "ui/common/Workspace.h"

#include <QWidget>

class QLabel;

namespace pulldesk::ui {

/// The team's database and members, or the ways into a team.
class TeamPane : public QWidget
{
    Q_OBJECT

public:
    explicit TeamPane(Workspace& workspace);

private:
    QLayout* makeWaysIn();
    QLayout* makeTeam();
    QWidget* makeOpener(const QString& text, const char* name, TeamRequest::Kind kind);
    void showMembers(const QList<Member>& members);

    Workspace& m_workspace;
    LiveQuery m_live;
    QLabel* m_members = nullptr;
};

} // namespace pulldesk::ui
