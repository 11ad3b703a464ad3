#include "ui/records/RecordsPage.h"

#include <QSplitter>

namespace pulldesk::ui {
namespace {

Report describeRecord(const RecordDetail& record)
{
    const RecordEntry& entry = record.entry;
    Report report;
    report.title(entry.name(), projectName(entry.project) + u" · "_s + displayName(entry.type));
    if (!entry.listed)
        report.paragraph(explain(Standing::Unlisted), Tone::Muted);
    if (!entry.caveat.isEmpty())
        report.paragraph(entry.caveat, Tone::Warning);
    report.fact(Tr::tr("Status"), entry.facts.status);
    report.fact(Tr::tr("Account"), entry.account);
    report.fact(displayName(Field::RevisionLabel), entry.facts.edition.label);
    report.fact(displayName(Field::DueOn), formatDate(entry.facts.dueOn));
    report.fact(displayName(Field::BallInCourt), entry.facts.ballInCourt);
    report.fact(displayName(Field::Discipline), entry.facts.discipline);
    report.fact(displayName(Field::Category), entry.facts.category);
    report.fact(Tr::tr("Last check"), entry.checkedAt ? describeTimeInFull(*entry.checkedAt) : QString());
    if (!entry.webPage.isEmpty())
        report.link(Tr::tr("Open the record at the vendor"), entry.webPage);

    report.heading(Tr::tr("Files"));
    if (record.files.isEmpty())
        report.paragraph(Tr::tr("The vendor lists no file for it."), Tone::Muted);
    for (const DocumentRow& row : record.files) {
        report.entry(toneOf(row.health), row.document.title, {displayName(row.health), row.reason});
        if (const auto& revision = row.revision)
            report.link(revision->path.section(u'/', -1),
                        QUrl::fromLocalFile(ArchiveFolder(record.archiveRoot).absolute(revision->path)));
    }
    return report;
}

Report describeNoRecord()
{
    Report report;
    report.title(Tr::tr("Records"));
    report.paragraph(Tr::tr("Choose a row to see its files, or to open it at the vendor."), Tone::Muted);
    return report;
}

} // namespace

RecordsPage::RecordsPage(Workspace& workspace)
    : Page(workspace)
    , m_model(new RecordModel(backend(), this))
    , m_search(makeSearchField(tr("Search number, title, status or person")))
    , m_project(makeCombo("project", tr("Project")))
    , m_type(makeTypeCombo(tr("Any type")))
    , m_table(new RowTable(m_model, workspace.preferences(), "records", tr("Records")))
    , m_detail(new DetailPane("recordDetail", tr("Detail")))
    , m_openAtVendor(makeAction(this, "openAtVendor", "external", tr("Open at the vendor")))
    , m_liveProjects(backend(), this)
    , m_liveDetail(backend(), this)
{
    m_project->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_project->addItem(tr("Any project"));
    m_type->setAccessibleName(tr("Type"));
    m_table->enableSorting(RecordModel::Name, Qt::AscendingOrder);
    m_table->continueFrom(m_search);
    offer(m_table, {m_openAtVendor});

    auto* panes = new QSplitter;
    panes->setChildrenCollapsible(false);
    panes->setHandleWidth(1);
    panes->addWidget(makePanel("pane", column({m_table}, 0)));
    panes->addWidget(m_detail);
    panes->setStretchFactor(0, 1);
    panes->setSizes({860, 320});
    QVBoxLayout* layout =
        column({makeHeader(tr("Records"), row({m_search, m_project, m_type, buttonFor(m_openAtVendor)})), panes}, 0);
    layout->setStretch(1, 1);
    setLayout(layout);
    setFocusProxy(m_table);

    connect(m_search, &QLineEdit::textChanged, this, &RecordsPage::askRows);
    for (QComboBox* combo : {m_project, m_type})
        connect(combo, &QComboBox::currentIndexChanged, this, &RecordsPage::askRows);
    connect(m_table, &RowTable::selectedIdsChanged, this, &RecordsPage::askDetail);
    connect(m_table, &RowTable::activated, m_openAtVendor, &QAction::trigger);
    connect(m_openAtVendor, &QAction::triggered, this, [this] { this->workspace().open(m_webPage); });
    connect(m_detail, &DetailPane::anchorClicked, &workspace, &Workspace::open);
    m_liveProjects.ask([](Desk& desk) { return desk.queries.projects(); },
                       [this](const QStringList& projects) { offerProjects(projects); });
    askRows();
    askDetail();
}

void RecordsPage::offerProjects(const QStringList& projects)
{
    if (std::exchange(m_projects, projects) == projects)
        return;
    const QVariant chosen = m_project->currentData();
    const QSignalBlocker quiet(m_project);
    while (m_project->count() > 1)
        m_project->removeItem(1);
    for (const QString& project : projects)
        m_project->addItem(projectName(project), project);
    selectData(m_project, chosen);
    askRows();
}

void RecordsPage::askRows()
{
    RecordFilter filter{.type = chosenType(m_type), .text = m_search->text().simplified()};
    if (m_project->currentIndex() > 0)
        filter.project = m_project->currentData().toString();
    if (filter != m_model->filter())
        m_table->scrollToTop();
    m_model->setFilter(filter);
    if (filter == RecordFilter())
        m_table->setEmptyState(
            "note", tr("No records yet"),
            tr("Add a Procore or Autodesk account, and tick RFIs, submittals, change orders or pay applications."));
    else
        m_table->setEmptyState("search", tr("Nothing matches"),
                               tr("Clear the search, or choose another project or type."));
}

void RecordsPage::askDetail()
{
    m_liveDetail.clear();
    showDetail({});
    if (m_table->selectedIds().size() != 1)
        return;
    m_liveDetail.ask(
        [id = RecordId{m_table->selectedIds().first()}](Desk& desk) { return desk.queries.recordDetails({id}); },
        [this](const QList<RecordDetail>& found) {
            showDetail(found.isEmpty() ? std::nullopt : std::optional(found.first()));
        });
}

void RecordsPage::showDetail(const std::optional<RecordDetail>& record)
{
    m_webPage = record ? record->entry.webPage : QUrl();
    m_openAtVendor->setEnabled(!m_webPage.isEmpty());
    if (record)
        m_detail->present(record->entry.id.value, [record = *record] { return describeRecord(record); });
    else
        m_detail->present(0, describeNoRecord);
}

} // namespace pulldesk::ui
