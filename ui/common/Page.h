#pragma once

#include "ui/common/Workspace.h"

class QSplitter;

namespace pulldesk::ui {

/// One of the pages that the sidebar chooses between.
class Page : public QWidget
{
    Q_OBJECT

public:
    explicit Page(Workspace& workspace);

    /// What the window's Find puts the cursor in; null for a page without search.
    virtual QLineEdit* searchField() const { return nullptr; }
    /// Its entries in the window's Actions menu.
    virtual QList<QAction*> menuActions() const { return {}; }
    /// Its entries in the window's Export menu. They write what its filter shows.
    virtual QList<QAction*> exportActions() const { return {}; }

protected:
    Workspace& workspace() const { return m_workspace; }
    Backend& backend() const { return m_workspace.backend(); }

    /// The strip at the top: the title, then `controls`.
    static QWidget* makeHeader(const QString& title, QLayout* controls);
    /// Three panes whose sizes are remembered. Only the middle one grows with the window.
    QSplitter* makePanes(const char* name, const std::array<QWidget*, 3>& panes, int leftWidth, int rightWidth);
    /// Gives `widget` these actions as its context menu, and their keys while it has the focus. Null is a separator.
    static void offer(QWidget* widget, const QList<QAction*>& actions);

private:
    Workspace& m_workspace;
};

} // namespace pulldesk::ui
