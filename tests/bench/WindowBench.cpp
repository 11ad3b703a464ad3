// Times the real window on a generated history. Linux only.
//
// Usage: pulldesk-time-window LARGE_DATA_DIR SMALL_DATA_DIR [PART,...]
//
// The parts are start, browse, running and bulk. The last two change the first folder. It ends with 1 if a must is
// missed.

#include "app/desktop/Program.h"
#include "tests/bench/WindowStalls.h"
#include "tests/ui/WindowFixture.h"
#include "ui/documents/SearchDialog.h"

#include <QApplication>
#include <QHeaderView>
#include <QLoggingCategory>
#include <QProcess>

#include <ctime>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

constexpr int repeats = 5;
constexpr qsizetype bulkSize = 50'000;
constexpr int transfersAtOnce = 12;

using Millis = std::chrono::duration<double, std::milli>;

constexpr Millis longestAnswer = 100ms;
constexpr Millis longestBulkAction = 2s;
constexpr double mostGrowth = 2;

Millis timeOf(const QElapsedTimer& timer)
{
    return std::chrono::nanoseconds(timer.nsecsElapsed());
}

QString describe(Millis time)
{
    return u"%1 ms"_s.arg(qRound(time.count()));
}

void report(const QString& work, const QString& result, const QString& verdict = {})
{
    QTextStream(stdout) << "| " << work << " | " << result << " | " << verdict << " |" << Qt::endl;
}

/// Reports results against their musts.
class Verdicts
{
public:
    bool areAllMet() const { return m_allMet; }

    void onTime(const QString& work, Millis time, Millis must, const QString& more = {})
    {
        report(work, describe(time) + more, judge(describe(must), time <= must));
    }

    void onGrowth(const QString& work, Millis large, Millis small)
    {
        report(work,
               u"%1; %2x the %3 at a tenth of the size"_s.arg(describe(large))
                   .arg(large / small, 0, 'f', 1)
                   .arg(describe(small)),
               judge(u"%1x"_s.arg(mostGrowth), large <= mostGrowth * small));
    }

private:
    QString judge(const QString& must, bool isMet)
    {
        m_allMet &= isMet;
        return must + (isMet ? ", met"_L1 : ", missed"_L1);
    }

    bool m_allMet = true;
};

/// From an action until the first rows of its answer are painted, and until all on the page is.
struct Times
{
    Millis painted{};
    Millis whole{};

    void include(const Times& other) { *this = {std::max(painted, other.painted), std::max(whole, other.whole)}; }
};

/// The slowest of each kind of work, in the order in which they were measured.
using Results = QList<std::pair<QString, Times>>;

Times medianOf(const std::function<Times()>& measure)
{
    std::array<Times, repeats> times{};
    std::ranges::generate(times, measure);
    const auto median = [&](Millis Times::*which) {
        std::ranges::sort(times, {}, which);
        return times[repeats / 2].*which;
    };
    return {median(&Times::painted), median(&Times::whole)};
}

/// A line of /proc/self/status, in MB.
qint64 memory(const char* name)
{
    const QByteArray status = readFile(u"/proc/self/status"_s);
    return status.sliced(status.indexOf(name)).simplified().split(' ').at(1).toLongLong() * 1024 / 1'000'000;
}

/// The window on a data folder, with a clock that can leap.
struct Stage
{
    explicit Stage(const QString& path)
        : folder(path)
    {
        window.show();
        waitUntil([this] { return backend.isIdle(); });
    }

    /// Without `model`, what is painted first is what the window had at hand.
    Times time(const std::function<void()>& action, const ui::IdModel* model = nullptr)
    {
        bool hasRows = !model;
        const QObject listener;
        if (model) {
            for (const auto signal : {&ui::IdModel::started, &ui::IdModel::refreshed})
                QObject::connect(model, signal, &listener, [&] { hasRows = true; });
        }
        QElapsedTimer elapsed;
        elapsed.start();
        action();
        waitUntil([&] { return hasRows || backend.isIdle(); });
        for (const QEvent::Type type : {QEvent::LayoutRequest, QEvent::UpdateRequest})
            QCoreApplication::sendPostedEvents(nullptr, type);
        const Millis painted = timeOf(elapsed);
        do {
            waitUntil([this] { return backend.isIdle(); });
            QCoreApplication::processEvents();
        } while (!backend.isIdle());
        return {painted, timeOf(elapsed)};
    }

    void wait(Duration length)
    {
        QTimer timer;
        timer.setSingleShot(true);
        timer.start(length);
        waitUntil([&] { return !timer.isActive(); });
    }

    void awaitIdle()
    {
        do {
            wait(700ms);
        } while (!desk.queries.pullIds().isEmpty());
    }

    LeapingClock clock;
    DataFolder folder;
    Desk desk{folder, clock};
    ui::Backend backend{folder, clock};
    ui::Workspace workspace{backend};
    ui::MainWindow window{workspace};
    Person person{&window, [this] { return backend.isIdle(); }};
};

int paintFirstRows(const QString& folder)
{
    desktop::Program program({folder});
    program.start();
    auto* table = program.window()->findChild<QTableView*>(u"coverage"_s);
    waitUntil([table] { return table->isVisible() && table->model()->rowCount() > 0; });
    program.window()->repaint();
    QTextStream(stdout) << "painted" << Qt::endl;
    return 0;
}

Times timeStart(const QString& folder)
{
    QProcess child;
    QElapsedTimer elapsed;
    elapsed.start();
    child.start(QCoreApplication::applicationFilePath(), {folder});
    if (!child.waitForReadyRead())
        qFatal("The window did not start.");
    const Millis time = timeOf(elapsed);
    child.waitForFinished();
    return {time, time};
}

/// Of the slowest page, each time after a change that makes it ask again. Until then it shows the rows that it had.
Times timeSwitching(Stage& stage)
{
    using enum ui::PageId;
    stage.wait(4s);
    Times slowest;
    for (const auto page : {Overview, Activity, DeadLetters, Documents, Logs, Arrivals, AsOf, Accounts}) {
        slowest.include(medianOf([&] {
            stage.time([&] { stage.window.showPage(ui::PageId::Settings); });
            stage.time([&] { emit stage.backend.commandDone(); });
            return stage.time([&] { stage.window.showPage(page); });
        }));
    }
    return slowest;
}

/// Works the controls of one table.
class Browser
{
public:
    Browser(Stage& stage, Results& results, const char* table)
        : m_stage(stage)
        , m_results(results)
        , m_table(stage.person.find<ui::RowTable>(table))
    {
    }

    /// Each variant from 1 is timed as it follows variant 0.
    void time(const QString& name, int variants, const std::function<void(int)>& apply)
    {
        const auto* model = qobject_cast<ui::IdModel*>(m_table->model());
        Times slowest;
        for (int variant = 1; variant <= variants; ++variant) {
            slowest.include(medianOf([&] {
                m_stage.time([&] { apply(0); });
                return m_stage.time([&] { apply(variant); }, model);
            }));
        }
        m_stage.time([&] { apply(0); });
        m_results.emplace_back(u"%1: %2"_s.arg(m_table->accessibleName(), name), slowest);
    }

    void type(const QString& name, const char* fieldName, const QStringList& texts)
    {
        auto* field = m_stage.person.find<QLineEdit>(fieldName);
        const QStringList all = QStringList{field->text()} + texts;
        time(name, int(texts.size()), [&](int index) { field->setText(all[index]); });
    }

    /// For a word that every row has, that none has, that many have, and for one document's number.
    void search() { type(u"search"_s, "search", {u"e"_s, u"zq"_s, u"facade"_s, u"level 3"_s, u"rfi"_s, u"rfi4711"_s}); }

    void choose(const char* comboName, int most = 5)
    {
        auto* combo = m_stage.person.find<QComboBox>(comboName);
        time(combo->accessibleName().toLower(), std::min(combo->count() - 1, most),
             [combo](int index) { combo->setCurrentIndex(index); });
    }

    void click(const QString& name, const QList<const char*>& buttons)
    {
        QList<QAbstractButton*> found;
        for (const char* button : buttons)
            found << m_stage.person.find<QAbstractButton>(button);
        time(name, int(found.size()) - 1, [&](int index) { found[index]->click(); });
    }

    /// By each column, in the two directions by turns.
    void sort()
    {
        const int usual = m_table->horizontalHeader()->sortIndicatorSection();
        const Qt::SortOrder direction = m_table->horizontalHeader()->sortIndicatorOrder();
        const Qt::SortOrder reverse = direction == Qt::AscendingOrder ? Qt::DescendingOrder : Qt::AscendingOrder;
        time(u"sort"_s, m_table->model()->columnCount(), [&](int index) {
            const int column = index == 0 ? usual : index - 1;
            m_table->sortByColumn(column, index == 0 || (column != usual && index % 2 == 0) ? direction : reverse);
        });
    }

private:
    Stage& m_stage;
    Results& m_results;
    ui::RowTable* m_table;
};

Results timeBrowsing(Stage& stage)
{
    Results results;
    const auto open = [&](ui::PageId page, const char* table) {
        stage.time([&] { stage.window.showPage(page); });
        return Browser(stage, results, table);
    };
    const auto browse = [&](ui::PageId page, const char* table, const QList<const char*>& combos) {
        Browser browser = open(page, table);
        browser.search();
        for (const char* combo : combos)
            browser.choose(combo);
        browser.sort();
        return browser;
    };
    browse(ui::PageId::DeadLetters, "deadLetters", {"state", "type", "project", "age", "grouping"});
    browse(ui::PageId::Documents, "documents", {}).choose("state", int(allOf<Health>().size()) + 1);
    Browser logs = browse(ui::PageId::Logs, "log", {"project"});
    logs.click(u"open or all"_s, {"openRecords", "allRecords", "overdueRecords"});
    logs.click(u"type"_s, {"RFI", "SUBMITTAL", "DRAWING_SET"});

    const QDate today = stage.backend.today();
    const QStringList days{formatDate(today.addDays(-30)), formatDate(today.addYears(-1)),
                           formatDate(today.addYears(-3))};
    open(ui::PageId::Arrivals, "arrivals");
    stage.person.find<QLineEdit>("since")->setText(formatDate(today.addYears(-6)));
    browse(ui::PageId::Arrivals, "arrivals", {"project", "type"}).type(u"since"_s, "since", days);
    browse(ui::PageId::AsOf, "held", {"project", "type"}).type(u"day"_s, "asOf", days);

    Browser finished = open(ui::PageId::Activity, "finished");
    auto* hideUnchanged = stage.person.find<QAbstractButton>("hideUnchanged");
    finished.time(u"hide the unchanged"_s, 1, [&](int index) { hideUnchanged->setChecked(index == 1); });

    auto* dialog = new ui::SearchDialog(stage.workspace, &stage.window);
    dialog->open();
    Browser(stage, results, "matches").search();
    dialog->reject();
    return results;
}

void timeBulk(Stage& stage, Verdicts& verdicts)
{
    Person& person = stage.person;
    must(stage.desk.queue.pause());
    stage.time([&] { stage.window.showPage(ui::PageId::DeadLetters); });
    auto* table = person.find<ui::RowTable>("deadLetters");
    const auto time = [&](const QString& name, const std::function<void()>& prepare, const char* button) {
        stage.wait(1s);
        table->selectionModel()->select({table->model()->index(0, 0), table->model()->index(bulkSize - 1, 0)},
                                        QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
        if (table->selectedIds().size() != bulkSize)
            qFatal("The history has too few dead letters.");
        prepare();
        const StallMeter meter;
        const Times times = stage.time([pressed = person.find<QAbstractButton>(button)] { pressed->click(); });
        verdicts.onTime(u"%1 %L2"_s.arg(name).arg(bulkSize), times.whole, longestBulkAction,
                        "; longest stall "_L1 + describe(meter.longest()));
    };
    time(
        u"Dismiss"_s,
        [&] {
            person.click("dismiss");
            person.type("reason", u"Void"_s);
        },
        "submit");
    person.trigger("undo");
    person.awaitAnswers();
    time(
        u"Re-enqueue"_s, [] {}, "requeue");
    stage.wait(2s);
}

QList<DocumentId> track(Stage& stage, const QUrl& site, const QString& folder, int count, const Schedule& schedule)
{
    QList<DocumentId> ids;
    for (int number = 0; number < count; ++number)
        ids << must(stage.desk.documents.add(
                        {.url = site.resolved(QUrl(u"/%1/%2.pdf"_s.arg(folder).arg(number))), .schedule = schedule}))
                   .document.id;
    return ids;
}

void timeTransfers(Stage& stage, const QUrl& site)
{
    Settings settings = stage.desk.settings.current();
    settings.maxParallel = settings.maxPerHost = transfersAtOnce + 1;
    must(stage.desk.settings.save(settings));
    must(stage.desk.queue.pull(track(stage, site, u"slow"_s, transfersAtOnce, Manual{})));
    stage.time([&] { stage.window.showPage(ui::PageId::Activity); });
    stage.person.awaitText("queue", u"%1 pulling"_s.arg(transfersAtOnce));
    const auto measure = [&](const QString& name) {
        const StallMeter meter;
        for (const auto page :
             {ui::PageId::Overview, ui::PageId::Documents, ui::PageId::DeadLetters, ui::PageId::Activity}) {
            stage.window.showPage(page);
            stage.wait(1s);
        }
        report(name, u"%1 ms"_s.arg(meter.longest().count()));
    };
    measure(u"Longest stall with %1 transfers, changing pages"_s.arg(transfersAtOnce));
    {
        const StalledFolder stalled(settings.archiveDir);
        measure(u"The same with the archive stalled"_s);
        if (StalledFolder::callsHeld() == 0)
            qFatal("Nothing wrote to the stalled archive.");
    }
    stage.awaitIdle();
}

void watchMemory(Stage& stage, const QUrl& site)
{
    constexpr int hours = 4;
    track(stage, site, u"small"_s, 500, Every{15min});
    stage.window.showPage(ui::PageId::Overview);
    stage.awaitIdle();
    QStringList hourly{QString::number(memory("VmRSS"))};
    for (int run = 1; run <= 4 * hours; ++run) {
        stage.clock.leap(15min);
        stage.awaitIdle();
        if (run % 4 == 0)
            hourly << QString::number(memory("VmRSS"));
    }
    report(u"Memory, hour by hour, with 500 documents checked every 15 min"_s, hourly.join(u", ") + " MB"_L1);
}

void watchIdling(Stage& stage)
{
    constexpr Duration length = 30s;
    stage.wait(3s);
    const std::clock_t before = std::clock();
    stage.wait(length);
    report(u"Idle"_s,
           u"%1% of a core"_s.arg(100 * double(std::clock() - before) / CLOCKS_PER_SEC / toSeconds(length), 0, 'f', 2));
}

void timeRunning(Stage& stage)
{
    watchIdling(stage);
    report(u"Peak memory so far"_s, u"%1 MB"_s.arg(memory("VmHWM")));
    // A process of its own, so that its memory is not counted.
    QProcess server;
    server.start(QCoreApplication::applicationFilePath(), {u"--serve"_s});
    server.waitForReadyRead();
    const QUrl site(QString::fromLatin1(server.readLine().trimmed()));
    timeTransfers(stage, site);
    watchMemory(stage, site);
    server.kill();
    server.waitForFinished();
}

bool timeParts(const QString& large, const QString& small, const QStringList& parts)
{
    Verdicts verdicts;
    QTextStream(stdout) << "| Work | Result | Must |\n|---|---|---|\n";
    if (parts.contains("start"_L1)) {
        const Times smallStart = medianOf([&] { return timeStart(small); });
        verdicts.onGrowth(u"Start to first painted rows"_s, medianOf([&] { return timeStart(large); }).painted,
                          smallStart.painted);
    }
    Times smallSwitch;
    Results smallResults;
    if (parts.contains("browse"_L1)) {
        Stage stage(small);
        smallSwitch = timeSwitching(stage);
        smallResults = timeBrowsing(stage);
    }
    Stage stage(large);
    if (parts.contains("browse"_L1)) {
        const Times largeSwitch = timeSwitching(stage);
        verdicts.onGrowth(u"Switching page, to painted rows"_s, largeSwitch.painted, smallSwitch.painted);
        report(u"The same, until all on it is up to date"_s, describe(largeSwitch.whole));
        Times slowest;
        for (const auto& [work, times] : timeBrowsing(stage)) {
            verdicts.onGrowth(u"%1 (whole in %2)"_s.arg(work, describe(times.whole)), times.painted,
                              smallResults.takeFirst().second.painted);
            slowest.include(times);
        }
        verdicts.onTime(u"The slowest of those, to first painted rows"_s, slowest.painted, longestAnswer);
        verdicts.onTime(u"The slowest of those, to the whole list and its groups"_s, slowest.whole, longestAnswer);
    }
    if (parts.contains("running"_L1))
        timeRunning(stage);
    if (parts.contains("bulk"_L1)) {
        timeBulk(stage, verdicts);
        report(u"Memory after those two; the peak during them"_s,
               u"%1 MB; %2 MB"_s.arg(memory("VmRSS")).arg(memory("VmHWM")));
    }
    return verdicts.areAllMet();
}

} // namespace

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    QLoggingCategory::setFilterRules(u"pulldesk.*=false"_s);
    const QStringList folders = QApplication::arguments().mid(1);
    if (folders == QStringList{u"--serve"_s})
        return serveFiles();
    if (folders.size() == 1)
        return paintFirstRows(folders.first());
    const QStringList allParts{u"start"_s, u"browse"_s, u"running"_s, u"bulk"_s};
    const QStringList parts = folders.size() == 3 ? folders.last().split(u',') : allParts;
    if (folders.isEmpty() || folders.size() > 3
        || !std::ranges::all_of(parts, [&](const QString& part) { return allParts.contains(part); })) {
        QTextStream(stderr) << "Usage: pulldesk-time-window LARGE_DATA_DIR SMALL_DATA_DIR [" << allParts.join(u',')
                            << "]\n";
        return 2;
    }
    return timeParts(folders[0], folders[1], parts) ? 0 : 1;
}
