#include "ui/documents/ImportDialog.h"

#include "ui/documents/ImportLeftovers.h"
#include "ui/documents/ImportPreview.h"
#include "ui/documents/ImportTable.h"

#include <QFileInfo>
#include <QMimeData>
#include <QPlainTextEdit>

namespace pulldesk::ui {
namespace {

struct Imported
{
    ImportReport report;
    QList<RowToCheck> toCheck;
};

ReadingChoices withType(ReadingChoices choices, const DocumentChange& defaults)
{
    choices.type = defaults.type;
    return choices;
}

void openImport(Workspace& workspace, QWidget* parent, const ImportSource& unread,
                const std::function<Result<QList<Sheet>>()>& read, const DocumentChange& defaults)
{
    const auto load = [unread, read](Desk&) -> Result<ImportSource> {
        const auto sheets = read();
        if (!sheets)
            return sheets.error();
        return ImportSource{unread.name, *sheets, sheets->first().name.isEmpty() ? unread.path : QString()};
    };
    const auto open = [&workspace, parent, defaults](const ImportSource& source) {
        workspace.withChoices(parent, [&workspace, parent, source, defaults](const Choices& choices) {
            (new ImportDialog(workspace, parent, source, choices, defaults))->open();
        });
    };
    workspace.edits().afterSaving([&workspace, load, open] { workspace.act(load, open, Backend::Work::Files); });
}

} // namespace

ImportDialog::ImportDialog(Workspace& workspace, QWidget* parent, const ImportSource& source, const Choices& choices,
                           const DocumentChange& defaults)
    : FormDialog(parent, tr("Import %1").arg(singleLine(source.name)),
                 tr("Check that each column is the right one. Nothing changes until you press Import."), tr("Import"))
    , m_workspace(workspace)
    , m_source(source)
    , m_mapping(new ColumnMapping)
    , m_model(new CellModel(ImportPreview::columns(), this))
    , m_summary(makeLabel({}, TextStyle::Body, "summary"))
    , m_notes(new QPlainTextEdit)
    , m_project(makeProjectCombo(choices.projects, defaults.project.value_or(QString())))
    , m_type(makeTypeCombo())
    , m_account(makeAccountCombo(choices.accounts, defaults.account.value_or(std::nullopt)))
    , m_schedule(new ScheduleEditor(workspace.backend().clock(), defaults.schedule.value_or(Every{1h})))
{
    auto* table = new ImportTable(m_model, workspace.preferences(), "importPreview", tr("Preview"));
    table->setMinimumHeight(110);
    table->setEmptyState("import", tr("No rows to import"), tr("Choose the sheet and the column that hold the links."));
    chooseType(m_type, defaults.type.value_or(DocumentType::Other));
    m_project->lineEdit()->setPlaceholderText(tr("None"));
    m_notes->setObjectName(u"notes"_s);
    m_notes->setAccessibleName(tr("Notes"));
    m_notes->setReadOnly(true);
    m_notes->setTabChangesFocus(true);
    m_notes->setFixedHeight(3 * m_notes->fontMetrics().lineSpacing() + 20);
    if (!source.path.isEmpty()) {
        QComboBox* encoding = makeCombo("encoding", tr("If letters look wrong"));
        encoding->addItem(tr("As saved"), QString());
        for (const auto& [name, label] : {std::pair("windows-1252", tr("Western European")),
                                          {"windows-1250", tr("Central European")},
                                          {"windows-1251", tr("Cyrillic")},
                                          {"windows-1253", tr("Greek")},
                                          {"windows-1254", tr("Turkish")},
                                          {"windows-1257", tr("Baltic")}})
            encoding->addItem(label, QString::fromLatin1(name));
        m_mapping->addChoice(encoding);
        connect(encoding, &QComboBox::activated, this,
                [this, encoding] { readAs(encoding->currentData().toString()); });
    }
    form()->addRow(m_mapping);
    form()->addRow(tr("&Notes"), m_notes);
    form()->addRow(table);
    form()->addRow(m_summary);
    QHBoxLayout* fallbacks = row({});
    for (QComboBox* combo : {m_project, m_type, m_account}) {
        QLabel* label = makeLabel(combo->accessibleName());
        label->setBuddy(combo);
        fallbacks->addWidget(label);
        fallbacks->addWidget(combo);
    }
    form()->addRow(tr("For empty cells"), fallbacks);
    form()->addRow(tr("&Schedule"), m_schedule);
    resize(1120, 680);

    connect(m_mapping, &ColumnMapping::changed, this, &ImportDialog::askPreview);
    connect(m_type, &QComboBox::activated, this, &ImportDialog::askPreview);
    connect(m_project, &QComboBox::activated, this, &ImportDialog::askPreview);
    // Queued, as the field also loses the focus while the dialog is being destroyed.
    connect(
        m_project->lineEdit(), &QLineEdit::editingFinished, this,
        [this] {
            if (isVisible() && m_project->lineEdit()->isModified() && submitButton()->isEnabled())
                askPreview();
        },
        Qt::QueuedConnection);
    connect(this, &QDialog::finished, this, [question = m_question] { ++*question; });
    connect(this, &FormDialog::submitted, this, &ImportDialog::runImport);
    submitButton()->setEnabled(false);
    askPreview();
}

Result<DocumentChange> ImportDialog::defaults() const
{
    const auto schedule = m_schedule->schedule();
    if (!schedule)
        return schedule.error();
    return DocumentChange{.type = chosenType(m_type),
                          .project = m_project->currentText(),
                          .account = std::make_optional(chosenAccount(m_account)),
                          .schedule = *schedule};
}

void ImportDialog::readAs(const QString& encoding)
{
    m_workspace.backend().run([path = m_source.path, encoding](Desk&) { return readWorkbook(path, encoding); }, this,
                              [this](const Result<QList<Sheet>>& sheets) {
                                  if (!sheets)
                                      return showError(sheets.error().message);
                                  m_source.sheets = *sheets;
                                  askPreview();
                              },
                              Backend::Work::Files);
}

void ImportDialog::askPreview()
{
    m_summary->setText(tr("Reading…"));
    const DocumentChange shown{.type = chosenType(m_type), .project = m_project->currentText()};
    const int question = ++*m_question;
    const auto command = [sheets = m_source.sheets, choices = m_mapping->chosen(), shown, memory = m_memory, question,
                          latest = m_question](Desk& desk) -> Result<ImportPreview> {
        if (question != *latest)
            return ImportPreview();
        const auto reading = desk.imports.read(sheets, withType(choices, shown), memory);
        const auto report =
            reading ? desk.imports.importRegister(reading->content, shown, ImportCommands::Run::Dry) : reading.error();
        if (!report)
            return report.error();
        return ImportPreview::of(*reading, *report);
    };
    const auto show = [this, question](const Result<ImportPreview>& answer) {
        if (question != *m_question)
            return;
        m_memory = ImportCommands::Memory::Ignore;
        const ImportPreview preview = answer ? *answer : ImportPreview();
        if (answer)
            m_mapping->showReading(preview.sheets, preview.choices);
        showError(answer ? preview.question : answer.error().message);
        m_notes->setPlainText(preview.notes);
        form()->setRowVisible(m_notes, !preview.notes.isEmpty());
        m_model->setRows(preview.rows);
        m_summary->setText(preview.summary);
        submitButton()->setEnabled(preview.canImport);
    };
    m_workspace.backend().run(command, this, show, Backend::Work::Files);
}

void ImportDialog::runImport()
{
    const auto chosen = defaults();
    if (!chosen)
        return showError(chosen.error().message);
    ++*m_question;
    const auto command = [source = m_source, choices = withType(m_mapping->chosen(), *chosen),
                          defaults = *chosen](Desk& desk) -> Result<Imported> {
        const auto reading = desk.imports.read(source.sheets, choices, ImportCommands::Memory::Ignore);
        if (!reading || !reading->content.question.isEmpty())
            return reading ? Error{reading->content.question} : reading.error();
        if (const auto remembered = desk.imports.remember(*reading); !remembered)
            return remembered.error();
        const auto report =
            desk.imports.importRegister(reading->content, defaults, ImportCommands::Run::Real, source.name);
        if (!report)
            return report.error();
        return Imported{*report, rowsToCheck(reading->content, *report)};
    };
    submit(
        m_workspace.backend(), command,
        [&workspace = m_workspace, parent = parentWidget(), name = m_source.name](const Imported& imported) {
            announceImport(workspace, imported.report);
            if (!imported.toCheck.isEmpty())
                showRowsToCheck(workspace, parent, name, imported.toCheck);
        },
        Backend::Work::Files);
}

void askToImportRegister(Workspace& workspace, QWidget* parent)
{
    chooseFile(parent, Tr::tr("Import a register"), {Tr::tr("Registers (*.xlsx *.csv *.tsv *.txt *.json)")},
               [&workspace, parent](const QString& path) { importRegisterFile(workspace, parent, path); });
}

void importRegisterFile(Workspace& workspace, QWidget* parent, const QString& path)
{
    openImport(workspace, parent, {.name = QFileInfo(path).fileName(), .path = path},
               [path] { return readWorkbook(path); }, {});
}

void importPastedRows(Workspace& workspace, QWidget* parent, const QString& text, const DocumentChange& defaults)
{
    openImport(
        workspace, parent, {Tr::tr("pasted rows")}, [text] { return readPastedText(text); }, defaults);
}

void importDropped(Workspace& workspace, QWidget* parent, const QMimeData& dropped)
{
    const QList<QUrl> urls = dropped.urls();
    if (urls.isEmpty() || !urls.first().isLocalFile())
        importPastedRows(workspace, parent, urls.isEmpty() ? dropped.text() : QUrl::toStringList(urls).join(u'\n'));
    else if (urls.size() == 1)
        importRegisterFile(workspace, parent, urls.first().toLocalFile());
    else
        emit workspace.toastRequested(
            {Tr::tr("Drop one register at a time, so that you can check its columns."), Tone::Warning});
}

bool mayBeRegister(const QString& path)
{
    return u"xlsx xlsm xls csv tsv txt json"_s.split(u' ').contains(QFileInfo(path).suffix(), Qt::CaseInsensitive);
}

void announceImport(Workspace& workspace, const ImportReport& report)
{
    QStringList parts{Tr::tr("%L1 added").arg(report.added)};
    if (report.known > 0)
        parts << Tr::tr("%L1 already known").arg(report.known);
    if (report.updated > 0)
        parts << Tr::tr("%L1 updated").arg(report.updated);
    if (!report.skipped.isEmpty())
        parts << Tr::tr("%L1 skipped").arg(report.skipped.size());
    if (!report.doubts.isEmpty())
        parts << Tr::tr("%L1 with a number that is there twice").arg(report.doubts.size());
    QList<DocumentId> ids;
    for (const Document& document : report.documents) {
        if (!document.url.isEmpty())
            ids << document.id;
    }
    emit workspace.documentsRequested({});
    emit workspace.toastRequested(
        {parts.join(u", "), report.skipped.isEmpty() && report.doubts.isEmpty() ? Tone::Good : Tone::Warning,
         Tr::tr("Pull now"),
         [&workspace, ids] { workspace.pull([ids](Desk& desk) { return desk.queue.pull(ids); }); }});
}

} // namespace pulldesk::ui
