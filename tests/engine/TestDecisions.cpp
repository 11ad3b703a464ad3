#include "core/domain/TriageAction.h"
#include "tests/support/EngineFixture.h"

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

demo::Reply maintenancePage()
{
    return {.body = "<html><body>Down for maintenance</body></html>"};
}

} // namespace

/// A dead letter keeps its age, and what a person has decided about it lasts.
class TestDecisions : public QObject
{
    Q_OBJECT

private slots:
    void keepsItsFirstFailureAndACount()
    {
        EngineFixture f;
        const DocumentId older = f.track(f.site.url("/a.pdf"));
        const DocumentId newer = f.track(f.site.url("/b.pdf"));
        for (const DocumentId id : {older, newer, older, older}) {
            f.pull({id});
            f.advance(1h);
        }
        QVERIFY(f.letter(older).firstFailedAt == FakeClock::start);
        QVERIFY(f.letter(older).failedAt == FakeClock::start + 3h);
        QCOMPARE(f.letter(older).failureCount, 3);
        QCOMPARE(f.queries.deadLetterIds({}, {DeadLetterKey::Age, Qt::DescendingOrder}),
                 (QList{f.letter(older).id, f.letter(newer).id}));
    }

    void dismissalStandsAgainWhenItsCodeReturns()
    {
        EngineFixture f;
        const DocumentId id = f.track(f.site.url("/a.pdf"));
        f.pull({id});
        const DeadLetterId dismissed = f.letter(id).id;
        must(f.desk.triage.dismiss({dismissed}, u"Withdrawn"_s));
        f.site.script("/a.pdf", {maintenancePage()});
        f.pull({id});
        QCOMPARE(f.row(id).health, Health::Failed);

        const DeadLetterId blip = f.letter(id).id;
        must(f.desk.triage.requeue({blip}));
        f.runUntilIdle();
        QCOMPARE(f.row(id).health, Health::Dismissed);
        QVERIFY(f.row(id).deadLetter == dismissed);
        QCOMPARE(f.events(dismissed), u"opened, dismissed"_s);
        QCOMPARE(f.events(blip), u"opened, requeued, resolved"_s);
        QCOMPARE(f.queries.recovery({blip}).recovered, 0);
    }

    void snoozeStandsAgainUntilItsEnd()
    {
        EngineFixture f;
        const DocumentId id = f.track(f.site.url("/a.pdf"));
        const auto stateAfterBlip = [&](Duration length) {
            f.site.script("/a.pdf", {maintenancePage()});
            f.pull({id});
            f.advance(length);
            f.pull({id});
            return f.letter(id).state;
        };
        f.pull({id});
        const Instant until = f.clock.now() + 24h;
        must(f.desk.triage.snooze({f.letter(id).id}, until));
        QCOMPARE(stateAfterBlip(1h), DeadLetterState::Snoozed);
        QVERIFY(f.letter(id).snoozedUntil == until);
        QCOMPARE(stateAfterBlip(24h), DeadLetterState::Open);
    }

    void successEndsEveryDecision()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.site.script("/a.pdf", {{404}, {403}});
        f.pull({id});
        must(f.desk.triage.dismiss({f.letter(id).id}, u"Withdrawn"_s));
        f.pull({id});
        f.pull({id});
        f.site.remove("/a.pdf");
        f.pull({id});
        QCOMPARE(f.letter(id).state, DeadLetterState::Open);
        QCOMPARE(f.letter(id).failureCount, 1);
    }

    void repeatsOfADismissedFailureFold_data()
    {
        QTest::addColumn<int>("status");
        QTest::addColumn<int>("attemptsPerPull");
        QTest::newRow("permanent") << 404 << 1;
        QTest::newRow("transient") << 500 << 5;
    }
    void repeatsOfADismissedFailureFold()
    {
        QFETCH(int, status);
        QFETCH(int, attemptsPerPull);
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.site.failWith(status);
        for (int pull = 0; pull < 11; ++pull) {
            f.pull({id});
            QVERIFY(f.drain());
            must(f.desk.triage.dismiss({f.letter(id).id}, u"Known"_s));
        }
        const QList<Attempt> attempts = f.queries.attempts(id);
        QCOMPARE(attempts.size(), attemptsPerPull + 1 + AttemptStore::unfolded);
        QCOMPARE(attempts.at(attemptsPerPull).count, 10 * attemptsPerPull - AttemptStore::unfolded);
        QCOMPARE(f.events(f.letter(id).id), u"opened, dismissed"_s);
        QCOMPARE(f.letter(id).failureCount, 11);
    }

    void fileSuppliedByHandEndsThatFailureAndNoOther()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.site.failWith(403);
        f.pull({id});
        writeFile(f.scratchPath(u"mailed.pdf"_s), pdf("mailed"));
        must(f.desk.triage.resolveWith(f.letter(id).id, f.scratchPath(u"mailed.pdf"_s)));
        f.runUntilIdle();
        f.pull({id});
        QCOMPARE(f.letters().size(), 1);
        QCOMPARE(f.row(id).health, Health::ByHand);

        f.site.script("/a.pdf", {{404}});
        f.pull({id});
        QCOMPARE(f.row(id).health, Health::Failed);
        f.pull({id});
        QCOMPARE(f.row(id).health, Health::ByHand);
    }

    void failureReturnsWhenTheFileByHandIsLost()
    {
        EngineFixture f;
        const DocumentId id = f.track(f.site.url("/a.pdf"));
        f.pull({id});
        writeFile(f.scratchPath(u"mailed.pdf"_s), pdf("mailed"));
        must(f.desk.triage.resolveWith(f.letter(id).id, f.scratchPath(u"mailed.pdf"_s)));
        f.runUntilIdle();
        QVERIFY(QFile::remove(f.archivePath(f.row(id).revision.value().path)));
        f.pull({id});
        QCOMPARE(f.letters(DeadLetterState::Open).size(), 1);
    }

    void snoozeKeepsItsAgeAcrossADismissedBlip()
    {
        EngineFixture f;
        const DocumentId id = f.track(f.site.url("/a.pdf"));
        f.pull({id});
        must(f.desk.triage.snooze({f.letter(id).id}, f.clock.now() + 48h));
        f.advance(1h);
        f.site.script("/a.pdf", {maintenancePage()});
        f.pull({id});
        must(f.desk.triage.dismiss({f.letter(id).id}, u"Maintenance"_s));
        f.pull({id});
        QCOMPARE(f.letter(id).state, DeadLetterState::Snoozed);
        QVERIFY(f.letter(id).firstFailedAt == FakeClock::start);
    }

    void restartKeepsTheSnoozeOfADeadSignIn()
    {
        EngineFixture f;
        const Account account =
            must(f.desk.accounts.save({.name = u"site"_s, .baseUrl = f.site.url(), .tokenEnv = u"DECISIONS_TOKEN"_s}));
        const QList<DocumentId> ids = f.addMany("/", 2);
        must(f.desk.documents.edit(ids, {.account = account.id}));
        f.pull(ids);
        must(f.desk.triage.snooze(f.letters(), f.clock.now() + 24h));
        f.restart();
        QCOMPARE(f.letters(), f.letters(DeadLetterState::Snoozed));
        QCOMPARE(f.events(f.letters().at(0)), u"opened, snoozed"_s);
        QCOMPARE(f.holdCauses(), u"sign_in"_s);

        qputenv("DECISIONS_TOKEN", "a-good-token");
        f.restart();
        QCOMPARE(f.queries.documentIds({.health = {Health::Current}}), ids);
    }

    void actionsGoByStateAndKind()
    {
        using enum TriageAction;
        QCOMPARE(allowedActions({.state = DeadLetterState::Dismissed}, DocumentKind::Listing),
                 (QList{Requeue, Restore}));
        QCOMPARE(
            allowedActions({.state = DeadLetterState::Requeued, .refusedName = u"a.pdf"_s}, DocumentKind::VendorFile),
            (QList{Requeue, Dismiss, SupplyFile, Accept}));
        QVERIFY(allowedActions({.state = DeadLetterState::Dismissed, .live = false}, DocumentKind::Url).isEmpty());
    }
};

QTEST_GUILESS_MAIN(TestDecisions)
#include "TestDecisions.moc"
