#include "core/engine/loop/Gate.h"
#include "core/schedule/ScheduleText.h"
#include "tests/support/EngineFixture.h"

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

Schedule schedule(QStringView text)
{
    return must(parseSchedule(text));
}

/// When /a.pdf was asked for, in UTC: "03-02 12:00, 03-03 06:30".
QString runs(const EngineFixture& f)
{
    QStringList times;
    for (const Instant time : f.site.times("/a.pdf"))
        times << toDateTime(time).toString(u"MM-dd HH:mm");
    return times.join(u", ");
}

void passHalfHours(EngineFixture& f, Duration length)
{
    f.runUntilIdle();
    for (; length > 0ms; length -= 30min)
        f.advance(30min);
}

} // namespace

/// When pulls start, and in which order. The clock starts on Monday 2 March at noon.
class TestScheduling : public QObject
{
    Q_OBJECT

private slots:
    void catchesUpOnceAfterSleepOrDowntime()
    {
        EngineFixture f;
        f.add("/a.pdf", Every{1h});
        passHalfHours(f, 1h);
        f.advance(10h + 30min);
        f.advance(30min);
        f.stop();
        f.advance(72h);
        f.restart();
        passHalfHours(f, 30min);
        QCOMPARE(runs(f), u"03-02 12:00, 03-02 13:00, 03-02 23:30, 03-03 00:00, 03-06 00:00"_s);
    }

    void followsAClockThatIsSet_data()
    {
        QTest::addColumn<QString>("when");
        QTest::addColumn<int>("hours");
        QTest::addColumn<QString>("runs");
        QTest::newRow("interval, forward") << "every 2h" << 5 << "03-02 12:00, 03-02 19:00, 03-02 21:00";
        QTest::newRow("interval, back") << "every 2h" << -5 << "03-02 12:00, 03-02 09:00, 03-02 11:00";
        QTest::newRow("daily, forward past it") << "daily 15:00" << 5 << "03-02 18:00";
        QTest::newRow("daily, back before today's") << "daily 12:30" << -2 << "03-02 12:30";
        QTest::newRow("daily, back by days") << "daily 12:30" << -98 << "03-02 12:30, 02-26 12:30";
    }
    void followsAClockThatIsSet()
    {
        QFETCH(QString, when);
        QFETCH(int, hours);
        EngineFixture f;
        f.add("/a.pdf", schedule(when));
        passHalfHours(f, 1h);
        f.clock.setBy(hours * 1h);
        passHalfHours(f, 3h);
        QTEST(runs(f), "runs");
    }

    void vendorsWaitKeepsItsLengthWhenTheClockIsSet()
    {
        EngineFixture f;
        f.site.script("/a.pdf", {retryAfter(429, 1h)});
        f.pull({f.add("/a.pdf")});
        f.clock.setBy(3h);
        QVERIFY(f.drain());
        QCOMPARE(runs(f), u"03-02 12:00, 03-02 16:00"_s);
    }

    void clockSetBackDuringDowntimeStallsNothing_data()
    {
        QTest::addColumn<demo::Reply>("reply");
        QTest::newRow("backoff") << demo::Reply{500};
        QTest::newRow("a host's wait") << retryAfter(429, 90s);
        QTest::newRow("a document's wait") << retryAfter(500, 90s);
    }
    void clockSetBackDuringDowntimeStallsNothing()
    {
        QFETCH(demo::Reply, reply);
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf", Every{1h});
        f.site.script("/a.pdf", {reply});
        f.runUntilIdle();
        f.stop();
        f.clock.setBy(-std::chrono::days(365));
        f.restart();
        QVERIFY(f.row(id).document.nextRunAt <= f.clock.now() + 1h);
        f.advance(24h);
        QCOMPARE(f.stored(id), pdf("/a.pdf"));
    }

    void dailyTimeFollowsTheZone()
    {
        ONLY_ON_SQLITE("A team keeps its zone.");
        EngineFixture f;
        f.add("/a.pdf", schedule(u"daily 18:00"));
        f.runUntilIdle();
        f.clock.setZone(QTimeZone("America/New_York"));
        passHalfHours(f, 24h);
        QCOMPARE(runs(f), u"03-02 23:00"_s);
    }

    void dailyTimeRunsOnceOnBothDaylightSavingDays_data()
    {
        QTest::addColumn<QDate>("day");
        QTest::addColumn<QString>("when");
        QTest::newRow("a time that is skipped") << QDate(2026, 3, 8) << "daily 02:30";
        QTest::newRow("a time that is repeated") << QDate(2026, 11, 1) << "daily 01:30";
    }
    void dailyTimeRunsOnceOnBothDaylightSavingDays()
    {
        QFETCH(QDate, day);
        QFETCH(QString, when);
        const QTimeZone zone("America/New_York");
        EngineFixture f;
        f.clock.setZone(zone);
        // A team keeps the zone in which it was created.
        if (isOnPostgres())
            Stores(f.folder.database()).settings.setMemo(Memo::ScheduleZone, QString::fromUtf8(zone.id()));
        f.advance(toInstant(day.addDays(-1).startOfDay(zone)) - f.clock.now());
        f.add("/a.pdf", schedule(when));
        passHalfHours(f, 60h);

        QList<QDate> days;
        for (const Instant time : f.site.times("/a.pdf"))
            days << toDateTime(time).toTimeZone(zone).date();
        QCOMPARE(days, (QList{day.addDays(-1), day, day.addDays(1)}));
    }

    void runsNeverOverlap()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf", Every{1s});
        f.site.stall();
        f.startPull(id);
        for (int run = 0; run < 5; ++run) {
            f.clock.advance(1s);
            waitUntil([&] { return f.row(id).document.nextRunAt > f.clock.now(); });
        }
        f.site.heal();
        f.runUntilIdle();
        QCOMPARE(f.history(id), u"1 stored"_s);
    }

    void manualPullGoesAheadOfScheduledWork()
    {
        EngineFixture f;
        f.changeSettings([](Settings& settings) { settings.maxParallel = 1; });
        must(f.desk.queue.pause());
        for (const char* path : {"/1.pdf", "/2.pdf", "/3.pdf"})
            f.add(path, Every{1h});
        f.runUntilIdle();
        f.advance(1min);
        f.pull({f.add("/wanted.pdf")});
        must(f.desk.queue.resume({}));
        f.runUntilIdle();
        QCOMPARE(f.site.requests().size(), 4);
        QCOMPARE(f.site.requests().first().path(), "/wanted.pdf");
    }

    void engineForManualPullsLeavesSchedulesAlone()
    {
        EngineFixture f;
        f.restart({Duty::ManualPulls});
        f.add("/a.pdf", Every{1h});
        f.pull({f.add("/wanted.pdf")});
        QCOMPARE(f.archiveFiles(), {u"Clinic/RFIs/wanted.pdf"_s});
    }

    void keepsWithinItsSlots()
    {
        EngineFixture f;
        f.changeSettings([](Settings& settings) { settings.maxParallel = 8; });
        f.site.stall();
        f.otherSite.stall();
        must(f.desk.queue.pull(f.addMany("/", 10)));
        f.engine->wake();
        waitUntil([&] { return f.site.requests().size() >= 6; });
        QCOMPARE(f.queries.status().running, 6);

        for (const char* path : {"/1.pdf", "/2.pdf", "/3.pdf"}) {
            f.otherSite.put(path, pdf(path));
            must(f.desk.queue.pull({f.track(f.otherSite.url(path))}));
        }
        f.engine->wake();
        waitUntil([&] { return f.otherSite.requests().size() >= 2; });
        QCOMPARE(f.queries.status().running, 8);
    }

    void largeFilesCannotTakeEverySlot()
    {
        EngineFixture f;
        f.changeSettings([](Settings& settings) { settings.maxPerHost = 2; });
        const QList<DocumentId> large = f.addMany("/large", 2);
        for (const char* path : {"/large1.pdf", "/large2.pdf"})
            f.site.put(path, pdf(path, largeFileSize));
        f.site.stall("/large");
        for (const DocumentId id : large)
            f.startPull(id);

        const DocumentId small = f.add("/small.pdf");
        must(f.desk.queue.pull({small}));
        QVERIFY(QTest::qWaitFor(
            [&] {
                f.clock.advance(100ms);
                return f.row(small).revision.has_value();
            },
            60'000));
        QVERIFY(!f.row(large.first()).revision && !f.row(large.last()).revision);
        QCOMPARE(f.history(large.first()), u"1 running"_s);

        f.site.heal();
        f.runUntilIdle();
        QCOMPARE(f.history(large.last()), u"1 deferred, 1 stored"_s);
        QVERIFY(f.stored(large.last()) == f.site.content("/large2.pdf"));
    }

    void secondEngineDoesNotStart()
    {
        EngineFixture f;
        Engine second(f.folder, f.clock);
        QVERIFY(!second.start());
        f.stop();
        QVERIFY(second.start());
    }
};

QTEST_GUILESS_MAIN(TestScheduling)
#include "TestScheduling.moc"
