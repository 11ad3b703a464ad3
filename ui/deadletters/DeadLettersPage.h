#pragma once

#include "ui/common/ColumnChoice.h"
#include "ui/common/DetailPane.h"
#include "ui/common/Page.h"
#include "ui/common/RowTable.h"
#include "ui/deadletters/DeadLetterModel.h"
#include "ui/deadletters/FilterBar.h"
#include "ui/deadletters/GroupModel.h"
#include "ui/deadletters/TriageActions.h"

class QListView;

namespace pulldesk::ui {

/// Daily triage: causes at the left, the table in the middle, the detail at the right. The actions take the selected
/// rows, or with none selected all that the table shows.
class DeadLettersPage : public Page
{
    Q_OBJECT

public:
    explicit DeadLettersPage(Workspace& workspace);

    void showFilter(const DeadLetterFilter& filter);

    QLineEdit* searchField() const override { return m_filterBar->searchField(); }
    QList<QAction*> menuActions() const override;
    QList<QAction*> exportActions() const override { return {m_export}; }

private:
    QWidget* makeGroupPane();
    void askGroups();
    void showGroups();
    void askRows();
    void chooseGroup();
    void moveOn();
    void askDetail();
    void updateTarget();
    Report describeMany() const;

    DeadLetterModel* m_model;
    GroupModel* m_groups;
    FilterBar* m_filterBar;
    QComboBox* m_grouping;
    QListView* m_groupList;
    RowTable* m_table;
    ColumnChoice* m_columns;
    DetailPane* m_detail;
    TriageActions* m_actions;
    QAction* m_export;
    DeadLetterGroupings m_groupings;
    LiveQuery m_liveGroups;
    LiveQuery m_liveDetail;
    DeadLetterFilter m_filter;
    std::optional<DeadLetterDetail> m_only;
    /// False once a person works row by row: if their row then goes away, no key may hit the whole group.
    bool m_groupIsTarget = true;
    /// The table still shows the rows of an earlier filter.
    bool m_awaitingRows = true;
    bool m_selectsFirstRow = false; ///< Once those rows are there.
    bool m_updatingGroups = false;
};

} // namespace pulldesk::ui
