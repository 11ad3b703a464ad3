#pragma once

#include "ui/common/Workspace.h"

#include <QDialog>

namespace pulldesk::ui {

class DocumentModel;
class RowTable;

/// Finds a document in any project as one types, and says which revision is stored and whether it is current.
class SearchDialog : public QDialog
{
    Q_OBJECT

public:
    SearchDialog(Workspace& workspace, QWidget* parent);

protected:
    /// The arrow keys work the table while the cursor stays in the field.
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void search();
    void showAnswer();
    /// Null until the table shows the matches of what is typed.
    const DocumentRow* chosen() const;
    void openFile();

    Workspace& m_workspace;
    QLineEdit* m_field;
    DocumentModel* m_model;
    RowTable* m_table;
    QLabel* m_answer;
    QLabel* m_reason;
    QPushButton* m_open;
    QPushButton* m_show;
    bool m_awaitingRows = true;
};

} // namespace pulldesk::ui
