#include "core/archive/ArchiveClaim.h"
#include "core/engine/transfer/FileTransfer.h"
#include "tests/support/EngineFixture.h"

#include <QSignalSpy>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// Has the site state a quota of `calls` a minute, and count the requests beyond it in `refused`.
void enforceQuota(EngineFixture& f, int calls, int& refused)
{
    f.site.setFault([&f, &refused, calls, window = -1, used = 0](const demo::Request& request) mutable {
        if (const int minute = int(f.clock.uptime() / 1min); std::exchange(window, minute) != minute)
            used = 0;
        demo::Reply reply = ++used > calls ? demo::Reply{429} : f.site.serve(request);
        refused += reply.status == 429 ? 1 : 0;
        const Instant reset = f.clock.now() + 1min - f.clock.uptime() % 1min;
        reply.headers.add("X-Rate-Limit-Remaining", QByteArray::number(std::max(calls - used, 0)));
        reply.headers.add("X-Rate-Limit-Reset", QByteArray::number(qint64(reset.time_since_epoch() / 1s)));
        return reply;
    });
}

qsizetype storedAmong(const EngineFixture& f, const QList<DocumentId>& ids)
{
    return std::ranges::count_if(ids, [&](DocumentId id) { return !f.stored(id).isEmpty(); });
}

void oneAtATime(Settings& settings)
{
    settings.maxPerHost = 1;
}

} // namespace

class TestHolds : public QObject
{
    Q_OBJECT

private slots:
    void throttleHoldsItsHostAloneAndSurvivesARestart()
    {
        EngineFixture f;
        f.changeSettings(oneAtATime);
        const QList<DocumentId> ids = f.addMany("/", 3);
        f.site.script("/1.pdf", {retryAfter(429, 90s)});
        f.pull(ids);
        QCOMPARE(f.holdCauses(), u"throttled"_s);

        f.otherSite.put("/b.pdf", pdf("b"));
        const DocumentId elsewhere = f.track(f.otherSite.url("/b.pdf"));
        f.pull({elsewhere, ids.last()});
        QCOMPARE(f.stored(elsewhere), pdf("b"));

        f.restart();
        f.advance(90s - 1ms);
        QCOMPARE(f.site.requests().size(), 1);
        f.advance(1ms);
        QCOMPARE(storedAmong(f, ids), 3);
        QCOMPARE(f.history(ids.last()), u"1 stored"_s);
        QCOMPARE(f.holdCauses(), QString());
    }

    void longWait_data()
    {
        QTest::addColumn<LongWait>("longWait");
        QTest::addColumn<int>("askedHours");
        QTest::addColumn<double>("waitedSeconds");
        QTest::newRow("hold") << LongWait::Hold << 2 << 7200.0;
        QTest::newRow("hold, a day at most") << LongWait::Hold << 100 << 86400.0;
        QTest::newRow("cap") << LongWait::Cap << 2 << 300.0;
    }
    void longWait()
    {
        QFETCH(LongWait, longWait);
        QFETCH(int, askedHours);
        EngineFixture f;
        f.setPolicy({.longWait = longWait});
        f.site.script("/a.pdf", {retryAfter(503, askedHours * 1h)});
        f.pull({f.add("/a.pdf")});
        QVERIFY(f.drain(48h));
        QTEST(toSeconds(f.site.times("/a.pdf").last() - FakeClock::start), "waitedSeconds");
    }

    void personCanResumeAHost()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.site.script("/a.pdf", {retryAfter(429, 2h)});
        f.pull({id});
        QCOMPARE(must(f.desk.queue.resume(HoldScope::of(Host(f.site.url())))), 1);
        f.runUntilIdle();
        QCOMPARE(f.history(id), u"1 http_429, 2 stored"_s);
    }

    void stopsBeforeTheQuotaIsSpent_data()
    {
        QTest::addColumn<int>("clockSetByHours");
        QTest::newRow("steady clock") << 0;
        QTest::newRow("clock set back") << -3;
        QTest::newRow("clock set forward") << 3;
    }
    void stopsBeforeTheQuotaIsSpent()
    {
        QFETCH(int, clockSetByHours);
        EngineFixture f;
        int refused = 0;
        enforceQuota(f, 7, refused);
        const QList<DocumentId> ids = f.addMany("/", 20);
        f.pull(ids);
        QCOMPARE(f.holdCauses(), u"quota"_s);

        f.clock.setBy(clockSetByHours * 1h);
        QVERIFY(f.drain(5min));
        QCOMPARE(storedAmong(f, ids), 20);
        QCOMPARE(refused, 0);
    }

    void settingTheClockCutsNoVendorsWait_data()
    {
        QTest::addColumn<int>("clockSetByHours");
        QTest::addColumn<bool>("awaitsList");
        QTest::newRow("later, and the clock set forward") << 3 << false;
        QTest::newRow("awaiting its list, and the clock set forward") << 3 << true;
        QTest::newRow("awaiting its list, and the clock set back") << -3 << true;
    }
    void settingTheClockCutsNoVendorsWait()
    {
        QFETCH(int, clockSetByHours);
        QFETCH(bool, awaitsList);
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        Stores stores(f.folder.database());
        stores.pulls.holdBack(id, f.clock.now() + 1min);
        stores.pulls.enqueueFresh({id}, Priority::Manual, f.clock.now(), {2min, WaitReason::Later});
        if (awaitsList) {
            Pull pull = stores.pulls.find(id).value();
            pull.state = PullState::AwaitingList;
            stores.pulls.save(pull);
        }
        f.runUntilIdle();

        f.clock.setBy(clockSetByHours * 1h);
        f.runUntilIdle();
        QCOMPARE(stores.pulls.find(id).value().dueAt, f.clock.now() + 1min);
        QCOMPARE(f.site.count("/a.pdf"), 0);
    }

    void stopDuringARefusalKeepsItsWait()
    {
        EngineFixture f;
        demo::Reply refusal = retryAfter(429, 1h);
        refusal.body = "Slow down";
        refusal.cutAfter = 1;
        refusal.stall = true;
        f.site.script("/a.pdf", {refusal});
        Workers workers;
        FileTransfer transfer({.document = f.row(f.add("/a.pdf")).document, .archive = f.queries.archive()},
                              {f.clock, workers, workers, std::make_unique<Lane>(NetworkSetup{QNetworkProxy::NoProxy}),
                               nullptr, [](const Host&) { return true; }});
        const QSignalSpy throttled(&transfer, &Transfer::throttled);
        transfer.start();
        waitUntil([&] { return !throttled.isEmpty(); });
        transfer.end(ending::Stopped{});
        waitUntil([&] { return transfer.isFinished(); });
        QVERIFY(std::get<ending::Failed>(transfer.result().ending).vendorWait == 1h);
    }

    void outageIsOneIncident()
    {
        EngineFixture f;
        const DocumentId known = f.add("/known.pdf");
        f.pull({known});
        f.site.failWith(502);
        const QList<DocumentId> ids = f.addMany("/", 20);
        f.pull(ids);
        QCOMPARE(f.holdCauses(), u"outage"_s);

        for (int probe = 0; probe < 12; ++probe) {
            const qsizetype before = f.site.requests().size();
            f.advance(f.holds().at(0).until.value() - f.clock.now() - 1ms);
            QCOMPARE(f.site.requests().size(), before);
            f.advance(1ms);
            QCOMPARE(f.site.requests().size(), before + 1);
        }
        QVERIFY(f.site.count("/known.pdf") > 8);
        QVERIFY(f.holds().at(0).until >= f.clock.now() + 1min);
        QCOMPARE(f.row(known).health, Health::Current);

        f.site.heal();
        QVERIFY(f.drain(2min));
        QCOMPARE(storedAmong(f, ids), 20);
        QVERIFY(f.letters().isEmpty() && f.holds().isEmpty());
    }

    void outageEndsWhenNothingIsQueued()
    {
        EngineFixture f;
        f.site.failWith(500);
        const QList<DocumentId> ids = f.addMany("/", 3);
        f.pull(ids);
        QCOMPARE(f.holdCauses(), u"outage"_s);
        must(f.desk.queue.cancel(ids));
        f.runUntilIdle();
        QCOMPARE(f.holdCauses(), QString());
    }

    void brokenDocumentsHoldNothingUp()
    {
        EngineFixture f;
        f.site.failWith(500, "/broken");
        const QList<DocumentId> broken = f.addMany("/broken", 4);
        f.pull(broken);
        const QList<DocumentId> sound = f.addMany("/sound", 6);
        f.pull(sound);
        QVERIFY(f.drain(10min));
        QCOMPARE(storedAmong(f, sound), 6);
        QCOMPARE(f.letters(DeadLetterState::Open).size(), 4);
        QCOMPARE(f.holdCauses(), QString());
    }

    void brokenDocumentThatLastWorkedDoesNotHoldUpNewOnes()
    {
        EngineFixture f;
        f.pull({f.add("/broken.pdf")});
        f.site.failWith(502);
        const QList<DocumentId> ids = f.addMany("/new", 3);
        f.pull(ids);
        QCOMPARE(f.holdCauses(), u"outage"_s);
        f.site.failWith(500, "/broken");
        QVERIFY(f.drain(10min));
        QCOMPARE(storedAmong(f, ids), 3);
    }

    void brokenFolderThatLastWorkedDoesNotHoldItsHostForEver()
    {
        EngineFixture f;
        f.changeSettings(oneAtATime);
        f.setPolicy({.maxAttempts = 1});
        const QList<DocumentId> sound = f.addMany("/sound", 12);
        const QList<DocumentId> broken = f.addMany("/broken", 12);
        f.pull(sound);
        f.advance(1min);
        f.pull(broken);

        f.advance(1min);
        f.site.failWith(500, "/broken");
        f.pull(broken);
        QVERIFY(f.drain());
        QCOMPARE(f.letters(DeadLetterState::Open).size(), 12);
    }

    void probeKeepsTheWaitThatItWasGiven()
    {
        EngineFixture f;
        const DocumentId known = f.add("/known.pdf");
        f.pull({known});
        f.site.failWith(500);
        f.pull(f.addMany("/", 3));
        f.site.script("/known.pdf", {retryAfter(500, 200s)});
        f.pull({known});
        f.advance(f.holds().at(0).until.value() - f.clock.now());
        QCOMPARE(f.site.count("/known.pdf"), 2);

        f.site.heal();
        QVERIFY(f.drain());
        const QList<Instant> times = f.site.times("/known.pdf");
        QCOMPARE(toSeconds(times.at(2) - times.at(1)), 200.0);
    }

    void outageLettersAreRequeuedOnce()
    {
        EngineFixture f;
        f.setPolicy({.maxAttempts = 2});
        const DocumentId cured = f.add("/cured.pdf");
        const DocumentId broken = f.add("/broken.pdf");
        const DocumentId missing = f.track(f.site.url("/missing.pdf"));
        const DocumentId other = f.add("/other.pdf");
        f.pull({missing});
        f.site.failWith(503);
        f.pull({cured, broken});
        QVERIFY(f.drain());
        QCOMPARE(f.letters(DeadLetterState::Open).size(), 3);

        f.restart();
        f.site.failWith(503, "/broken");
        for (int success = 0; success < 2; ++success) {
            f.pull({other});
            QVERIFY(f.drain());
        }
        QCOMPARE(f.events(f.letter(cured).id), u"opened, requeued, resolved"_s);
        QCOMPARE(f.events(f.letter(broken).id), u"opened, requeued, failed_again"_s);
        QCOMPARE(f.events(f.letter(missing).id), u"opened"_s);
    }

    void failureAmidSuccessesIsNotBlamedOnAnOutage()
    {
        EngineFixture f;
        const DocumentId broken = f.add("/broken.pdf");
        const DocumentId other = f.add("/other.pdf");
        f.site.failWith(503, "/broken");
        f.pull({broken});
        f.advance(1s);
        f.pull({other});
        QVERIFY(f.drain());
        f.pull({other});
        QCOMPARE(f.events(f.letter(broken).id), u"opened"_s);
    }

    void missingArchiveIsWaitedFor()
    {
        EngineFixture f;
        const QList<DocumentId> ids = f.addMany("/", 2);
        f.pull({ids.first()});
        QVERIFY(QDir().rename(f.scratchPath(u"archive"_s), f.scratchPath(u"away"_s)));
        f.pull(ids);
        f.advance(1h);
        QCOMPARE(f.holdCauses(), u"archive"_s);
        QCOMPARE(f.site.requests().size(), 1);
        QVERIFY(!QFileInfo::exists(f.archivePath()));

        QVERIFY(QDir().rename(f.scratchPath(u"away"_s), f.scratchPath(u"archive"_s)));
        f.advance(2s);
        QCOMPARE(f.holdCauses(), QString());
        QCOMPARE(f.history(ids.first()), u"1 stored, 1 unchanged"_s);
        QCOMPARE(f.history(ids.last()), u"1 stored"_s);
    }

    void archiveInUseIsLeftAloneUntilItsClaimLapsesOrIsTakenOver()
    {
        EngineFixture f;
        const QList<DocumentId> ids = f.addMany("/", 2);
        const auto claimElsewhere = [&] {
            must(ArchiveClaim(ArchiveFolder(f.archivePath()), f.scratchPath(u"elsewhere"_s)).take(f.clock.now(), true));
            f.restart();
        };

        claimElsewhere();
        f.pull({ids.first()});
        QCOMPARE(f.holdCauses(), u"archive_in_use"_s);
        QCOMPARE(storedAmong(f, ids), 0);
        setFileTime(f.archivePath(u".pulldesk/in-use.json"_s), QDateTime::currentDateTime().addSecs(-301));
        f.advance(2s);
        QCOMPARE(storedAmong(f, ids), 1);

        claimElsewhere();
        f.pull({ids.last()});
        QCOMPARE(storedAmong(f, ids), 1);
        must(f.desk.queue.resume(HoldScope::archive()));
        f.runUntilIdle();
        QCOMPARE(storedAmong(f, ids), 2);
    }

    void archiveTakenOverDuringARestIsNotWritten()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.advance(10s);
        must(ArchiveClaim(ArchiveFolder(f.archivePath()), f.scratchPath(u"elsewhere"_s)).take(f.clock.now(), true));
        f.pull({id});
        QCOMPARE(f.holdCauses(), u"archive_in_use"_s);
        QCOMPARE(f.site.requests().size(), 0);
    }

    void archiveTakenOverDuringATransferEndsIt()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.site.stall();
        f.startPull(id);
        const ArchiveClaim other(ArchiveFolder(f.archivePath()), f.scratchPath(u"elsewhere"_s));
        must(other.take(f.clock.now(), true));
        f.advance(2s);
        QCOMPARE(f.holdCauses(), u"archive_in_use"_s);
        QCOMPARE(f.history(id), u"1 interrupted"_s);

        f.site.heal();
        other.release();
        f.advance(2s);
        QCOMPARE(f.stored(id), pdf("/a.pdf"));
    }

    void pauseInterruptsAndSpendsNoAttempt()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.site.stall();
        f.startPull(id);
        must(f.desk.queue.pause());
        f.runUntilIdle();
        f.site.heal();
        f.restart();
        f.advance(24h);
        QCOMPARE(f.holdCauses(), u"paused"_s);
        QCOMPARE(f.history(id), u"1 interrupted"_s);

        must(f.desk.queue.resume({}));
        f.runUntilIdle();
        QCOMPARE(f.history(id), u"1 interrupted, 1 stored"_s);
    }

    void restsWhileThereIsNothingToDo_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<bool>("paused");
        QTest::newRow("idle") << 404 << false;
        QTest::newRow("throttled") << 429 << false;
        QTest::newRow("outage") << 500 << false;
        QTest::newRow("paused while probes and retries fall due") << 500 << true;
    }
    void restsWhileThereIsNothingToDo()
    {
        QFETCH(int, status);
        QFETCH(bool, paused);
        EngineFixture f;
        f.site.failWith(status);
        f.pull(f.addMany("/", 4));
        if (paused) {
            must(f.desk.queue.pause());
            f.runUntilIdle();
            f.advance(1h);
        }

        // With the clock standing still, only the daily backup has a reason to ask for a turn.
        const QSignalSpy turns(f.engine.get(), &Engine::becameIdle);
        const QSignalSpy changes(f.engine.get(), &Engine::changed);
        for (int round = 0; round < 200; ++round)
            QCoreApplication::processEvents();
        QVERIFY(turns.size() <= 1);
        QVERIFY(changes.isEmpty() && f.engine->isIdle());
    }
};

QTEST_GUILESS_MAIN(TestHolds)
#include "TestHolds.moc"
