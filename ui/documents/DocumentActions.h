#pragma once

#include "ui/common/Workspace.h"
#include "ui/evidence/SendActions.h"

namespace pulldesk::ui {

/// What the document actions would act on.
struct DocumentTarget
{
    QList<DocumentId> ids;
    std::optional<DocumentDetail> only; ///< If there is just one, once it is loaded.
    std::optional<QString> project;     ///< The one chosen in the tree, or else that of `only`.
    bool areRemoved = false;
};

class DocumentActions : public QObject
{
    Q_OBJECT

public:
    DocumentActions(Workspace& workspace, QWidget* page, RowTable* table);

    void setTarget(const DocumentTarget& target);
    /// For menus; null is a separator.
    QList<QAction*> all() const;
    QAction* pullProjectAction() const { return m_pullProject; }
    QAction* editProjectAction() const { return m_editProject; }

    QLayout* makeButtons();

private:
    void edit();
    void setPulling(bool pulling);
    void setRemoved(bool removed);
    QUrl currentFile() const;

    Workspace& m_workspace;
    QWidget* m_page;
    DocumentTarget m_target;
    QAction* m_pull;
    QAction* m_pullProject;
    QAction* m_edit;
    SendActions* m_send;
    QAction* m_openAtVendor;
    QAction* m_chase;
    QAction* m_openFolder;
    QAction* m_showLetter;
    QAction* m_copyLink;
    QAction* m_stop;
    QAction* m_resume;
    QAction* m_editProject;
    QAction* m_addFile;
    QAction* m_correctLabel;
    QAction* m_merge;
    QAction* m_remove;
    QAction* m_bringBack;
};

} // namespace pulldesk::ui
