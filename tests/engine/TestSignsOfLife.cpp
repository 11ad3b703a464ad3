#include "core/domain/Cause.h"
#include "core/engine/alerts/Heartbeat.h"
#include "core/engine/alerts/StatusPage.h"
#include "tests/engine/AlertFixture.h"

#include <QDir>
#include <QSysInfo>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

QString pageOf(const AlertFixture& f)
{
    return QString::fromUtf8(readFile(f.archivePath(u".pulldesk/status.html"_s)));
}

/// Lets time pass, and the calls that are then due come to their end.
qsizetype callsAfter(AlertFixture& f, Duration length)
{
    f.clock.advance(length);
    f.engine->wake();
    waitUntil([&] { return f.engine->isIdle() && !f.engine->isSending(); });
    return f.hook.count("/ping");
}

void setHeartbeat(AlertFixture& f)
{
    must(f.desk.alerts.setHeartbeatUrl(toText(f.hook.url("/ping"))));
}

} // namespace

/// The heartbeat and the status page, by which others can tell that Pulldesk has stopped.
class TestSignsOfLife : public QObject
{
    Q_OBJECT

private slots:
    void theHeartbeatIsRegular()
    {
        AlertFixture f;
        setHeartbeat(f);
        QCOMPARE(callsAfter(f, 0s), 1);
        QCOMPARE(callsAfter(f, Heartbeat::interval - 1s), 1);
        f.advance(1s);
        f.awaitPost(2);
        QCOMPARE(f.hook.requests().constLast().method, "GET");
    }

    void thereIsNoHeartbeatWhilePullsCannotGoOn()
    {
        AlertFixture f;
        f.pull({f.add("/a.pdf")});
        must(f.desk.queue.pause());
        setHeartbeat(f);
        QCOMPARE(callsAfter(f, 1h), 0);
        must(f.desk.queue.resume(HoldScope::everything()));
        QCOMPARE(callsAfter(f, 0s), 1);

        QVERIFY(QDir().rename(f.scratchPath(u"archive"_s), f.scratchPath(u"away"_s)));
        QCOMPARE(callsAfter(f, 1h), 1);
        QVERIFY(QDir().rename(f.scratchPath(u"away"_s), f.scratchPath(u"archive"_s)));
        QCOMPARE(callsAfter(f, 1min), 2);
    }

    void aHeartbeatThatKeepsFailingIsANoticeUntilItWorks()
    {
        AlertFixture f;
        f.hook.failWith(404);
        setHeartbeat(f);
        QCOMPARE(callsAfter(f, 0s), 1);
        QCOMPARE(callsAfter(f, Heartbeat::retryInterval), 2);
        QCOMPARE(f.notices(), QString());
        QCOMPARE(callsAfter(f, Heartbeat::retryInterval), 3);
        QCOMPARE(f.notices(), u"heartbeat_failed"_s);
        f.acceptAll();
        QCOMPARE(callsAfter(f, Heartbeat::retryInterval), 4);
        QCOMPARE(f.notices(), QString());
    }

    void thePageSaysWhatIsThereAndWhatIsNot()
    {
        AlertFixture f;
        const DocumentId missing =
            must(f.desk.documents.add({.url = f.site.url("/b.pdf?token=9f8e7d6c5b4a"), .project = u"<b>Depot</b>"_s}))
                .document.id;
        f.pull({f.add("/a.pdf"), missing});
        must(f.desk.triage.note(f.letters(), u"They never pay"_s));
        must(f.desk.queue.pause());
        f.runUntilIdle();
        f.advance(1min);

        const QString page = pageOf(f);
        for (const QString& part :
             {u"Written 2026-03-02 12:01 (UTC+00:00) by Pulldesk on "_s + QSysInfo::machineHostName(),
              u"<td>Clinic</td><td>1</td><td>0</td><td>0</td><td>2026-03-02 12:00</td>"_s,
              u"<td>&lt;b&gt;Depot&lt;/b&gt;</td><td>0</td><td>1</td>"_s, f.holds().first().reason,
              u"<td>%1</td><td>1</td>"_s.arg(causeOf(ErrorCode::http(404), Obstacle::None).title)})
            QVERIFY2(page.contains(part), qPrintable(part + u'\n' + page));
        for (const auto hidden : {"9f8e7d6c5b4a"_L1, "never pay"_L1, "<b>"_L1, "<script"_L1, "src="_L1, "href="_L1})
            QVERIFY2(!page.contains(hidden), hidden.data());
    }

    void thePageIsRenewedWhileNothingHappensAndTellsOfAStop()
    {
        AlertFixture f;
        f.pull({f.add("/a.pdf")});
        f.advance(1min);
        f.advance(StatusPage::longestAge);
        QVERIFY(pageOf(f).contains("Written 2026-03-02 13:01"_L1));
        QVERIFY(!pageOf(f).contains("then stopped"_L1));
        f.stop();
        QVERIFY(pageOf(f).contains("then stopped"_L1));
    }

    void noPageGoesIntoAnotherFolder()
    {
        AlertFixture f;
        f.pull({f.add("/a.pdf")});
        QVERIFY(QDir().rename(f.scratchPath(u"archive"_s), f.scratchPath(u"away"_s)));
        QVERIFY(QDir().mkpath(f.archivePath(u".pulldesk"_s)));
        // The engine has not looked since, and takes the archive for sound.
        f.stop();
        f.restart();
        f.advance(2h);
        QCOMPARE(QDir(f.archivePath(u".pulldesk"_s)).entryList(QDir::Files), QStringList());
    }
};

QTEST_GUILESS_MAIN(TestSignsOfLife)
#include "TestSignsOfLife.moc"
