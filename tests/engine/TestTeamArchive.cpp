#include "core/archive/ArchiveClaim.h"
#include "core/engine/evidence/ArchiveMove.h"
#include "core/engine/evidence/Backup.h"
#include "core/engine/team/Membership.h"
#include "tests/engine/Colleague.h"

#include <QDir>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// A team with one stored document, and nobody running.
struct TeamAtRest : EngineFixture
{
    TeamAtRest()
    {
        pull({id});
        stop();
    }

    DocumentId id = add("/a.pdf");
};

/// A workstation that was in the fixture's team, and has just left it.
struct Leaver
{
    explicit Leaver(EngineFixture& f)
        : Leaver(Colleague::joined(f), f.clock)
    {
    }

    Leaver(DataFolder member, Clock& ownClock)
        : clock(ownClock)
        , folder(std::move(member))
    {
        must(changeMembership(folder, {TeamRequest::Kind::Leave}, {}, clock));
    }

    Desk desk() const { return {folder, clock}; }

    QList<HoldCause> holds() const
    {
        QList<HoldCause> causes;
        for (const Hold& hold : desk().queries.status().holds)
            causes << hold.cause;
        return causes;
    }

    /// Starts as a program does, and returns the holds that are left.
    QList<HoldCause> runUntilIdle() const
    {
        must(folder.prepare());
        Engine engine(folder, clock);
        failOnTrouble(engine);
        must(engine.start());
        waitUntil([&] { return engine.isIdle(); });
        return holds();
    }

    void choose(const QString& archive) const
    {
        Desk own = desk();
        Settings settings = own.settings.current();
        settings.archiveDir = archive;
        must(own.settings.save(settings));
    }

    Result<MovedArchive> moveTo(const QString& archive, const Progress& progress = {}) const
    {
        Desk own = desk();
        return moveArchive(own, archive, progress);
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

} // namespace

/// Who may store in a team's archive, and what one who leaves gets of it.
class TestTeamArchive : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { QVERIFY2(isOnPostgres(), "Run it through tests/with_postgres.py."); }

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
        QCOMPARE(alone.queries.documentRows({ids[0]}).at(0).standing, Standing::NewerSeen);
        QCOMPARE(readFile(alone.queries.archive().absolute(alone.queries.revisions().at(0).path)), pdf("/a.pdf"));
        QCOMPARE(alone.queries.documentRows({ids[1]}).at(0).revision.value().condition.state, FileState::Lost);

        must(alone.queue.pull({ids[0]}));
        QCOMPARE(sam.runUntilIdle(), QList<HoldCause>());
        QCOMPARE(alone.queries.documentRows({ids[0]}).at(0).health, Health::Current);
        QCOMPARE(sam.files().last(), pdf("/A.pdf"));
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

        QCOMPARE(must(sam.moveTo(f.scratchPath(u"copy"_s))).files, 1);
        f.clock.advance(1min);
        QVERIFY(sam.runUntilIdle().isEmpty());
        QCOMPARE(sam.files(), (QList{pdf("/a.pdf"), pdf("second")}));
    }
#endif

    void leaverKnowsTheTeamsArchiveAfterItHasMoved()
    {
        TeamAtRest f;
        const Leaver sam(f);
        const QString moved = f.scratchPath(u"moved"_s);
        must(moveArchive(f.desk, moved, {}));

        Desk alone = sam.desk();
        QVERIFY(sam.moveTo(f.scratchPath(u"copy"_s)).error().message.contains(QDir::toNativeSeparators(moved)));
        Settings settings = alone.settings.current();
        settings.archiveDir = moved;
        QCOMPARE(must(alone.settings.save(settings)).warning, ArchiveFolder::keptByOthersAdvice());
        QCOMPARE(sam.runUntilIdle(), QList{HoldCause::ArchiveInUse});
        QVERIFY(must(moveArchive(alone, f.scratchPath(u"copy"_s), {})).onlyCopied);
        QCOMPARE(sam.files(), QList{pdf("/a.pdf")});
        QCOMPARE(readFile(f.queries.archive().absolute(f.row(f.id).revision.value().path)), pdf("/a.pdf"));
        QVERIFY(!moveArchive(alone, moved, {}));
    }

    void leaverIsToldOfTheTeamAlsoWhereTheArchiveHasAnotherIdentity()
    {
        TeamAtRest f;
        const Leaver sam(f);
        QCOMPARE(sam.holds(), QList{HoldCause::ArchiveInUse});
        writeFile(f.archivePath(u".pulldesk/identity"_s), "another");
        QCOMPARE(sam.runUntilIdle(), QList{HoldCause::ArchiveInUse});
        QVERIFY(sam.desk().queries.isArchiveAway());
        QCOMPARE(must(sam.moveTo(f.scratchPath(u"copy"_s))).files, 1);
        QCOMPARE(f.archiveFiles().size(), 1);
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
        QVERIFY(theirs.queries.status().holds.value(0).reason.endsWith(ArchiveFolder::keptByOthersAdvice()));
        QCOMPARE(ours.site.requests().size(), 1);
        QCOMPARE(ours.archiveFiles().size(), 1);
        QCOMPARE(ours.stored(id), pdf("/a.pdf"));
    }

    void lastToLeaveKeepsTheArchiveFromEarlierLeavers_data()
    {
        QTest::addColumn<bool>("movesIt");
        QTest::newRow("where it is") << false;
        QTest::newRow("and moves it") << true;
    }
    void lastToLeaveKeepsTheArchiveFromEarlierLeavers()
    {
        QFETCH(bool, movesIt);
        TeamAtRest f;
        const Leaver sam(f);
        const Leaver last(f.folder, f.clock);
        QCOMPARE(last.runUntilIdle(), QList<HoldCause>());
        if (const QString moved = f.scratchPath(u"moved"_s); movesIt) {
            QVERIFY(!must(last.moveTo(moved)).onlyCopied);
            sam.choose(moved);
        }

        QCOMPARE(sam.runUntilIdle(), QList{HoldCause::ArchiveInUse});
        QVERIFY(must(sam.moveTo(f.scratchPath(u"copy"_s))).onlyCopied);
        QCOMPARE(sam.files(), QList{pdf("/a.pdf")});
        QCOMPARE(last.files(), QList{pdf("/a.pdf")});
    }

    void lastToLeaveKeepsTheArchiveFromThoseWhoJoinLater()
    {
        TeamAtRest f;
        const Leaver last(f.folder, f.clock);
        const DataFolder late(f.scratchPath(u"late"_s));
        QCOMPARE(must(changeMembership(late, {.url = f.database.url()}, {}, f.clock)).advice,
                 ArchiveFolder::keptByOthersAdvice());
    }

    void keeperTakesTheArchiveIntoANewTeam()
    {
        TeamAtRest f;
        const Leaver last(f.folder, f.clock);
        ScratchDatabase next;
        must(changeMembership(last.folder, {TeamRequest::Kind::Create, next.url()}, {}, f.clock));
        QVERIFY(last.desk().queries.archive().belongsToUser());
    }

    void teamsBackupMakesNobodyTheKeeper()
    {
        TeamAtRest f;
        const Leaver founder(f.folder, f.clock);
        ScratchDatabase next;
        must(changeMembership(founder.folder, {TeamRequest::Kind::Create, next.url()}, {}, f.clock));
        const QString backup = f.scratchPath(u"backup.db"_s);
        Desk inTeam = founder.desk();
        must(backUp(inTeam, backup));

        const DataFolder other(f.scratchPath(u"other"_s));
        must(other.restore(backup));
        must(other.prepare());
        QCOMPARE(Desk(other, f.clock).queries.archive().user().keeper, QString());
    }

    void lastToLeaveIsToldWhereTheArchiveIsAway()
    {
        TeamAtRest f;
        QVERIFY(QDir().rename(f.scratchPath(u"archive"_s), f.scratchPath(u"away"_s)));
        const QString advice = must(changeMembership(f.folder, {TeamRequest::Kind::Leave}, {}, f.clock)).advice;
        QVERIFY2(advice.startsWith(u"You were the last member") && advice.contains(u"is missing"), qPrintable(advice));
    }

    void teamMovesIntoNobodysArchive()
    {
        TeamAtRest f;
        const ArchiveFolder kims(f.scratchPath(u"kim"_s));
        QVERIFY(kims.create());
        ArchiveClaim(kims, f.scratchPath(u"kims-data"_s)).signWrite(u"1"_s, f.clock.now());
        QVERIFY(moveArchive(f.desk, kims.root()).error().message.contains(u"another data folder"));

        const ArchiveFolder cluttered(f.scratchPath(u"cluttered"_s));
        writeFile(cluttered.absolute(f.archiveFiles().at(0)), pdf("other"));
        QVERIFY(moveArchive(f.desk, cluttered.root()).error().message.contains(u"in the way"));
        QVERIFY(kims.checkKeeper() && cluttered.checkKeeper());
    }

    void memberWithThePathOfAnotherArchiveMovesNothing()
    {
        TeamAtRest f;
        const ArchiveFolder others(f.scratchPath(u"others"_s), {}, {.keeper = u"kim"_s});
        QVERIFY(others.create());
        others.becomeKeeper();
        QVERIFY(QDir().rename(f.scratchPath(u"archive"_s), f.scratchPath(u"away"_s)));
        f.changeSettings([&](Settings& settings) { settings.archiveDir = others.root(); });
        QVERIFY(moveArchive(f.desk, f.scratchPath(u"copy"_s)).error().message.contains(u"is not the archive"));
    }

    void takingOverLasts()
    {
        TeamAtRest f;
        const Leaver sam(f);
        must(sam.desk().queue.resume(HoldScope::archive()));
        QCOMPARE(sam.runUntilIdle(), QList<HoldCause>());
        QVERIFY(QFile::remove(f.archivePath(u".pulldesk/in-use.json"_s)));
        f.restart();
        QCOMPARE(f.holdCauses(), u"archive_in_use"_s);
    }

    void resumingOneFolderTakesOverNoOther()
    {
        TeamAtRest f;
        const Leaver sam(f);
        sam.choose(f.scratchPath(u"own"_s));
        must(sam.desk().queue.resume(HoldScope::archive()));
        sam.choose(f.archivePath());
        QCOMPARE(sam.runUntilIdle(), QList{HoldCause::ArchiveInUse});
    }

    void leaverMarksAnArchiveThatNamesNoKeeper()
    {
        TeamAtRest f;
        QVERIFY(QFile::remove(f.archivePath(u".pulldesk/keeper"_s)));
        const Leaver sam(f);
        QVERIFY(must(sam.moveTo(f.scratchPath(u"copy"_s))).onlyCopied);
    }

    void nothingIsMovedWhereTheKeeperCannotBeRead()
    {
        TeamAtRest f;
        const Leaver sam(f);
        const QString mark = f.archivePath(u".pulldesk/keeper"_s);
        QVERIFY(QFile::remove(mark) && QDir().mkdir(mark));
        QVERIFY(sam.moveTo(f.scratchPath(u"copy"_s)).error().message.contains(u"cannot read whose"));
        QCOMPARE(sam.runUntilIdle(), QList{HoldCause::ArchiveInUse});
        QCOMPARE(f.archiveFiles().size(), 1);
    }

    void leaverFindsAFileThatIsSupersededDuringTheCopy()
    {
        EngineFixture f;
        const QList<DocumentId> ids{f.add("/a.pdf"), f.add("/b.pdf")};
        for (const DocumentId id : ids)
            f.pull({id});
        f.stop();
        const Leaver sam(f);
        const auto pathOf = [&](int i) { return f.archivePath(f.row(ids[i]).revision.value().path); };
        QVERIFY(QFile::rename(pathOf(0), f.archivePath(u"earlier.pdf"_s)));
        const auto supersede = [&](qint64 done, qint64 /*all*/) {
            if (done == 1)
                QFile::rename(pathOf(1), f.archivePath(u"meanwhile.pdf"_s));
            return true;
        };
        must(sam.moveTo(f.scratchPath(u"copy"_s), supersede));
        QCOMPARE(sam.files(), (QList{pdf("/a.pdf"), pdf("/b.pdf")}));
    }

    void colleaguesAndBackupsFollowAMove()
    {
        TeamAtRest f;
        const Colleague sam(f);
        const QString backup = f.scratchPath(u"backup.db"_s);
        must(backUp(f.desk, backup));
        const QString moved = f.scratchPath(u"Bâtiment"_s);
        must(moveArchive(f.desk, moved, {}));
        QVERIFY(sam.desk.queries.archive().checkIsThere().error().message.contains(QDir::toNativeSeparators(moved)));

        const TeamRequest restore{.kind = TeamRequest::Kind::Restore, .backup = backup};
        QVERIFY(changeMembership(sam.folder, restore, {}, f.clock).error().message.contains(u"has been moved"));

        const DataFolder late(f.scratchPath(u"late"_s));
        must(changeMembership(late, {.url = f.database.url()}, {}, f.clock));
        QCOMPARE(Desk(late, f.clock).queries.archive().root(), moved);

        must(changeMembership(f.folder, restore, {}, f.clock));
        f.restart();
        QCOMPARE(f.holdCauses(), QString());
        QCOMPARE(f.row(f.id).health, Health::Current);
    }

    void leaverInheritsNoRightToTakeTheArchiveOver()
    {
        TeamAtRest f;
        must(f.desk.queue.resume(HoldScope::archive()));
        const Leaver sam(f);
        QCOMPARE(sam.runUntilIdle(), QList{HoldCause::ArchiveInUse});
        QVERIFY(sam.desk().queries.archive().belongsToOthers());
    }

    void leaverKeepsOffTheArchiveAfterRestoringTheTeamsBackup()
    {
        TeamAtRest f;
        must(f.desk.queue.resume(HoldScope::archive()));
        const QString backup = f.scratchPath(u"backup.db"_s);
        must(backUp(f.desk, backup));
        const Leaver sam(f);
        must(sam.folder.restore(backup));
        QCOMPARE(sam.runUntilIdle(), QList{HoldCause::ArchiveInUse});
    }
};

QTEST_GUILESS_MAIN(TestTeamArchive)
#include "TestTeamArchive.moc"
