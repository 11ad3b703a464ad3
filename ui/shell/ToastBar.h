#pragma once

#include "ui/common/Workspace.h"

#include <QFrame>

namespace pulldesk::ui {

/// The latest toast, in a strip of its own below the page, so that it covers nothing. An error stays until it is closed
/// or replaced.
class ToastBar : public QFrame
{
    Q_OBJECT

public:
    ToastBar();

    void present(const Toast& toast);

signals:
    /// By the button of a toast that names what it undoes.
    void undoRequested();

private:
    QLabel* m_icon;
    QLabel* m_text;
    QPushButton* m_button;
    QTimer m_expiry;
    Toast m_toast;
};

} // namespace pulldesk::ui
