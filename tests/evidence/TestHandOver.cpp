#include "core/archive/ArchiveClaim.h"
#include "core/engine/evidence/Backup.h"
#include "core/engine/evidence/Setup.h"
#include "core/engine/evidence/Verify.h"
#include "tests/evidence/Office.h"

#include <QStringEncoder>
#include <QSysInfo>
#include <QTest>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

std::optional<Hold> holdOnArchiveInUse(const Desk& desk)
{
    const QList<Hold> holds = desk.queries.status().holds;
    const auto found = std::ranges::find(holds, HoldCause::ArchiveInUse, &Hold::cause);
    return found == holds.end() ? std::nullopt : std::optional(*found);
}

/// Something of every kind that a set-up holds.
bool furnish(Office& office, Workstation& station)
{
    Desk& desk = station.desk;
    Settings settings = desk.settings.current();
    settings.maxPerHost = 2;
    settings.nameTemplate = u"{title} {number}"_s;
    const auto policy = RetryPolicy::create({.maxAttempts = 7, .baseDelay = 250ms, .repollAfter = 2h});
    const auto files =
        desk.accounts.save({.name = u"Files"_s, .baseUrl = office.url({}), .tokenEnv = u"FILES_TOKEN"_s});
    const auto vendor = desk.accounts.save(
        {.name = u"GC"_s, .kind = AccountKind::Procore, .baseUrl = office.url({}), .authUrl = office.url({})});
    if (!policy || !files || !vendor)
        return false;
    station.track(u"a.pdf"_s, {.type = DocumentType::PayApp,
                               .project = u"Tower"_s,
                               .number = u"007"_s,
                               .title = u"Façade"_s,
                               .account = files->id,
                               .schedule = Every{15min},
                               .ifMatch = "\"v1\"",
                               .pulling = false});
    station.track(u"b.pdf"_s);
    const WatchRequest watch{
        vendor->id, {u"1/2"_s, u"Tower"_s}, {{DocumentType::Rfi, {}}, {DocumentType::Other, u"*.pdf"_s}}, Every{1h}};
    return desk.settings.save(settings) && desk.settings.savePolicies({{DocumentType::Rfi, *policy}})
           && desk.watches.save(watch);
}

QByteArray setupOf(const Office& office, Desk& desk)
{
    const QString path = office.path(u"exported.json"_s);
    return exportSetup(desk, path) ? readAll(path) : QByteArray();
}

} // namespace

class TestHandOver : public QObject
{
    Q_OBJECT

private slots:
    void colleagueDownloadsNothingTwice()
    {
        Office office;
        Workstation first(office, u"first"_s);
        office.publish(u"a.pdf"_s);
        first.track(u"a.pdf"_s);
        QVERIFY(first.pull());
        QCOMPARE(errorOf(backUp(first.desk, office.path(u"backup.db"_s))), QString());
        QVERIFY(first.stop());
        const QStringList files = filesIn(office.archive());
        QCOMPARE(office.takeDownloads(), {u"a.pdf"_s});

        Workstation colleague(office, u"colleague"_s, office.path(u"backup.db"_s));
        QVERIFY(colleague.pull());
        QCOMPARE(colleague.engine.tally().unchanged, 1);
        QCOMPARE(office.takeDownloads(), QStringList());
        QCOMPARE(filesIn(office.archive()), files);
    }

    void olderBackupDuplicatesNoFile()
    {
        Office office;
        Workstation first(office, u"first"_s);
        for (const QString& name : {u"same.pdf"_s, u"revised.pdf"_s, u"twice.pdf"_s, u"late.pdf"_s})
            first.track(name);
        for (const QString& name : {u"same.pdf"_s, u"revised.pdf"_s, u"twice.pdf"_s})
            office.publish(name);
        QVERIFY(first.pull());
        QVERIFY(backUp(first.desk, office.path(u"backup.db"_s)));
        office.publish(u"revised.pdf"_s, 2);
        office.publish(u"twice.pdf"_s, 2);
        office.publish(u"late.pdf"_s);
        QVERIFY(first.pull());
        office.publish(u"twice.pdf"_s, 3);
        QVERIFY(first.pull() && first.stop());
        const QStringList files = filesIn(office.archive());
        QCOMPARE(files.size(), 7);
        office.takeDownloads();

        Workstation colleague(office, u"colleague"_s, office.path(u"backup.db"_s));
        QCOMPARE(repair(colleague.desk, verifyArchive(colleague.desk, {})->faults)->size(), 2);
        QVERIFY(colleague.pull());
        QCOMPARE(office.takeDownloads(), (QStringList{u"late.pdf"_s, u"revised.pdf"_s, u"twice.pdf"_s}));
        QCOMPARE(filesIn(office.archive()), files);
        const VerifyReport report = *verifyArchive(colleague.desk, {});
        QCOMPARE(report.checked, 6);
        QCOMPARE(report.faults.size(), 0);
    }

    void olderBackupKeepsItsRevisionWhenTheVendorHasMovedOnAgain()
    {
        Office office;
        Workstation first(office, u"first"_s);
        const DocumentId id = first.track(u"a.pdf"_s);
        office.publish(u"a.pdf"_s);
        QVERIFY(first.pull());
        QVERIFY(backUp(first.desk, office.path(u"backup.db"_s)));
        office.publish(u"a.pdf"_s, 2);
        QVERIFY(first.pull() && first.stop());
        office.publish(u"a.pdf"_s, 3);

        Workstation colleague(office, u"colleague"_s, office.path(u"backup.db"_s));
        QVERIFY(colleague.pull());
        QCOMPARE(readAll(colleague.fileOf(id, 1)), Office::content(u"a.pdf"_s, 1));
        QCOMPARE(readAll(colleague.fileOf(id, 2)), Office::content(u"a.pdf"_s, 3));
        const QStringList unrecorded = filesIn(office.archive()).filter(u"(changed)"_s);
        QCOMPARE(unrecorded.size(), 1);
        QCOMPARE(readAll(office.archive() + u'/' + unrecorded.first()), Office::content(u"a.pdf"_s, 2));
    }

    void sharedSettingsAreTakenWithoutTouchingAFile()
    {
        Office office;
        Workstation station(office, u"site"_s);
        Settings shared = station.desk.settings.current();
        shared.maxPerHost = 2;
        shared.archiveDir = office.path(u"chosen a moment ago"_s);
        shared.caFile = office.path(u"absent.pem"_s);
        QCOMPARE(errorOf(station.desk.settings.adopt(shared)), QString());
        QCOMPARE(station.desk.settings.current().maxPerHost, 2);
        QCOMPARE(station.desk.settings.current().archiveDir, office.archive());
        QVERIFY(!QFileInfo::exists(shared.archiveDir));
    }

    void secondWorkstationIsStoppedAndCanTakeOver()
    {
        Office office;
        office.publish(u"a.pdf"_s);
        office.publish(u"b.pdf"_s);
        Workstation first(office, u"first"_s);
        first.track(u"a.pdf"_s);
        QVERIFY(first.pull());
        office.takeDownloads();

        Workstation second(office, u"second"_s);
        second.track(u"b.pdf"_s);
        QVERIFY(second.desk.queue.pullEverything() && second.engine.start());
        QTRY_VERIFY_WITH_TIMEOUT(holdOnArchiveInUse(second.desk), 60'000);
        const QString reason = holdOnArchiveInUse(second.desk)->reason;
        QVERIFY(reason.contains(QSysInfo::machineHostName()) && reason.contains(first.desk.folder().path()));
        QCOMPARE(errorOf(repair(second.desk, {})), reason);
        QCOMPARE(office.takeDownloads(), QStringList());

        QVERIFY(second.desk.queue.resume(HoldScope::archive()));
        QVERIFY(second.drain());
        QCOMPARE(office.takeDownloads(), {u"b.pdf"_s});
        QVERIFY(first.stop() && first.engine.start());
        QTRY_VERIFY_WITH_TIMEOUT(holdOnArchiveInUse(first.desk), 60'000);
        QVERIFY(holdOnArchiveInUse(first.desk)->reason.contains(second.desk.folder().path()));
    }

    void repairAsksTheArchiveWhoIsUsingIt()
    {
        Office office;
        office.publish(u"a.pdf"_s);
        Workstation first(office, u"first"_s);
        const DocumentId document = first.track(u"a.pdf"_s);
        QVERIFY(first.pull() && first.stop());
        const QString file = first.fileOf(document);
        writeAll(file, "marked up");
        const QList<FileFault> faults = verifyArchive(first.desk, {})->faults;

        const ArchiveClaim other(first.desk.queries.archive(), office.path(u"second"_s));
        QVERIFY(other.take(first.desk.queries.now()));
        QVERIFY(!holdOnArchiveInUse(first.desk));
        QVERIFY(errorOf(repair(first.desk, faults)).contains(office.path(u"second"_s)));
        QCOMPARE(readAll(file), "marked up");
        QCOMPARE(first.desk.queries.pullIds().size(), 0);

        QVERIFY(first.engine.start());
        QTRY_VERIFY_WITH_TIMEOUT(holdOnArchiveInUse(first.desk), 60'000);
        QVERIFY(first.stop());
        QFile claim(first.desk.queries.archive().workingPath(u"in-use.json"_s));
        QVERIFY(claim.open(QIODevice::ReadWrite));
        QVERIFY(claim.setFileTime(toDateTime(first.desk.queries.now() - 2 * ArchiveClaim::lifetime),
                                  QFileDevice::FileModificationTime));
        QVERIFY(holdOnArchiveInUse(first.desk));
        QCOMPARE(errorOf(repair(first.desk, faults)), QString());
        QCOMPARE(first.desk.queries.pullIds(), {document});
        QVERIFY(!QFile::exists(file));
    }

    void backupReplacesOnlyABackup()
    {
        Office office;
        Workstation station(office, u"first"_s);
        const Workstation other(office, u"other"_s);
        const QString notes = office.path(u"notes.txt"_s);
        writeAll(notes, "Keep me");
        const auto refusal = [&](const QString& path) { return errorOf(backUp(station.desk, path)); };
        QVERIFY(refusal(office.path(u"other/../first/pulldesk.db"_s)).contains(u"database in use"));
        QVERIFY(refusal(station.desk.folder().databasePath() + u"-wal"_s).contains(u"database in use"));
        for (const QString& path : {notes, other.desk.folder().databasePath(), office.archive()})
            QVERIFY(refusal(path).contains(u"not a Pulldesk backup"));
        QVERIFY(refusal(office.path(u"nowhere/backup.db"_s)).contains(u"no folder"));
        QVERIFY(refusal({}).contains(u"needs a file name"));
        QCOMPARE(readAll(notes), "Keep me");

        const QString backup = office.path(u"backup.db"_s);
        QCOMPARE(refusal(backup), QString());
        station.track(u"a.pdf"_s);
        QCOMPARE(refusal(backup), QString());
        QCOMPARE(Workstation(office, u"restored"_s, backup).documents().size(), 1);
    }

    void setupTravelsWithoutSecretsOrPaths()
    {
        Office office;
        Workstation first(office, u"first"_s);
        QVERIFY(furnish(office, first));
        const QByteArray setup = setupOf(office, first.desk);
        QVERIFY(!setup.contains(office.path({}).toUtf8()));
        QVERIFY(!setup.contains(first.desk.queries.accounts().first().secretKey.toUtf8()));
        const QString path = office.path(u"setup.json"_s);
        writeAll(path, setup);

        Workstation second(office, u"second"_s);
        const auto report = importSetup(second.desk, path);
        QCOMPARE(errorOf(report), QString());
        QVERIFY(report->summary().contains(u"Added 2 accounts, 1 watch and 2 documents; updated 0"));
        QCOMPARE(second.desk.settings.current(), first.desk.settings.current());
        QCOMPARE(second.desk.settings.policies()[DocumentType::Rfi].fields(),
                 first.desk.settings.policies()[DocumentType::Rfi].fields());
        QCOMPARE(DocumentDetails(*second.desk.queries.document(second.documents().first())),
                 DocumentDetails(*first.desk.queries.document(first.documents().first())));
        QCOMPARE(second.desk.queries.watches().first().types.last().rule, u"*.pdf"_s);

        writeAll(path,
                 QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(QString::fromUtf8(setup)));
        QCOMPARE(importSetup(second.desk, path)->summary(), SetupReport().summary());
        QCOMPARE(setupOf(office, second.desk), setup);
        QVERIFY(errorOf(readWorkbook(path)).contains(u"import-setup"));
    }

    void setupNeverRedirectsAnAccount()
    {
        Office office;
        Workstation station(office, u"first"_s);
        QVERIFY(furnish(office, station));
        const QList<Account> accounts = station.desk.queries.accounts();
        const QString path = office.path(u"setup.json"_s);
        writeAll(path,
                 setupOf(office, station.desk).replace("FILES_TOKEN", "OTHER_TOKEN").replace(R"("007")", R"("008")"));
        QCOMPARE(importSetup(station.desk, path)->accountsKept, {u"Files"_s});
        QCOMPARE(station.desk.queries.accounts(), accounts);
        QCOMPARE(station.desk.queries.document(station.documents().first())->number, u"008"_s);
    }

    void badSetupChangesNothing_data()
    {
        QTest::addColumn<QByteArray>("good");
        QTest::addColumn<QByteArray>("bad");
        QTest::addColumn<QString>("cause");
        const auto row = [](const char* good, const char* bad, const char* cause) {
            QTest::newRow(cause) << QByteArray(good) << QByteArray(bad) << QString::fromLatin1(cause);
        };
        row(R"("version": 1)", R"("version": 2)", "newer version");
        row(R"("version": 1)", R"("version" 1)", "damaged at byte");
        row("pulldesk-setup", "other", "not a Pulldesk set-up");
        row("max_per_host", "max_per_hots", R"(settings: "max_per_hots" is not a known field)");
        row(R"("max_per_host": 2)", R"("max_per_host": 0)", "max-per-host must be");
        row(R"("max_attempts": 7)", R"("max_attempts": 7.5)", "entry 1: max_attempts: It must be a whole number");
        row(R"("max_attempts": 7)", R"("max_attempts": 70)", "policies: RFI");
        row(R"("name": "GC")", R"("name": "Files")", "is there twice");
        row(R"("account": "GC")", R"("account": "Nobody")", "watches: entry 1: There is no account");
        row(R"("url": "http:)", R"("url": "ftp:)", "documents: entry 1: url");
        row("/b.pdf", "/a.pdf", "documents: entry 2: Its URL is there twice");
    }

    void badSetupChangesNothing()
    {
        QFETCH(QByteArray, good);
        QFETCH(QByteArray, bad);
        QFETCH(QString, cause);
        Office office;
        Workstation first(office, u"first"_s);
        QVERIFY(furnish(office, first));
        const QString path = office.path(u"setup.json"_s);
        writeAll(path, setupOf(office, first.desk).replace(good, bad));

        Workstation second(office, u"second"_s);
        const QByteArray before = setupOf(office, second.desk);
        const QString refusal = errorOf(importSetup(second.desk, path));
        QVERIFY2(refusal.contains(cause), qPrintable(refusal));
        QCOMPARE(setupOf(office, second.desk), before);
    }
};

QTEST_GUILESS_MAIN(TestHandOver)
#include "TestHandOver.moc"
