#pragma once

#include "ui/common/LiveQuery.h"
#include "ui/common/Workspace.h"

#include <QWidget>

class QLabel;
class QPushButton;

namespace pulldesk {
class AlertSetup;
}

namespace pulldesk::ui {

class CellModel;
class RowTable;

/// The alerts and the heartbeat, under their own heading. Each change is saved by its own dialog, so the page around
/// it has nothing to save.
class AlertsPane : public QWidget
{
    Q_OBJECT

public:
    explicit AlertsPane(Workspace& workspace, QWidget* parent = nullptr);

private:
    void showStored(const QList<Alert>& alerts, const QString& heartbeatUrl);
    std::optional<Alert> selected() const;
    void updateButtons();
    void add();
    void test();
    void remove();
    void testHeartbeat();
    void say(const QString& text, bool isFailure = false);

    Backend& m_backend;
    AlertSetup* m_setup;
    CellModel* m_model;
    RowTable* m_table;
    QPushButton* m_test;
    QPushButton* m_remove;
    QLabel* m_heartbeat;
    QPushButton* m_testHeartbeat;
    QLabel* m_outcome;
    LiveQuery m_live;
    QList<Alert> m_alerts;
    QString m_heartbeatUrl;
    std::optional<AlertId> m_toSelect; ///< Once it is in the table.
    bool m_isTesting = false;
};

} // namespace pulldesk::ui
