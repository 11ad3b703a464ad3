#pragma once

#include "ui/common/Backend.h"
#include "ui/common/Widgets.h"

#include <QDialog>
#include <QFormLayout>

class QDialogButtonBox;

namespace pulldesk::ui {

/// A dialog of fields and one command. It stays open, with what was typed, when the command is refused, and asks
/// before Escape or closing drops that. It deletes itself when it closes.
class FormDialog : public QDialog
{
    Q_OBJECT

public:
    FormDialog(QWidget* parent, const QString& title, const QString& explanation, const QString& verb);

    QFormLayout* form() const { return m_form; }
    QPushButton* submitButton() const { return m_submit; }
    QPushButton* cancelButton() const { return m_cancel; }
    /// For a command that does harm by mistake: Enter then cancels.
    void preferCancel();
    /// For a third way out, beside the command and Cancel.
    QPushButton* addButton(const QString& text, const char* name);
    /// Empty to clear it.
    void showError(const QString& message);

    /// Runs the command, and closes if it succeeds, after telling `done` its value.
    template<typename Command, typename Done>
    void submit(Backend& backend, Command command, Done done, Backend::Work work = Backend::Work::Database)
    {
        setBusy(true);
        const auto finish = [this, done](const auto& result) {
            setBusy(false);
            if (!result) {
                emit refused();
                return showError(result.error().message);
            }
            accept();
            deliver(result, done);
        };
        backend.run(command, this, finish, work);
    }

    /// Otherwise it stays open while its command runs, as closing would not call that off.
    void allowCancellingWork() { m_canCancelWork = true; }

    void reject() override;
    QSize sizeHint() const override;
    void setVisible(bool visible) override;

signals:
    void submitted();
    void refused();

private:
    void setBusy(bool busy);

    QDialogButtonBox* m_buttons;
    QFormLayout* m_form;
    QLabel* m_error;
    QPushButton* m_submit;
    QPushButton* m_cancel;
    QString m_verb;
    bool m_canCancelWork = false;
};

QFormLayout* makeForm();

// File dialogs that do not block. `chosen` is not called if the person cancels.
using OnPath = std::function<void(const QString& path)>;
void chooseFile(QWidget* parent, const QString& title, const QStringList& filters, const OnPath& chosen);
void chooseFolder(QWidget* parent, const QString& title, const QString& start, const OnPath& chosen);
/// Each filter ends in its pattern, as in "Excel workbook (*.xlsx)"; a name without an extension gets the filter's.
void chooseNewFile(QWidget* parent, const QString& title, const QString& name, const QStringList& filters,
                   const OnPath& chosen);

enum class Browse { Folder, File };
/// `field`, and a button that fills it with a chosen path, as if that was typed, and then calls `chosen`.
QWidget* withBrowseButton(QLineEdit* field, Browse what, const OnPath& chosen = {});

} // namespace pulldesk::ui
