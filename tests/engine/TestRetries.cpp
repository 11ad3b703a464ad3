#include "core/retry/HostHealth.h"
#include "core/retry/NextStep.h"
#include "tests/support/EngineFixture.h"

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// "backoff 2s, host 2s", or "give up".
QString spelledOut(const NextStep& step)
{
    QString text = step.retry ? keyOf(step.retry->reason) + u" %1"_s.arg(toSeconds(step.retry->length)) : u"give up"_s;
    if (step.hostWait)
        text += u", host %1"_s.arg(toSeconds(*step.hostWait));
    if (step.documentWait)
        text += u", document %1"_s.arg(toSeconds(*step.documentWait));
    return text;
}

demo::Reply redirectTo(const QUrl& url)
{
    demo::Reply reply{302};
    reply.headers.add("Location", url.toEncoded());
    return reply;
}

} // namespace

/// The policy's tables, and one document's way through them in the engine.
class TestRetries : public QObject
{
    Q_OBJECT

private slots:
    void invalidPolicyNamesItsField_data()
    {
        QTest::addColumn<PolicyFields>("fields");
        QTest::addColumn<PolicyField>("field");
        QTest::addColumn<QString>("named");
        const auto row = [](const char* name, const PolicyFields& fields, PolicyField field, const char* named) {
            QTest::newRow(name) << fields << field << named;
        };
        row("no attempts", {.maxAttempts = 0}, PolicyField::MaxAttempts, "max attempts");
        row("eleven attempts", {.maxAttempts = 11}, PolicyField::MaxAttempts, "max attempts");
        row("no time to connect", {.timeouts = {0s, 5s}}, PolicyField::ConnectTimeout, "connect timeout");
        row("read as short as connect", {.timeouts = {5s, 5s}}, PolicyField::ReadTimeout, "read timeout");
        row("no base delay", {.baseDelay = 0s}, PolicyField::BaseDelay, "base delay");
        row("negative backoff", {.maxBackoff = -1s}, PolicyField::MaxBackoff, "max backoff");
        row("re-poll at once", {.repollAfter = 0s}, PolicyField::RepollAfter, "re-poll after");
    }
    void invalidPolicyNamesItsField()
    {
        QFETCH(PolicyFields, fields);
        QFETCH(QString, named);
        const auto policy = RetryPolicy::create(fields);
        QVERIFY(!policy);
        QTEST(policy.error().field, "field");
        QVERIFY(policy.error().message.contains(named, Qt::CaseInsensitive));
    }

    void policyMayLieOnItsLimits()
    {
        QVERIFY(RetryPolicy::create({.maxAttempts = 10}));
        QVERIFY(RetryPolicy::create({1, {1ms, 2ms}, 1ms, 1ms}));
    }

    void backoff_data()
    {
        QTest::addColumn<PolicyFields>("fields");
        QTest::addColumn<int>("attempt");
        QTest::addColumn<double>("least");
        QTest::addColumn<double>("most");
        QTest::newRow("additive, first") << PolicyFields{} << 1 << 2.0 << 3.0;
        QTest::newRow("additive, fourth") << PolicyFields{} << 4 << 16.0 << 24.0;
        QTest::newRow("the base stops at a minute") << PolicyFields{} << 6 << 60.0 << 90.0;
        QTest::newRow("after days of probes") << PolicyFields{} << 5000 << 60.0 << 90.0;
        QTest::newRow("full") << PolicyFields{.jitter = Jitter::Full} << 3 << 0.0 << 8.0;
        QTest::newRow("proportional") << PolicyFields{.jitter = Jitter::Proportional} << 3 << 4.0 << 12.0;
        QTest::newRow("the ceiling covers the jitter") << PolicyFields{.maxBackoff = 20s} << 4 << 16.0 << 20.0;
    }
    void backoff()
    {
        QFETCH(PolicyFields, fields);
        QFETCH(int, attempt);
        const RetryPolicy policy = must(RetryPolicy::create(fields));
        QTEST(toSeconds(policy.backoff(attempt, 0)), "least");
        QTEST(toSeconds(policy.backoff(attempt, 1)), "most");
    }

    void onlyTheListedCausesAreTransient()
    {
        QStringList transient;
        for (int status = 100; status < 600; ++status) {
            if (isTransient(ErrorCode::http(status)))
                transient << QString::number(status);
        }
        for (const ErrorKind kind : allOf<ErrorKind>()) {
            if (isTransient({kind}))
                transient << keyOf(kind);
        }
        QCOMPARE(transient.join(u' '),
                 u"408 429 500 502 503 504 520 521 522 523 524 connect_timeout read_timeout connection_failed "
                 "truncated checksum_mismatch interrupted"_s);
    }

    void stepAfterAFailure_data()
    {
        QTest::addColumn<FailedAttempt>("attempt");
        QTest::addColumn<LongWait>("longWait");
        QTest::addColumn<QString>("step");
        const auto row = [](const char* name, const FailedAttempt& attempt, const char* step,
                            LongWait longWait = LongWait::Hold) { QTest::newRow(name) << attempt << longWait << step; };
        const auto http = &ErrorCode::http;
        row("transient", {http(500), 2}, "backoff 4");
        row("at the cap", {http(500), 5}, "give up");
        row("permanent", {http(404)}, "give up");
        row("permanent, with a wait", {http(403), 1, 30s}, "give up");
        row("429 without a wait", {http(429)}, "backoff 2, host 2");
        row("429 with a wait", {http(429), 1, 30s}, "vendor 30, host 30");
        row("429 at the cap", {http(429), 5, 30s}, "give up, host 30");
        row("503 without a wait", {http(503)}, "backoff 2");
        row("503 with a wait", {http(503), 1, 30s}, "vendor 30, host 30");
        row("500 with a wait", {http(500), 1, 30s}, "vendor 30, document 30");
        row("500 with a long wait", {http(500), 1, 1h}, "vendor 3600, host 3600");
        row("a wait of days", {http(429), 1, 72h}, "vendor 86400, host 86400");
        row("a long wait, capped", {http(429), 1, 1h}, "vendor 300, host 300", LongWait::Cap);
        row("repair", {.code = http(401), .repairable = true}, "repair 0");
        row("repair at the cap", {.code = http(401), .number = 5, .repairable = true}, "give up");
        row("416 on a resume", {.code = http(416), .resumed = true}, "backoff 2");
        row("416 unasked", {http(416)}, "give up");
    }
    void stepAfterAFailure()
    {
        QFETCH(FailedAttempt, attempt);
        QFETCH(LongWait, longWait);
        QTEST(spelledOut(nextStep(must(RetryPolicy::create({.longWait = longWait})), attempt, 0)), "step");
    }

    void hostLooksDownAfterThreeDocumentsInARow()
    {
        HostHealth health;
        for (const qint64 document : {1, 2, 1, 2})
            health.noteTransientFailure({document});
        QVERIFY(!health.looksDown());
        health.noteTransientFailure({3});
        QVERIFY(health.looksDown());
        health.noteAnswer();
        health.noteTransientFailure({4});
        QVERIFY(!health.looksDown());
    }

    void hostIsAskedNoMoreThanItWillTake()
    {
        const Instant now = FakeClock::start;
        HostHealth health;
        health.startOver();
        QCOMPARE(health.allowance(6, now), 1);
        health.noteAnswer();
        QCOMPARE(health.allowance(6, now), 6);

        health.noteQuota({2, {}, now + 1min}, now);
        health.noteQuota({4, {}, now + 1min}, now); // Overtaken on its way.
        QCOMPARE(health.allowance(6, now), 2);
        health.noteQuota({0, {}, now + 1min}, now);
        QCOMPARE(health.allowance(6, now), 0);
        QCOMPARE(health.spentUntil(now), now + 1min);
        QCOMPARE(health.allowance(6, now + 1min), 1);
    }

    void retriesWhenItsWaitIsOverAndNoSooner()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.site.script("/a.pdf", {{500}, {502}});
        f.pull({id});
        for (const Duration base : {2s, 4s}) {
            const qsizetype before = f.site.count("/a.pdf");
            const Duration wait = f.queries.attempts(id).last().wait.value().length;
            QVERIFY(wait >= base && wait <= base * 3 / 2);
            f.advance(wait - 1ms);
            QCOMPARE(f.site.count("/a.pdf"), before);
            f.advance(1ms);
            QCOMPARE(f.site.count("/a.pdf"), before + 1);
        }
        QCOMPARE(f.history(id), u"1 http_500, 2 http_502, 3 stored"_s);
        QCOMPARE(f.stored(id), pdf("/a.pdf"));
    }

    void endsAsADeadLetter_data()
    {
        QTest::addColumn<demo::Reply>("reply");
        QTest::addColumn<QString>("code");
        QTest::addColumn<int>("attempts");
        QTest::newRow("500") << demo::Reply{500} << "http_500" << 3;
        QTest::newRow("429") << retryAfter(429, 10s) << "http_429" << 3;
        QTest::newRow("closed unanswered") << demo::Reply{.raw = ""} << "connection_failed" << 3;
        QTest::newRow("cut") << demo::Reply{.body = pdf("a"), .cutAfter = 100} << "truncated" << 3;
        QTest::newRow("401") << demo::Reply{401} << "http_401" << 1;
        QTest::newRow("404") << demo::Reply{404} << "http_404" << 1;
        QTest::newRow("501") << demo::Reply{501} << "http_501" << 1;
        QTest::newRow("a page") << demo::Reply{.body = "<html>Sign in</html>"} << "unexpected_content" << 1;
    }
    void endsAsADeadLetter()
    {
        QFETCH(demo::Reply, reply);
        EngineFixture f;
        f.setPolicy({.maxAttempts = 3});
        f.site.setFault([&](const demo::Request&) { return reply; });
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        QVERIFY(f.drain());
        QTEST(f.letter(id).failure.code.toString(), "code");
        QTEST(f.letter(id).attemptCount, "attempts");
        QTEST(int(f.site.count("/a.pdf")), "attempts");
        QCOMPARE(f.archiveFiles(), QStringList());
    }

    void silenceIsATimeout()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.site.stall();
        f.startPull(id);
        // Bytes that are still on their way start the silence anew.
        waitUntil([&] {
            f.clock.advance(f.history(id) == u"1 running" ? 301s : 0s);
            return f.engine->isIdle();
        });
        QVERIFY2(f.history(id).endsWith("_timeout"_L1), qPrintable(f.history(id)));
        f.site.heal();
        QVERIFY(f.drain());
        QCOMPARE(f.stored(id), pdf("/a.pdf"));
    }

    void manualPullCutsABackoffShortButNotAVendorsWait()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.site.script("/a.pdf", {{500}, retryAfter(500, 90s)});
        f.pull({id});
        f.pull({id});
        QCOMPARE(f.history(id), u"1 http_500, 2 http_500"_s);

        f.pull({id});
        must(f.desk.queue.cancel({id}));
        f.pull({id});
        QVERIFY(f.drain());
        QCOMPARE(f.site.times("/a.pdf").mid(2), {FakeClock::start + 90s});
    }

    void refusedLinkIsFetchedAnewOnce()
    {
        EngineFixture f;
        const DocumentId cured = f.track(f.site.url("/cured.pdf"));
        const DocumentId denied = f.track(f.site.url("/denied.pdf"));
        f.site.setFault([&](const demo::Request& request) {
            return redirectTo(f.otherSite.url(request.path() + "?signature=" + QByteArray::number(request.nth)));
        });
        f.otherSite.put("/cured.pdf", pdf("cured"));
        f.otherSite.script("/cured.pdf", {{403}});
        f.otherSite.failWith(403, "/denied");
        f.pull({cured, denied});

        QCOMPARE(f.history(cured), u"1 http_403, 2 stored"_s);
        QCOMPARE(f.site.count("/cured.pdf"), 2);
        QCOMPARE(f.history(denied), u"1 http_403, 2 http_403"_s);
        QCOMPARE(f.letter(denied).state, DeadLetterState::Open);
    }

    void ourOwnExitIsNotCharged_data()
    {
        QTest::addColumn<bool>("orderly");
        QTest::newRow("stop") << true;
        QTest::newRow("crash") << false;
    }
    void ourOwnExitIsNotCharged()
    {
        QFETCH(bool, orderly);
        EngineFixture f;
        f.setPolicy({.maxAttempts = 1});
        const DocumentId id = f.add("/a.pdf");
        f.site.stall();
        f.startPull(id);
        if (orderly)
            f.stop();
        f.site.setFault({});
        f.restart();
        QCOMPARE(f.history(id), u"1 interrupted, 1 stored"_s);
        QCOMPARE(f.stored(id), pdf("/a.pdf"));
    }

    void restartKeepsTheCountAndTheWait()
    {
        EngineFixture f;
        f.setPolicy({.maxAttempts = 2});
        const DocumentId id = f.add("/a.pdf");
        f.site.failWith(500);
        f.pull({id});
        f.restart();
        QCOMPARE(f.history(id), u"1 http_500"_s);
        QVERIFY(f.drain());
        QCOMPARE(f.history(id), u"1 http_500, 2 http_500"_s);
    }

    void cancelStopsATransfer()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.site.stall();
        f.startPull(id);
        QCOMPARE(must(f.desk.queue.cancel({id})), 1);
        f.runUntilIdle();
        QCOMPARE(f.history(id), u"1 cancelled"_s);
        QVERIFY(f.queries.pullIds().isEmpty() && f.letters().isEmpty() && f.archiveFiles().isEmpty());
    }

    void editMidTransferStoresOnlyTheNewAddress()
    {
        EngineFixture f;
        const DocumentId id = f.add("/old.pdf");
        f.site.put("/new.pdf", pdf("new"));
        f.site.stall("/old");
        f.startPull(id);
        must(f.desk.documents.edit({id}, {.url = f.site.url("/new.pdf")}));
        f.site.heal();
        f.runUntilIdle();
        QCOMPARE(f.history(id), u"1 cancelled, 1 stored"_s);
        QCOMPARE(f.stored(id), pdf("new"));
    }
};

QTEST_GUILESS_MAIN(TestRetries)
#include "TestRetries.moc"
