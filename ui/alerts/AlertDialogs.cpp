#include "ui/alerts/AlertDialogs.h"

#include "core/engine/alerts/AlertSetup.h"
#include "ui/common/FormDialog.h"
#include "ui/common/Widgets.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace pulldesk::ui {
namespace {

QString whereToGetAddress(AlertFormat format)
{
    switch (format) {
    case AlertFormat::Teams:
        return Tr::tr("In Teams, open the channel's Workflows, add one that posts when a webhook request is received, "
                      "and copy its address.");
    case AlertFormat::Slack:
        return Tr::tr(
            "In Slack, switch on Incoming Webhooks for an app, add one to the channel, and copy its address.");
    case AlertFormat::Json:
        return Tr::tr("Any address that takes a POST of JSON. Whoever runs the receiving program has it.");
    }
    Q_UNREACHABLE();
}

/// Keeps the dialog from being submitted again until the step that is given the result has answered.
AlertSetup::Done awaitStep(FormDialog* dialog, const std::function<void(const Alert&)>& done)
{
    dialog->submitButton()->setEnabled(false);
    dialog->cancelButton()->setEnabled(false);
    return [dialog = QPointer(dialog), done](const Result<Alert>& result) {
        if (!dialog)
            return;
        dialog->submitButton()->setEnabled(true);
        dialog->cancelButton()->setEnabled(true);
        if (!result)
            return dialog->showError(result.error().message);
        dialog->accept();
        done(*result);
    };
}

void addNamedRow(FormDialog* dialog, const QString& label, QWidget* field)
{
    field->setAccessibleName(label);
    dialog->form()->addRow(label, field);
}

} // namespace

QString formatName(AlertFormat format)
{
    switch (format) {
    case AlertFormat::Teams:
        return Tr::tr("Microsoft Teams");
    case AlertFormat::Slack:
        return Tr::tr("Slack");
    case AlertFormat::Json:
        return Tr::tr("Another program (JSON)");
    }
    Q_UNREACHABLE();
}

void askToAddAlert(QWidget* parent, AlertSetup& setup, const std::function<void(const Alert&)>& done)
{
    auto* dialog = new FormDialog(parent, Tr::tr("Add an alert"),
                                  Tr::tr("Its readers will see the names of projects and documents. Anyone who has "
                                         "the address can post there, so it is kept as a secret and not shown again."),
                                  Tr::tr("Add"));
    QLineEdit* name = makeField("alertName", Tr::tr("Site office"));
    QComboBox* format = makeCombo("alertFormat");
    for (const AlertFormat each : {AlertFormat::Teams, AlertFormat::Slack, AlertFormat::Json})
        format->addItem(formatName(each), int(each));
    QLineEdit* address = makeField("alertAddress", u"https://…"_s);
    address->setEchoMode(QLineEdit::Password);
    QLabel* hint = makeLabel({}, TextStyle::Muted, "alertHint");
    addNamedRow(dialog, Tr::tr("Name"), name);
    addNamedRow(dialog, Tr::tr("Send to"), format);
    addNamedRow(dialog, Tr::tr("Address"), address);
    dialog->form()->addRow(hint);

    const auto chosen = [format] { return AlertFormat(format->currentData().toInt()); };
    const auto showHint = [hint, chosen] { hint->setText(whereToGetAddress(chosen())); };
    showHint();
    QObject::connect(format, &QComboBox::currentIndexChanged, hint, showHint);
    QObject::connect(dialog, &FormDialog::submitted, &setup, [dialog, &setup, name, chosen, address, done] {
        setup.add({.name = name->text(), .format = chosen()}, address->text(), awaitStep(dialog, done));
    });
    dialog->open();
}

void askToRemoveAlert(QWidget* parent, AlertSetup& setup, const Alert& alert,
                      const std::function<void(const Alert&)>& done)
{
    QString explanation = Tr::tr("Nothing more is sent to \"%1\", and its address is forgotten.").arg(alert.name);
    if (alert.waiting > 0)
        explanation += u' '
                       + counted(alert.waiting, Tr::tr("%1 message that waits for it is dropped."),
                                 Tr::tr("%1 messages that wait for it are dropped."));
    auto* dialog = new FormDialog(parent, Tr::tr("Remove the alert"), explanation, Tr::tr("Remove"));
    QObject::connect(dialog, &FormDialog::submitted, &setup,
                     [dialog, &setup, name = alert.name, done] { setup.remove(name, awaitStep(dialog, done)); });
    dialog->open();
}

void askForHeartbeat(QWidget* parent, Backend& backend, const QString& current, const std::function<void()>& done)
{
    auto* dialog =
        new FormDialog(parent, Tr::tr("Heartbeat"),
                       Tr::tr("A program that has stopped cannot tell anyone. So Pulldesk calls this address "
                              "every five minutes while it can pull, and your monitor raises the alarm when "
                              "the calls stop. Leave it empty for no heartbeat."),
                       Tr::tr("Save"));
    QLineEdit* address = makeField("heartbeatAddress", u"https://…"_s);
    address->setText(current);
    addNamedRow(dialog, Tr::tr("Address"), address);
    QObject::connect(dialog, &FormDialog::submitted, dialog, [dialog, &backend, address, done] {
        dialog->submit(
            backend, [text = address->text()](Desk& desk) { return desk.alerts.setHeartbeatUrl(text); }, done);
    });
    dialog->open();
}

} // namespace pulldesk::ui
