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

    /// The last that it showed whole.
    QDate day() const { return m_day; }

signals:
    void dayChanged(QDate day);

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;

private:
    void read();
    void showCalendar();

    QDate m_day;
};

} // namespace pulldesk::ui
