#include "app/demo/Catalogue.h"
#include "app/demo/DemoVendor.h"
#include "tests/demo/WebClient.h"

#include <QJsonDocument>
#include <QJsonObject>

#include <atomic>
#include <list>

using namespace Qt::StringLiterals;
using namespace pulldesk;
using namespace pulldesk::demo;

namespace {

/// Stands still until it is advanced, and may be read from the vendor's thread.
class SteppedClock final : public Clock
{
public:
    Instant now() const override { return Instant(1'800'000'000s) + uptime(); }
    Duration uptime() const override { return m_uptime; }
    QTimeZone zone() const override { return QTimeZone::utc(); }
    std::unique_ptr<Timer> makeTimer(std::function<void()> onTimeout) override
    {
        return SystemClock().makeTimer(std::move(onTimeout));
    }

    void advance(Duration step) { m_uptime = uptime() + step; }

private:
    std::atomic<Duration> m_uptime{};
};

struct Visit
{
    SteppedClock clock;
    DemoVendor vendor{clock};
    WebClient client;

    QList<QUrl> urls(const std::function<bool(const CatalogueEntry&)>& isWanted) const
    {
        const QList<CatalogueEntry> entries = catalogue();
        QList<QUrl> result;
        for (const RegisterRow& row : vendor.documents()) {
            if (!row.url.isEmpty() && isWanted(entries.at(row.row - 1)))
                result += row.url;
        }
        return result;
    }

    QUrl url(Quirk quirk) const
    {
        return urls([quirk](const CatalogueEntry& entry) { return entry.quirk == quirk; }).value(0);
    }
};

bool isWholePdf(const Answer& answer)
{
    return answer.status == 200 && answer.body.startsWith("%PDF-") && answer.body.endsWith("%%EOF\n");
}

} // namespace

class TestDemoVendor : public QObject
{
    Q_OBJECT

private slots:
    void listsDistinctDocumentsOfEveryType()
    {
        const SystemClock clock;
        const DemoVendor vendor(clock);
        QVERIFY(vendor.isListening());
        QSet<QUrl> urls;
        QSet<QString> types;
        qsizetype expected = 0;
        for (const RegisterRow& row : vendor.documents()) {
            if (row.url.isEmpty()) {
                ++expected;
                continue;
            }
            QCOMPARE(row.url.host(), u"127.0.0.1"_s);
            QVERIFY(!QStringList({row.project, row.number, row.title, row.schedule}).contains(QString()));
            urls += row.url;
            if (row.type)
                types += keyOf(*row.type);
        }
        QCOMPARE(urls.size() + expected, vendor.documents().size());
        QCOMPARE(expected, 7);
        QCOMPARE_GE(urls.size(), 70);
        QCOMPARE(types.size(), allOf<DocumentType>().size());
    }

    void firstPassBringsDocumentsAndFailuresButNoOutage()
    {
        const Visit visit;
        const QList<QUrl> urls = visit.urls([](const CatalogueEntry& entry) {
            return entry.site != Site::Throttled && entry.quirk != Quirk::LargeAndSlow;
        });
        // A client each, because after a cut body Qt fails every request that is queued for the same host.
        std::list<WebClient> clients;
        QList<QNetworkReply*> replies;
        for (const QUrl& url : urls)
            replies += clients.emplace_back().start(url);

        QSet<QByteArray> pdfs;
        QMap<int, int> refusalsByStatus;
        QMap<int, int> transientByPort;
        for (QNetworkReply* reply : std::as_const(replies)) {
            const Answer answer = WebClient::finish(reply);
            if (isWholePdf(answer))
                pdfs += answer.body;
            else if (answer.status >= 500 || answer.error == QNetworkReply::RemoteHostClosedError)
                ++transientByPort[reply->url().port()];
            else
                ++refusalsByStatus[answer.status];
        }
        QCOMPARE(pdfs.size(), 74);
        QCOMPARE(refusalsByStatus, (QMap<int, int>{{200, 1}, {302, 3}, {403, 5}, {404, 3}, {410, 1}}));
        QCOMPARE(transientByPort.size(), 4);
        for (const int count : std::as_const(transientByPort))
            QCOMPARE_LT(count, 3);
    }

    void answersInTurn_data()
    {
        QTest::addColumn<Quirk>("quirk");
        QTest::addColumn<QList<int>>("statuses");
        QTest::newRow("fails once") << Quirk::FailsOnce << QList{500, 200};
        QTest::newRow("fails twice") << Quirk::FailsTwice << QList{502, 502, 200};
        QTest::newRow("fails three times") << Quirk::FailsThreeTimes << QList{504, 504, 504, 200};
        QTest::newRow("published late") << Quirk::PublishedLate << QList{404, 200};
        QTest::newRow("granted late") << Quirk::GrantedLate << QList{403, 200};
        QTest::newRow("missing") << Quirk::Missing << QList<int>(3, 404);
        QTest::newRow("forbidden") << Quirk::Forbidden << QList<int>(3, 403);
        QTest::newRow("withdrawn") << Quirk::Withdrawn << QList<int>(3, 410);
        QTest::newRow("unavailable") << Quirk::Unavailable << QList<int>(9, 503);
    }

    void answersInTurn()
    {
        QFETCH(Quirk, quirk);
        QFETCH(QList<int>, statuses);
        Visit visit;
        for (const int status : std::as_const(statuses)) {
            const Answer answer = visit.client.get(visit.url(quirk));
            QCOMPARE(answer.status, status);
            QVERIFY(isWholePdf(answer) || QJsonDocument::fromJson(answer.body).object().contains(u"message"));
            QCOMPARE(answer.headers.value("Retry-After"), QByteArray());
        }
    }

    void cutsABodyOnce()
    {
        Visit visit;
        QCOMPARE(visit.client.get(visit.url(Quirk::CutOnce)).error, QNetworkReply::RemoteHostClosedError);
        QVERIFY(isWholePdf(visit.client.get(visit.url(Quirk::CutOnce))));
    }

    void resumesTheLargeSet()
    {
        Visit visit;
        const QUrl url = visit.url(Quirk::LargeAndSlow);
        const Answer start = visit.client.get(url, {{{"Range", "bytes=0-4"}}});
        QCOMPARE(start.body, "%PDF-");
        const Answer end =
            visit.client.get(url, {{{"Range", "bytes=39990000-"}, {"If-Range", start.headers.value("ETag")}}});
        QCOMPARE(end.status, 206);
        QVERIFY(end.body.endsWith("%%EOF\n"));
    }

    void revisesAfterAWhile()
    {
        Visit visit;
        const QUrl url = visit.url(Quirk::Revised);
        const Answer first = visit.client.get(url);
        const Headers condition{{{"If-None-Match", first.headers.value("ETag")}}};
        QCOMPARE(visit.client.get(url, condition).status, 304);
        visit.clock.advance(30s);
        const Answer second = visit.client.get(url, condition);
        QVERIFY(isWholePdf(second));
        QVERIFY(second.body != first.body);
    }

    void throttlesOneHostUntilTheStatedTime()
    {
        Visit visit;
        const QUrl url = visit.urls([](const CatalogueEntry& entry) { return entry.site == Site::Throttled; }).value(0);
        for (const char* remaining : {"5", "4", "3", "2"})
            QCOMPARE(visit.client.get(url).headers.value("X-Rate-Limit-Remaining"), remaining);
        visit.clock.advance(500ms);
        const Answer refusal = visit.client.get(url);
        QCOMPARE(refusal.status, 429);
        QCOMPARE(refusal.headers.value("Retry-After"), "15");
        QCOMPARE(refusal.headers.value("X-Rate-Limit-Reset"), "1800000015");
        QVERIFY(isWholePdf(visit.client.get(visit.url(Quirk::Revised))));

        visit.clock.advance(14s);
        QCOMPARE(visit.client.get(url).status, 429);
        visit.clock.advance(500ms);
        for (const int status : {200, 200, 200, 200, 200, 200, 429})
            QCOMPARE(visit.client.get(url).status, status);
    }

    void redirectsToALinkThatExpires()
    {
        Visit visit;
        const QUrl url = visit.url(Quirk::SignedLink);
        const QUrl link = QUrl::fromEncoded(visit.client.get(url).headers.value("Location"));
        QCOMPARE_NE(link.port(), url.port());
        QVERIFY(isWholePdf(visit.client.get(link)));
        QCOMPARE(visit.client.get(link.adjusted(QUrl::RemoveQuery)).status, 403);
        visit.clock.advance(6min);
        QCOMPARE(visit.client.get(link).status, 403);
    }

    void redirectsInALoop()
    {
        Visit visit;
        const auto follow = [&](const QUrl& url) {
            return url.resolved(QUrl::fromEncoded(visit.client.get(url).headers.value("Location")));
        };
        const QUrl url = visit.url(Quirk::RedirectLoop);
        QCOMPARE_NE(follow(url), url);
        QCOMPARE(follow(follow(url)), url);
    }

    void stopsInTheMiddleOfATransfer()
    {
        const SystemClock clock;
        auto vendor = std::make_unique<DemoVendor>(clock);
        WebClient client;
        QNetworkReply* reply = client.start(vendor->documents().constFirst().url);
        QTRY_VERIFY_WITH_TIMEOUT(reply->bytesAvailable() > 0, patienceMs);
        vendor.reset();
        QCOMPARE(WebClient::finish(reply).error, QNetworkReply::RemoteHostClosedError);
    }
};

QTEST_GUILESS_MAIN(TestDemoVendor)
#include "TestDemoVendor.moc"
