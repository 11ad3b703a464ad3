#include "ui/settings/Sections.h"

#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

namespace pulldesk::ui {

QWidget* makeSection(const QString& title, QWidget* content)
{
    return makeCard(column({makeLabel(title, TextStyle::Heading), content, Stretch()}));
}

QWidget* makeFoldedSection(const char* name, const QString& title, const QString& summary, QWidget* content)
{
    auto* button = new QToolButton;
    button->setObjectName(QString::fromLatin1(name));
    button->setText(title);
    button->setAccessibleDescription(summary);
    button->setCheckable(true);
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    setRole(button, "flat");
    QFont font = button->font();
    font.setWeight(QFont::DemiBold);
    button->setFont(font);

    QHBoxLayout* head = row({button, makeLabel(summary, TextStyle::Muted)}, 12);
    head->setStretch(1, 1);
    QWidget* body = makePanel("clear", padded(row({content}), 8, 6));
    body->setMaximumWidth(700);
    const auto unfold = [button, body](bool open) {
        button->setIcon(themedIcon(open ? "chevron-down" : "chevron-right"));
        body->setVisible(open);
    };
    unfold(false);
    QObject::connect(button, &QToolButton::toggled, body, unfold);
    return makePanel("card", padded(column({head, body}, 2), 8, 6));
}

} // namespace pulldesk::ui
