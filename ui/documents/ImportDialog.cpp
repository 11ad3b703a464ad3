#include "ui/documents/ImportDialog.h"

#include "ui/common/RowTable.h"

#include <QFileInfo>

namespace pulldesk::ui {
namespace {

constexpr qsizetype goodRowsPreviewed = 200;

void openImport(Workspace& workspace, QWidget* parent, const QString& name,
                const std::function<Result<QList<Sheet>>()>& read, const DocumentChange& defaults)
{
    const auto load = [name, read](Desk&) -> Result<ImportSource> {
        const auto sheets = read();
        if (!sheets)
            return sheets.error();
        const auto layout = detectLayout(*sheets);
        return layout ? ImportSource{name, *sheets, *layout}
                      : ImportSource{name, *sheets, guessLayout(*sheets), layout.error().message};
    };
    const auto open = [&workspace, parent, defaults](const ImportSource& source) {
        workspace.withChoices(parent, [&workspace, parent, source, defaults](const Choices& choices) {
            (new ImportDialog(workspace, parent, source, choices, defaults))->open();
        });
    };
    workspace.act(load, open, Backend::Work::Files);
}

} // namespace

ImportDialog::ImportDialog(Workspace& workspace, QWidget* parent, const ImportSource& source, const Choices& choices,
                           const DocumentChange& defaults)
    : FormDialog(parent, tr("Import %1").arg(singleLine(source.name)),
                 source.doubt.isEmpty()
                     ? tr("Check that each column is the right one. Nothing changes until you press Import.")
                     : source.doubt,
                 tr("Import"))
    , m_workspace(workspace)
    , m_sheets(source.sheets)
    , m_mapping(new ColumnMapping(source.sheets, source.layout))
    , m_model(new CellModel({{tr("Row"), 6, Qt::AlignRight},
                             {tr("Number"), 11},
                             {tr("Title"), 20},
                             {tr("Project"), 14},
                             {tr("Type"), 12},
                             {tr("Link, or why the row is skipped"), 58}},
                            this))
    , m_summary(makeLabel({}, TextStyle::Body, "summary"))
    , m_project(makeProjectCombo(choices.projects, defaults.project.value_or(QString())))
    , m_type(makeTypeCombo())
    , m_account(makeAccountCombo(choices.accounts, defaults.account.value_or(std::nullopt)))
    , m_schedule(new ScheduleEditor(workspace.backend().clock(), defaults.schedule.value_or(Every{1h})))
{
    auto* table = new RowTable(m_model, workspace.preferences(), "importPreview", tr("Preview"));
    table->useSingleLines();
    table->setMinimumHeight(150);
    table->setEmptyState("import", tr("No rows to import"), tr("Choose the sheet and the column that hold the links."));
    setRole(table, "framed");
    chooseType(m_type, defaults.type.value_or(DocumentType::Other));
    m_project->lineEdit()->setPlaceholderText(tr("Project"));
    form()->addRow(m_mapping);
    form()->addRow(table);
    form()->addRow(m_summary);
    form()->addRow(tr("Where a cell is empty"), row({m_project, m_type, m_account}));
    form()->addRow(QString(), m_schedule);
    resize(960, 640);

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

Result<ImportDialog::Preview> ImportDialog::preview(Desk& desk, const Register& source, const DocumentChange& defaults)
{
    const auto report = desk.imports.importRegister(source, defaults, ImportCommands::Run::Dry);
    if (!report)
        return report.error();
    Preview preview{.importable = report->added + report->known};
    preview.summary = tr("%L1 to add · %L2 known, of which %L3 to update · %L4 skipped")
                          .arg(report->added)
                          .arg(report->known)
                          .arg(report->updated)
                          .arg(report->skipped.size());
    const auto numberCell = [](int row) {
        return CellView{.text = QString::number(row), .tone = Tone::Muted, .alignment = Qt::AlignRight};
    };
    QSet<int> skipped;
    for (const SkippedRow& bad : report->skipped) {
        skipped << bad.row;
        preview.rows << CellRow{
            bad.row, {numberCell(bad.row), {}, {}, {}, {}, {singleLine(bad.reason), {}, "warning", Tone::Warning}}};
    }
    for (const RegisterRow& good : source.rows.mid(0, goodRowsPreviewed)) {
        const QString project = good.project.isEmpty() ? defaults.project.value_or(QString()) : good.project;
        const DocumentType type = good.type.value_or(defaults.type.value_or(DocumentType::Other));
        if (!skipped.contains(good.row))
            preview.rows << CellRow{good.row,
                                    {numberCell(good.row),
                                     {good.number},
                                     {good.title},
                                     {project},
                                     {displayName(type)},
                                     {.text = toText(good.url), .elide = Qt::ElideMiddle}}};
    }
    if (source.rows.size() > goodRowsPreviewed)
        preview.summary += tr(" · showing the skipped rows and the first %1").arg(goodRowsPreviewed);
    return preview;
}

void ImportDialog::askPreview()
{
    m_summary->setText(tr("Reading…"));
    const DocumentChange shown{.type = chosenType(m_type), .project = m_project->currentText()};
    const int question = ++*m_question;
    const auto command = [sheets = m_sheets, layout = m_mapping->chosen(), shown, question,
                          latest = m_question](Desk& desk) -> Result<Preview> {
        if (question != *latest)
            return Preview();
        return preview(desk, layout.columns.contains(Field::Url) ? readRegister(sheets, layout) : Register(), shown);
    };
    const auto show = [this, question](const Result<Preview>& answer) {
        if (question != *m_question)
            return;
        showError(answer ? QString() : answer.error().message);
        const Preview preview = answer ? *answer : Preview();
        m_model->setRows(preview.rows);
        m_summary->setText(preview.summary);
        submitButton()->setEnabled(preview.importable > 0);
    };
    m_workspace.backend().run(command, this, show, Backend::Work::Files);
}

void ImportDialog::runImport()
{
    const auto chosen = defaults();
    if (!chosen)
        return showError(chosen.error().message);
    ++*m_question;
    submit(
        m_workspace.backend(),
        [sheets = m_sheets, layout = m_mapping->chosen(), defaults = *chosen](Desk& desk) {
            return desk.imports.importRegister(readRegister(sheets, layout), defaults);
        },
        [&workspace = m_workspace](const ImportReport& report) { announceImport(workspace, report); },
        Backend::Work::Files);
}

void askToImportRegister(Workspace& workspace, QWidget* parent)
{
    chooseFile(parent, Tr::tr("Import a register"), {Tr::tr("Registers (*.xlsx *.csv *.tsv *.txt *.json)")},
               [&workspace, parent](const QString& path) { importRegisterFile(workspace, parent, path); });
}

void importRegisterFile(Workspace& workspace, QWidget* parent, const QString& path)
{
    openImport(workspace, parent, QFileInfo(path).fileName(), [path] { return readWorkbook(path); }, {});
}

void importPastedRows(Workspace& workspace, QWidget* parent, const QString& text, const DocumentChange& defaults)
{
    openImport(
        workspace, parent, Tr::tr("pasted rows"), [text] { return readPastedText(text); }, defaults);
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
    QList<DocumentId> ids;
    for (const Document& document : report.documents)
        ids << document.id;
    emit workspace.documentsRequested({});
    emit workspace.toastRequested(
        {parts.join(u", "), report.skipped.isEmpty() ? Tone::Good : Tone::Warning, Tr::tr("Pull now"),
         [&workspace, ids] { workspace.pull([ids](Desk& desk) { return desk.queue.pull(ids); }); }});
}

} // namespace pulldesk::ui
