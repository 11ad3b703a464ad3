#pragma once

#include "ui/common/ColumnChoice.h"
#include "ui/common/DetailPane.h"
#include "ui/common/Page.h"
#include "ui/common/RowTable.h"
#include "ui/documents/DocumentActions.h"
#include "ui/documents/DocumentModel.h"
#include "ui/documents/ProjectTree.h"

namespace pulldesk::ui {

/// The register: projects and types at the left, documents in the middle, revisions and attempts at the right.
class DocumentsPage : public Page
{
    Q_OBJECT

public:
    explicit DocumentsPage(Workspace& workspace);

    void showFilter(const DocumentFilter& filter);
    /// Among the others of its project and type.
    void showDocument(const Document& document);

    QLineEdit* searchField() const override { return m_search; }
    QList<QAction*> menuActions() const override { return m_actions->all() << nullptr << m_columns->menuAction(); }
    QList<QAction*> exportActions() const override { return {m_exportRegister, m_exportHistory}; }

protected:
    /// Takes a file that is dropped on a row as that document's.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void addState(const QString& name, const DocumentFilter& filter);
    void askRows();
    void askDetail();
    void updateTarget();
    Report describeMany() const;

    DocumentModel* m_model;
    ProjectTree* m_tree;
    QLineEdit* m_search;
    QComboBox* m_state;
    RowTable* m_table;
    ColumnChoice* m_columns;
    DetailPane* m_detail;
    DocumentActions* m_actions;
    QAction* m_exportRegister;
    QAction* m_exportHistory;
    LiveQuery m_liveTree;
    LiveQuery m_liveDetail;
    QList<DocumentFilter> m_states; ///< One for each item of m_state.
    std::optional<DocumentDetail> m_only;
    std::optional<DocumentId> m_wanted; ///< To be selected once its row is there.
};

} // namespace pulldesk::ui
