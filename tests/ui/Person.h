#pragma once

#include "core/domain/Text.h"
#include "ui/common/RowTable.h"

#include <QAbstractButton>

namespace pulldesk::test {

/// Works a window with the mouse and the keyboard, by the object names of what is in sight: in the dialog that is
/// open, or else in the window. Each step first waits until it can be taken, and fails the test if it never can.
class Person
{
public:
    /// `isAnswered` tells whether the window has had every answer that it asked for.
    explicit Person(
        QWidget* window, std::function<bool()> isAnswered = [] { return true; });

    template<typename Widget = QWidget>
    Widget* find(const char* name) const
    {
        return static_cast<Widget*>(await(Widget::staticMetaObject, name));
    }
    bool sees(const char* name) const { return look(QWidget::staticMetaObject, name) != nullptr; }
    /// The open dialog, or else the window.
    QWidget* front() const;

    void click(const char* name);
    /// An entry of a menu.
    void trigger(const char* name);
    void clickRow(const char* view, const QString& text, Qt::KeyboardModifiers modifiers = {});
    /// Replaces the text of a field.
    void type(const char* name, const QString& text);
    void choose(const char* combo, const QString& text);
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {});
    /// In the file dialog that is open.
    void pickFile(const QString& path);

    /// Of a label, a button, a field or a detail pane; empty if it is not in sight.
    QString read(const char* name) const;
    /// Each row of a view, with " | " between its cells.
    QStringList rows(const char* view) const;
    /// Those in sight that take the keyboard, and that a screen reader could not name.
    QStringList namelessControls() const;
    void awaitText(const char* name, const QString& part) const;
    void awaitRows(const char* view, qsizetype count) const;
    void awaitRow(const char* view, const QString& part) const;
    void awaitAnswers() const;

    /// Clicks, keys and filled fields so far.
    int actions() const { return m_actions; }

private:
    QWidget* look(const QMetaObject& type, const char* name) const;
    QWidget* await(const QMetaObject& type, const char* name) const;

    QWidget* m_window;
    std::function<bool()> m_isAnswered;
    int m_actions = 0;
};

/// Ends the test program, naming what was awaited, if `condition` does not come to hold: no later step could work.
void awaitOrAbort(const std::function<bool()>& condition, const std::function<QString()>& describe = {});

} // namespace pulldesk::test
