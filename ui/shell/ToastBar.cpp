#include "ui/shell/ToastBar.h"

#include <QAccessible>
#include <QEvent>

namespace pulldesk::ui {

ToastBar::ToastBar(QWidget* parent)
    : QFrame(parent)
    , m_icon(makeIconLabel({}))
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
    setLayout(padded(content, 12, 8));
    hide();
    parent->installEventFilter(this);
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
    raise();
    place();
    if (toast.tone == Tone::Bad)
        m_expiry.stop();
    else
        m_expiry.start(toast.action || toast.tone == Tone::Warning ? 20s : 8s);
    QAccessibleEvent alert(m_text, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

bool ToastBar::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        place();
    return QFrame::eventFilter(watched, event);
}

void ToastBar::place()
{
    const QSize room = parentWidget()->size();
    layout()->invalidate();
    const int besideText = layout()->sizeHint().width() - m_text->sizeHint().width();
    const int width =
        std::min({besideText + m_text->fontMetrics().horizontalAdvance(m_text->text()) + 8, 720, room.width() - 32});
    const int height = layout()->totalHeightForWidth(width);
    setGeometry((room.width() - width) / 2, room.height() - height - 16, width, height);
}

} // namespace pulldesk::ui
