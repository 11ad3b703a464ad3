#include "core/engine/loop/Lineup.h"
#include "tests/support/EngineFixture.h"

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

constexpr int slotCount = 6;
constexpr int briskCount = 64;
constexpr int followerCount = 30;

/// A host that has proved brisk, and then stalls in every slot with others lined up behind.
struct StalledLine : EngineFixture
{
    QList<DocumentId> brisk = addMany("/brisk", briskCount);
    QList<DocumentId> stalling = addMany("/stall", slotCount);
    QList<DocumentId> followers = addMany("/follow", followerCount);

    void begin()
    {
        const qsizetype before = site.requests().size();
        site.stall("/stall");
        must(desk.queue.pull(brisk + stalling + followers));
        engine->wake();
        waitUntil(
            [&] { return site.requests().size() == before + briskCount + slotCount && hasAttempt(followers.first()); });
    }

    bool hasAttempt(DocumentId id) const { return queries.pullRows({id}).value(0).pull.state == PullState::Running; }

    qsizetype followersAsked() const
    {
        return std::ranges::count_if(site.requests(),
                                     [](const demo::Request& request) { return request.path().startsWith("/follow"); });
    }

    QStringList followersHistories() const
    {
        QStringList all;
        for (const DocumentId id : followers)
            all << history(id);
        all.removeDuplicates();
        return all;
    }
};

} // namespace

class TestLineup : public QObject
{
    Q_OBJECT

private slots:
    void attemptsAreRecordedAheadAndKeepToTheSlots()
    {
        StalledLine f;
        f.begin();
        QCOMPARE(f.history(f.followers.first()), u"1 running"_s);
        QCOMPARE(f.followersAsked(), 0);
        f.site.heal();
        QVERIFY(f.drain());
        QCOMPARE(f.followersHistories(), QStringList{u"1 stored"_s});
        QCOMPARE(f.site.requests().size(), briskCount + slotCount + followerCount);
    }

    void aLineIsFilledAgainUntilTheQueueIsEmptyAndItsChecksAreFolded()
    {
        constexpr int count = briskCount + Lineup::lengthInTeam + followerCount;
        constexpr int checks = AttemptStore::unfolded + 2;
        EngineFixture f;
        const QList<DocumentId> ids = f.addMany("/brisk", count);
        for (int pull = 0; pull <= checks; ++pull)
            f.pull(ids);
        QCOMPARE(f.site.requests().size(), count * (checks + 1));
        QCOMPARE(f.queries.revisions().size(), count);
        const QList<Attempt> attempts = f.queries.allAttempts();
        QCOMPARE(attempts.size(), count * checks);
        QCOMPARE(std::ranges::count(attempts, 2, &Attempt::count), count);
    }

    void aPauseThatTheEngineHasNotSeenYetStopsTheLine()
    {
        StalledLine f;
        f.begin();
        must(f.desk.queue.pause());
        f.site.heal();
        waitUntil([&] { return f.engine->isIdle(); });
        QCOMPARE(f.followersAsked(), 0);
        QCOMPARE(f.followersHistories(), QStringList{QString()});
    }

    void aTeamsLineSeesAPauseOnceItsTrustHasRunOut()
    {
        if (!isOnPostgres())
            QSKIP("Asking SQLite costs nothing.");
        StalledLine f;
        EngineOptions options = patient({});
        options.lineupTrust = EngineOptions().lineupTrust;
        f.engine.reset();
        f.engine = std::make_unique<Engine>(f.folder, f.clock, options);
        QVERIFY(f.engine->start());
        f.begin();
        must(f.desk.queue.pause());
        f.clock.advance(options.lineupTrust);
        f.site.heal();
        waitUntil([&] { return f.engine->isIdle(); });
        QCOMPARE(f.followersAsked(), 0);
    }

    void aResultThatCannotBeRecordedFailsAloneInItsBatch()
    {
        StalledLine f;
        const DocumentId unlucky = f.followers.at(10);
        const FailingWrites failing(f.folder, u"INSERT ON publications WHEN NEW.document_id = %1"_s.arg(unlucky.value),
                                    "ABORT");
        f.begin();
        f.site.heal();
        QVERIFY(f.drain());
        QCOMPARE(f.history(unlucky), u"1 internal_error"_s);
        QCOMPARE(f.letters().size(), 1);
        QCOMPARE(f.queries.revisions().size(), briskCount + slotCount + followerCount - 1);
        QCOMPARE(f.history(f.followers.at(9)), u"1 stored"_s);
    }

    void namesakesOfOneBatchGetANameEach()
    {
        EngineFixture f;
        const auto trackAt = [&](const QByteArray& folder) {
            f.site.put(folder + "/plan.pdf", pdf(folder));
            return f.track(f.site.url(folder + "/plan.pdf"));
        };
        const QList<DocumentId> first{trackAt("/a"), trackAt("/b"), trackAt("/c")};
        f.pull(first);
        const QList<DocumentId> later{trackAt("/d"), trackAt("/e")};
        // Only the database knows then that the name is taken.
        for (const Revision& revision : f.queries.revisions())
            QVERIFY(QFile::remove(f.archivePath(revision.path)));
        f.pull(later);

        QSet<QString> names;
        for (const Revision& revision : f.queries.revisions())
            names << QFileInfo(revision.path).fileName();
        QCOMPARE(names.size(), first.size() + later.size());
        QVERIFY(names.contains(u"plan.pdf"_s));
        QCOMPARE(f.stored(later.last()), pdf("/e"));
    }

    void aThrottledHostGetsNothingFromTheLine()
    {
        StalledLine f;
        f.site.script("/follow1.pdf", {retryAfter(429, 60s)});

        f.changeSettings([](Settings& settings) { settings.maxPerHost = 1; });
        f.pull(f.brisk + f.followers);
        QCOMPARE(f.holdCauses(), u"throttled"_s);
        QCOMPARE(f.followersAsked(), 1);
        QCOMPARE(f.history(f.followers.at(1)), QString());
        QVERIFY(f.drain());
        QCOMPARE(f.history(f.followers.at(1)), u"1 stored"_s);
    }

    void aLineThatIsStuckGoesBackIntoTheQueue()
    {
        StalledLine f;
        f.begin();
        f.clock.advance(2 * Lineup::longestWait);
        waitUntil([&] { return !f.hasAttempt(f.followers.first()); });
        QCOMPARE(f.followersHistories(), QStringList{QString()});
        QCOMPARE(f.queries.status().queued, followerCount);
    }

    void aCrashCostsThoseInLineNoAttempt()
    {
        StalledLine f;
        f.setPolicy({.maxAttempts = 1});
        f.begin();
        f.engine.reset();
        f.site.heal();
        f.restart();
        QVERIFY(f.drain());
        QCOMPARE(f.history(f.followers.first()), u"1 interrupted, 1 stored"_s);
        QCOMPARE(f.letters(), QList<DeadLetterId>());
    }

    void aPullInLineHasNotStarted()
    {
        StalledLine f;
        f.begin();
        // Otherwise the successes ahead of it would show that its failure was no outage.
        QVERIFY(!f.queries.pullRows({f.followers.first()}).first().pull.startedAt);
    }

    void aFileThatWasRemovedOrChangedIsNoticedInTheLine()
    {
        StalledLine f;
        f.pull(f.followers);
        const DocumentId removed = f.followers.at(10);
        const DocumentId changed = f.followers.at(20);
        const QByteArray content = f.stored(removed);
        QVERIFY(QFile::remove(f.archivePath(f.row(removed).revision.value().path)));
        overwrite(f.archivePath(f.row(changed).revision.value().path), pdf("a person's markup"));
        f.begin();
        QVERIFY(f.hasAttempt(removed) && f.hasAttempt(changed));
        f.site.heal();
        QVERIFY(f.drain());
        QCOMPARE(f.stored(removed), content);
        QCOMPARE(f.row(changed).health, Health::Changed);
        QCOMPARE(f.history(f.followers.last()), u"1 stored, 1 unchanged"_s);
    }
};

QTEST_GUILESS_MAIN(TestLineup)
#include "TestLineup.moc"
