// Times the real window on a generated history. Linux only.
//
// Usage: pulldesk-time-window LARGE_DATA_DIR SMALL_DATA_DIR [PART,...]
//        pulldesk-time-window --team DATA_DIR    (browses a team whose server asks for no password)
//
// The parts are start, browse, running and bulk. The last two change the first folder. It ends with 1 if a must is
// missed.

#include "app/desktop/Program.h"
#include "tests/bench/WindowBrowsing.h"
#include "tests/bench/WindowStalls.h"

#include <QApplication>
#include <QLoggingCategory>
#include <QProcess>

#include <ctime>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

constexpr qsizetype bulkSize = 50'000;
constexpr int transfersAtOnce = 12;

constexpr Millis longestBulkAction = 2s;
/// A line of /proc/self/status, in MB.
qint64 memory(const char* name)
{
    const QByteArray status = readFile(u"/proc/self/status"_s);
    return status.sliced(status.indexOf(name)).simplified().split(' ').at(1).toLongLong() * 1024 / 1'000'000;
}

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
    constexpr Duration length = 1min; // Each page asks again once a minute.
    stage.time([&] { stage.window.showPage(ui::PageId::Overview); });
    while (stage.folder.backups().isEmpty())
        stage.wait(1s);
    stage.wait(5s);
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

void visitPages(Stage& stage)
{
    for (const ui::PageId page : pagesWithRows)
        stage.time([&] { stage.window.showPage(page); });
}

bool timeParts(const QString& large, const QString& small, const QStringList& parts)
{
    Verdicts verdicts;
    QTextStream(stdout) << "| Work | Result | Must |\n|---|---|---|\n";
    if (parts.contains("start"_L1)) {
        verdicts.onGrowth(u"Start to first painted rows"_s,
                          compare([&] { return timeStart(large); }, [&] { return timeStart(small); }));
    }
    if (parts.contains("browse"_L1)) {
        Stage largeStage(large);
        Stage smallStage(small);
        timeBrowsing({&largeStage, &smallStage}, verdicts);
    }
    if (!parts.contains("running"_L1) && !parts.contains("bulk"_L1))
        return verdicts.areAllMet();
    // The peak so far is that of two windows.
    writeFile(u"/proc/self/clear_refs"_s, "5");
    Stage stage(large);
    visitPages(stage);
    if (parts.contains("running"_L1))
        timeRunning(stage);
    if (parts.contains("bulk"_L1)) {
        timeBulk(stage, verdicts);
        report(u"Memory after those two; the peak during them"_s,
               u"%1 MB; %2 MB"_s.arg(memory("VmRSS")).arg(memory("VmHWM")));
    }
    return verdicts.areAllMet();
}

bool timeTeam(const QString& folder)
{
    Verdicts verdicts;
    QTextStream(stdout) << "| Work | Result | Must |\n|---|---|---|\n";
    Stage stage(folder);
    timeTeamBrowsing(stage, verdicts);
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
    if (folders.size() == 2 && folders.first() == "--team"_L1)
        return timeTeam(folders.last()) ? 0 : 1;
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
