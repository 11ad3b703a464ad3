#include "core/archive/Placer.h"
#include "core/engine/Workers.h"
#include "core/engine/team/Seat.h"
#include "tests/engine/Colleague.h"

#include <QSignalSpy>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// Lets a second pass, and both engines do what they then can.
void passSecond(EngineFixture& f, const Colleague& colleague)
{
    f.clock.advance(1s);
    // The clock must not run away from a daily backup either, or a hand-over uses up its time for stopping.
    waitUntil(
        [&] { return colleague.engine.isIdle() && (!f.engine || f.engine->isIdle()) && !Workers::isAnyJobRunning(); });
}

} // namespace

/// Which workstation pulls, and how another takes over.
class TestTeamPuller : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { QVERIFY2(isOnPostgres(), "Run it through tests/with_postgres.py."); }

    void onlyOnePullsAndAResignationIsFollowedAtOnce()
    {
        EngineFixture f;
        Colleague sam(f);
        QVERIFY(sam.engine.start());
        const DocumentId first = f.add("/a.pdf");
        must(sam.desk.queue.pull({first}));
        passSecond(f, sam);
        QCOMPARE(f.site.count("/a.pdf"), 1);
        QVERIFY(!sam.engine.isPulling());
        QVERIFY(f.queries.status().puller.value().isThisOne);

        f.stop();
        QVERIFY(!f.queries.status().puller);
        const DocumentId second = f.add("/b.pdf");
        must(f.desk.queue.pull({second}));
        passSecond(f, sam);
        QCOMPARE(f.stored(second), pdf("/b.pdf"));
        QVERIFY(sam.desk.queries.status().puller.value().isThisOne);
        QVERIFY(f.queries.status().notices.isEmpty());
    }

    void successorOutwaitsTheLeaseOfOneThatVanished()
    {
        EngineFixture f;
        Colleague sam(f);
        const DocumentId id = f.add("/a.pdf");
        f.site.stall();
        f.startPull(id);
        f.engine.reset();
        f.site.heal();

        QVERIFY(sam.engine.start());
        for (Duration passed = 0s; passed <= EngineOptions().lease; passed += 1s)
            passSecond(f, sam);
        QCOMPARE(f.site.count("/a.pdf"), 1);
        passSecond(f, sam);
        QCOMPARE(f.history(id), u"1 interrupted, 1 stored"_s);
        QVERIFY(f.queries.status().notices.isEmpty());
        QCOMPARE(QDir(f.queries.archive().workingPath()).entryList({u"*.part*"_s}), QStringList());
    }

    void vendorsWaitCarriesOver_data()
    {
        QTest::addColumn<bool>("wasWrittenDown");
        QTest::newRow("written down") << true;
        QTest::newRow("heard as the connection broke") << false;
    }
    void vendorsWaitCarriesOver()
    {
        QFETCH(bool, wasWrittenDown);
        EngineFixture f;
        Colleague sam(f);
        const DocumentId id = f.add("/a.pdf");
        if (wasWrittenDown) {
            f.site.script("/a.pdf", {retryAfter(429, 40s)});
            f.pull({id});
            f.stop();
        } else {
            disconnect(f.engine.get(), &Engine::troubled, nullptr, nullptr);
            const QSignalSpy troubled(f.engine.get(), &Engine::troubled);
            f.site.setFault([&](const demo::Request&) {
                f.database.dropConnections();
                return retryAfter(429, 40s);
            });
            f.startPull(id);
            waitUntil([&] { return !troubled.isEmpty(); });
            f.site.heal();
        }

        QVERIFY(sam.engine.start());
        for (int second = 0; second < 39; ++second)
            passSecond(f, sam);
        QVERIFY(sam.engine.isPulling());
        QCOMPARE(f.site.count("/a.pdf"), 1);
        passSecond(f, sam);
        QCOMPARE(f.stored(id), pdf("/a.pdf"));
    }

    void pullerMakesWayForOneThatSeesTheArchive()
    {
        EngineFixture f;
        f.pull({f.add("/a.pdf")});
        Colleague sam(f);
        f.stop();
        Settings settings = sam.desk.settings.current();
        settings.archiveDir = f.scratchPath(u"link"_s);
        QVERIFY(!sam.desk.settings.save(settings));
        QVERIFY(QFile::link(f.archivePath(), settings.archiveDir));
        must(sam.desk.settings.save(settings));
        QVERIFY(QFile::remove(settings.archiveDir));

        QVERIFY(sam.engine.start());
        passSecond(f, sam);
        QVERIFY(f.holds().value(0).reason.startsWith(u"As seen by"));
        // Nobody can vouch for a folder on another's computer.
        QVERIFY(QDir().mkpath(settings.archiveDir));
        must(f.desk.queue.resume(HoldScope::archive()));
        for (int second = 0; second < 3; ++second)
            passSecond(f, sam);
        QVERIFY(f.queries.archive().checkIsThere());

        f.restart();
        // Each learns on a worker whether it sees the archive.
        QVERIFY(QTest::qWaitFor(
            [&] {
                passSecond(f, sam);
                return f.engine->isPulling();
            },
            60'000));
        QVERIFY(!sam.engine.isPulling());
        QCOMPARE(f.holds().value(0).reason, QString());
    }

    void leaseThatHasRunOutIsRenewedOnlyByTheServer()
    {
        EngineFixture f;
        f.stop();
        Stores stores(f.folder.database());
        EngineMemory memory;
        Seat seat(stores, f.folder, f.clock, {.lease = 300ms, .longestSilence = 1h}, memory);
        seat.start();
        const auto mayRename = seat.fence();
        QVERIFY(QTest::qWaitFor([&] { return !mayRename(); }));
        // An answer that takes longer than the lease renews nothing.
        QVERIFY(QTest::qWaitFor([&] { return seat.confirm(); }));

        QVERIFY(QTest::qWaitFor([&] { return !mayRename(); }));
        const QSignalSpy broke(&seat, &Seat::broke);
        const auto pausedTurn = [&] {
            f.database.dropConnections();
            QVERIFY(!seat.confirm());
        };
        QVERIFY_THROWS_EXCEPTION(StoreError, stores.database.transact(pausedTurn));
        QVERIFY(!mayRename());
        QCOMPARE(broke.size(), 1);
    }

    void nothingIsRenamedWithoutTheLease()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        const QStringList before = f.archiveFiles();
        const ArchiveFolder archive = f.queries.archive();
        writeFile(f.scratchPath(u"b.pdf"_s), pdf("b"));
        PlaceJob job{must(archive.takeIn(f.scratchPath(u"b.pdf"_s), 1 << 20))};
        job.publication.placement = {.target = u"Clinic/b.pdf"_s};

        bool isPuller = false;
        Placer placer(archive, [&] { return isPuller; });
        QVERIFY(placer.place(QList{job}).first().status == PlaceResult::Status::Fault);
        QVERIFY(placer.refile(QList{Move{f.row(id).revision.value(), u"Clinic/c.pdf"_s}}).first().status
                == PlaceResult::Status::Fault);
        QCOMPARE(f.archiveFiles(), before);
        isPuller = true;
        QVERIFY(placer.place(QList{job}).first().status == PlaceResult::Status::Placed);
    }

    void membersShareNoWorkingFile()
    {
        EngineFixture f;
        const Colleague sam(f);
        const Document document = f.row(f.add("/a.pdf")).document;
        QVERIFY(f.queries.archive().partName(document) != sam.desk.queries.archive().partName(document));
    }
};

QTEST_GUILESS_MAIN(TestTeamPuller)
#include "TestTeamPuller.moc"
