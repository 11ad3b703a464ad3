#include "app/demo/server/LoopbackServer.h"
#include "app/demo/server/SamplePdf.h"
#include "tests/demo/WebClient.h"

#include <QSignalSpy>
#include <QTcpSocket>

using namespace Qt::StringLiterals;
using namespace pulldesk;
using namespace pulldesk::demo;

namespace {

Handler always(const Reply& reply)
{
    return [reply](const Request&) { return reply; };
}

/// All that the server sends until it closes; nothing if it does not close.
QByteArray converse(const LoopbackServer& server, const QByteArray& requests)
{
    QTcpSocket socket;
    socket.setProxy(QNetworkProxy::NoProxy);
    socket.connectToHost(QHostAddress::LocalHost, static_cast<quint16>(server.url().port()));
    socket.write(requests);
    const bool closed = QTest::qWaitFor([&] { return socket.state() == QTcpSocket::UnconnectedState; }, patienceMs);
    return closed ? socket.readAll() : QByteArray();
}

} // namespace

class TestLoopbackServer : public QObject
{
    Q_OBJECT

private slots:
    void countsRequestsByTargetOnOneConnection()
    {
        LoopbackServer server([](const Request& request) { return Reply{.body = QByteArray::number(request.nth)}; });
        WebClient client;
        QCOMPARE(client.get(server.url(u"/a"_s)).body, "1");
        QCOMPARE(client.get(server.url(u"/a?x=%20"_s)).body, "1");
        QCOMPARE(client.get(server.url(u"/a"_s)).body, "2");
        QCOMPARE(server.findChildren<QTcpSocket*>().size(), 1);
    }

    void carriesLargeBodiesBothWays()
    {
        const LoopbackServer server([](const Request& request) { return Reply{.body = request.body}; });
        const QByteArray content = samplePdf(u"A-101"_s, {}, 3'000'000);
        WebClient client;
        QNetworkRequest request(server.url());
        request.setRawHeader("Content-Type", "application/pdf");
        QVERIFY(WebClient::finish(client.network().post(request, content)).body == content);
    }

    void framesReplies_data()
    {
        QTest::addColumn<QByteArray>("method");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("wire");
        QTest::newRow("200") << "GET"_ba << 200 << "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\nbody"_ba;
        QTest::newRow("HEAD") << "HEAD"_ba << 200 << "HTTP/1.1 200 OK\r\nContent-Length: 4\r\n\r\n"_ba;
        QTest::newRow("204") << "GET"_ba << 204 << "HTTP/1.1 204 No Content\r\n\r\n"_ba;
        QTest::newRow("304") << "GET"_ba << 304 << "HTTP/1.1 304 Not Modified\r\n\r\n"_ba;
    }

    void framesReplies()
    {
        QFETCH(QByteArray, method);
        QFETCH(int, status);
        QFETCH(QByteArray, wire);
        const LoopbackServer server(always({.status = status, .body = "body"}));
        const QByteArray line = method + " / HTTP/1.1\r\n";
        QCOMPARE(converse(server, line + "\r\n" + line + "Connection: close\r\n\r\n"), wire + wire);
    }

    void refusesBadRequests_data()
    {
        QTest::addColumn<QByteArray>("request");
        QTest::addColumn<QByteArray>("start");
        QTest::newRow("not HTTP") << "hello\r\n\r\n"_ba
                                  << "HTTP/1.1 400"_ba;
        QTest::newRow("no colon") << "GET / HTTP/1.1\r\nHost\r\n\r\n"_ba
                                  << "HTTP/1.1 400"_ba;
        QTest::newRow("negative length") << "PUT / HTTP/1.1\r\nContent-Length: -1\r\n\r\n"_ba
                                         << "HTTP/1.1 411"_ba;
        QTest::newRow("huge body") << "PUT / HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n"_ba
                                   << "HTTP/1.1 413"_ba;
        QTest::newRow("endless head") << QByteArray(65'537, 'x') << "HTTP/1.1 431"_ba;
    }

    void refusesBadRequests()
    {
        QFETCH(QByteArray, request);
        QFETCH(QByteArray, start);
        const LoopbackServer server(always({}));
        QCOMPARE(converse(server, request).left(start.size()), start);
    }

    void cutsABody()
    {
        const LoopbackServer server(always({.body = "0123456789", .cutAfter = 4}));
        QCOMPARE(converse(server, "GET / HTTP/1.1\r\n\r\n"), "HTTP/1.1 200 OK\r\nContent-Length: 10\r\n\r\n0123");
    }

    void stallsUntilReleased()
    {
        LoopbackServer server(always({.body = "0123456789", .cutAfter = 4, .stall = true}));
        WebClient client;
        QNetworkReply* reply = client.start(server.url());
        QTRY_COMPARE_WITH_TIMEOUT(reply->bytesAvailable(), 4, patienceMs);
        QVERIFY(reply->isRunning());
        server.releaseStalled();
        const Answer answer = WebClient::finish(reply);
        QCOMPARE(answer.error, QNetworkReply::NoError);
        QCOMPARE(answer.body, "0123456789");
    }

    void sendsRawBytes()
    {
        const LoopbackServer server(always({.body = "unused", .raw = "not HTTP"}));
        QCOMPARE(converse(server, "GET / HTTP/1.1\r\n\r\n"), "not HTTP");
    }

    void pacesASlowBody()
    {
        // Whole, this would take more than a day.
        const LoopbackServer server(always({.body = QByteArray(10'000'000, 'x'), .bytesPerSecond = 100}));
        WebClient client;
        const QNetworkReply* reply = client.start(server.url());
        QTRY_VERIFY_WITH_TIMEOUT(reply->bytesAvailable() >= 10, patienceMs);
        QCOMPARE_LT(reply->bytesAvailable(), 10'000);
    }

    void servesFiles_data()
    {
        QTest::addColumn<Headers>("headers");
        QTest::addColumn<int>("status");
        QTest::addColumn<QByteArray>("body");
        QTest::addColumn<QByteArray>("contentRange");
        const auto row = [](const char* name, const Headers& headers, int status, const QByteArray& body = {},
                            const QByteArray& contentRange = {}) {
            QTest::newRow(name) << headers << status << body << contentRange;
        };
        const QByteArray whole = "0123456789";
        row("plain", {}, 200, whole);
        row("unchanged", {{{"If-None-Match", R"("v0", W/"v1")"}}}, 304);
        row("changed", {{{"If-None-Match", R"("v0")"}}}, 200, whole);
        row("pinned", {{{"If-Match", R"("v1")"}}}, 200, whole);
        row("pinned to another", {{{"If-Match", R"("v0")"}}}, 412);
        row("pinned weakly", {{{"If-Match", R"(W/"v1")"}}}, 412);
        row("resumed", {{{"Range", "bytes=7-"}, {"If-Range", R"("v1")"}}}, 206, "789", "bytes 7-9/10");
        row("resumed too late", {{{"Range", "bytes=7-"}, {"If-Range", R"("v0")"}}}, 200, whole);
        row("middle", {{{"Range", "bytes=2-3"}}}, 206, "23", "bytes 2-3/10");
        row("over the end", {{{"Range", "bytes=8-99"}}}, 206, "89", "bytes 8-9/10");
        row("suffix", {{{"Range", "bytes=-2"}}}, 206, "89", "bytes 8-9/10");
        row("past the end", {{{"Range", "bytes=10-"}}}, 416, {}, "bytes */10");
        row("backwards", {{{"Range", "bytes=5-2"}}}, 200, whole);
    }

    void servesFiles()
    {
        QFETCH(Headers, headers);
        const LoopbackServer server([](const Request& request) { return serveFile(request, "0123456789", R"("v1")"); });
        const Answer answer = WebClient().get(server.url(), headers);
        QTEST(answer.status, "status");
        QTEST(answer.body, "body");
        QTEST(answer.headers.value("Content-Range"), "contentRange");
    }

    void samplePdfsFollowTheirText()
    {
        const QByteArray pdf = samplePdf(u"Café (east)"_s, {}, 50'000);
        QVERIFY(pdf.contains(R"((Caf\351 \050east\051))"));
        QCOMPARE_GE(pdf.size(), 50'000);
        QVERIFY(pdf == samplePdf(u"Café (east)"_s, {}, 50'000));
        QVERIFY(samplePdf(u"東"_s) != samplePdf(u"西"_s));

        const qsizetype tableOffset = pdf.split('\n').rbegin()[2].toLongLong();
        QCOMPARE(pdf.mid(tableOffset, 5), "xref\n");
    }
};

QTEST_GUILESS_MAIN(TestLoopbackServer)
#include "TestLoopbackServer.moc"
