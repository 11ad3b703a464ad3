#include "tests/support/EngineFixture.h"

using namespace pulldesk;
using namespace pulldesk::test;
using State = DeadLetterState;

namespace {

constexpr auto currentFile = "Clinic/RFIs/a.pdf"_L1;

/// A document whose file is not there, and its open dead letter.
struct MissingFile : EngineFixture
{
    explicit MissingFile(const Schedule& schedule = Manual{})
        : id(track(site.url("/a.pdf"), schedule))
    {
        pull({id});
        entry = letter(id).id;
    }

    DocumentId id;
    DeadLetterId entry;
};

} // namespace

/// What a pull leaves behind: a revision, or a dead letter and what a person does with it.
class TestRevisionsAndTriage : public QObject
{
    Q_OBJECT

private slots:
    void onlyOtherBytesAreARevision()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        f.pull({id});
        QCOMPARE(f.queries.attempts(id).last().statusCode, 304);

        f.site.put("/a.pdf", pdf("/a.pdf"));
        f.pull({id});
        QCOMPARE(f.queries.attempts(id).last().statusCode, 200);
        f.pull({id});
        QCOMPARE(f.queries.attempts(id).last().statusCode, 304);
        QCOMPARE(f.history(id), u"1 stored, 1 unchanged, 1 unchanged, 1 unchanged"_s);
        QCOMPARE(f.archiveFiles(), {currentFile});
        QCOMPARE(f.queries.revisions(id).size(), 1);
    }

    void earlierRevisionsAreSupersededAndAReturnIsANewOne()
    {
        EngineFixture f;
        const DocumentId id = f.track(f.site.url("/a.pdf"));
        for (const char* version : {"first", "second", "first"}) {
            f.site.put("/a.pdf", pdf(version));
            f.pull({id});
        }
        QCOMPARE(f.queries.revisions(id).size(), 3);
        QCOMPARE(f.archiveFiles().size(), 3);
        QCOMPARE(readFile(f.archivePath(currentFile)), pdf("first"));
        QCOMPARE(readFile(f.archivePath(u"Clinic/RFIs/Superseded/a (version 1).pdf"_s)), pdf("first"));
        QCOMPARE(readFile(f.archivePath(u"Clinic/RFIs/Superseded/a (version 2).pdf"_s)), pdf("second"));
    }

    void goneFileIsFetchedAgainAsTheSameRevision()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        QVERIFY(QFile::remove(f.archivePath(currentFile)));
        f.pull({id});
        QCOMPARE(f.site.requests().last().headers.value("If-None-Match"), QByteArray());
        QCOMPARE(f.stored(id), pdf("/a.pdf"));
        QCOMPARE(f.queries.revisions(id).size(), 1);
    }

    void someoneElsesFilesAreNeverReplaced()
    {
        EngineFixture f;
        const QString foreign = f.archivePath(u"Clinic/RFIs/A.PDF"_s);
        writeFile(foreign, "my notes");
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        QCOMPARE(f.stored(id), pdf("/a.pdf"));

        writeFile(f.archivePath(f.row(id).revision.value().path), "marked up");
        f.pull({id});
        QCOMPARE(f.stored(id), "marked up");
        f.site.put("/a.pdf", pdf("second"));
        f.pull({id});
        QCOMPARE(f.stored(id), pdf("second"));
        QCOMPARE(readFile(f.archivePath(u"Clinic/RFIs/Superseded/a (1) (changed).pdf"_s)), "marked up");
        QCOMPARE(readFile(foreign), "my notes");
    }

    void pinnedDocumentTakesNoOtherVersion()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        must(f.desk.documents.edit({id}, {.ifMatch = f.row(id).revision.value().etag}));
        f.site.put("/a.pdf", pdf("second"));
        f.pull({id});
        QCOMPARE(f.history(id), u"1 stored, 1 http_412"_s);
        QCOMPARE(f.stored(id), pdf("/a.pdf"));
    }

    void requeueGivesAFreshBudgetAndASuccessResolves()
    {
        MissingFile f;
        f.setPolicy({.maxAttempts = 2});
        f.site.failWith(500);
        must(f.desk.triage.requeue({f.entry}));
        QCOMPARE(f.letter(f.id).state, State::Requeued);
        QVERIFY(f.drain());
        QCOMPARE(f.letter(f.id).state, State::Open);
        QCOMPARE(f.letter(f.id).failure.code.toString(), u"http_500"_s);

        f.site.heal();
        f.site.put("/a.pdf", pdf("late"));
        must(f.desk.triage.requeue({f.entry}, 2h));
        f.runUntilIdle();
        f.advance(2h - 1ms);
        QCOMPARE(f.letter(f.id).state, State::Requeued);
        f.advance(1ms);
        QCOMPARE(f.history(f.id), u"1 http_404, 1 http_500, 2 http_500, 1 stored"_s);
        QCOMPARE(f.letters(), {f.entry});
        QCOMPARE(f.events(f.entry), u"opened, requeued, failed_again, requeued, resolved"_s);
    }

    void cancelledRequeueIsOpenAgain()
    {
        MissingFile f;
        must(f.desk.triage.requeue({f.entry}, 1h));
        must(f.desk.queue.cancel({f.id}));
        QCOMPARE(f.letter(f.id).state, State::Open);
    }

    void dismissalClosesOneFailureAndNotTheDocument()
    {
        MissingFile f(Every{1h});
        QVERIFY(!f.desk.triage.dismiss({f.entry}, u" "_s));
        must(f.desk.triage.dismiss({f.entry}, u"Withdrawn"_s));
        const DeadLetterEvent event = f.queries.events().last();
        QCOMPARE(event.actor + u": "_s + event.note, u"controller: Withdrawn"_s);
        f.advance(1h);
        QCOMPARE(f.events(f.entry), u"opened, dismissed"_s);
        QCOMPARE(f.letters(State::Dismissed), f.letters());

        f.site.failWith(403);
        f.advance(1h);
        QCOMPARE(f.letters(State::Dismissed), {f.entry});
        QCOMPARE(f.letters(State::Open).size(), 1);

        must(f.desk.triage.dismiss(f.letters(State::Open), u"No access"_s));
        f.site.script("/a.pdf", {{.body = pdf("once")}});
        f.advance(1h);
        f.advance(1h);
        QCOMPARE(f.letters(State::Dismissed).size(), 2);
        QCOMPARE(f.letters(State::Open).size(), 1);
    }

    void dismissalThatStopsADocumentCanBeUndone()
    {
        MissingFile f(Every{1h});
        must(f.desk.triage.requeue({f.entry}, 1h));
        must(f.desk.triage.dismiss({f.entry}, u"Withdrawn"_s, true));
        f.advance(24h);
        QCOMPARE(f.site.count("/a.pdf"), 1);
        must(f.desk.triage.restore({f.entry}));
        f.runUntilIdle();
        QCOMPARE(f.events(f.entry), u"opened, requeued, dismissed, reopened, failed_again"_s);
    }

    void snoozeOutlastsARepeatAndEndsByItself()
    {
        MissingFile f;
        QVERIFY(!f.desk.triage.snooze({f.entry}, f.clock.now()));
        must(f.desk.triage.snooze({f.entry}, f.clock.now() + 48h));
        f.pull({f.id});
        f.advance(48h - 1ms);
        QCOMPARE(f.letter(f.id).state, State::Snoozed);
        f.advance(1ms);
        QCOMPARE(f.letter(f.id).state, State::Open);

        must(f.desk.triage.snooze({f.entry}, f.clock.now() + 1h));
        must(f.desk.triage.note({f.entry}, u"Asked the architect"_s));
        must(f.desk.triage.restore({f.entry}));
        f.advance(2h);
        QCOMPARE(f.events(f.entry), u"opened, snoozed, reopened, snoozed, noted, reopened"_s);
    }

    void unknownLetterRefusesTheWholeCommand()
    {
        MissingFile f;
        QVERIFY(!f.desk.triage.requeue({f.entry, DeadLetterId{99}}));
        QCOMPARE(f.events(f.entry), u"opened"_s);
    }

    void missingFileIsPolledAgainOnce()
    {
        EngineFixture f;
        f.setPolicy({.repollAfter = 1h});
        const DocumentId id = f.track(f.site.url("/a.pdf"));
        f.pull({id});
        QCOMPARE(f.letter(id).state, State::Requeued);
        QVERIFY(f.drain());
        QCOMPARE(f.site.times("/a.pdf"), (QList{FakeClock::start, FakeClock::start + 1h}));
        QCOMPARE(f.letter(id).state, State::Open);
    }

    void repollDoesNotHoldUpASchedule()
    {
        EngineFixture f;
        f.setPolicy({.repollAfter = 2h});
        const DocumentId id = f.track(f.site.url("/a.pdf"), Every{15min});
        f.runUntilIdle();
        QCOMPARE(f.letter(id).state, State::Requeued);
        f.site.put("/a.pdf", pdf("late"));
        f.advance(15min);
        QCOMPARE(f.stored(id), pdf("late"));
    }

    void requeueForLaterOutlastsARunningAttempt()
    {
        MissingFile f;
        f.site.put("/a.pdf", pdf("late", 400'000));
        f.site.stall();
        f.startPull(f.id);
        must(f.desk.triage.requeue({f.entry}, 2h));
        f.runUntilIdle();
        f.site.heal();
        f.advance(2h - 1ms);
        QCOMPARE(f.letter(f.id).state, State::Requeued);
        f.advance(1ms);
        QCOMPARE(f.letter(f.id).state, State::Resolved);
    }

    void pullOfEverythingCountsAStoppedDocumentThatWasRequeued()
    {
        MissingFile f;
        must(f.desk.triage.dismiss({f.entry}, u"Withdrawn"_s, true));
        QCOMPARE(must(f.desk.queue.pullEverything()), QList<DocumentId>());
        must(f.desk.triage.requeue({f.entry}, 1h));
        QCOMPARE(must(f.desk.queue.pullEverything()), QList<DocumentId>());
        must(f.desk.triage.requeue({f.entry}));
        QCOMPARE(must(f.desk.queue.pullEverything()), {f.id});
    }

    void dismissalDoesNotHideTheFailureOfANewUrl()
    {
        MissingFile f;
        must(f.desk.triage.dismiss({f.entry}, u"Moved"_s));
        must(f.desk.documents.edit({f.id}, {.url = f.site.url("/b.pdf")}));
        f.pull({f.id});
        QCOMPARE(f.events(f.entry), u"opened, dismissed, url_corrected"_s);
        const DeadLetterId second = f.letters(State::Open).at(0);

        must(f.desk.triage.dismiss({second}, u"Moved again"_s));
        must(f.desk.triage.correctUrl(second, f.site.url("/c.pdf")));
        f.runUntilIdle();
        QCOMPARE(f.events(second), u"opened, dismissed, reopened, url_corrected, requeued, failed_again"_s);
    }

    void vendorsOldFileDoesNotDisplaceOneSuppliedByHand()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        f.site.failWith(403);
        f.pull({id});
        writeFile(f.scratchPath(u"mailed.pdf"_s), pdf("mailed"));
        must(f.desk.triage.resolveWith(f.letter(id).id, f.scratchPath(u"mailed.pdf"_s)));
        f.runUntilIdle();
        f.site.heal();
        f.site.put("/a.pdf", pdf("/a.pdf"));
        f.pull({id});
        QCOMPARE(f.stored(id), pdf("mailed"));
        f.site.put("/a.pdf", pdf("newer"));
        f.pull({id});
        QCOMPARE(f.stored(id), pdf("newer"));
    }

    void correctedUrlIsPulled()
    {
        MissingFile f;
        f.add("/taken.pdf");
        QVERIFY(!f.desk.triage.correctUrl(f.entry, f.site.url("/taken.pdf")));
        f.site.put("/right.pdf", pdf("right"));
        must(f.desk.triage.correctUrl(f.entry, f.site.url("/right.pdf")));
        f.runUntilIdle();
        QCOMPARE(f.stored(f.id), pdf("right"));
        QCOMPARE(f.events(f.entry), u"opened, url_corrected, requeued, resolved"_s);
    }

    void refusedFileCanBeAcceptedAndIsNotRefusedAgain()
    {
        MissingFile f;
        QVERIFY(!f.desk.triage.acceptRefused(f.entry));
        f.site.put("/a.pdf", "a scanner's own format");
        f.pull({f.id});
        QCOMPARE(f.archiveFiles(), QStringList());

        f.restart();
        must(f.desk.triage.acceptRefused(f.entry));
        f.runUntilIdle();
        f.pull({f.id});
        QCOMPARE(f.stored(f.id), "a scanner's own format");
        QCOMPARE(f.row(f.id).revision.value().source, RevisionSource::Accepted);
        QCOMPARE(f.history(f.id), u"1 http_404, 1 unexpected_content, 1 unchanged"_s);
        QCOMPARE(f.events(f.entry), u"opened, failed_again, accepted, resolved"_s);
    }

    void fileSuppliedByHandIsStoredByTheNextEngine()
    {
        MissingFile f;
        f.stop();
        const QString mailed = f.scratchPath(u"mailed.pdf"_s);
        QVERIFY(!f.desk.triage.resolveWith(f.entry, mailed));
        writeFile(mailed, pdf("mailed"));
        must(f.desk.triage.resolveWith(f.entry, mailed));

        f.restart({Duty::PublishOnly});
        QCOMPARE(f.stored(f.id), pdf("mailed"));
        QCOMPARE(readFile(mailed), pdf("mailed"));
        QCOMPARE(f.events(f.entry), u"opened, supplied_by_hand, resolved"_s);
    }

    void addressStaysWhileItsFileIsBeingStored()
    {
        MissingFile f;
        writeFile(f.scratchPath(u"mailed.pdf"_s), pdf("mailed"));
        must(f.desk.triage.resolveWith(f.entry, f.scratchPath(u"mailed.pdf"_s)));
        const DocumentChange change{.url = f.site.url("/other.pdf")};
        QVERIFY(!f.desk.documents.edit({f.id}, change));
        f.runUntilIdle();
        QVERIFY(f.desk.documents.edit({f.id}, change));
    }
};

QTEST_GUILESS_MAIN(TestRevisionsAndTriage)
#include "TestRevisionsAndTriage.moc"
