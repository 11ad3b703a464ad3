#include "ui/documents/DocumentDialogs.h"

#include "ui/documents/DetailFields.h"
#include "ui/documents/ImportDialog.h"

#include <QCheckBox>
#include <QPlainTextEdit>

namespace pulldesk::ui {
namespace {

Result<Register> readLinks(const QString& text)
{
    Register links;
    int number = 0;
    for (const QString& line : text.split(u'\n')) {
        ++number;
        if (line.trimmed().isEmpty())
            continue;
        const auto url = parseWebUrl(line.trimmed());
        if (!url)
            return Error{Tr::tr("Line %1: %2").arg(number).arg(url.error().message)};
        links.rows << RegisterRow{number, *url};
    }
    if (links.rows.isEmpty())
        return Error{Tr::tr("Give at least one link.")};
    return links;
}

Result<ImportReport> trackLinks(Desk& desk, const QString& text, DocumentChange details)
{
    auto links = readLinks(text);
    if (!links)
        return links.error();
    if (links->rows.size() == 1) {
        DocumentDetails typed;
        details.applyTo(typed);
        RegisterRow& only = links->rows.first();
        only.number = typed.number;
        only.title = typed.title;
        only.facts = typed.facts;
    }
    details.number = details.title = details.revisionLabel = std::nullopt;
    details.issuedOn.reset();
    auto trial = desk.imports.importRegister(*links, details, ImportCommands::Run::Dry);
    if (trial && !trial->skipped.isEmpty())
        return Error{Tr::tr("Line %1: %2").arg(trial->skipped.first().row).arg(trial->skipped.first().reason)};
    return desk.imports.importRegister(*links, details);
}

void openAddDialog(Workspace& workspace, QWidget* parent, const Choices& choices)
{
    auto* dialog = new FormDialog(parent, Tr::tr("Add links"),
                                  Tr::tr("One link, many on a line each, or rows copied from Excel."), Tr::tr("Add"));
    auto* links = new QPlainTextEdit;
    links->setObjectName(u"links"_s);
    links->setPlaceholderText(u"https://…"_s);
    links->setLineWrapMode(QPlainTextEdit::NoWrap);
    links->setTabChangesFocus(true);
    links->setFixedHeight(5 * links->fontMetrics().height() + 16);
    dialog->form()->addRow(Tr::tr("&Links"), links);
    const DetailFields fields(dialog->form(), workspace.backend().clock(), choices, {.schedule = Every{1h}});
    dialog->setMinimumWidth(660);
    links->setFocus();

    QObject::connect(links, &QPlainTextEdit::textChanged, dialog,
                     [links, fields] { fields.setSingle(!links->toPlainText().trimmed().contains(u'\n')); });
    QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, parent, dialog, links, fields] {
        const QString text = links->toPlainText();
        const auto details = fields.change();
        if (!details)
            return dialog->showError(details.error().message);
        if (text.trimmed().contains(u'\t')) {
            dialog->accept();
            return importPastedRows(workspace, parent, text, *details);
        }
        dialog->submit(
            workspace.backend(), [text, details = *details](Desk& desk) { return trackLinks(desk, text, details); },
            [&workspace](const ImportReport& report) { announceImport(workspace, report); });
    });
    dialog->open();
}

void submitChange(Workspace& workspace, FormDialog* dialog, const QList<DocumentId>& ids, const DocumentChange& change)
{
    const auto editLinks = [ids, change](Desk& desk) {
        QList<DocumentId> links;
        for (const DocumentId id : ids) {
            if (isEditable(desk.queries.document(id).value_or(Document()).kind))
                links << id;
        }
        return desk.documents.edit(links, change);
    };
    dialog->submit(workspace.backend(), editLinks, [&workspace, asked = ids.size()](const QList<Document>& documents) {
        const QString changed =
            counted(documents.size(), Tr::tr("Changed %1 document."), Tr::tr("Changed %1 documents."));
        if (documents.size() == asked)
            return emit workspace.toastRequested({changed});
        emit workspace.toastRequested(
            {Tr::tr("%1 The other %L2 take their details and schedule from a watched project.")
                 .arg(changed)
                 .arg(asked - documents.size()),
             Tone::Warning});
    });
}

void openEditDialog(Workspace& workspace, QWidget* parent, const Choices& choices, const Document& document)
{
    auto* dialog = new FormDialog(parent, Tr::tr("Edit document"),
                                  Tr::tr("Its stored files keep their names, and move with its project and type."),
                                  Tr::tr("Save"));
    QLineEdit* address = makeField("url");
    address->setText(toText(document.url));
    address->setCursorPosition(0);
    address->setPlaceholderText(Tr::tr("None yet: the document is expected"));
    dialog->form()->addRow(Tr::tr("&URL"), address);
    const DetailFields fields(dialog->form(), workspace.backend().clock(), choices, document);
    dialog->setMinimumWidth(660);

    QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, dialog, address, fields, id = document.id] {
        auto change = fields.change();
        const auto url = address->text().trimmed().isEmpty() ? QUrl() : parseWebUrl(address->text());
        if (!change || !url)
            return dialog->showError((url ? change.error() : url.error()).message);
        change->url = *url;
        submitChange(workspace, dialog, {id}, *change);
    });
    dialog->open();
}

void openExpectDialog(Workspace& workspace, QWidget* parent, const Choices& choices)
{
    auto* dialog = new FormDialog(
        parent, Tr::tr("Add an expected document"),
        Tr::tr("It is a gap until a register or a watch brings its number, or you add its file."), Tr::tr("Add"));
    const DetailFields fields(dialog->form(), workspace.backend().clock(), choices, {.schedule = Every{1h}});
    dialog->setMinimumWidth(660);
    QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, dialog, fields] {
        const auto change = fields.change();
        if (!change)
            return dialog->showError(change.error().message);
        DocumentDetails details;
        change->applyTo(details);
        dialog->submit(
            workspace.backend(), [details](Desk& desk) { return desk.documents.add(details); },
            [&workspace](const Added& added) {
                emit workspace.documentsRequested({});
                emit workspace.toastRequested(
                    {(added.known ? Tr::tr("%1 is expected already.") : Tr::tr("%1 is expected."))
                         .arg(added.document.name())});
            });
    });
    dialog->open();
}

void openBulkDialog(Workspace& workspace, QWidget* parent, const Choices& choices, const QList<DocumentId>& ids)
{
    auto* dialog = new FormDialog(parent, Tr::tr("Edit %L1 documents").arg(ids.size()),
                                  Tr::tr("What you leave as it is stays as each document has it."), Tr::tr("Save"));
    QComboBox* type = makeTypeCombo(Tr::tr("Leave as it is"));
    QComboBox* project = makeProjectCombo(choices.projects);
    project->lineEdit()->setPlaceholderText(Tr::tr("Leave as it is"));
    auto* reschedule = new QCheckBox(Tr::tr("Change the &schedule"));
    reschedule->setObjectName(u"reschedule"_s);
    auto* schedule = new ScheduleEditor(workspace.backend().clock(), Every{1h});
    schedule->setEnabled(false);
    dialog->form()->addRow(Tr::tr("&Project"), project);
    dialog->form()->addRow(Tr::tr("T&ype"), type);
    dialog->form()->addRow(Tr::tr("Schedule"), reschedule);
    dialog->form()->addRow(QString(), schedule);
    dialog->setMinimumWidth(560);

    QObject::connect(reschedule, &QCheckBox::toggled, schedule, &QWidget::setEnabled);
    QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, dialog, type, project, schedule, ids] {
        DocumentChange change{.type = chosenType(type)};
        if (!project->currentText().trimmed().isEmpty())
            change.project = project->currentText();
        if (schedule->isEnabled()) {
            const auto chosen = schedule->schedule();
            if (!chosen)
                return dialog->showError(chosen.error().message);
            change.schedule = *chosen;
        }
        if (!change.type && !change.project && !change.schedule)
            return dialog->showError(Tr::tr("Choose what to change."));
        submitChange(workspace, dialog, ids, change);
    });
    dialog->open();
}

} // namespace

void askToAddDocuments(Workspace& workspace, QWidget* parent)
{
    workspace.withChoices(parent,
                          [&workspace, parent](const Choices& choices) { openAddDialog(workspace, parent, choices); });
}

void askToExpectDocument(Workspace& workspace, QWidget* parent)
{
    workspace.withChoices(
        parent, [&workspace, parent](const Choices& choices) { openExpectDialog(workspace, parent, choices); });
}

void askToEditDocument(Workspace& workspace, QWidget* parent, const Document& document)
{
    workspace.withChoices(parent, [&workspace, parent, document](const Choices& choices) {
        openEditDialog(workspace, parent, choices, document);
    });
}

void askToEditDocuments(Workspace& workspace, QWidget* parent, const QList<DocumentId>& ids)
{
    workspace.withChoices(
        parent, [&workspace, parent, ids](const Choices& choices) { openBulkDialog(workspace, parent, choices, ids); });
}

} // namespace pulldesk::ui
