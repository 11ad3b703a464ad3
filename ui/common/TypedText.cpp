#include "ui/common/TypedText.h"

#include "ui/common/FormDialog.h"

#include <QKeyEvent>
#include <QPlainTextEdit>

namespace pulldesk::ui {

namespace {

class TypedTextGuard final : public QObject
{
public:
    explicit TypedTextGuard(QDialog* dialog)
        : QObject(dialog)
        , m_dialog(dialog)
    {
        dialog->installEventFilter(this);
    }

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        // Qt counts some ways of filling a field as edits.
        if (event->type() == QEvent::Show && !event->spontaneous())
            markTypedTextSaved(m_dialog);
        const bool dismisses =
            event->type() == QEvent::Close
            || (event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->matches(QKeySequence::Cancel));
        if (!dismisses || !holdsTypedText(m_dialog))
            return false;
        event->setAccepted(event->type() != QEvent::Close);
        ask();
        return true;
    }

private:
    void ask()
    {
        if (m_question && m_question->isVisible())
            return;
        m_question = new FormDialog(m_dialog, Tr::tr("Discard what you typed?"),
                                    Tr::tr("What you typed in \"%1\" is not saved.").arg(m_dialog->windowTitle()),
                                    Tr::tr("&Discard"));
        m_question->cancelButton()->setText(Tr::tr("Keep editing"));
        m_question->preferCancel();
        connect(m_question, &FormDialog::submitted, this, [this] {
            m_question->accept();
            m_dialog->reject();
        });
        m_question->open();
    }

    QDialog* m_dialog;
    QPointer<FormDialog> m_question;
};

} // namespace

bool holdsTypedText(const QWidget* form)
{
    const auto isTypedLine = [form](const QLineEdit* line) {
        return line->window() == form->window() && line->isModified() && !line->text().trimmed().isEmpty()
               && line->objectName() != "search"_L1;
    };
    const auto isTypedText = [form](const QPlainTextEdit* text) {
        return text->window() == form->window() && !text->isReadOnly() && text->document()->isModified()
               && !text->toPlainText().trimmed().isEmpty();
    };
    return std::ranges::any_of(form->findChildren<QLineEdit*>(), isTypedLine)
           || std::ranges::any_of(form->findChildren<QPlainTextEdit*>(), isTypedText);
}

void markTypedTextSaved(QWidget* form)
{
    for (QLineEdit* line : form->findChildren<QLineEdit*>())
        line->setModified(false);
    for (QPlainTextEdit* text : form->findChildren<QPlainTextEdit*>())
        text->document()->setModified(false);
}

void guardTypedText(QDialog* dialog)
{
    new TypedTextGuard(dialog);
}

} // namespace pulldesk::ui
