#pragma once

#include <QDate>
#include <QLineEdit>

namespace pulldesk::ui {

/// A day that is typed, pasted, picked from a calendar or stepped with the arrow keys. QDateEdit would take a typed
/// "2027-01-01" for another day, as it skips a part at each dash.
class DayField : public QLineEdit
{
    Q_OBJECT

public:
    DayField(const char* name, const QString& accessibleName, QDate day);

    /// Invalid while the text is no day.
    QDate day() const;
    static QString advice()
    {
        return tr("Write the day as year-month-day, as in 2026-03-31, or pick it from the calendar.");
    }

signals:
    void dayChanged(QDate day);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    void read();
    void showCalendar();

    QDate m_lastDay; ///< Where the arrow keys and the calendar start.
};

} // namespace pulldesk::ui
