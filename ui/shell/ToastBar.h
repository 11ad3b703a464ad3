#pragma once

#include "ui/common/Workspace.h"

#include <QFrame>

namespace pulldesk::ui {

/// The latest toast, floating at the foot of its parent so that nothing under it moves. An error stays until it is
/// closed or replaced.
class ToastBar : public QFrame
{
    Q_OBJECT

public:
    explicit ToastBar(QWidget* parent);

    void present(const Toast& toast);
    /// Takes back the latest action that can be, also for a while after its toast has gone.
    QAction* undoAction() const { return m_undo; }

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QLabel* m_icon;
    QLabel* m_text;
    QPushButton* m_button;
    QAction* m_undo;
    QTimer m_expiry;
    QTimer m_undoExpiry;
    Toast m_toast;
    std::function<void()> m_undoing;
};

} // namespace pulldesk::ui
