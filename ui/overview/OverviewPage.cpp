#include "ui/overview/OverviewPage.h"

#include "core/vendors/Vendors.h"
#include "ui/common/AccountCells.h"
#include "ui/common/HoldBanners.h"
#include "ui/overview/CoverageRows.h"
#include "ui/overview/Welcome.h"

#include <QStackedLayout>

namespace pulldesk::ui {
namespace {

constexpr int daysInChart = 14;
constexpr auto lastLookKey = "overview/lastLook"_L1;
// Coming back sooner, say from the documents that are new, is still the same visit.
constexpr Duration breakBetweenVisits = 1h;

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
    , m_coverageModel(new CellModel(coverageColumns(), this))
    , m_accountModel(new CellModel({{tr("Account"), 30}, {tr("Health"), 38}, {tr("Quota"), 32}}, this))
    , m_coverageTable(
          new RowTable(m_coverageModel, workspace.preferences(), "coverage", tr("Coverage by project and type")))
    , m_accountTable(new RowTable(m_accountModel, workspace.preferences(), "accountHealth", tr("Accounts")))
    , m_chart(new DayChart)
    , m_faces(new QStackedLayout(this))
    , m_liveStatus(backend(), this)
    , m_liveCoverage(backend(), this)
    , m_liveNews(backend(), this)
    , m_liveAccounts(backend(), this)
{
    for (QWidget* face : {new QWidget, makeWelcome(workspace, starts), makeDashboard()})
        m_faces->addWidget(face);
    setFocusProxy(m_coverageTable);
    m_coverageTable->setEmptyState("documents", tr("No documents yet"),
                                   tr("Choose projects under Accounts, or add links."));
    m_accountTable->setEmptyState("accounts", tr("No accounts"), tr("Public links need none."));

    connect(m_needs.button, &QPushButton::clicked, this, [&workspace] { emit workspace.deadLettersRequested({}); });
    connect(m_news.button, &QPushButton::clicked, this,
            [this] { emit this->workspace().documentsRequested({.storedSince = m_lastVisit.value_or(Instant())}); });
    connect(m_gaps.button, &QPushButton::clicked, this,
            [&workspace] { emit workspace.documentsRequested({.health = gapHealths()}); });
    for (const auto signal : {&RowTable::clicked, &RowTable::activated}) {
        connect(m_coverageTable, signal, this, &OverviewPage::openCoverage);
        connect(m_accountTable, signal, this, [&workspace] { emit workspace.pageRequested(PageId::Accounts); });
    }

    m_liveStatus.ask(
        [](Desk& desk) {
            return std::pair(desk.queries.status(), desk.queries.hasDocuments() || !desk.queries.accounts().isEmpty());
        },
        [this](const std::pair<Status, bool>& answer) {
            m_faces->setCurrentIndex(answer.second ? Dashboard : Greeting);
            showStatus(answer.first);
        });
    m_liveCoverage.ask([](Desk& desk) { return desk.queries.coverage(); },
                       [this](const QList<Coverage>& coverage) { showCoverage(coverage); });
    m_liveAccounts.ask([](Desk& desk) { return desk.queries.accountHealth(); },
                       [this](const QList<AccountHealth>& accounts) { showAccounts(accounts); });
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
    QVBoxLayout* side = column({makeCard(column({makeLabel(tr("Last 14 days"), TextStyle::Heading), m_chart})),
                                makeTableCard(tr("Accounts"), m_accountTable)},
                               12);
    QHBoxLayout* below = row({makeTableCard(tr("Projects"), m_coverageTable), side}, 12);
    side->setStretch(0, 1);
    side->setStretch(1, 1);
    below->setStretch(0, 3);
    below->setStretch(1, 2);
    QVBoxLayout* all = column({new HoldBanners(workspace(), this), tiles, below}, 12);
    all->setStretch(2, 1);
    return makePanel("clear", padded(all, 16, 14));
}

void OverviewPage::showEvent(QShowEvent* event)
{
    Page::showEvent(event);
    const QDateTime lastLook = workspace().preferences().value(lastLookKey).toDateTime();
    if (!m_lastVisit || (lastLook.isValid() && backend().now() - toInstant(lastLook) > breakBetweenVisits)) {
        m_lastVisit = lastLook.isValid() ? toInstant(lastLook) : Instant();
        askNews();
    }
}

void OverviewPage::hideEvent(QHideEvent* event)
{
    Page::hideEvent(event);
    workspace().preferences().setValue(lastLookKey, toDateTime(backend().now()));
}

void OverviewPage::askNews()
{
    const Instant since = m_lastVisit.value_or(Instant());
    m_liveNews.ask(
        [since](Desk& desk) { return std::pair(desk.queries.newsSince(since), desk.queries.days(daysInChart)); },
        [this, since](const std::pair<News, QList<DayCount>>& answer) {
            const News& news = answer.first;
            const QString superseded = tr("%L1 superseded by a new revision").arg(news.superseded);
            m_news.figure->setText(tr("%L1 new").arg(news.added));
            m_news.detail->setText(since == Instant()
                                       ? superseded
                                       : tr("%1, since %2").arg(superseded, describeTime(since, backend().now())));
            m_news.button->setEnabled(news.added + news.superseded > 0);
            m_chart->setDays(answer.second);
        });
}

void OverviewPage::showStatus(const Status& status)
{
    const qint64 holds = std::ranges::count_if(status.holds, &Hold::needsPerson);
    m_needs.figure->setText(QLocale().toString(status.openDeadLetters));
    setTextStyle(m_needs.figure, status.openDeadLetters > 0 ? TextStyle::Error : TextStyle::Body);
    m_needs.detail->setText(holds > 0
                                ? counted(holds, tr("%1 hold waits for you, above"), tr("%1 holds wait for you, above"))
                            : status.openDeadLetters > 0 ? tr("Dead letters: pulls that failed for good")
                                                         : tr("Nothing waits for you"));
    m_needs.button->setEnabled(status.openDeadLetters > 0);
}

void OverviewPage::showCoverage(const QList<Coverage>& coverage)
{
    m_coverage = coverage;
    m_coverageModel->setRows(coverageRows(coverage, backend().now()));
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
                        {{health.account.name, vendorOf(health.account.kind).name},
                         healthCell(health, now),
                         quotaCell(health, now)}};
    m_accountModel->setRows(rows);
}

void OverviewPage::openCoverage(const QModelIndex& index)
{
    const auto cell = std::ranges::find(std::as_const(m_coverage), m_coverageModel->ids().at(index.row()), coverageId);
    if (cell->gaps() == 0 && cell->listing == Health::Failed)
        emit workspace().deadLettersRequested({.project = cell->project, .type = cell->type});
    else
        emit workspace().documentsRequested(
            {cell->project, cell->type, cell->gaps() > 0 ? gapHealths() : QList<Health>()});
}

} // namespace pulldesk::ui
