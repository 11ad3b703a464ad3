#pragma once

#include "ui/common/Page.h"
#include "ui/common/ProjectFilter.h"

namespace pulldesk::ui {

class ClosedStatusMenu;
class ColumnChoice;
class DetailPane;
class LogModel;
class RowTable;

/// A log for each type: one row for each record, from a vendor or a register, and its files beside the table.
class LogsPage : public Page
{
    Q_OBJECT

public:
    explicit LogsPage(Workspace& workspace);

    QLineEdit* searchField() const override { return m_search; }
    QList<QAction*> menuActions() const override;
    QList<QAction*> exportActions() const override { return {m_export}; }

private:
    QLayout* makeChoices();
    DocumentType type() const;
    QString title() const;
    void showType();
    void askRows();
    void askDetail();
    void showDetail();
    void exportLog();
    void chase();

    LogModel* m_model;
    RowTable* m_table;
    ColumnChoice* m_columns;
    ClosedStatusMenu* m_closed;
    QLineEdit* m_search;
    ProjectFilter m_project;
    QButtonGroup* m_types;
    QButtonGroup* m_progression;
    DetailPane* m_detail;
    QLabel* m_summary;
    QAction* m_openAtVendor;
    QAction* m_chase;
    QAction* m_export;
    LiveQuery m_liveDetail;
    std::optional<RecordDetail> m_only;
};

} // namespace pulldesk::ui
