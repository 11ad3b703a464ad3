#pragma once

#include "ui/common/CellModel.h"
#include "ui/common/LiveQuery.h"
#include "ui/common/RowTable.h"
#include "ui/common/Workspace.h"

namespace pulldesk::ui {

/// One project of the overview, opened: its types, and its gaps with their reasons. Each row leads to its documents.
class ProjectPanel : public QFrame
{
    Q_OBJECT

public:
    explicit ProjectPanel(Workspace& workspace);

    /// `types` are all of one project, and at least one.
    void showProject(const QList<Coverage>& types);

signals:
    void closeRequested();

private:
    void showGaps(const QList<DocumentRow>& gaps);
    void openType(const QModelIndex& index);

    Workspace& m_workspace;
    QLabel* m_title;
    QLabel* m_caveats;
    CellModel* m_typeModel;
    CellModel* m_gapModel;
    RowTable* m_typeTable;
    RowTable* m_gapTable;
    LiveQuery m_liveGaps;
    QList<Coverage> m_types;
    QList<DocumentRow> m_gaps;
};

} // namespace pulldesk::ui
