#include "tests/support/EngineFixture.h"

#include <QFileInfo>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

constexpr const char* setPath = "/set.pdf";
constexpr qsizetype setSize = qsizetype(12) << 20;
constexpr qsizetype firstBytes = 300'000;

qint64 rangeStart(const demo::Request& request)
{
    return request.headers.value("Range").replace("bytes=", "").replace("-", "").toLongLong();
}

/// A large file whose replies stall after their first bytes, until the site is healed.
struct SlowSet : EngineFixture
{
    QByteArray content = noisyPdf(1, setSize);
    DocumentId id = track(site.url(setPath));
    /// May change the reply to a request; the first is number 1.
    std::function<void(int nth, demo::Reply&)> spoil;

    SlowSet()
    {
        setPolicy({.maxAttempts = 1});
        site.put(setPath, content);
        site.setFault([this](const demo::Request& request) {
            demo::Reply reply = site.serve(request);
            if (request.path() == setPath) {
                reply.cutAfter = firstBytes;
                reply.stall = true;
                if (spoil)
                    spoil(request.nth, reply);
            }
            return reply;
        });
    }

    QString partPath() const { return queries.archive().workingPath(queries.archive().partName(row(id).document)); }

    void begin()
    {
        startPull(id);
        waitUntil([path = partPath()] { return QFileInfo(path).size() > 0; });
    }

    /// Lets the engine see that the first connection is slow.
    void splitInto(qsizetype requests)
    {
        clock.advance(50ms);
        waitUntil([&] { return site.count(setPath) >= requests; });
    }

    /// Until the island of the last segment is on disk.
    void awaitIslands()
    {
        waitUntil([path = partPath()] { return QFileInfo(path).size() > setSize * 5 / 6; });
    }

    void finish()
    {
        site.heal();
        QVERIFY(drain());
        QVERIFY(stored(id) == content);
    }
};

} // namespace

class TestSegments : public QObject
{
    Q_OBJECT

private slots:
    void segmentsAreOneAttemptAndOneRow()
    {
        SlowSet f;
        QList<TransferProgress> shown;
        connect(f.engine.get(), &Engine::progressed, this, [&](const auto& progress) { shown = progress; });
        f.begin();
        f.splitInto(6);
        f.awaitIslands();
        f.clock.advance(200ms);
        QCOMPARE(shown.size(), 1);
        QCOMPARE(shown.first().total, f.content.size());
        QVERIFY(shown.first().received > firstBytes);
        QCOMPARE(f.queries.status().running, 1);

        f.finish();
        QCOMPARE(f.history(f.id), u"1 stored"_s);
        const Attempt attempt = f.queries.attempts(f.id).first();
        QCOMPARE(attempt.bytes, f.content.size());
        QCOMPARE(attempt.statusCode, 200);
        for (const demo::Request& request : f.site.requests().mid(1))
            QCOMPARE(request.headers.value("If-Range"), "\"1\"");
    }

    void isNotSplit_data()
    {
        QTest::addColumn<QByteArray>("field");
        QTest::addColumn<QByteArray>("value");
        QTest::addColumn<int>("maxSegments");
        QTest::newRow("switched off") << "Server"_ba
                                      << "any"_ba << 1;
        QTest::newRow("no ranges") << "Accept-Ranges"_ba
                                   << "none"_ba << 6;
        QTest::newRow("a weak validator") << "ETag"_ba
                                          << "W/\"1\""_ba << 6;
        QTest::newRow("a quota") << "X-RateLimit-Remaining"_ba
                                 << "500"_ba << 6;
    }
    void isNotSplit()
    {
        QFETCH(QByteArray, field);
        QFETCH(QByteArray, value);
        QFETCH(int, maxSegments);
        SlowSet f;
        f.changeSettings([&](Settings& settings) { settings.maxSegments = maxSegments; });
        f.spoil = [&](int, demo::Reply& reply) {
            reply.headers.fields.removeIf([&](const auto& each) { return each.first == field; });
            reply.headers.add(field, value);
        };
        f.begin();
        f.clock.advance(50ms);
        f.finish();
        QCOMPARE(f.site.count(setPath), 1);
    }

    void aRefusedRangeCostsOneRequest_data()
    {
        QTest::addColumn<int>("status");
        QTest::newRow("ignored") << 200;
        QTest::newRow("from another offset") << 206;
        QTest::newRow("redirected") << 302;
        QTest::newRow("an expired link") << 403;
        QTest::newRow("too many connections") << 503;
    }
    void aRefusedRangeCostsOneRequest()
    {
        QFETCH(int, status);
        SlowSet f;
        f.spoil = [&](int nth, demo::Reply& reply) {
            demo::Request other{.target = setPath};
            if (status == 206)
                other.headers.add("Range", "bytes=1000-");
            if (nth > 1) {
                reply = f.site.serve(other);
                reply.status = status;
            }
        };
        f.begin();
        f.splitInto(2);
        f.clock.advance(50ms);
        f.finish();
        QCOMPARE(f.site.count(setPath), 2);
        QCOMPARE(f.history(f.id), u"1 stored"_s);
    }

    void theFirst429HoldsTheHostAndIsNotCharged()
    {
        SlowSet f;
        f.spoil = [](int nth, demo::Reply& reply) {
            if (nth == 2)
                reply = retryAfter(429, 30s);
        };
        f.begin();
        f.splitInto(2);
        f.runUntilIdle();
        QCOMPARE(f.holdCauses(), u"throttled"_s);
        f.advance(29s);
        QCOMPARE(f.site.count(setPath), 2);

        // Another document's success does not bring the segments back.
        const DocumentId small = f.add("/small.pdf");
        must(f.desk.queue.pull({small}));
        f.clock.advance(1s);
        waitUntil([&] { return QFileInfo(f.partPath()).size() > firstBytes; });
        f.clock.advance(50ms);
        f.finish();
        QCOMPARE(f.site.count(setPath), 3);
        QCOMPARE(f.history(f.id), u"1 http_429, 1 stored"_s);
    }

    void aFileThatChangesIsNotStitched_data()
    {
        QTest::addColumn<bool>("honoursIfRange");
        QTest::newRow("the whole new file") << true;
        QTest::newRow("a part of the new file") << false;
    }
    void aFileThatChangesIsNotStitched()
    {
        QFETCH(bool, honoursIfRange);
        SlowSet f;
        f.begin();
        f.site.put(setPath, f.content = noisyPdf(2, setSize));
        f.spoil = [&](int nth, demo::Reply& reply) {
            demo::Request request = f.site.requests().last();
            request.headers.fields.removeIf([](const auto& field) { return field.first == "If-Range"; });
            if (nth == 2 && !honoursIfRange)
                reply = f.site.serve(request);
        };
        f.splitInto(3);
        QCOMPARE(f.site.requests().last().headers.value("Range"), "");
        f.finish();
        QCOMPARE(f.history(f.id), u"1 truncated, 1 stored"_s);
    }

    void aFileThatChangesBehindOpenRepliesIsNotKept()
    {
        SlowSet f;
        f.begin();
        f.splitInto(6);
        f.awaitIslands();
        f.site.put(setPath, f.content = noisyPdf(2, setSize));
        f.finish();
        QCOMPARE(f.history(f.id), u"1 truncated, 1 stored"_s);
    }

    void aWaitAtTheLastQuestionLosesNoBytes()
    {
        SlowSet f;
        f.begin();
        f.splitInto(6);
        f.awaitIslands();
        f.site.setFault([&, refused = false](const demo::Request& request) mutable {
            const bool refuses = rangeStart(request) == f.content.size() - 1 && !std::exchange(refused, true);
            return refuses ? std::optional(retryAfter(429, 30s)) : std::nullopt;
        });
        f.site.releaseStalled();
        QVERIFY(f.drain());
        QVERIFY(f.stored(f.id) == f.content);
        QCOMPARE(f.history(f.id), u"1 http_429, 1 stored"_s);
        QCOMPARE(f.queries.attempts(f.id).last().bytes, 1);
    }

    void aPinnedVersionIsNotReplacedMidway()
    {
        SlowSet f;
        const DocumentDetails pinned{.url = f.site.url("/set.pdf?pinned"), .project = u"Clinic"_s, .ifMatch = "\"1\""};
        f.id = must(f.desk.documents.add(pinned)).document.id;
        f.begin();
        f.site.put(setPath, noisyPdf(2, setSize));
        f.splitInto(3);
        f.runUntilIdle();
        QCOMPARE(f.history(f.id), u"1 truncated, 1 http_412"_s);
        QCOMPARE(f.archiveFiles(), QStringList());
    }

    void aRangeThatEndsEarlyIsNotReliedOn()
    {
        SlowSet f;
        f.spoil = [&](int nth, demo::Reply& reply) {
            if (nth == 1)
                return;
            const qint64 first = rangeStart(f.site.requests().last());
            reply.body.truncate(2 * firstBytes);
            reply.headers.fields.removeIf([](const auto& field) { return field.first == "Content-Range"; });
            reply.headers.add(
                "Content-Range",
                u"bytes %1-%2/%3"_s.arg(first).arg(first + reply.body.size() - 1).arg(f.content.size()).toLatin1());
        };
        f.begin();
        f.splitInto(2);
        f.clock.advance(50ms);
        f.finish();
        QCOMPARE(f.site.count(setPath), 2);
        QCOMPARE(f.history(f.id), u"1 stored"_s);
    }

    void aWaitInAnyRefusalOfASegmentIsObeyed()
    {
        SlowSet f;
        f.spoil = [](int nth, demo::Reply& reply) {
            if (nth == 2)
                reply = retryAfter(403, 8s);
        };
        f.begin();
        f.splitInto(2);
        f.site.setFault({});
        f.runUntilIdle();
        f.advance(7s);
        QCOMPARE(f.site.count(setPath), 2);
        f.finish();
    }

    void aSplitAttemptThatFailsIsFollowedByAPlainOne()
    {
        SlowSet f;
        f.setPolicy({.maxAttempts = 2});
        f.begin();
        f.splitInto(6);
        waitUntil([&] {
            f.clock.advance(301s);
            return f.history(f.id).startsWith("1 read_timeout"_L1);
        });
        f.clock.advance(10s);
        waitUntil([&] { return f.queries.attempts(f.id).size() == 2 && f.site.count(setPath) == 7; });
        f.clock.advance(50ms);
        f.finish();
        QCOMPARE(f.site.count(setPath), 7);
    }

    void aCutSegmentIsLeftToTheOneBehindIt()
    {
        SlowSet f;
        f.spoil = [](int nth, demo::Reply& reply) { reply.stall = nth != 4; };
        f.begin();
        f.splitInto(6);
        f.finish();
        QCOMPARE(f.history(f.id), u"1 stored"_s);
    }

    void segmentsKeepWithinTheSlots_data()
    {
        QTest::addColumn<int>("inAll");
        QTest::addColumn<int>("perHost");
        QTest::newRow("of the host") << 12 << 3;
        QTest::newRow("in all") << 3 << 6;
    }
    void segmentsKeepWithinTheSlots()
    {
        QFETCH(int, inAll);
        QFETCH(int, perHost);
        SlowSet f;
        f.changeSettings([&](Settings& settings) {
            settings.maxParallel = inAll;
            settings.maxPerHost = perHost;
        });
        f.begin();
        f.splitInto(3);
        const DocumentId small = f.add("/small.pdf");
        f.startPull(small);
        QCOMPARE(f.site.count("/small.pdf"), 1);
        QCOMPARE(f.site.count(setPath), 3);
        QCOMPARE(f.history(f.id), u"1 running"_s);
        f.finish();
        QCOMPARE(f.history(f.id), u"1 stored"_s);
    }

    void islandsSurviveAStop_data()
    {
        QTest::addColumn<bool>("losesPower");
        QTest::addColumn<int>("maxSegments");
        QTest::newRow("intact") << false << 6;
        QTest::newRow("switched off meanwhile") << false << 1;
        QTest::newRow("never written out") << true << 6;
    }
    void islandsSurviveAStop()
    {
        QFETCH(bool, losesPower);
        QFETCH(int, maxSegments);
        SlowSet f;
        f.begin();
        f.splitInto(6);
        f.awaitIslands();
        f.stop();
        const QByteArray part = readFile(f.partPath());
        if (losesPower)
            writeFile(f.partPath(), part.left(firstBytes) + QByteArray(part.size() - firstBytes, '\0'));
        f.changeSettings([&](Settings& settings) { settings.maxSegments = maxSegments; });
        f.site.heal();
        f.restart();
        f.finish();
        QCOMPARE(f.history(f.id), u"1 interrupted, 1 stored"_s);
        QCOMPARE(rangeStart(f.site.requests().at(6)), firstBytes);
        const qint64 fetchedAgain = f.queries.attempts(f.id).last().bytes;
        QCOMPARE(fetchedAgain == f.content.size() - firstBytes, losesPower);
    }

    void cancelEndsEverySegment()
    {
        SlowSet f;
        f.begin();
        f.splitInto(6);
        must(f.desk.queue.cancel({f.id}));
        f.runUntilIdle();
        f.advance(1min);
        QCOMPARE(f.history(f.id), u"1 cancelled"_s);
        QCOMPARE(f.site.count(setPath), 6);
    }

    void silenceIsAReadTimeout()
    {
        SlowSet f;
        f.begin();
        f.splitInto(6);
        waitUntil([&] {
            f.clock.advance(301s);
            return !f.letters().isEmpty();
        });
        QCOMPARE(f.history(f.id), u"1 read_timeout"_s);
    }
};

QTEST_GUILESS_MAIN(TestSegments)
#include "TestSegments.moc"
