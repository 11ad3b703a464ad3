#include "ui/overview/OverviewPage.h"

#include "ui/common/AccountCells.h"
#include "ui/common/HoldBanners.h"
#include "ui/common/Visits.h"
#include "ui/overview/CoverageRows.h"
#include "ui/overview/Welcome.h"

#include <QStackedLayout>

namespace pulldesk::ui {
namespace {

constexpr int daysInChart = 14;

enum Face { Blank, Greeting, Dashboard };

QWidget* makeTableCard(const QString& title, QWidget* table)
{
    return makePanel("card",
                     padded(column({padded(row({makeLabel(title, TextStyle::Heading)}), 8, 4), table}, 0), 8, 8));
}

} // namespace

OverviewPage::OverviewPage(Workspace& workspace, const QList<QAction*>& starts)
    : Page(workspace)
    , m_needs(makeTile("needs", tr("Start triage")))
    , m_news(makeTile("news", tr("Show them")))
    , m_gaps(makeTile("gaps", tr("Show gaps")))
    , m_coverageModel(
          new CellModel({{tr("Project"), 34}, {tr("Current"), 14}, {tr("Gaps"), 35}, {tr("Checked"), 17}}, this))
    , m_accountModel(new CellModel({{tr("Account"), 41}, {tr("Health"), 33}, {tr("Quota"), 26}}, this))
    , m_coverageTable(new RowTable(m_coverageModel, workspace.preferences(), "coverage", tr("Projects")))
    , m_accountTable(new RowTable(m_accountModel, workspace.preferences(), "accountHealth", tr("Accounts")))
    , m_chart(new DayChart)
    , m_project(new ProjectPanel(workspace))
    , m_faces(new QStackedLayout(this))
    , m_liveStatus(backend(), this)
    , m_liveCoverage(backend(), this)
    , m_liveNews(backend(), this)
{
    for (QWidget* face : {new QWidget, makeWelcome(workspace, starts), makeDashboard()})
        m_faces->addWidget(face);
    setFocusProxy(m_coverageTable);
    m_coverageTable->useSingleLines();
    m_coverageTable->setSelectionMode(QAbstractItemView::SingleSelection);
    m_coverageTable->setEmptyState("documents", tr("No documents yet"),
                                   tr("Choose projects under Accounts, or add links."));

    connect(m_needs.button, &QPushButton::clicked, this, [&workspace] { emit workspace.deadLettersRequested({}); });
    connect(m_news.button, &QPushButton::clicked, &workspace, &Workspace::newsRequested);
    connect(m_gaps.button, &QPushButton::clicked, this,
            [&workspace] { emit workspace.documentsRequested({.health = gapHealths()}); });
    for (const auto signal : {&RowTable::clicked, &RowTable::activated})
        connect(m_accountTable, signal, this, [&workspace] { emit workspace.pageRequested(PageId::Accounts); });
    connect(m_coverageTable, &RowTable::selectedIdsChanged, this, &OverviewPage::showChosenProject);
    connect(m_project, &ProjectPanel::closeRequested, m_coverageTable, &RowTable::clearSelection);

    m_liveStatus.ask(
        [](Desk& desk) {
            const Queries& queries = desk.queries;
            return queries.atOnce([&] { return queries.status(); },
                                  [&] { return queries.hasDocuments() || !queries.accounts().isEmpty(); });
        },
        [this](const auto& answer) {
            const auto& [status, isInUse] = answer;
            m_faces->setCurrentIndex(isInUse ? Dashboard : Greeting);
            showStatus(status);
        });
    m_liveCoverage.ask([](Desk& desk) { return desk.queries.coverageAndAccountHealth(); },
                       [this](const auto& answer) {
                           const auto& [coverage, accounts] = answer;
                           showCoverage(coverage);
                           showAccounts(accounts);
                       });
}

OverviewPage::Tile OverviewPage::makeTile(const char* name, const QString& verb)
{
    const Tile tile{makeLabel(u"–"_s, TextStyle::Figure, name), makeLabel({}, TextStyle::Muted, name + "Detail"_ba),
                    makeButton(verb, name + "Button"_ba)};
    tile.figure->setWordWrap(false);
    return tile;
}

QWidget* OverviewPage::makeTileCard(const char* icon, const QString& title, const Tile& tile)
{
    QLabel* heading = makeLabel(title, TextStyle::Heading);
    QWidget* card = makeCard(column({row({makeIconLabel(themedIcon(icon, Tone::Muted)), heading}),
                                     row({tile.figure, Stretch(), tile.button}), tile.detail},
                                    3));
    card->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    return card;
}

QWidget* OverviewPage::makeDashboard()
{
    QHBoxLayout* tiles = row({makeTileCard("dead-letters", tr("Needs a person"), m_needs),
                              makeTileCard("pull", tr("Since your last visit"), m_news),
                              makeTileCard("documents", tr("Current"), m_gaps)},
                             12);
    m_accountCard = makeTableCard(tr("Accounts"), m_accountTable);
    QVBoxLayout* usual =
        column({makeCard(column({makeLabel(tr("Last 14 days"), TextStyle::Heading), m_chart})), m_accountCard}, 12);
    usual->setStretch(0, 1);
    usual->setStretch(1, 1);
    m_side = new QStackedLayout;
    m_side->addWidget(makePanel("clear", usual));
    m_side->addWidget(m_project);
    QWidget* side = makePanel("clear", m_side);
    side->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    QHBoxLayout* below = row({makePanel("card", padded(row({m_coverageTable}), 8, 8)), side}, 12);
    below->setStretch(0, 3);
    below->setStretch(1, 2);
    QVBoxLayout* all = column({new HoldBanners(workspace(), this), tiles, below}, 12);
    all->setStretch(2, 1);
    return makePanel("clear", padded(all, 16, 14));
}

void OverviewPage::showEvent(QShowEvent* event)
{
    Page::showEvent(event);
    askNews();
}

void OverviewPage::askNews()
{
    const auto since = Visits(workspace().preferences()).previous(backend().now());
    m_liveNews.ask(
        [since](Desk& desk) {
            const Queries& queries = desk.queries;
            return queries.atOnce([&] { return queries.newsSince(since.value_or(Instant())); },
                                  [&] { return queries.days(daysInChart); });
        },
        [this, since](const auto& answer) {
            const auto& [news, days] = answer;
            const QString kinds = tr("%L1 new, %L2 revised").arg(news.added).arg(news.superseded);
            m_news.figure->setText(counted(news.added + news.superseded, tr("%1 arrival"), tr("%1 arrivals")));
            m_news.detail->setText(since ? tr("%1, since %2").arg(kinds, describeTime(*since, backend().now()))
                                         : kinds);
            m_news.button->setEnabled(news.added + news.superseded > 0);
            m_chart->setDays(days);
        });
}

void OverviewPage::showStatus(const Status& status)
{
    const qint64 holds = std::ranges::count_if(status.holds, &Hold::needsPerson);
    const qint64 open = status.openDeadLetters + status.openFindings;
    QStringList parts;
    if (status.openDeadLetters > 0)
        parts << counted(status.openDeadLetters, tr("%1 pull that failed for good"),
                         tr("%1 pulls that failed for good"));
    if (status.openFindings > 0)
        parts << counted(status.openFindings, tr("%1 finding"), tr("%1 findings"));
    if (holds > 0)
        parts = {counted(holds, tr("%1 hold waits for you, above"), tr("%1 holds wait for you, above"))};
    m_needs.figure->setText(QLocale().toString(open));
    setTextStyle(m_needs.figure, open > 0 ? TextStyle::Error : TextStyle::Body);
    m_needs.detail->setText(parts.isEmpty() ? tr("Nothing waits for you") : parts.join(u", "));
    m_needs.button->setEnabled(open > 0);
}

void OverviewPage::showCoverage(const QList<Coverage>& coverage)
{
    m_coverage = coverage;
    QList<CellRow> rows;
    for (const Coverage& sum : sumByProject(coverage))
        rows << CellRow{projectId(sum),
                        {{projectName(sum.project)},
                         currentCell(sum),
                         gapsCell(sum),
                         textOrDash(sum.checkedAt ? describeTime(*sum.checkedAt, backend().now()) : QString())}};
    m_coverageModel->setRows(rows);
    showChosenProject();

    qint64 expected = 0;
    qint64 gaps = 0;
    qint64 byHand = 0;
    for (const Coverage& cell : coverage) {
        expected += expectedCount(cell);
        gaps += cell.gaps();
        byHand += cell.count(Health::ByHand);
    }
    QStringList faults;
    if (gaps > 0)
        faults << counted(gaps, tr("%1 gap"), tr("%1 gaps"));
    if (const qint64 lists = coverage.size() - std::ranges::count_if(coverage, listIsInOrder); lists > 0)
        faults << counted(lists, tr("%1 vendor list not checked"), tr("%1 vendor lists not checked"));
    if (faults.isEmpty())
        faults << tr("No gaps");
    if (byHand > 0)
        faults << tr("%L1 by hand").arg(byHand);
    m_gaps.figure->setText(tr("%L1 of %L2").arg(expected - gaps - byHand).arg(expected));
    m_gaps.detail->setText(faults.join(u", "));
    m_gaps.button->setEnabled(gaps > 0);
}

void OverviewPage::showAccounts(const QList<AccountHealth>& accounts)
{
    QList<CellRow> rows;
    const Instant now = backend().now();
    for (const AccountHealth& health : accounts)
        rows << CellRow{health.account.id.value,
                        {accountCell(health.account), healthCell(health, now), quotaCell(health, now)}};
    m_accountModel->setRows(rows);
    m_accountCard->setVisible(!rows.isEmpty());
}

void OverviewPage::showChosenProject()
{
    QList<Coverage> types = m_coverage;
    types.removeIf([this](const Coverage& cell) { return !m_coverageTable->selectedIds().contains(projectId(cell)); });
    if (!types.isEmpty())
        m_project->showProject(types);
    m_side->setCurrentIndex(types.isEmpty() ? 0 : 1);
}

} // namespace pulldesk::ui
