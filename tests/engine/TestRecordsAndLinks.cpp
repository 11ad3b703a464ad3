#include "core/engine/evidence/Gaps.h"
#include "core/store/Database.h"
#include "core/vendors/RecordPage.h"
#include "tests/engine/WatchFixture.h"
#include "tests/support/VendorTables.h"

using namespace pulldesk;
using namespace pulldesk::test;
using demo::SampleRecord;

namespace {

void addEveryKindOfRecord()
{
    using enum DocumentType;
    QTest::addColumn<AccountKind>("kind");
    QTest::addColumn<DocumentType>("type");
    for (const AccountKind kind : {AccountKind::Procore, AccountKind::Autodesk}) {
        for (const DocumentType type : {Rfi, Submittal, ChangeOrder, PayApp})
            QTest::addRow("%s %s", qPrintable(keyOf(kind)), qPrintable(keyOf(type))) << kind << type;
    }
}

QList<RecordDetail> recordsOf(const WatchFixture& f)
{
    return f.queries.recordDetails(f.queries.recordIds({}));
}

QList<SampleRecord>& samplesOf(WatchFixture& f)
{
    return f.vendor->state().projects.first().records;
}

qsizetype pageRevisions(const WatchFixture& f)
{
    return f.archiveFiles().filter(u".html"_s).size();
}

} // namespace

/// What a list gives besides its files' names: entries, caveats, and links that spare a call.
class TestRecordsAndLinks : public QObject
{
    Q_OBJECT

private slots:
    void aRecordIsOneEntryWithItsFiles_data() { addEveryKindOfRecord(); }
    void aRecordIsOneEntryWithItsFiles()
    {
        QFETCH(AccountKind, kind);
        QFETCH(DocumentType, type);
        WatchFixture f(kind, type);
        QVERIFY(f.check());
        const QList<RecordDetail> records = recordsOf(f);
        QCOMPARE(records.size(), std::ranges::count(samplesOf(f), type, &SampleRecord::type));
        qsizetype files = 0;
        for (const RecordDetail& record : records) {
            QVERIFY(record.entry.listed);
            QVERIFY(!record.entry.facts.status.isEmpty());
            QVERIFY(!record.entry.webPage.isEmpty());
            files += record.files.size();
            for (const DocumentRow& file : record.files)
                QCOMPARE(file.document.number, record.entry.number);
        }
        QCOMPARE(files, f.expectedFiles());

        f.vendor->closeRecord(f.project.id, type);
        QVERIFY(f.check());
        const QList<RecordDetail> later = recordsOf(f);
        QCOMPARE(later.size(), records.size());
        int changed = 0;
        for (qsizetype i = 0; i < later.size(); ++i)
            changed += later[i].entry.facts.status == records[i].entry.facts.status ? 0 : 1;
        QCOMPARE(changed, 1);

        f.vendor->removeRecord(f.project.id, type);
        QVERIFY(f.check());
        const auto isGone = [](const RecordDetail& record) { return !record.entry.listed; };
        QCOMPARE(recordsOf(f).size(), records.size());
        QCOMPARE(std::ranges::count_if(recordsOf(f), isGone), 1);
    }

    void anRfisPageIsRevisedOnlyWithItsText_data()
    {
        QTest::addColumn<AccountKind>("kind");
        QTest::newRow("procore") << AccountKind::Procore;
        QTest::newRow("autodesk") << AccountKind::Autodesk;
    }
    void anRfisPageIsRevisedOnlyWithItsText()
    {
        QFETCH(AccountKind, kind);
        WatchFixture f(kind, DocumentType::Rfi);
        QVERIFY(f.check());
        const qsizetype rfis = recordsOf(f).size();
        QCOMPARE(pageRevisions(f), rfis);

        f.vendor->closeRecord(f.project.id, DocumentType::Rfi);
        QVERIFY(f.nextRun(8 * 24h));
        QCOMPARE(pageRevisions(f), rfis);

        SampleRecord& rfi = *std::ranges::find(samplesOf(f), DocumentType::Rfi, &SampleRecord::type);
        rfi.answer = u"Use <b>W12</b> & weld."_s;
        rfi.updatedAt = toDateTime(f.clock.now());
        QVERIFY(f.nextRun());
        QCOMPARE(pageRevisions(f), rfis + 1);
        const QByteArray page = f.stored(f.queries.documentIds({.text = rfi.number + " (text)"_L1}).value(0));
        QVERIFY2(page.contains(rfi.question.toUtf8()) && page.contains("Use &lt;b&gt;W12&lt;/b&gt; &amp; weld."), page);
    }

    void aPageLoadsAndRunsNothing()
    {
        const QString hostile = u"</p><script>x</script><img src=//x>\x1b[2J"_s;
        const QByteArray page = RecordPage{hostile, hostile, hostile, {{hostile, hostile, {}, hostile}}}.html().content;
        QVERIFY2(!page.contains("<script") && !page.contains("<img") && !page.contains('\x1b'), page);
        QVERIFY(page.contains("default-src 'none'"));
    }

    void whatIsHiddenIsOnTheWatchAndInThePack_data()
    {
        QTest::addColumn<AccountKind>("kind");
        QTest::addColumn<DocumentType>("type");
        QTest::newRow("procore") << AccountKind::Procore << DocumentType::Submittal;
        QTest::newRow("autodesk") << AccountKind::Autodesk << DocumentType::Submittal;
        QTest::newRow("bluebeam") << AccountKind::Bluebeam << DocumentType::Other;
    }
    void whatIsHiddenIsOnTheWatchAndInThePack()
    {
        QFETCH(AccountKind, kind);
        QFETCH(DocumentType, type);
        WatchFixture f(kind, type, demo::SampleMaker::projectName(2));
        QVERIFY(f.check());
        const QStringList caveats = f.queries.caveatsOf(f.queries.watches().at(0).types.at(0));
        QVERIFY(!caveats.isEmpty());
        // Neither a pass over what has changed, nor one that opens no record, forgets them.
        for (const Duration after : {6h, 24h}) {
            QVERIFY(f.nextRun(after));
            QCOMPARE(f.queries.caveatsOf(f.queries.watches().at(0).types.at(0)), caveats);
            QVERIFY(f.caveat().contains(caveats.first()));
        }
        // Nor does a pack, where the list is overdue too.
        for (const Duration idle : {0h, 72h}) {
            f.engine.reset();
            f.clock.advance(idle);
            QString details;
            for (const Gap& gap : knownGaps(f.queries, f.project.name, {}))
                details += gap.detail;
            for (const QString& caveat : caveats)
                QVERIFY(details.contains(caveat));
            f.restart();
        }
    }

    void aFileKnownByItsFormerKeyIsNotPulledAgain()
    {
        ONLY_ON_SQLITE("Only the first release gave such keys, and the test makes them with SQLite's JSON.");
        WatchFixture f(AccountKind::Procore, DocumentType::Submittal);
        QVERIFY(f.check());
        const int downloads = f.vendor->downloadsServed();
        // The last part of an attachment's locator is its other id.
        Database(f.folder.database())
            .execute(u"UPDATE vendor_files SET key = record_key || '/' || o.id, marker = o.id, stored_marker = o.id "
                     "FROM (SELECT document_id AS file, CAST(locator AS TEXT) ->> '$[#-1]' AS id FROM vendor_files) o "
                     "WHERE document_id = o.file AND o.id != ''"_s);
        QVERIFY(f.nextRun(8 * 24h));
        QCOMPARE(f.vendor->downloadsServed(), downloads);
        QCOMPARE(f.queries.documentIds({}).size(), f.expectedFiles());
        QCOMPARE(f.count(Health::Current), f.expectedFiles());
    }

    void filesFollowTheirFolderAtTheVendor()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::Takeoff);
        QVERIFY(f.check());
        std::ranges::find(samplesOf(f), DocumentType::Takeoff, &SampleRecord::type)->folders.first() = u"Precon"_s;
        QVERIFY(f.check());
        QCOMPARE(f.archiveFiles().filter(u"/Precon/"_s).size(), 1);
        QCOMPARE(f.archiveFiles().size(), f.expectedFiles());
    }

    void aListsLinksSpareTheCalls_data()
    {
        QTest::addColumn<DocumentType>("type");
        QTest::newRow("sheets") << DocumentType::DrawingSet;
        QTest::newRow("documents") << DocumentType::Other;
    }
    void aListsLinksSpareTheCalls()
    {
        QFETCH(DocumentType, type);
        WatchFixture f(AccountKind::Procore, type);
        f.vendor->fillFirstProject({{type, 150, 1}});
        QVERIFY(f.check());
        QCOMPARE(f.count(Health::Current), 150);
        QVERIFY2(f.calls() <= 15, qPrintable(QString::number(f.calls())));
    }

    void anExpiredLinkCostsNoAttempt()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::DrawingSet);
        f.setPolicy({.maxAttempts = 1});
        f.changeSettings([](Settings& settings) { settings.maxPerHost = 1; });
        int refused = 0;
        f.vendor->setFault([&](const demo::Request& request) -> std::optional<demo::Reply> {
            if (request.path().startsWith("/storage/") && refused++ == 0)
                f.vendor->expireLinks();
            return std::nullopt;
        });
        QVERIFY(f.check());
        QCOMPARE(f.failures(), QString());
        QCOMPARE(f.count(Health::Current), f.expectedFiles());
        // The page's other links are not tried.
        QStringList histories;
        for (const DocumentId id : f.queries.documentIds({}))
            histories << f.history(id);
        QCOMPARE(histories.count(u"1 stored"_s), f.expectedFiles() - 1);
        QCOMPARE(histories.first(), u"1 http_403, 1 stored"_s);
    }

    void filesAreCurrentWhileALongFirstPassGoesOn()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::Other);
        f.vendor->fillFirstProject({{DocumentType::Other, 30, 1}});
        f.vendor->state().mostRows = 3;
        f.vendor->setFault([&](const demo::Request& request) {
            const bool isLatePage = request.target.contains("page=9&");
            return isLatePage ? std::optional(retryAfter(429, 20h)) : std::nullopt;
        });
        f.pull({f.listing});
        QVERIFY(f.isListHalfRead());
        const qsizetype stored = f.queries.revisions().size();
        QVERIFY(stored > 0);
        f.advance(1h);
        QCOMPARE(f.count(Health::Current), stored);
        f.advance(6h);
        QCOMPARE(f.count(Health::Current), 0);
    }
};

QTEST_GUILESS_MAIN(TestRecordsAndLinks)
#include "TestRecordsAndLinks.moc"
