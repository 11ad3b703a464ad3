#include "core/engine/alerts/Messages.h"
#include "core/engine/alerts/Reporter.h"
#include "tests/engine/AlertFixture.h"

#include <QDir>
#include <QJsonDocument>

using namespace pulldesk;
using namespace pulldesk::test;

/// What is worth telling, and when.
class TestMessages : public QObject
{
    Q_OBJECT

private slots:
    void aRunIsOneMessageOfEachKind()
    {
        AlertFixture f;
        QList<DocumentId> ids = f.addMany("/a", 3);
        for (int i = 0; i < 500; ++i)
            ids << f.track(f.site.url("/missing" + QByteArray::number(i) + ".pdf"));
        f.pull(ids);
        QCOMPARE(f.told(), QString());
        f.endRun();

        const QList<Message> messages = f.takeMessages();
        QCOMPARE(messages.size(), 2);
        QCOMPARE(messages[0].text, u"3 files stored: 3 new."_s);
        QCOMPARE(messages[1].kind, MessageKind::DeadLetters);
        QCOMPARE(messages[1].count, 500);
        QCOMPARE(messages[1].items.size(), mostMessageItems);
        QCOMPARE(messages[1].items[0][u"error_code"].toString(), u"http_404"_s);

        // The same failures, and the same files, are no news.
        f.site.put("/a1.pdf", pdf("revised"));
        f.pull(ids);
        f.endRun();
        const QList<Message> later = f.takeMessages();
        QCOMPARE(later.size(), 1);
        QCOMPARE(later[0].text, u"1 file stored: 1 revised."_s);
    }

    void aDeadLetterIsNewsAgainAfterAReEnqueueOrWithAnotherCause()
    {
        AlertFixture f;
        const DocumentId id = f.track(f.site.url("/a.pdf"));
        f.pull({id});
        f.endRun();
        QCOMPARE(f.told(), u"dead_letters 1"_s);

        must(f.desk.triage.requeue(f.letters()));
        f.endRun();
        QCOMPARE(f.told(), u"dead_letters 1"_s);

        f.site.failWith(403);
        f.pull({id});
        f.endRun();
        QCOMPARE(f.told(), u"dead_letters 1"_s);

        // What is mended before the run ends is not told.
        f.site.heal();
        f.pull({id});
        f.site.put("/a.pdf", pdf("a"));
        f.pull({id});
        f.endRun();
        QCOMPARE(f.told(), u"arrivals 1"_s);
    }

    void retriesBelongToTheirRunButALongWaitDoesNot()
    {
        AlertFixture f;
        f.site.script("/b.pdf", {retryAfter(503, 60s)});
        f.pull({f.add("/a.pdf")});
        f.pull({f.add("/b.pdf")});
        f.advance(30s);
        QCOMPARE(f.told(), QString());
        QVERIFY(f.drain());
        f.endRun();
        QCOMPARE(f.told(), u"arrivals 2"_s);

        f.site.script("/d.pdf", {retryAfter(429, 2h)});
        f.pull({f.add("/c.pdf")});
        f.pull({f.add("/d.pdf")});
        f.advance(Reporter::quietWithRetries);
        QCOMPARE(f.told(), u"arrivals 1"_s);
    }

    void aRunThatNeverEndsIsToldEachHour()
    {
        AlertFixture f;
        f.setPolicy({.timeouts = {.read = 10h}});
        f.pull({f.add("/a.pdf")});
        f.site.stall("/slow");
        f.startPull(f.add("/slow.pdf"));
        f.clock.advance(Reporter::longestRun);
        waitUntil([&] { return f.desk.alerts.latestMessage() != MessageId(); });
        QCOMPARE(f.told(), u"arrivals 1"_s);
    }

    void aStopTellsAtOnceAndAKillLosesNothing()
    {
        AlertFixture f;
        f.pull({f.add("/a.pdf")});
        f.stop();
        QCOMPARE(f.told(), u"arrivals 1"_s);

        f.restart();
        f.pull({f.add("/b.pdf"), f.track(f.site.url("/missing.pdf"))});
        f.restart();
        f.endRun();
        QCOMPARE(f.told(), u"notice 1, arrivals 1, dead_letters 1"_s);
        f.stop();
        f.restart();
        f.endRun();
        QCOMPARE(f.told(), QString());
    }

    void earlierVersionsAreNoArrivals()
    {
        AlertFixture f;
        const QList<DocumentId> ids = f.addMany("/a", 2);
        f.pull(ids);
        Database(f.folder.database())
            .execute(u"UPDATE revisions SET backfilled = TRUE WHERE document_id = ?"_s, ids[0]);
        f.endRun();
        QCOMPARE(f.told(), u"arrivals 1"_s);
    }

    void anOutageIsToldOnceAndEndsWhenTheHostAnswers()
    {
        AlertFixture f;
        const QList<DocumentId> ids = f.addMany("/a", 4);
        f.site.failWith(503);
        f.pull(ids);
        QCOMPARE(f.told(), u"incident 1"_s);
        f.stop();
        f.restart();
        QCOMPARE(f.desk.alerts.messagesOfNote(f.clock.now() + 1s).size(), 1);

        // The hold goes with the last pull, but the host is still down.
        must(f.desk.queue.cancel(ids));
        f.endRun();
        QCOMPARE(f.holdCauses(), QString());
        f.pull(ids);
        QCOMPARE(f.holdCauses(), u"outage"_s);
        QCOMPARE(f.told(), QString());

        f.site.heal();
        QVERIFY(f.drain());
        f.endRun();
        QCOMPARE(f.told(), u"recovered 1, arrivals 4"_s);
    }

    void aPauseAndOneWaitAreNoIncidents()
    {
        AlertFixture f;
        f.site.script("/a.pdf", {retryAfter(429, 60s)});
        f.pull({f.add("/a.pdf")});
        must(f.desk.queue.pause());
        f.endRun();
        QCOMPARE(f.holds().size(), 2);
        QCOMPARE(f.told(), QString());
    }

    void aMissingArchiveIsOneIncidentHoweverOftenItIsResumed()
    {
        AlertFixture f;
        f.pull({f.add("/a.pdf")});
        f.advance(1min);
        f.takeMessages();
        QVERIFY(QDir().rename(f.scratchPath(u"archive"_s), f.scratchPath(u"away"_s)));
        f.advance(1min);
        QCOMPARE(f.told(), u"incident 1"_s);
        must(f.desk.queue.resume({}));
        f.endRun();
        QCOMPARE(f.told(), QString());

        QVERIFY(QDir().rename(f.scratchPath(u"away"_s), f.scratchPath(u"archive"_s)));
        f.advance(1min);
        QCOMPARE(f.told(), u"recovered 1"_s);
    }

    void aDeadSignInIsNotToldAgainAtEachStart()
    {
        AlertFixture f;
        const Account account = must(f.desk.accounts.save(must(AccountCommands::prepare(
            {.name = u"site"_s, .baseUrl = f.site.url(), .tokenEnv = u"PULLDESK_TEST_ALERT_TOKEN"_s}))));
        f.site.put("/a.pdf", pdf("a"));
        f.pull({must(f.desk.documents.add({.url = f.site.url("/a.pdf"), .account = account.id})).document.id});
        f.endRun();
        QCOMPARE(f.told(), u"incident 1, dead_letters 1"_s);
        f.stop();
        f.restart();
        f.stop();
        QCOMPARE(f.told(), QString());

        qputenv("PULLDESK_TEST_ALERT_TOKEN", "a-token");
        f.restart();
        f.stop();
        qunsetenv("PULLDESK_TEST_ALERT_TOKEN");
        QCOMPARE(f.told(), u"recovered 1, arrivals 1"_s);
    }

    void aSignInThatDiesAgainIsToldAgainThoughItsEntryWasDismissed()
    {
        AlertFixture f;
        const Account account = must(f.desk.accounts.save(must(AccountCommands::prepare(
            {.name = u"site"_s, .baseUrl = f.site.url(), .tokenEnv = u"PULLDESK_TEST_ALERT_TOKEN"_s}))));
        f.site.put("/b.pdf", pdf("b"));
        const auto track = [&](const char* path) {
            return must(f.desk.documents.add({.url = f.site.url(path), .account = account.id})).document.id;
        };
        f.pull({track("/a.pdf")});
        f.endRun();
        QCOMPARE(f.told(), u"incident 1, dead_letters 1"_s);
        must(f.desk.triage.dismiss(f.letters(), u"Not needed"_s, true));

        qputenv("PULLDESK_TEST_ALERT_TOKEN", "a-token");
        f.stop();
        f.restart();
        const DocumentId other = track("/b.pdf");
        f.pull({other});
        f.endRun();
        qunsetenv("PULLDESK_TEST_ALERT_TOKEN");
        QCOMPARE(f.told(), u"recovered 1, arrivals 1"_s);
        f.stop();
        f.restart();
        f.pull({other});
        QVERIFY(f.told().startsWith(u"incident 1"));
    }

    void eachCrashIsTold()
    {
        AlertFixture f;
        for (int crash = 0; crash < 2; ++crash) {
            f.runUntilIdle();
            f.restart();
            f.runUntilIdle();
            QCOMPARE(f.told(), u"notice 1"_s);
        }
    }

    void noLinksSignatureIsInAMessage()
    {
        AlertFixture f;
        const DocumentId titled = must(f.desk.documents.add({.url = f.site.url("/a.pdf?token=9f8e7d6c5b4a"),
                                                             .title = u"See https://x.test/a?sig=0a1b2c3d4e5f\x1b"_s}))
                                      .document.id;
        f.pull({titled, f.track(f.site.url("/s/Zx81Qw77Lp02Kd93Mn"))});
        f.endRun();
        const Message message = f.takeMessages().value(0);
        QCOMPARE(message.count, 2);
        const QByteArray items = QJsonDocument(message.items).toJson();
        QVERIFY(items.contains("See https://x.test/a"));
        for (const char* secret : {"9f8e7d6c5b4a", "0a1b2c3d4e5f", "Zx81Qw77Lp02Kd93Mn", "u001b"})
            QVERIFY2(!items.contains(secret), secret);
    }

    void oldMessagesGo()
    {
        AlertFixture f;
        Stores stores(f.folder.database());
        const auto addMany = [&] {
            for (int i = 0; i < AlertStore::mostWaiting + 30; ++i)
                stores.alerts.add(testMessage(f.clock.now()));
        };
        f.stop();
        addMany();
        QCOMPARE(stores.alerts.messagesAfter({}).size(), AlertStore::keptForTray);
        f.addAlert();
        QCOMPARE(f.alert().waiting, 0);
        addMany();
        QCOMPARE(f.alert().waiting, AlertStore::mostWaiting);
        QCOMPARE(stores.alerts.messagesAfter({}).size(), AlertStore::mostWaiting);
        must(f.desk.alerts.remove(u"team"_s));
        QCOMPARE(stores.alerts.messagesAfter({}).size(), AlertStore::keptForTray);
    }
};

QTEST_GUILESS_MAIN(TestMessages)
#include "TestMessages.moc"
