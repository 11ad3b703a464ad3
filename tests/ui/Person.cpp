#include "tests/ui/Person.h"

#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTest>
#include <QTextEdit>

namespace pulldesk::test {

void awaitOrAbort(const std::function<bool()>& condition, const std::function<QString()>& describe)
{
    if (!QTest::qWaitFor(condition, 60'000))
        qFatal("This never came: %s", qUtf8Printable(describe ? describe() : u"a condition of the test"_s));
}

Person::Person(QWidget* window, std::function<bool()> isAnswered)
    : m_window(window)
    , m_isAnswered(std::move(isAnswered))
{
}

QWidget* Person::front() const
{
    return QApplication::activeModalWidget() ? QApplication::activeModalWidget() : m_window;
}

QWidget* Person::look(const QMetaObject& type, const char* name) const
{
    for (QWidget* widget : front()->findChildren<QWidget*>(QString::fromLatin1(name))) {
        if (widget->isVisible() && type.cast(widget))
            return widget;
    }
    return nullptr;
}

QWidget* Person::await(const QMetaObject& type, const char* name) const
{
    awaitAnswers();
    awaitOrAbort(
        [&] { return look(type, name) && look(type, name)->isEnabled(); },
        [&] { return u"\"%1\", enabled. %2 %3"_s.arg(QLatin1StringView(name), read("error"), read("status")); });
    return look(type, name);
}

void Person::awaitAnswers() const
{
    awaitOrAbort([this] {
        QCoreApplication::processEvents();
        return m_isAnswered();
    });
}

void Person::click(const char* name)
{
    auto* button = find<QAbstractButton>(name);
    // A check box answers only where its box and its text are.
    QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
    ++m_actions;
}

void Person::trigger(const char* name)
{
    awaitAnswers();
    auto* action = m_window->findChild<QAction*>(QString::fromLatin1(name));
    awaitOrAbort([action] { return action && action->isEnabled(); }, [name] { return QString::fromLatin1(name); });
    action->trigger();
    m_actions += 2;
}

void Person::clickRow(const char* view, const QString& text, Qt::KeyboardModifiers modifiers)
{
    awaitRow(view, text);
    auto* list = find<QAbstractItemView>(view);
    const QStringList shown = rows(view);
    const auto row = std::ranges::find_if(shown, [&](const QString& each) { return each.contains(text); });
    const QModelIndex index = list->model()->index(int(row - shown.begin()), 0);
    list->scrollTo(index);
    const QRect cell = list->visualRect(index);
    list->setFocus();
    QTest::mouseClick(list->viewport(), Qt::LeftButton, modifiers, {cell.left() + 14, cell.center().y()});
    ++m_actions;
}

void Person::type(const char* name, const QString& text)
{
    QWidget* field = find(name);
    field->setFocus();
    QTest::keyClick(field, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClick(field, Qt::Key_Backspace);
    for (const QChar letter : text)
        QTest::sendKeyEvent(QTest::Click, field, letter == u'\n' ? Qt::Key_Return : Qt::Key_unknown, letter, {});
    ++m_actions;
}

void Person::choose(const char* combo, const QString& text)
{
    auto* box = find<QComboBox>(combo);
    awaitOrAbort([&] { return box->findText(text, Qt::MatchContains) >= 0; }, [&] { return text; });
    box->showPopup();
    box->view()->setCurrentIndex(box->model()->index(box->findText(text, Qt::MatchContains), 0));
    QTest::keyClick(box->view(), Qt::Key_Return);
    m_actions += 2;
}

void Person::press(Qt::Key key, Qt::KeyboardModifiers modifiers)
{
    awaitAnswers();
    // With no window manager, nothing gives the focus back when a dialog closes.
    awaitOrAbort([this] {
        front()->activateWindow();
        return QApplication::activeWindow() == front();
    });
    QTest::keyClick(front()->focusWidget() ? front()->focusWidget() : front(), key, modifiers);
    ++m_actions;
}

void Person::pickFile(const QString& path)
{
    auto* name = find<QLineEdit>("fileNameEdit");
    name->setText(path);
    QTest::keyClick(name, Qt::Key_Return);
    m_actions += 2;
}

QString Person::read(const char* name) const
{
    const QWidget* widget = look(QWidget::staticMetaObject, name);
    if (const auto* pane = qobject_cast<const QTextEdit*>(widget))
        return pane->toPlainText();
    return widget ? widget->property("text").toString() : QString();
}

QStringList Person::rows(const char* view) const
{
    const auto* list = static_cast<QAbstractItemView*>(look(QAbstractItemView::staticMetaObject, view));
    QStringList all;
    for (int row = 0; list && row < list->model()->rowCount(); ++row) {
        QStringList cells;
        for (int column = 0; column < list->model()->columnCount(); ++column) {
            const QModelIndex index = list->model()->index(row, column);
            const QVariant spoken = index.data(Qt::AccessibleTextRole);
            cells << (spoken.isValid() ? spoken : index.data()).toString();
        }
        all << cells.join(u" | ");
    }
    return all;
}

QStringList Person::namelessControls() const
{
    QStringList nameless;
    for (QWidget* control : front()->findChildren<QWidget*>()) {
        const bool takesFocus =
            control->isVisible() && (control->focusPolicy() & Qt::TabFocus) && !control->focusProxy();
        if (takesFocus && QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name).isEmpty())
            nameless << QString::fromLatin1(control->metaObject()->className()) + u' ' + control->objectName();
    }
    return nameless;
}

void Person::awaitText(const char* name, const QString& part) const
{
    awaitOrAbort([&] { return read(name).contains(part); },
                 [&] { return u"\"%1\" in \"%2\". %3"_s.arg(part, read(name), read("error")); });
}

void Person::awaitRows(const char* view, qsizetype count) const
{
    const auto* list = find<QAbstractItemView>(view);
    awaitOrAbort([&] { return list->model()->rowCount() == count && m_isAnswered(); },
                 [&] { return u"%1 rows, and not %2"_s.arg(count).arg(list->model()->rowCount()); });
}

void Person::awaitRow(const char* view, const QString& part) const
{
    awaitOrAbort([&] { return !rows(view).filter(part).isEmpty(); },
                 [&] { return u"\"%1\" in:\n%2"_s.arg(part, rows(view).join(u'\n')); });
}

} // namespace pulldesk::test
