#include "ui/overview/ProjectPanel.h"

#include "ui/common/Widgets.h"
#include "ui/overview/CoverageRows.h"

#include <QHeaderView>

namespace pulldesk::ui {
namespace {

// A type's row leads to all of its own.
constexpr qsizetype mostGapsShown = 100;
constexpr qsizetype longestCaveat = 240;

} // namespace

ProjectPanel::ProjectPanel(Workspace& workspace)
    : m_workspace(workspace)
    , m_title(makeLabel({}, TextStyle::Heading, "projectName"))
    , m_caveats(makeLabel({}, TextStyle::Muted, "caveats"))
    , m_typeModel(new CellModel({{tr("Type"), 28}, {tr("Current"), 22}, {tr("Gaps"), 50}}, this))
    , m_gapModel(new CellModel({{tr("Gaps")}}, this))
    , m_typeTable(new RowTable(m_typeModel, workspace.preferences(), "types", tr("Types of the project")))
    , m_gapTable(new RowTable(m_gapModel, workspace.preferences(), "projectGaps", tr("Gaps of the project")))
    , m_liveGaps(workspace.backend(), this)
{
    QAction* close = makeAction(this, "closeProject", "close", tr("Close the project"));
    QToolButton* closeButton = buttonFor(close);
    closeButton->setToolButtonStyle(Qt::ToolButtonIconOnly);
    setRole(closeButton, "flat");
    setRole(this, "card");
    m_typeTable->useSingleLines();
    m_gapTable->horizontalHeader()->hide();
    m_gapTable->setEmptyState("check", tr("No document is a gap"), {});

    m_caveats->setContentsMargins(8, 4, 8, 4);
    QHBoxLayout* heading = row({m_title, closeButton});
    heading->setStretch(0, 1);
    QVBoxLayout* layout = column({padded(heading, 8, 0), m_typeTable, m_caveats, m_gapTable}, 2);
    layout->setStretch(3, 1);
    setLayout(padded(layout, 8, 8));

    connect(close, &QAction::triggered, this, &ProjectPanel::closeRequested);
    for (const auto signal : {&RowTable::clicked, &RowTable::activated}) {
        connect(m_typeTable, signal, this, &ProjectPanel::openType);
        connect(m_gapTable, signal, this, [this](const QModelIndex& index) {
            emit m_workspace.documentRequested(m_gaps.at(index.row()).document);
        });
    }
}

void ProjectPanel::showProject(const QList<Coverage>& types)
{
    const QString project = types.first().project;
    if (const QList<Coverage> before = std::exchange(m_types, types);
        before.isEmpty() || before.first().project != project) {
        showGaps({});
        m_liveGaps.ask(
            [project](Desk& desk) {
                return desk.queries.documentRows(
                    desk.queries.documentIds({.project = project, .health = gapHealths()}, {DocumentKey::Health})
                        .mid(0, mostGapsShown));
            },
            [this](const QList<DocumentRow>& gaps) { showGaps(gaps); });
    }

    QList<CellRow> rows;
    QStringList caveats;
    for (const Coverage& cell : types) {
        rows << CellRow{qint64(cell.type), {{folderName(cell.type)}, currentCell(cell), gapsCell(cell)}};
        if (!cell.caveat.isEmpty())
            caveats << cell.caveat;
    }
    const QString caveat = caveats.join(u' ');
    m_title->setText(projectName(project));
    m_caveats->setText(
        caveat.size() > longestCaveat ? tr("%1… The rest is under Accounts.").arg(caveat.left(longestCaveat)) : caveat);
    m_caveats->setVisible(!caveat.isEmpty());
    m_typeModel->setRows(rows);
    m_typeTable->setFixedHeight(m_typeTable->horizontalHeader()->sizeHint().height()
                                + m_typeTable->verticalHeader()->length() + 2);
}

void ProjectPanel::showGaps(const QList<DocumentRow>& gaps)
{
    m_gaps = gaps;
    QList<CellRow> rows;
    for (const DocumentRow& row : gaps) {
        CellView cell = statusCell(row);
        cell.text = u"%1: %2"_s.arg(cell.text, row.document.name());
        rows << CellRow{row.document.id.value, {cell}};
    }
    m_gapModel->setRows(rows);
}

void ProjectPanel::openType(const QModelIndex& index)
{
    const Coverage& cell = m_types.at(index.row());
    if (cell.gaps() == 0 && cell.listing == Health::Failed)
        emit m_workspace.deadLettersRequested({.project = cell.project, .type = cell.type});
    else
        emit m_workspace.documentsRequested(
            {cell.project, cell.type, cell.gaps() > 0 ? gapHealths() : QList<Health>()});
}

} // namespace pulldesk::ui
