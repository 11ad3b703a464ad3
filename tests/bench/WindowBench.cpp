// Times the real window on a generated history. Linux only.
//
// Usage: pulldesk-time-window LARGE_DATA_DIR SMALL_DATA_DIR    (it changes the first)

#include "app/desktop/Program.h"
#include "tests/bench/WindowStalls.h"
#include "tests/ui/WindowFixture.h"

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

void report(const QString& work, const QString& result)
{
    QTextStream(stdout) << "| " << work << " | " << result << " |" << Qt::endl;
}

qint64 medianOf(const std::function<qint64()>& measure)
{
    std::array<qint64, repeats> times{};
    std::ranges::generate(times, measure);
    std::ranges::sort(times);
    return times[repeats / 2];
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

    /// From `action` until every answer that it led to is painted.
    qint64 time(const std::function<void()>& action)
    {
        QElapsedTimer elapsed;
        elapsed.start();
        action();
        do {
            waitUntil([this] { return backend.isIdle(); });
            QCoreApplication::processEvents();
        } while (!backend.isIdle());
        return elapsed.elapsed();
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

qint64 timeStart(const QString& folder)
{
    QProcess child;
    QElapsedTimer elapsed;
    elapsed.start();
    child.start(QCoreApplication::applicationFilePath(), {folder});
    if (!child.waitForReadyRead())
        qFatal("The window did not start.");
    const qint64 time = elapsed.elapsed();
    child.waitForFinished();
    return time;
}

struct SwitchTimes
{
    qint64 painted = 0;
    qint64 upToDate = 0;
};

/// Of the slowest page, each time after a change that makes it ask again. Until then it shows the rows that it had.
SwitchTimes timeSwitching(Stage& stage)
{
    stage.wait(4s);
    SwitchTimes slowest;
    for (const auto page : {ui::PageId::Overview, ui::PageId::Activity, ui::PageId::DeadLetters, ui::PageId::Documents,
                            ui::PageId::Accounts}) {
        QList<qint64> painted;
        const qint64 upToDate = medianOf([&] {
            stage.time([&] { stage.window.showPage(ui::PageId::Settings); });
            stage.time([&] { emit stage.backend.commandDone(); });
            return stage.time([&] {
                QElapsedTimer elapsed;
                elapsed.start();
                stage.window.showPage(page);
                QCoreApplication::sendPostedEvents();
                stage.window.repaint();
                painted << elapsed.elapsed();
            });
        });
        slowest = {std::max(slowest.painted, medianOf([&] { return painted.takeLast(); })),
                   std::max(slowest.upToDate, upToDate)};
    }
    return slowest;
}

void timeBrowsing(Stage& stage, ui::PageId page, const char* tableName, const QList<const char*>& combos)
{
    stage.time([&] { stage.window.showPage(page); });
    auto* table = stage.person.find<ui::RowTable>(tableName);
    const auto time = [&](const QString& name, int variants, const std::function<void(int)>& apply) {
        qint64 slowest = 0;
        for (int variant = 1; variant <= variants; ++variant) {
            slowest = std::max(slowest, medianOf([&] {
                                   stage.time([&] { apply(0); });
                                   return stage.time([&] { apply(variant); });
                               }));
        }
        stage.time([&] { apply(0); });
        report(u"%1: %2, the slowest of %3"_s.arg(table->accessibleName(), name).arg(variants),
               u"%1 ms"_s.arg(slowest));
    };
    const QStringList words{{}, u"e"_s, u"facade"_s, u"level 3"_s};
    time(u"search"_s, 3,
         [&, search = stage.person.find<QLineEdit>("search")](int index) { search->setText(words[index]); });
    for (const char* name : combos) {
        auto* combo = stage.person.find<QComboBox>(name);
        time(combo->accessibleName().toLower(), std::min(combo->count() - 1, 5),
             [combo](int index) { combo->setCurrentIndex(index); });
    }
    time(u"sort"_s, table->model()->columnCount(), [table](int index) {
        table->sortByColumn(std::max(0, index - 1), index == 0 ? Qt::AscendingOrder : Qt::DescendingOrder);
    });
}

void timeBulk(Stage& stage)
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
            return report(name, u"too few dead letters"_s);
        prepare();
        const StallMeter meter;
        const qint64 elapsed = stage.time([pressed = person.find<QAbstractButton>(button)] { pressed->click(); });
        report(u"%1 %L2"_s.arg(name).arg(bulkSize),
               u"%1 ms; longest stall %2 ms"_s.arg(elapsed).arg(meter.longest().count()));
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

} // namespace

int main(int argc, char* argv[])
{
    const QApplication application(argc, argv);
    QLoggingCategory::setFilterRules(u"pulldesk.*=false"_s);
    const QStringList folders = QApplication::arguments().mid(1);
    if (folders == QStringList{u"--serve"_s})
        return serveFiles();
    if (folders.size() != 2)
        return folders.size() == 1 ? paintFirstRows(folders.first()) : 2;

    QTextStream(stdout) << "| Work | Result |\n|---|---|\n";
    const QString againstSmall = u"%1 ms; %2 ms at a tenth of the size"_s;
    report(u"Start to first painted rows"_s,
           againstSmall.arg(medianOf([&] { return timeStart(folders[0]); })).arg(medianOf([&] {
               return timeStart(folders[1]);
           })));
    const SwitchTimes smallSwitch = [&] {
        Stage small(folders[1]);
        return timeSwitching(small);
    }();
    Stage stage(folders[0]);
    const SwitchTimes largeSwitch = timeSwitching(stage);
    report(u"Switching page, to painted rows"_s, againstSmall.arg(largeSwitch.painted).arg(smallSwitch.painted));
    report(u"The same, until all on it is up to date"_s,
           againstSmall.arg(largeSwitch.upToDate).arg(smallSwitch.upToDate));
    timeBrowsing(stage, ui::PageId::DeadLetters, "deadLetters", {"state", "type", "project", "age", "grouping"});
    timeBrowsing(stage, ui::PageId::Documents, "documents", {"state"});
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
    timeBulk(stage);
    report(u"Memory after those two; the peak during them"_s,
           u"%1 MB; %2 MB"_s.arg(memory("VmRSS")).arg(memory("VmHWM")));
}
