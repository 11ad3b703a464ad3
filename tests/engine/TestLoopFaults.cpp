#include "core/retry/ProbeChoice.h"
#include "tests/support/EngineFixture.h"

#include <QSignalSpy>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

void breakDuringAPull(EngineFixture& f, DocumentId id)
{
    QObject::disconnect(f.engine.get(), &Engine::troubled, nullptr, nullptr);
    const FailingWrites failing(f.folder, u"UPDATE ON attempts"_s, "ROLLBACK");
    const QSignalSpy troubled(f.engine.get(), &Engine::troubled);
    must(f.desk.queue.pull({id}));
    f.engine->wake();
    waitUntil([&] { return f.engine->isIdle(); });
    QCOMPARE(troubled.size(), 1);
}

} // namespace

/// The loop under a busy or failing database, a host that asks for wait after wait, and a clock that was wrong.
class TestLoopFaults : public QObject
{
    Q_OBJECT

private slots:
    void busyDatabaseStopsNoTransfer()
    {
        EngineFixture f;
        const QByteArray content = pdf("large", 3'000'000);
        f.site.put("/a.pdf", content);
        const DocumentId id = f.track(f.site.url("/a.pdf"));
        f.site.stall();
        f.startPull(id);

        Database other(f.folder.database());
        other.transact([&] {
            f.engine->wake();
            f.site.heal();
            const QFileInfo part(f.queries.archive().workingPath(f.queries.archive().partName(f.row(id).document)));
            waitUntil([&] { return QFileInfo(part.filePath()).size() == content.size(); });
        });
        f.runUntilIdle();
        QCOMPARE(f.history(id), u"1 stored"_s);
    }

    void waitThatCannotBeWrittenDownIsObeyed_data()
    {
        QTest::addColumn<int>("status");
        QTest::newRow("for the host") << 429;
        QTest::newRow("for the document") << 500;
    }
    void waitThatCannotBeWrittenDownIsObeyed()
    {
        QFETCH(int, status);
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.site.script("/a.pdf", {retryAfter(status, 200s)});
        breakDuringAPull(f, id);
        f.advance(199s);
        QCOMPARE(f.site.requests().size(), 1);
        QVERIFY(f.queries.status().notices.isEmpty());
        f.advance(1s);
        QCOMPARE(f.stored(id), pdf("/a.pdf"));
    }

    void faultAfterALongCalmIsRetriedPromptly()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        for (int fault = 0; fault < 3; ++fault) {
            breakDuringAPull(f, id);
            f.advance(2s);
            QCOMPARE(f.queries.pullIds().size(), 0);
            f.advance(1h);
        }
    }

    void waitAfterWaitSpendsNoQueue_data()
    {
        QTest::addColumn<int>("slotsPerHost");
        QTest::newRow("one at a time") << 1;
        QTest::newRow("in parallel") << 6;
    }
    void waitAfterWaitSpendsNoQueue()
    {
        QFETCH(int, slotsPerHost);
        EngineFixture f;
        f.changeSettings([&](Settings& settings) { settings.maxPerHost = slotsPerHost; });
        const QList<DocumentId> ids = f.addMany("/", 8);
        f.site.setFault([](const demo::Request&) { return retryAfter(503, 1s); });
        f.pull(ids);
        QVERIFY(!f.drain(1h));
        f.restart();
        QVERIFY(!f.drain(1h));
        QCOMPARE(f.letters().size(), 0);
        QVERIFY2(f.site.requests().size() < 140, "The probes did not back off.");

        f.site.heal();
        QVERIFY(f.drain(2min));
        QCOMPARE(f.queries.documentIds({.health = {Health::Current}}), ids);
    }

    void choosesAProbe()
    {
        const ProbeCandidates::Queued untried;
        const Hold outage{.cause = HoldCause::Outage, .probes = 2};
        QVERIFY(!chooseProbe(outage, {}));
        QVERIFY(chooseProbe(outage, {untried}) == ProbeChoice{.probe = Probe::Charged});
        QVERIFY(chooseProbe(outage, {untried, 5}) == (ProbeChoice{2, Probe::Free}));
        QVERIFY(chooseProbe({.cause = HoldCause::Outage, .probes = 3}, {untried, 5})
                == ProbeChoice{.probe = Probe::Charged});
        QVERIFY(chooseProbe({.cause = HoldCause::Throttled, .probes = 1}, {untried, 5})
                == ProbeChoice{.probe = Probe::Free});
    }

    void clockThatWasAheadStrandsNothing()
    {
        EngineFixture f;
        const DocumentId snoozed = f.track(f.site.url("/missing.pdf"));
        const DocumentId later = f.track(f.site.url("/late.pdf"));
        f.pull({snoozed, later});
        f.stop();

        f.clock.setBy(24h * 400);
        const DocumentId hourly = f.add("/hourly.pdf", Every{1h});
        const DocumentId daily = f.add("/daily.pdf", TimesOfDay{{Qt::Monday, Qt::Tuesday}, {QTime(6, 0)}});
        must(f.desk.triage.snooze({f.letter(snoozed).id}, f.clock.now() + 48h));
        must(f.desk.triage.requeue({f.letter(later).id}, 2h));
        f.clock.setBy(-24h * 400);

        for (int start = 0; start < 2; ++start) {
            f.restart();
            QCOMPARE(f.row(hourly).health, Health::Current);
            QVERIFY(f.row(hourly).document.nextRunAt == FakeClock::start + 1h);
            QVERIFY(f.row(daily).document.nextRunAt == FakeClock::start + 18h);
            QVERIFY(f.letter(snoozed).snoozedUntil == FakeClock::start + 48h);
            QVERIFY(f.queries.pullRows({later}).at(0).pull.dueAt == FakeClock::start + 2h);
        }
    }
};

QTEST_GUILESS_MAIN(TestLoopFaults)
#include "TestLoopFaults.moc"
