#include "tests/support/EngineFixture.h"

#include <QDir>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

QString noticesOf(const EngineFixture& f)
{
    QStringList kinds;
    for (const Notice& notice : f.queries.status().notices)
        kinds << keyOf(notice.kind);
    return kinds.join(u", ");
}

} // namespace

/// Trouble that belongs to no document stays in sight until it is read or cured.
class TestNotices : public QObject
{
    Q_OBJECT

private slots:
    void crashIsToldAndAStopIsNot()
    {
        EngineFixture f;
        f.pull({f.add("/a.pdf")});
        f.stop();
        f.restart();
        QCOMPARE(noticesOf(f), QString());

        f.restart();
        f.stop();
        f.restart();
        QCOMPARE(noticesOf(f), u"crash"_s);
        must(f.desk.queue.markRead({NoticeKind::Crash}));
        QCOMPARE(noticesOf(f), QString());
    }

    void failedBackupIsToldUntilOneSucceeds()
    {
        EngineFixture f;
        f.stop();
        QVERIFY(QDir(f.folder.backupsPath()).removeRecursively());
        writeFile(f.folder.backupsPath(), "in the way");
        f.restart();
        f.stop();
        QCOMPARE(noticesOf(f), u"backup_failed"_s);

        QVERIFY(QFile::remove(f.folder.backupsPath()));
        f.restart();
        f.stop();
        QCOMPARE(noticesOf(f), QString());
    }

    void daysWithNothingRunningAreToldDuringAndAfter()
    {
        EngineFixture f;
        (void)f.add("/a.pdf", Every{1h});
        f.runUntilIdle();
        f.stop();
        f.clock.advance(63h);
        QCOMPARE(noticesOf(f), QString());
        f.clock.advance(34h);
        QCOMPARE(noticesOf(f), u"not_running"_s);

        f.restart();
        const Notice notice = f.queries.status().notices.at(0);
        QVERIFY(notice.since == FakeClock::start);
        QVERIFY2(notice.message.contains("4 days"_L1), qPrintable(notice.message));
    }

    void restThatWasReadIsNotToldAgainAtOnce()
    {
        EngineFixture f;
        (void)f.add("/a.pdf", Every{1h});
        f.stop();
        f.clock.advance(96h);
        must(f.desk.queue.markRead({NoticeKind::NotRunning}));
        f.restart();
        QCOMPARE(noticesOf(f), QString());
    }

    void engineThatRunsForDaysIsNoRest()
    {
        EngineFixture f;
        (void)f.add("/a.pdf", Every{24h * 7});
        for (int day = 0; day < 5; ++day)
            f.advance(24h);
        QCOMPARE(noticesOf(f), QString());
    }
};

QTEST_GUILESS_MAIN(TestNotices)
#include "TestNotices.moc"
