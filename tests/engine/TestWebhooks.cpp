#include "core/engine/alerts/Courier.h"
#include "core/engine/alerts/Formats.h"
#include "core/engine/alerts/Messages.h"
#include "core/engine/alerts/Reporter.h"
#include "tests/engine/AlertFixture.h"

#include <QJsonDocument>
#include <QSignalSpy>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// Every object of a JSON value that has a text of its own.
QList<QJsonObject> textsIn(const QJsonValue& value)
{
    QList<QJsonObject> texts;
    if (value[u"text"].isString() && value[u"type"].isString())
        texts << value.toObject();
    for (const auto& member : value.toObject())
        texts += textsIn(member);
    for (const auto& member : value.toArray())
        texts += textsIn(member);
    return texts;
}

Message arrivalsTitled(const QString& title)
{
    Arrival arrival;
    arrival.document.title = title;
    return arrivalsMessage({.added = 500}, QList<Arrival>(mostMessageItems, arrival), FakeClock::start);
}

void storeAFile(AlertFixture& f, const QByteArray& path = "/a.pdf")
{
    f.pull({f.add(path)});
    f.endRun();
}

void awaitProblem(const AlertFixture& f, const QString& part)
{
    waitUntil([&] { return f.alert().problem.contains(part) && f.engine->isIdle() && !f.engine->isSending(); });
}

} // namespace

/// How messages get to their alerts.
class TestWebhooks : public QObject
{
    Q_OBJECT

private slots:
    void aMessageIsRetriedUnderOneIdAndTheNoticeIsCured()
    {
        AlertFixture f;
        f.addAlert();
        f.hook.script("/team", {{500}, {404}});
        storeAFile(f);
        awaitProblem(f, u"HTTP 500"_s);
        QCOMPARE(f.notices(), u"alert_failed"_s);
        f.advance(2s);
        awaitProblem(f, u"HTTP 404"_s);
        f.advance(3s);
        QVERIFY(!f.engine->isSending());
        f.advance(1s);
        f.awaitSent();

        QCOMPARE(f.notices(), QString());
        const QList<Instant> times = f.hook.times("/team");
        QCOMPARE(times, (QList<Instant>{times[0], times[0] + 2s, times[0] + 6s}));
        const QJsonObject body = f.awaitPost(3);
        QCOMPARE(body, f.awaitPost(1));
        QCOMPARE(body.keys().join(u' '), u"at count id items kind text"_s);
        QCOMPARE(f.hook.requests()[2].headers.value("Idempotency-Key"), body[u"id"].toString().toLatin1());
        QCOMPARE(f.hook.requests()[2].target, QByteArray("/team?sig=") + AlertFixture::signature);
    }

    void retryAfterIsObeyedAcrossARestartAndByATest()
    {
        AlertFixture f;
        f.addAlert();
        f.hook.script("/team", {retryAfter(429, 120s)});
        storeAFile(f);
        awaitProblem(f, u"HTTP 429"_s);
        f.stop();
        f.restart();
        f.advance(119s);
        QVERIFY(!f.engine->isSending());
        const Alert tested = must(AlertFixture::await([&](const auto& done) { f.setup.test(u"team"_s, done); }));
        QVERIFY2(tested.problem.contains("left alone"_L1), qPrintable(tested.problem));
        f.advance(1s);
        f.awaitSent();
        const QList<Instant> times = f.hook.times("/team");
        QCOMPARE(times, (QList<Instant>{times[0], times[0] + 120s}));
    }

    void aRedirectIsNotFollowed_data()
    {
        QTest::addColumn<int>("status");
        QTest::newRow("found") << 302;
        QTest::newRow("with the body") << 307;
    }

    void aRedirectIsNotFollowed()
    {
        QFETCH(int, status);
        AlertFixture f;
        f.addAlert();
        demo::Reply redirect{status};
        redirect.headers.add("Location", f.otherSite.url("/elsewhere").toEncoded());
        f.hook.script("/team", {redirect});
        storeAFile(f);
        awaitProblem(f, u"redirect"_s);
        QVERIFY(f.otherSite.requests().isEmpty());
        QCOMPARE(f.alert().waiting, 1);
    }

    void aSilentWebhookHoldsNoPullAndNoOtherAlertAndAStopOnlyBriefly()
    {
        AlertFixture f;
        f.addAlert();
        f.addAlert("other");
        f.hook.script("/team", {{.stall = true, .raw = QByteArray()}});
        storeAFile(f);
        f.awaitPost(2);
        storeAFile(f, "/b.pdf");
        f.awaitSent(u"other"_s);
        QCOMPARE(f.hook.count("/other"), 2);
        QCOMPARE(f.holdCauses(), QString());

        const QSignalSpy stopped(f.engine.get(), &Engine::stopped);
        f.engine->stop();
        f.advance(Courier::patienceAtStop);
        waitUntil([&] { return !stopped.isEmpty(); });
        QCOMPARE(f.alert().waiting, 2);
        QCOMPARE(f.notices(), u"alert_failed"_s);
        f.restart();
        f.awaitSent();
        QCOMPARE(f.hook.count("/team"), 3);
    }

    void aRefusedMessageLetsTheOthersPass()
    {
        AlertFixture f;
        f.addAlert();
        f.hook.setFault(
            [](const demo::Request& request) { return demo::Reply{request.body.contains("arrivals") ? 422 : 200}; });
        f.pull({f.add("/a.pdf"), f.track(f.site.url("/missing.pdf"))});
        f.endRun();
        awaitProblem(f, u"HTTP 422"_s);
        f.advance(Courier::firstBackoff);
        QCOMPARE(f.awaitPost(2)[u"kind"].toString(), u"dead_letters"_s);
    }

    void aMessageThatIsAlwaysRefusedDelaysNoOtherAndIsGivenUp()
    {
        AlertFixture f;
        f.addAlert();
        f.hook.setFault(
            [](const demo::Request& request) { return demo::Reply{request.body.contains("arrivals") ? 422 : 200}; });
        storeAFile(f);
        for (int refusal = 1; refusal <= AlertStore::mostRefusals; ++refusal) {
            f.awaitPost(refusal);
            waitUntil([&] { return !f.engine->isSending(); });
            f.runUntilIdle();
            if (refusal < AlertStore::mostRefusals)
                f.advance(Courier::longestBackoff);
        }
        f.pull({f.track(f.site.url("/missing.pdf"))});
        f.endRun();
        QCOMPARE(f.awaitPost(AlertStore::mostRefusals + 1)[u"kind"].toString(), u"dead_letters"_s);
        waitUntil([&] { return f.desk.alerts.all().first().waiting == 0; });
    }

    void anAlertThatStaysDownIsToldToTheOthers()
    {
        AlertFixture f;
        f.addAlert();
        f.addAlert("other");
        f.hook.setFault(
            [](const demo::Request& request) { return demo::Reply{request.path() == "/team" ? 410 : 200}; });
        storeAFile(f);
        awaitProblem(f, u"HTTP 410"_s);
        QCOMPARE(f.told(), u"arrivals 1"_s);
        f.advance(Reporter::patienceWithAlerts);
        QCOMPARE(f.told(), u"notice 1"_s);
        f.awaitSent(u"other"_s);
        QCOMPARE(f.hook.count("/other"), 2);
        QCOMPARE(f.alert().waiting, 1);

        must(AlertFixture::await([&](const auto& done) { f.setup.remove(u"TEAM"_s, done); }));
        QCOMPARE(f.notices(), QString());
        QVERIFY(!readFile(f.scratchPath(u"data/secrets.json"_s)).contains("/team"));
    }

    void aStopTriesOnceMoreAfterALongBackoff()
    {
        AlertFixture f;
        f.addAlert();
        f.hook.script("/team", {{500}, {502}, {503}});
        storeAFile(f);
        awaitProblem(f, u"HTTP 500"_s);
        f.advance(2s);
        awaitProblem(f, u"HTTP 502"_s);
        f.advance(4s);
        awaitProblem(f, u"HTTP 503"_s);
        f.advance(7s);
        QVERIFY(!f.engine->isSending());
        f.stop();
        QCOMPARE(f.alert().waiting, 0);
    }

    void aTestThatPassesSendsWhatWaits()
    {
        AlertFixture f;
        f.addAlert();
        f.hook.script("/team", {{503}});
        storeAFile(f);
        awaitProblem(f, u"HTTP 503"_s);
        QCOMPARE(must(AlertFixture::await([&](const auto& done) { f.setup.test(u"team"_s, done); })).problem,
                 QString());
        QCOMPARE(f.notices(), QString());
        f.engine->wake();
        QCOMPARE(f.awaitPost(3)[u"kind"].toString(), u"arrivals"_s);
    }

    void outsideTextStaysTextInAChat()
    {
        const Message message = arrivalsTitled(
            u"<!channel> <at>Everyone</at> [pay](https://evil.test) *now* & {{DATE(2026-01-01T00:00:00Z)}}"_s);
        for (const AlertFormat format : {AlertFormat::Slack, AlertFormat::Teams}) {
            const QList<QJsonObject> texts = textsIn(QJsonDocument::fromJson(webhookBody(format, message)).object());
            QCOMPARE(texts.size(), 14);
            QVERIFY(texts[2][u"text"].toString().contains("*now*"_L1));
            QCOMPARE(texts[12][u"text"].toString(), u"and 490 more"_s);
            for (const QJsonObject& text : texts) {
                QCOMPARE(text[u"type"].toString(), format == AlertFormat::Slack ? u"plain_text"_s : u"TextRun"_s);
                for (const auto markup : {"<"_L1, "]("_L1, "://"_L1, format == AlertFormat::Slack ? "& "_L1 : "{{"_L1})
                    QVERIFY2(!text[u"text"].toString().contains(markup), markup.data());
            }
        }
    }

    void theLongestMessagesFitTheChats()
    {
        for (const QString& letter : {u"&"_s, u"建"_s, u"🏗"_s, u"\""_s}) {
            Message message = arrivalsTitled(letter.repeated(5000));
            message.text = publicText(letter.repeated(5000));
            QVERIFY(QStringView(message.text).isValidUtf16());

            const QByteArray teams = webhookBody(AlertFormat::Teams, message);
            QVERIFY(teams.size() < 28'000);
            const QJsonDocument envelope = QJsonDocument::fromJson(teams);
            QCOMPARE(envelope[u"type"].toString(), u"message"_s);
            const QJsonValue card = envelope[u"attachments"][0];
            QCOMPARE(card[u"contentType"].toString(), u"application/vnd.microsoft.card.adaptive"_s);
            QCOMPARE(card[u"content"][u"type"].toString(), u"AdaptiveCard"_s);

            const QJsonDocument slack = QJsonDocument::fromJson(webhookBody(AlertFormat::Slack, message));
            QVERIFY(slack[u"blocks"].toArray().size() <= 50);
            for (const QJsonObject& text : textsIn(slack.object()))
                QVERIFY(text[u"text"].toString().size() <= 3000);
        }
    }
};

QTEST_GUILESS_MAIN(TestWebhooks)
#include "TestWebhooks.moc"
