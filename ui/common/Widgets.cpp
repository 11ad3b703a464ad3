#include "ui/common/Widgets.h"

#include "core/domain/Result.h"

#include <QButtonGroup>
#include <QEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollArea>
#include <QStyledItemDelegate>

namespace pulldesk::ui {
namespace {

/// Unlike a pixmap in a label, it follows the theme and the screen's scale.
class IconLabel final : public QLabel
{
public:
    explicit IconLabel(QIcon icon)
        : m_icon(std::move(icon))
    {
    }

    void setIcon(const QIcon& icon)
    {
        m_icon = icon;
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        m_icon.paint(&painter, rect());
    }

private:
    QIcon m_icon;
};

class WheelGuard final : public QObject
{
public:
    using QObject::QObject;

    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (event->type() != QEvent::Wheel || static_cast<QWidget*>(watched)->hasFocus())
            return false;
        event->ignore();
        return true;
    }
};

template<typename Box>
Box* fill(Box* box, std::initializer_list<LayoutItem> items, int spacing)
{
    box->setContentsMargins({});
    box->setSpacing(spacing);
    for (const LayoutItem& item : items) {
        std::visit(Overloaded{[&](QWidget* widget) { box->addWidget(widget); },
                              [&](QLayout* layout) { box->addLayout(layout); }, [&](Stretch) { box->addStretch(1); }},
                   item);
    }
    return box;
}

template<typename Object>
Object* named(Object* object, const char* name)
{
    object->setObjectName(QString::fromLatin1(name));
    return object;
}

} // namespace

QLabel* makeLabel(const QString& text, TextStyle style, const char* name)
{
    constexpr std::array scales{1.0, 1.0, 1.08, 1.45, 2.0, 1.0};
    auto* label = named(new QLabel, name);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    label->setText(text);
    setTextStyle(label, style);
    if (const double scale = scales.at(std::size_t(style)); scale > 1) {
        QFont font = label->font();
        font.setPointSizeF(font.pointSizeF() * scale);
        font.setWeight(QFont::DemiBold);
        label->setFont(font);
    }
    return label;
}

void setTextStyle(QLabel* label, TextStyle style)
{
    setRole(label, style == TextStyle::Muted ? "muted" : style == TextStyle::Error ? "error" : "body");
}

void setRole(QWidget* widget, const char* role)
{
    widget->setProperty("role", QString::fromLatin1(role));
    if (widget->testAttribute(Qt::WA_WState_Polished)) {
        widget->style()->unpolish(widget);
        widget->style()->polish(widget);
        widget->update();
    }
}

QLabel* makeIconLabel(const QIcon& icon, int side)
{
    auto* label = new IconLabel(icon);
    label->setFixedSize(side, side);
    return label;
}

void setLabelIcon(QLabel* label, const QIcon& icon)
{
    static_cast<IconLabel*>(label)->setIcon(icon);
}

QAction* makeAction(QObject* parent, const char* name, const char* icon, const QString& text, const QKeySequence& keys)
{
    auto* action = named(new QAction(icon ? themedIcon(icon) : QIcon(), text, parent), name);
    action->setShortcut(keys);
    action->setAutoRepeat(false);
    action->setShortcutVisibleInContextMenu(true);
    if (!keys.isEmpty())
        action->setToolTip(u"%1 (%2)"_s.arg(action->iconText(), keys.toString(QKeySequence::NativeText)));
    return action;
}

QToolButton* buttonFor(QAction* action)
{
    auto* button = new QToolButton;
    button->setObjectName(action->objectName());
    button->setDefaultAction(action);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setRole(button, "button");
    return button;
}

QToolButton* primaryButtonFor(QAction* action, const char* icon)
{
    QToolButton* button = buttonFor(action);
    setRole(button, "primary");
    // The button takes the action's icon anew with each change, and a menu needs that one.
    const auto useInverseIcon = [button, inverse = themedIcon(icon, Tone::Inverse)] { button->setIcon(inverse); };
    QObject::connect(action, &QAction::changed, button, useInverseIcon);
    useInverseIcon();
    return button;
}

QToolButton* menuButton(const char* name, const char* icon, const QString& text, const QList<QAction*>& actions)
{
    auto* button = named(new QToolButton, name);
    button->setIcon(themedIcon(icon));
    button->setText(text);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    button->menu()->addActions(actions);
    setRole(button, "button");
    return button;
}

QPushButton* makeButton(const QString& text, const char* name)
{
    return named(new QPushButton(text), name);
}

QToolButton* addChoiceButton(QButtonGroup* group, const char* name, const QString& text)
{
    auto* button = named(new QToolButton, name);
    button->setText(text);
    button->setCheckable(true);
    setRole(button, "button");
    group->addButton(button, int(group->buttons().size()));
    return button;
}

QLineEdit* makeField(const char* name, const QString& placeholder)
{
    auto* field = named(new QLineEdit, name);
    field->setPlaceholderText(placeholder);
    return field;
}

QLineEdit* makeSearchField(const QString& placeholder)
{
    QLineEdit* field = makeField("search", placeholder);
    field->setAccessibleName(placeholder);
    field->setClearButtonEnabled(true);
    field->addAction(themedIcon("search", Tone::Muted), QLineEdit::LeadingPosition);
    return field;
}

QComboBox* makeCombo(const char* name, const QString& accessibleName)
{
    auto* combo = named(new QComboBox, name);
    combo->setAccessibleName(accessibleName);
    combo->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    combo->setMinimumContentsLength(9);
    combo->setMaxVisibleItems(20);
    guardFromWheel(combo);
    // The style sheet reaches the rows of its list only through this delegate.
    combo->setItemDelegate(new QStyledItemDelegate(combo));
    return combo;
}

void guardFromWheel(QWidget* control)
{
    control->setFocusPolicy(Qt::StrongFocus);
    control->installEventFilter(new WheelGuard(control));
}

void selectData(QComboBox* combo, const QVariant& data)
{
    combo->setCurrentIndex(std::max(combo->findData(data), 0));
}

QHBoxLayout* row(std::initializer_list<LayoutItem> items, int spacing)
{
    return fill(new QHBoxLayout, items, spacing);
}

QVBoxLayout* column(std::initializer_list<LayoutItem> items, int spacing)
{
    return fill(new QVBoxLayout, items, spacing);
}

QLayout* padded(QLayout* layout, int horizontal, int vertical)
{
    layout->setContentsMargins(horizontal, vertical, horizontal, vertical);
    return layout;
}

QFrame* makePanel(const char* role, QLayout* content)
{
    auto* panel = new QFrame;
    setRole(panel, role);
    panel->setLayout(content);
    return panel;
}

QFrame* makeCard(QLayout* content)
{
    return makePanel("card", padded(content, 16, 12));
}

QScrollArea* makeScrollArea(QLayout* content)
{
    auto* area = new QScrollArea;
    area->setFrameShape(QFrame::NoFrame);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    area->setWidget(makePanel("clear", content));
    area->widget()->setAutoFillBackground(false);
    area->viewport()->setAutoFillBackground(false);
    return area;
}

QString plainTip(const QString& text)
{
    return text.isEmpty() ? text : "<qt>"_L1 + text.toHtmlEscaped().replace(u'\n', "<br>"_L1) + "</qt>"_L1;
}

QString describeTime(Instant time, Instant now)
{
    const QDateTime local = toDateTime(time).toLocalTime();
    const QDate today = toDateTime(now).toLocalTime().date();
    QString clock = local.toString(u"HH:mm");
    switch (today.daysTo(local.date())) {
    case 0:
        return clock;
    case -1:
        return Tr::tr("Yesterday %1").arg(clock);
    case 1:
        return Tr::tr("Tomorrow %1").arg(clock);
    default:
        return QLocale().toString(local, local.date().year() == today.year() ? u"d MMM HH:mm"_s : u"d MMM yyyy"_s);
    }
}

QString describeTimeInFull(Instant time)
{
    return QLocale().toString(toDateTime(time).toLocalTime(), u"ddd d MMM yyyy, HH:mm:ss"_s);
}

QString describeCountdown(Duration left)
{
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(std::max(left, 0ms));
    if (seconds >= 1h)
        return describeDuration(seconds);
    return u"%1:%2"_s.arg(seconds / 1min).arg((seconds % 1min).count(), 2, 10, QChar(u'0'));
}

} // namespace pulldesk::ui
