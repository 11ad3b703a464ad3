#include "ui/common/DayField.h"

#include "core/domain/IssuerFacts.h"
#include "ui/common/Theme.h"
#include "ui/common/Widgets.h"

#include <QCalendarWidget>
#include <QKeyEvent>
#include <QTextCharFormat>
#include <QToolButton>

namespace pulldesk::ui {

DayField::DayField(const char* name, const QString& accessibleName, QDate day)
    : QLineEdit(formatDate(day))
    , m_lastDay(day)
{
    setObjectName(QString::fromLatin1(name));
    setAccessibleName(accessibleName);
    setToolTip(tr("Year-month-day. Up and Down step a day, and Alt+Down opens a calendar."));
    setFixedWidth(fontMetrics().horizontalAdvance(text()) + 56);
    connect(addAction(themedIcon("calendar"), TrailingPosition), &QAction::triggered, this, &DayField::showCalendar);
    connect(this, &QLineEdit::textChanged, this, &DayField::read);
}

QDate DayField::day() const
{
    const auto parsed = parseDate(text());
    return parsed ? *parsed : QDate();
}

void DayField::read()
{
    setRole(this, day().isValid() ? "body" : "error");
    if (day().isValid())
        m_lastDay = day();
    emit dayChanged(day());
}

void DayField::keyPressEvent(QKeyEvent* event)
{
    if (event->keyCombination() == (Qt::ALT | Qt::Key_Down))
        showCalendar();
    else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)
        setText(formatDate(m_lastDay.addDays(event->key() == Qt::Key_Up ? 1 : -1)));
    else
        QLineEdit::keyPressEvent(event);
}

void DayField::focusInEvent(QFocusEvent* event)
{
    QLineEdit::focusInEvent(event);
    if (event->reason() == Qt::OtherFocusReason)
        selectAll();
}

void DayField::showCalendar()
{
    auto* calendar = new QCalendarWidget(this);
    calendar->setWindowFlags(Qt::Popup);
    calendar->setAttribute(Qt::WA_DeleteOnClose);
    calendar->setVerticalHeaderFormat(QCalendarWidget::NoVerticalHeader);
    calendar->setSelectedDate(m_lastDay);
    // Qt's own red weekends and green arrows suit neither theme.
    for (const Qt::DayOfWeek day : {Qt::Saturday, Qt::Sunday})
        calendar->setWeekdayTextFormat(day, {});
    for (const auto& [name, icon] : {std::pair{u"qt_calendar_prevmonth"_s, "chevron-left"},
                                     std::pair{u"qt_calendar_nextmonth"_s, "chevron-right"}}) {
        if (auto* button = calendar->findChild<QToolButton*>(name))
            button->setIcon(themedIcon(icon));
    }
    for (const auto chosen : {&QCalendarWidget::clicked, &QCalendarWidget::activated}) {
        connect(calendar, chosen, this, [this, calendar](QDate day) {
            setText(formatDate(day));
            calendar->close();
        });
    }
    calendar->move(mapToGlobal(rect().bottomLeft()));
    calendar->show();
    calendar->setFocus();
}

} // namespace pulldesk::ui
