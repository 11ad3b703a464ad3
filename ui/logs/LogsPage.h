#pragma once

#include "ui/common/DetailPane.h"
#include "ui/common/Page.h"
#include "ui/common/RowTable.h"
#include "ui/records/RecordModel.h"

namespace pulldesk::ui {

/// Vendors' RFIs, submittals, change orders and pay applications: one row each, and its files beside the table.
class RecordsPage : public Page
{
    Q_OBJECT

public:
    explicit RecordsPage(Workspace& workspace);

    QLineEdit* searchField() const override { return m_search; }
    QList<QAction*> menuActions() const override { return {m_openAtVendor}; }

private:
    void offerProjects(const QStringList& projects);
    void askRows();
    void askDetail();
    void showDetail(const std::optional<RecordDetail>& record);

    RecordModel* m_model;
    QLineEdit* m_search;
    QComboBox* m_project;
    QComboBox* m_type;
    RowTable* m_table;
    DetailPane* m_detail;
    QAction* m_openAtVendor;
    LiveQuery m_liveProjects;
    LiveQuery m_liveDetail;
    QStringList m_projects;
    QUrl m_webPage;
};

} // namespace pulldesk::ui
