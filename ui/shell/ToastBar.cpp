#include "ui/shell/ToastBar.h"

#include <QAccessible>
#include <QEvent>

namespace pulldesk::ui {

ToastBar::ToastBar()
    : m_icon(makeIconLabel({}))
    , m_text(makeLabel({}, TextStyle::Body, "toast"))
    , m_button(makeButton({}, "toastAction"))
{
    QAction* close = makeAction(this, "closeToast", "close", tr("Close"));
    QToolButton* closeButton = buttonFor(close);
    closeButton->setToolButtonStyle(Qt::ToolButtonIconOnly);
    setRole(closeButton, "flat");
    setRole(this, "toast");
    QHBoxLayout* content = row({m_icon, m_text, m_button, closeButton}, 10);
    content->setStretch(1, 1);
    setLayout(padded(content, 16, 4));
    hide();
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_expiry.setSingleShot(true);

    connect(&m_expiry, &QTimer::timeout, this, &QWidget::hide);
    connect(close, &QAction::triggered, this, &QWidget::hide);
    connect(m_button, &QPushButton::clicked, this, [this] {
        hide();
        m_toast.undoes.isEmpty() ? std::exchange(m_toast.action, {})() : emit undoRequested();
    });
}

void ToastBar::present(const Toast& toast)
{
    constexpr std::array icons{"info", "info", "clock", "check", "warning", "error", "info"};
    m_toast = toast;
    setLabelIcon(m_icon, themedIcon(icons.at(std::size_t(toast.tone)), toast.tone));
    m_text->setText(toast.text);
    m_button->setText(toast.actionText);
    m_button->setVisible(bool(toast.action));
    show();
    if (toast.tone == Tone::Bad)
        m_expiry.stop();
    else
        m_expiry.start(toast.action || toast.tone == Tone::Warning ? 20s : 8s);
    QAccessibleEvent alert(m_text, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

} // namespace pulldesk::ui
