#include "core/engine/evidence/Backup.h"
#include "tests/support/EngineFixture.h"

#include <QSysInfo>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

QStringList linesAbout(const QString& backup)
{
    QStringList lines;
    for (const BackupFact& fact : describeBackup(must(inspectBackup(backup)), QTimeZone::utc()))
        lines << fact.label + ": "_L1 + fact.text;
    return lines;
}

} // namespace

class TestBackupStamp : public QObject
{
    Q_OBJECT

private slots:
    void saysWhoMadeItAndWhatItHolds()
    {
        EngineFixture f;
        f.pull(f.addMany("/a", 2));
        f.advance(1h);
        const QString path = f.scratchPath(u"backup.db"_s);
        must(backUp(f.desk, path));
        QCOMPARE(linesAbout(path),
                 (QStringList{u"Made: 2026-03-02 13:00"_s, "By: "_L1 + Desk::currentUser(),
                              "Workstation: "_L1 + QSysInfo::machineHostName(), u"Latest activity: 2026-03-02 12:00"_s,
                              u"Knows of: 1 project, 2 documents, 2 revisions, 0 accounts"_s}));
        QCOMPARE(revisionsAfter(must(inspectBackup(path)), f.desk), 0);
        f.pull({f.add("/b.pdf")});
        QCOMPARE(revisionsAfter(must(inspectBackup(path)), f.desk), 1);
    }

    void dailyBackupIsPulldesksOwn()
    {
        const QTemporaryDir scratch;
        const DataFolder folder(scratch.path());
        must(folder.prepare());
        must(folder.backUpDaily(FakeClock::start));
        const QStringList lines = linesAbout(folder.backups().at(0));
        QCOMPARE(lines.first(2), (QStringList{u"Made: 2026-03-02 12:00"_s, u"By: Pulldesk, as a daily backup"_s}));
        QCOMPARE(lines.at(3), u"Latest activity: None"_s);
    }

    void restoredDatabaseDoesNotPassForTheBackup()
    {
        const QTemporaryDir scratch;
        const DataFolder folder(scratch.path());
        must(folder.prepare());
        must(folder.backUpDaily(FakeClock::start));
        must(folder.restore(folder.backups().at(0)));
        QVERIFY(linesAbout(folder.databasePath()).at(0).contains(u"does not say when"));
    }
};

QTEST_GUILESS_MAIN(TestBackupStamp)
#include "TestBackupStamp.moc"
