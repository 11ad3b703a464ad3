#include "core/archive/ArchiveClaim.h"
#include "core/engine/KnownArchive.h"
#include "core/engine/evidence/ArchiveMove.h"
#include "tests/support/EngineFixture.h"

#include <QDir>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

QByteArrayList contentsOf(const EngineFixture& f)
{
    QByteArrayList contents;
    for (const QString& path : f.archiveFiles())
        contents << readFile(f.archivePath(path));
    std::ranges::sort(contents);
    return contents;
}

void swapArchiveFor(const EngineFixture& f, const QString& other, const QString& keptAs)
{
    QVERIFY(QDir().rename(f.scratchPath(u"archive"_s), f.scratchPath(keptAs)));
    QVERIFY(QDir().rename(f.scratchPath(other), f.scratchPath(u"archive"_s)));
}

} // namespace

/// Which folder is the archive, and who else writes to it.
class TestArchiveIdentity : public QObject
{
    Q_OBJECT

private slots:
    void otherFolderAtItsPathIsWaitedOut_data()
    {
        QTest::addColumn<QString>("stray");
        QTest::newRow("a stray file") << u".directory"_s;
        QTest::newRow("chosen while unmounted") << u".pulldesk/in-use.json"_s;
        QTest::newRow("another archive") << u".pulldesk/identity"_s;
    }
    void otherFolderAtItsPathIsWaitedOut()
    {
        QFETCH(QString, stray);
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        writeFile(f.scratchPath("mount/"_L1 + stray), "other");
        swapArchiveFor(f, u"mount"_s, u"share"_s);
        f.site.put("/a.pdf", pdf("second"));
        f.pull({id});
        QCOMPARE(f.row(id).standing, Standing::ArchiveAway);
        QCOMPARE(f.row(id).hold.value().cause, HoldCause::Archive);
        QCOMPARE(f.site.requests().size(), 1);

        swapArchiveFor(f, u"share"_s, u"mount"_s);
        f.advance(2s);
        QCOMPARE(f.stored(id), pdf("second"));
        QCOMPARE(f.row(id).health, Health::Current);
    }

    void folderThatAPersonVouchesForIsTheArchiveFromThenOn()
    {
        EngineFixture f;
        const QList<DocumentId> ids = f.addMany("/", 2);
        f.pull(ids);
        QVERIFY(QDir().mkpath(f.scratchPath(u"new"_s)));
        swapArchiveFor(f, u"new"_s, u"old"_s);
        f.pull({ids.first()});
        must(f.desk.queue.resume(HoldScope::archive()));
        f.runUntilIdle();
        QCOMPARE(f.row(ids.first()).health, Health::Current);
        QCOMPARE(f.row(ids.last()).standing, Standing::FileLost);

        swapArchiveFor(f, u"old"_s, u"new"_s);
        f.advance(1min);
        QCOMPARE(f.holdCauses(), u"archive"_s);
    }

    void choosingAnotherFolderShowsWhatItLacks()
    {
        ONLY_ON_SQLITE("A team's member only chooses its way to the same archive.");
        EngineFixture f;
        const QList<DocumentId> ids = f.addMany("/", 2);
        f.pull(ids);
        f.stop();
        writeFile(f.scratchPath(u"copy/Clinic/RFIs/1.pdf"_s), f.stored(ids.first()));
        f.changeSettings([&](Settings& settings) { settings.archiveDir = f.scratchPath(u"copy"_s); });
        QCOMPARE(f.row(ids.first()).health, Health::Current);
        QCOMPARE(f.row(ids.last()).standing, Standing::FileLost);
    }

    void earlierRevisionOfTheSameSizeInAChosenFolderIsNotCurrent()
    {
        ONLY_ON_SQLITE("A team's member only chooses its way to the same archive.");
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        f.site.put("/a.pdf", pdf("/b.pdf"));
        f.pull({id});
        f.stop();
        const Revision current = f.row(id).revision.value();
        QCOMPARE(pdf("/a.pdf").size(), current.size);
        overwrite(f.scratchPath("copy/"_L1 + current.path), pdf("/a.pdf"));
        f.changeSettings([&](Settings& settings) { settings.archiveDir = f.scratchPath(u"copy"_s); });
        QCOMPARE(f.row(id).standing, Standing::FileLost);
    }

    void folderThatWasMovedFromIsNoArchiveAndSaysWhereThatWent()
    {
        EngineFixture f;
        f.pull({f.add("/a.pdf")});
        f.stop();
        const ArchiveFolder asABackupKnowsIt = f.queries.archive();
        const QString moved = f.scratchPath(u"moved"_s);
        must(moveArchive(f.desk, moved));
        QVERIFY(asABackupKnowsIt.checkIsThere().error().message.contains(QDir::toNativeSeparators(moved)));

        Stores stores(f.folder.database());
        QVERIFY2(!chosenArchive(stores, asABackupKnowsIt.root()).check(), "Resuming must not make it the archive.");

        must(moveArchive(f.desk, asABackupKnowsIt.root()));
        QVERIFY(f.queries.archive().checkIsThere());
    }

    void claimGoesByTheArchivesClockAndNotTheClaimants_data()
    {
        QTest::addColumn<int>("minutesAhead");
        QTest::newRow("ahead") << 6;
        QTest::newRow("behind") << -6;
        QTest::newRow("days behind") << -5000;
    }
    void claimGoesByTheArchivesClockAndNotTheClaimants()
    {
        QFETCH(int, minutesAhead);
        EngineFixture f;
        must(ArchiveClaim(ArchiveFolder(f.archivePath()), f.scratchPath(u"elsewhere"_s))
                 .take(f.clock.now() + minutesAhead * 1min, true));
        f.restart();
        QCOMPARE(f.holdCauses(), u"archive_in_use"_s);
    }

    void nothingIsWrittenToASynchronisedArchiveAtRest()
    {
        EngineFixture f;
        QVERIFY(QDir().mkpath(f.archivePath(u".stfolder"_s)));
        f.restart();
        const DocumentId id = f.add("/a.pdf");
        f.pull({id});
        f.advance(1min);

        // Any file that is made or removed would give the folder a new time.
        const QString working = f.archivePath(u".pulldesk"_s);
        const auto state = [&] {
            return std::pair(QFileInfo(working).lastModified(), readFile(working + "/in-use.json"_L1));
        };
        const auto before = state();
        for (int minute = 0; minute < 10; ++minute)
            f.advance(1min);
        QVERIFY(state() == before);

        f.pull({id});
        QVERIFY(state().second != before.second);
    }

    void twoDataFoldersStoreEachVersionOnce()
    {
        ONLY_ON_SQLITE("A team keeps all others out of its archive.");
        EngineFixture first;
        EngineFixture second;
        first.stop();
        second.stop();
        second.changeSettings([&](Settings& settings) { settings.archiveDir = first.archivePath(); });
        (void)second.track(first.site.url("/other.pdf"));
        const QHash<EngineFixture*, DocumentId> ids{{&first, first.track(first.site.url("/a.pdf"))},
                                                    {&second, second.track(first.site.url("/a.pdf"))}};

        QByteArrayList versions;
        const QList<QList<EngineFixture*>> turns{
            {&first}, {&second, &first}, {&second}, {&first, &second}, {&first, &second}};
        for (const QList<EngineFixture*>& turn : turns) {
            first.site.put("/a.pdf", versions.emplace_back(pdf(QByteArray::number(versions.size()))));
            for (EngineFixture* f : turn) {
                f->restart();
                f->pull({ids[f]});
                f->stop();
                QCOMPARE(f->row(ids[f]).health, Health::Current);
                QCOMPARE(readFile(first.archivePath(f->row(ids[f]).revision->path)), versions.last());
            }
        }
        std::ranges::sort(versions);
        QVERIFY(contentsOf(first) == versions);
        must(first.desk.queue.markRead({NoticeKind::AlwaysChanging}));
        const Notice notice = first.queries.status().notices.at(0);
        QCOMPARE(notice.kind, NoticeKind::OtherWorkstation);
        QVERIFY(notice.message.contains(second.folder.path()));
    }
};

QTEST_GUILESS_MAIN(TestArchiveIdentity)
#include "TestArchiveIdentity.moc"
