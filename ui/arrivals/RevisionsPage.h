#pragma once

#include "ui/common/Page.h"
#include "ui/common/ProjectFilter.h"

#include <QCheckBox>

namespace pulldesk::ui {

class ColumnChoice;
class RevisionModel;
class RowTable;
class SendActions;

/// A list of revisions to look through and send on. The actions take the selected rows, or with none selected all.
class RevisionsPage : public Page
{
    Q_OBJECT

public:
    QLineEdit* searchField() const override { return m_search; }
    QList<QAction*> menuActions() const override;
    QList<QAction*> exportActions() const override { return {m_export}; }

protected:
    /// `name` is that of its table.
    RevisionsPage(Workspace& workspace, const char* name, const QString& title);

    RowTable* table() const { return m_table; }
    /// Where the controls go that choose the time.
    QHBoxLayout* timeControls() const { return m_timeControls; }
    /// `time` sets only its times. `title` names the list in its export and its zip, and `ifEmpty` stands in for it.
    void showTime(const RevisionFilter& time, const QString& title, const QString& ifEmpty);
    /// Lists nothing, as the day that is typed is none.
    void showNoTime();

private:
    void askRows();
    void updateTarget();
    bool hasTime() const { return !m_title.isEmpty(); }
    void showDocument();

    RevisionModel* m_model;
    RowTable* m_table;
    ColumnChoice* m_columns;
    SendActions* m_send;
    QLineEdit* m_search;
    ProjectFilter m_project;
    QComboBox* m_type;
    QCheckBox* m_latestOnly;
    QHBoxLayout* m_timeControls;
    QLabel* m_summary;
    QAction* m_showDocument;
    QAction* m_export;
    RevisionFilter m_filter;
    QString m_title;
    QString m_ifEmpty;
    bool m_awaitingRows = true; ///< The table still shows the rows of an earlier filter.
};

} // namespace pulldesk::ui
