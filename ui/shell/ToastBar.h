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

signals:
    /// By the button of a toast that names what it undoes.
    void undoRequested();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void place();

    QLabel* m_icon;
    QLabel* m_text;
    QPushButton* m_button;
    QTimer m_expiry;
    Toast m_toast;
};

} // namespace pulldesk::ui
