#include "core/archive/ArchiveClaim.h"
#include "core/engine/evidence/ArchiveMove.h"
#include "core/engine/evidence/Backup.h"
#include "core/engine/team/Membership.h"
#include "tests/engine/Colleague.h"

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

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
        QCOMPARE(sam.runUntilIdle(), QList{HoldCause::ArchiveInUse});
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
        QCOMPARE(sam.holds(), QList{HoldCause::ArchiveInUse});
        writeFile(f.archivePath(u".pulldesk/identity"_s), "another");
        QCOMPARE(sam.runUntilIdle(), QList{HoldCause::ArchiveInUse});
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
        QCOMPARE(sam.runUntilIdle(), QList{HoldCause::ArchiveInUse});
    }

    void leaverKeepsOffTheArchiveAfterRestoringTheTeamsBackup()
    {
        EngineFixture f;
        f.pull({f.add("/a.pdf")});
        f.stop();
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
