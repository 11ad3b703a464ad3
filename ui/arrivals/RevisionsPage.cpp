#include "ui/arrivals/RevisionsPage.h"

#include "ui/arrivals/RevisionModel.h"
#include "ui/common/ColumnChoice.h"
#include "ui/common/DayField.h"
#include "ui/common/RowTable.h"
#include "ui/evidence/SendActions.h"

namespace pulldesk::ui {

RevisionsPage::RevisionsPage(Workspace& workspace, const char* name, const QString& title)
    : Page(workspace)
    , m_model(new RevisionModel(backend(), this))
    , m_table(new RowTable(m_model, workspace.preferences(), name, title))
    , m_columns(new ColumnChoice(m_table, workspace.preferences()))
    , m_send(new SendActions(workspace, m_table))
    , m_search(makeSearchField(tr("Search number or title")))
    , m_project(backend(), this)
    , m_type(makeTypeCombo(tr("Any type")))
    , m_latestOnly(new QCheckBox(tr("&Hide the superseded")))
    , m_timeControls(row({}, 6))
    , m_summary(makeLabel({}, TextStyle::Muted, "summary"))
    , m_showDocument(makeAction(this, "showDocument", "documents", tr("Show in Documents")))
    , m_export(makeAction(this, "exportList", "export", title + u'…'))
{
    m_table->useSingleLines();
    m_table->continueFrom(m_search);
    m_summary->setWordWrap(false);
    m_latestOnly->setObjectName(u"hideSuperseded"_s);
    m_export->setIconText(tr("List to Excel…"));
    offer(m_table, RevisionsPage::menuActions());

    QHBoxLayout* tools = row({m_timeControls, Stretch(), buttonFor(m_send->openAction()),
                              buttonFor(m_send->copyAction()), primaryButtonFor(m_send->zipAction(), "export")},
                             6);
    QVBoxLayout* layout = column(
        {makeHeader(title, row({m_search, m_project.combo(), m_type, m_columns->makeButton(), buttonFor(m_export)})),
         makePanel(
             "pane",
             column({padded(tools, 16, 8), m_table, padded(row({m_summary, Stretch(), m_latestOnly}), 16, 6)}, 0))},
        0);
    layout->setStretch(1, 1);
    setLayout(layout);
    setFocusProxy(m_table);

    connect(m_search, &QLineEdit::textChanged, this, &RevisionsPage::askRows);
    connect(&m_project, &ProjectFilter::changed, this, &RevisionsPage::askRows);
    connect(m_latestOnly, &QCheckBox::toggled, this, &RevisionsPage::askRows);
    connect(m_type, &QComboBox::currentIndexChanged, this, &RevisionsPage::askRows);
    connect(m_table, &RowTable::selectedIdsChanged, this, &RevisionsPage::updateTarget);
    connect(m_model, &IdModel::started, this, &RevisionsPage::updateTarget);
    connect(m_model, &IdModel::refreshed, this, [this] {
        m_awaitingRows = false;
        updateTarget();
    });
    connect(m_showDocument, &QAction::triggered, this, &RevisionsPage::showDocument);
    connect(m_export, &QAction::triggered, this, [this] {
        askToExport(this->workspace(), this, m_title,
                    [query = m_model->query(), title = m_title](Desk& desk, const QString& path) {
                        return exportRevisions(desk, query(desk), title, path);
                    });
    });
}

QList<QAction*> RevisionsPage::menuActions() const
{
    return {m_send->openAction(), m_send->copyAction(),   m_send->zipAction(), nullptr,
            m_showDocument,       m_columns->menuAction()};
}

void RevisionsPage::showTime(const RevisionFilter& time, const QString& title, const QString& ifEmpty)
{
    m_awaitingRows |= std::pair(m_filter.since, m_filter.asOf) != std::pair(time.since, time.asOf);
    m_filter.since = time.since;
    m_filter.asOf = time.asOf;
    m_title = title;
    m_ifEmpty = ifEmpty;
    askRows();
}

void RevisionsPage::showNoTime()
{
    showTime({.asOf = Instant()}, {}, {});
}

void RevisionsPage::askRows()
{
    const RevisionFilter time{.since = m_filter.since, .asOf = m_filter.asOf};
    RevisionFilter filter{m_project.project(), chosenType(m_type), m_search->text().simplified(), time.since,
                          time.asOf};
    filter.currentOnly = m_latestOnly->isChecked();
    m_awaitingRows |= std::exchange(m_filter, filter) != filter;
    m_model->setFilter(filter);
    if (!hasTime())
        m_table->setEmptyState("calendar", tr("That is not a day"), DayField::advice());
    else if (filter == time)
        m_table->setEmptyState("pull", m_ifEmpty, tr("Choose another time above."));
    else
        m_table->setEmptyState("search", tr("Nothing matches"),
                               tr("Clear the search, or choose another project, type or time."));
    updateTarget();
}

void RevisionsPage::updateTarget()
{
    const QList<qint64>& selected = m_table->selectedIds();
    const auto ids = typedIds<RevisionId>(m_awaitingRows       ? QList<qint64>()
                                          : selected.isEmpty() ? m_model->wholeList()
                                                               : selected);
    m_send->setTarget({{ids}, ids.size(), m_title});
    m_showDocument->setEnabled(selected.size() == 1);
    m_export->setEnabled(!m_model->ids().isEmpty());
    const QString shown = counted(m_model->rowCount(), tr("%1 file"), tr("%1 files"));
    m_summary->setText(
        !hasTime() || !m_model->isCounted() ? QString()
        : selected.isEmpty()
            ? tr("%1: %2. Select some to send only those, or to drag them into a mail.").arg(m_title, shown)
            : tr("%1: %2, %L3 selected.").arg(m_title, shown).arg(selected.size()));
}

void RevisionsPage::showDocument()
{
    backend().read(
        [id = RevisionId{m_table->selectedIds().first()}](Desk& desk) { return desk.queries.revisionRows({id}); }, this,
        [this](const QList<RevisionRow>& rows) { emit workspace().documentRequested(rows.first().owner.document); });
}

} // namespace pulldesk::ui
