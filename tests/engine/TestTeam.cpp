#include "core/archive/ArchiveClaim.h"
#include "core/archive/Placer.h"
#include "core/engine/Workers.h"
#include "core/engine/evidence/ArchiveMove.h"
#include "core/engine/evidence/Backup.h"
#include "core/engine/team/Membership.h"
#include "core/engine/team/Seat.h"
#include "core/engine/team/TeamLink.h"
#include "core/store/TeamCopy.h"
#include "tests/support/EngineFixture.h"

#include <QSettings>
#include <QSignalSpy>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// Another workstation in the fixture's team, on the same clock.
struct Colleague
{
    explicit Colleague(EngineFixture& f)
        : folder(joined(f))
        , desk(folder, f.clock, u"sam"_s)
        , engine(folder, f.clock, {.seed = 2, .longestSilence = 1h})
    {
    }

    static DataFolder joined(EngineFixture& f)
    {
        DataFolder folder(f.scratchPath(u"colleague"_s));
        const TeamRequest request{.url = f.database.url(), .archiveDir = f.archivePath()};
        must(changeMembership(folder, request, {}, f.clock));
        Desk desk(folder, f.clock);
        Settings settings = desk.settings.current();
        settings.proxy.mode = ProxyChoice::Mode::None;
        must(desk.settings.save(settings));
        return folder;
    }

    DataFolder folder;
    Desk desk;
    Engine engine;
};

/// A workstation that was in the fixture's team, and has just left it.
struct Leaver
{
    explicit Leaver(EngineFixture& f)
        : clock(f.clock)
        , folder(Colleague::joined(f))
    {
        must(changeMembership(folder, {TeamRequest::Kind::Leave}, {}, clock));
    }

    Desk desk() const { return {folder, clock}; }

    /// Returns the holds that are left.
    QList<Hold> runUntilIdle() const
    {
        Engine engine(folder, clock);
        must(engine.start());
        waitUntil([&] { return engine.isIdle(); });
        return desk().queries.status().holds;
    }

    /// Of every revision, oldest first.
    QList<QByteArray> files() const
    {
        const Desk own = desk();
        QList<QByteArray> contents;
        for (const Revision& revision : own.queries.revisions())
            contents << readFile(own.queries.archive().absolute(revision.path));
        return contents;
    }

    Clock& clock;
    DataFolder folder;
};

/// Lets a second pass, and both engines do what they then can.
void passSecond(EngineFixture& f, const Colleague& colleague)
{
    f.clock.advance(1s);
    // The clock must not run away from a daily backup either, or a hand-over uses up its time for stopping.
    waitUntil(
        [&] { return colleague.engine.isIdle() && (!f.engine || f.engine->isIdle()) && !Workers::isAnyJobRunning(); });
}

QList<DeadLetterId> failOne(EngineFixture& f)
{
    f.pull({f.track(f.site.url("/missing.pdf"))});
    return f.letters();
}

} // namespace

class TestTeam : public QObject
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
        QVERIFY(f.holds().value(0).reason.startsWith(u"The team's puller is"));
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
        QVERIFY(seat.confirm());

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

    void deskReconnectsAndAnInterruptedCommandSaysSo()
    {
        EngineFixture f;
        f.stop();
        const DocumentId id = f.add("/a.pdf");
        f.database.dropConnections();
        must(f.desk.documents.edit({id}, {.title = u"Plan"_s}));
        const auto interrupted = [&]() -> Result<void> {
            must(f.desk.documents.edit({id}, {.title = u"Section"_s}));
            f.database.dropConnections();
            return {};
        };
        QVERIFY_THROWS_EXCEPTION(StoreError, (void)f.desk.together(interrupted));
        QCOMPARE(f.row(id).document.title, u"Plan"_s);
    }

    void firstToActWins()
    {
        EngineFixture f;
        Colleague sam(f);
        const QList<DeadLetterId> ids = failOne(f);
        must(sam.desk.triage.dismiss(ids, u"Void"_s));
        const EventId seen = f.queries.latestEvent();
        must(sam.desk.triage.assign(ids, u"sam"_s));

        TriageCommands late = f.desk.triage.asSeen({DeadLetterState::Open});
        const QString told = u"sam was first (Dismissed: Void), so the entry for missing.pdf was left as it is."_s;
        QCOMPARE(must(late.requeue(ids)).describeForestalled(), told);
        QCOMPARE(must(f.desk.triage.dismiss(ids, u"Other"_s)).describeForestalled(), told);
        QCOMPARE(late.correctUrl(ids.first(), f.site.url("/b.pdf")).error().message, told);
        QVERIFY(must(f.desk.triage.asSeen({.assignments = seen}).assign(ids, u"kim"_s)).letters.isEmpty());
        QCOMPARE(f.events(ids.first()), u"opened, dismissed, assigned"_s);
        QCOMPARE(must(sam.desk.triage.dismiss(ids, u"Again"_s)).describeForestalled(),
                 u"You had dealt with it (Dismissed: Void), so the entry for missing.pdf was left as it is."_s);

        QCOMPARE(must(f.desk.triage.asSeen({DeadLetterState::Dismissed}).requeue(ids)).letters, ids);
    }

    void undoTakesBackOnlyOnesOwn()
    {
        EngineFixture f;
        Colleague sam(f);
        const QList<DeadLetterId> ids = failOne(f);
        const Triaged snooze = must(f.desk.triage.snooze(ids, f.clock.now() + 1h));
        const Triaged dismissal = must(sam.desk.triage.dismiss(ids, u"Void"_s));
        QCOMPARE(must(f.desk.triage.undo(snooze)).forestalled.size(), 1);
        QCOMPARE(f.letters(DeadLetterState::Dismissed), ids);
        must(sam.desk.triage.undo(dismissal));
        QCOMPARE(f.letters(DeadLetterState::Snoozed), ids);

        const ActionId added = f.queries.latestAction();
        QVERIFY(sam.desk.history.undo(added).error().message.contains(u"done by controller"));
        QCOMPARE(must(f.desk.history.undo(added)).removed, 1);
    }

    void refusedCommandLeavesOwnSettingsAlone()
    {
        EngineFixture f;
        const Settings before = f.desk.settings.current();
        QVERIFY(!f.desk.together([&]() -> Result<void> {
            Settings settings = before;
            settings.proxy = {ProxyChoice::Mode::Manual, u"proxy"_s, 8080};
            must(f.desk.settings.adopt(settings));
            return Error{u"No."_s};
        }));
        QVERIFY(f.desk.settings.current() == before);
    }

    void badOwnSettingIsBlamedOnItsFile()
    {
        EngineFixture f;
        QSettings(f.folder.teamPath(), QSettings::IniFormat)
            .setValue(QString(SettingsStore::ownGroup) + "/secret-store"_L1, u"often"_s);
        try {
            f.desk.settings.current();
            QFAIL("The value was taken.");
        } catch (const StoreError& error) {
            QVERIFY(error.message().contains(uR"(team.ini, "often" is no value for secret-store)"));
            QVERIFY(!error.isDamage());
        }
    }

    void commandOnTheDatabaseThatWasGivenUpIsRefused()
    {
        EngineFixture f;
        f.stop();
        must(changeMembership(f.folder, {TeamRequest::Kind::Leave}, {}, f.clock));
        QVERIFY_THROWS_EXCEPTION(StoreError, (void)f.desk.queue.pause());
    }

    void leaverOnlyReadsTheArchiveThatOthersGoOnWith()
    {
        EngineFixture f;
        const Colleague sam(f);
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        const QStringList files = f.archiveFiles();
        const DataFolder folder = sam.folder;
        must(changeMembership(folder, {TeamRequest::Kind::Leave}, {}, f.clock));
        f.stop();

        Desk alone(folder, f.clock);
        const auto claim = [&] { return ArchiveClaim(alone.queries.archive(), folder.path()).take(f.clock.now()); };
        must(alone.queue.resume({}));
        QVERIFY(!claim());
        QCOMPARE(must(moveArchive(alone, f.scratchPath(u"copy"_s), {})).files, 1);
        QCOMPARE(f.archiveFiles(), files);
        QVERIFY(QFileInfo::exists(f.scratchPath(u"copy/"_s + files.value(0))));
        QVERIFY(claim());
    }

    void leaverCopiesItsOwnRevisionsWhereverTheTeamHasPutThem()
    {
        EngineFixture f;
        const QList<DocumentId> ids{f.add("/a.pdf"), f.add("/b.pdf")};
        for (const DocumentId id : ids)
            f.pull({id});
        const Leaver sam(f);
        f.site.put("/a.pdf", pdf("/A.pdf"));
        f.pull({ids[0]});
        overwrite(f.archivePath(f.row(ids[1]).revision.value().path), pdf("/B.pdf"));

        Desk alone = sam.desk();
        const MovedArchive moved = must(moveArchive(alone, f.scratchPath(u"copy"_s), {}));
        QCOMPARE(moved.files, 1);
        QCOMPARE(moved.missing, 1);
        QCOMPARE(readFile(alone.queries.archive().absolute(alone.queries.revisions().at(0).path)), pdf("/a.pdf"));
        QCOMPARE(alone.queries.documentRows({ids[1]}).at(0).revision.value().condition.state, FileState::Lost);
    }

#ifdef Q_OS_UNIX
    void leaverTakesUpInItsCopyWhatTheTeamWasStoring()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        QVERIFY(QFile::link(f.scratchPath(u"nowhere"_s), f.archivePath(u"Clinic/RFIs/Superseded"_s)));
        f.site.put("/a.pdf", pdf("second"));
        f.pull({id});
        QCOMPARE(f.row(id).standing, Standing::NotInPlace);
        const Leaver sam(f);

        Desk alone = sam.desk();
        QCOMPARE(must(moveArchive(alone, f.scratchPath(u"copy"_s), {})).files, 1);
        f.clock.advance(1min);
        QVERIFY(sam.runUntilIdle().isEmpty());
        QCOMPARE(sam.files(), (QList{pdf("/a.pdf"), pdf("second")}));
    }
#endif

    void leaverKnowsTheTeamsArchiveAfterItHasMoved()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        f.stop();
        const Leaver sam(f);
        const QString moved = f.scratchPath(u"moved"_s);
        must(moveArchive(f.desk, moved, {}));

        Desk alone = sam.desk();
        Settings settings = alone.settings.current();
        settings.archiveDir = moved;
        QCOMPARE(must(alone.settings.save(settings)).warning, ArchiveClaim::leftToTeamAdvice());
        QCOMPARE(sam.runUntilIdle().value(0).cause, HoldCause::ArchiveInUse);
        QVERIFY(must(moveArchive(alone, f.scratchPath(u"copy"_s), {})).onlyCopied);
        QCOMPARE(sam.files(), QList{pdf("/a.pdf")});
        QCOMPARE(readFile(f.queries.archive().absolute(f.row(id).revision.value().path)), pdf("/a.pdf"));
        QVERIFY(!moveArchive(alone, moved, {}));
    }

    void leaverIsToldOfTheTeamAlsoWhereTheArchiveHasAnotherIdentity()
    {
        EngineFixture f;
        f.pull({f.add("/a.pdf")});
        f.stop();
        const Leaver sam(f);
        QCOMPARE(sam.desk().queries.status().holds.value(0).cause, HoldCause::ArchiveInUse);
        writeFile(f.archivePath(u".pulldesk/identity"_s), "another");
        QCOMPARE(sam.runUntilIdle().value(0).cause, HoldCause::ArchiveInUse);
        QVERIFY(sam.desk().queries.isArchiveAway());
    }

    void anotherTeamIsKeptOutOfTheArchiveAlsoWhileNobodyRuns()
    {
        EngineFixture ours;
        const DocumentId id = ours.add("/a.pdf");
        ours.pull({id});
        ours.stop();
        ours.site.put("/a.pdf", pdf("second"));

        EngineFixture theirs;
        theirs.stop();
        theirs.changeSettings([&](Settings& settings) { settings.archiveDir = ours.archivePath(); });
        theirs.restart();
        theirs.pull({theirs.track(ours.site.url("/a.pdf"))});
        QVERIFY(theirs.queries.status().holds.value(0).reason.endsWith(ArchiveClaim::leftToTeamAdvice()));
        QCOMPARE(ours.site.requests().size(), 1);
        QCOMPARE(ours.archiveFiles().size(), 1);
        QCOMPARE(ours.stored(id), pdf("/a.pdf"));
    }

    void lastToLeaveKeepsTheArchive()
    {
        EngineFixture f;
        f.pull({f.add("/a.pdf")});
        f.stop();
        QVERIFY(ArchiveFolder(f.archivePath()).belongsToOthers());
        must(changeMembership(f.folder, {TeamRequest::Kind::Leave}, {}, f.clock));
        QVERIFY(!ArchiveFolder(f.archivePath()).belongsToOthers());
    }

    void leaverInheritsNoRightToTakeTheArchiveOver()
    {
        EngineFixture f;
        f.pull({f.add("/a.pdf")});
        f.stop();
        must(f.desk.queue.resume(HoldScope::archive()));
        const Leaver sam(f);
        QCOMPARE(sam.runUntilIdle().value(0).cause, HoldCause::ArchiveInUse);
    }

    void leaverKeepsOffTheArchiveAfterRestoringTheTeamsBackup()
    {
        EngineFixture f;
        f.pull({f.add("/a.pdf")});
        f.stop();
        const QString backup = f.scratchPath(u"backup.db"_s);
        must(backUp(f.desk, backup));
        const Leaver sam(f);
        must(sam.folder.restore(backup));
        QCOMPARE(sam.runUntilIdle().value(0).cause, HoldCause::ArchiveInUse);
    }

    void schedulesKeepTheTeamsZone()
    {
        EngineFixture f;
        f.clock.setZone(QTimeZone("Asia/Tokyo"));
        const DocumentId id = f.add("/a.pdf", TimesOfDay{{Qt::Tuesday}, {QTime(6, 0)}});
        f.restart();
        QVERIFY(f.row(id).document.nextRunAt == FakeClock::start + 18h);
    }

    void recordsComeBackWithTheirIds()
    {
        EngineFixture f;
        const auto addAccount = [](Desk& desk, const QString& name) {
            return must(desk.accounts.save({.name = name, .baseUrl = QUrl(u"http://127.0.0.1"_s), .tokenEnv = u"T"_s}))
                .id;
        };
        const AccountId removed = addAccount(f.desk, u"Gone"_s);
        must(f.desk.accounts.remove(removed));
        const QList<DeadLetterId> ids = failOne(f);
        const QString note = u"It's \\' $1 ? \\x00 屋顶"_s;
        must(f.desk.triage.note(ids, note + QChar::Null));
        f.stop();

        must(changeMembership(f.folder, {TeamRequest::Kind::Leave}, {}, f.clock));
        ScratchDatabase other;
        must(changeMembership(f.folder, {TeamRequest::Kind::Create, other.url()}, {}, f.clock));
        Desk desk(f.folder, f.clock);
        QCOMPARE(desk.queries.events().last().note, note + QChar::ReplacementCharacter);
        QCOMPARE(desk.queries.deadLetterIds({.text = u"missing"_s}), ids);
        QVERIFY(addAccount(desk, u"New"_s) > removed);
        QVERIFY(!desk.accounts.check({.name = u"NEW"_s, .baseUrl = f.site.url(), .tokenEnv = u"T"_s}));
    }

    void copyThatDiffersIsRefused()
    {
        EngineFixture f;
        f.stop();
        Database file(f.folder.databasePath());
        Database team(f.folder.database());
        file.execute(u"INSERT INTO register_layouts VALUES ('a', 'b')"_s);
        // Stands in for a server that does not keep what it is given.
        team.execute(u"CREATE FUNCTION spoil() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN "
                     "IF to_regclass('register_layouts') IS NOT NULL THEN "
                     "INSERT INTO register_layouts VALUES ('x', 'y') ON CONFLICT DO NOTHING; END IF; END $$"_s);
        team.execute(
            u"CREATE EVENT TRIGGER spoil ON ddl_command_end WHEN TAG IN ('CREATE TABLE') EXECUTE FUNCTION spoil()"_s);
        const DocumentId id = f.add("/a.pdf");
        QString refusal;
        try {
            team.transact([&] { copyToTeam(file, team); });
        } catch (const StoreError& error) {
            refusal = error.message();
        }
        QCOMPARE(refusal, u"The copy of the table \"register_layouts\" differs from its original."_s);
        QCOMPARE(f.queries.documentIds({}), {id});
    }

    void serverBeyondLoopbackMustProveItsName_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("options");
        QTest::newRow("a name") << "postgresql://a@db.example.com/p"
                                << "verify-full system.pem";
        QTest::newRow("an address") << "postgresql://a@10.0.0.5:5433/p"
                                    << "verify-full system.pem";
        QTest::newRow("a name like loopback's") << "postgresql://a@localhost.example.com/p"
                                                << "verify-full system.pem";
        QTest::newRow("by choice") << "postgresql://a@db.example.com/p?sslmode=require"
                                   << "require";
        QTest::newRow("loopback") << "postgresql://a@[::1]/p"
                                  << "prefer";
    }
    void serverBeyondLoopbackMustProveItsName()
    {
        QFETCH(QString, url);
        QTEST(TeamLink{must(parseTeamUrl(url))}.tlsOptions(u"system.pem"_s).values().join(u' '), "options");
    }

    void serversTimeIsCorrectedOnlyWhereItIsProvedWrong()
    {
        TeamSession session;
        QVERIFY(!session.now());
        const Duration askedAt = SystemClock().uptime();
        session.noteTime(FakeClock::start, askedAt);
        // An answer that was an hour on its way.
        session.noteTime(FakeClock::start - 30min, askedAt - 1h);
        QVERIFY(std::chrono::abs(session.now().value() - FakeClock::start) < 10min);
        session.noteTime(FakeClock::start - 24h, SystemClock().uptime());
        QVERIFY(session.now() < FakeClock::start - 23h);
    }
};

QTEST_GUILESS_MAIN(TestTeam)
#include "TestTeam.moc"
