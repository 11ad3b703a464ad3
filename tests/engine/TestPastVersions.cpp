#include "core/engine/evidence/Gaps.h"
#include "core/store/Database.h"
#include "tests/engine/WatchFixture.h"
#include "tests/support/VendorTables.h"

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

void addEveryFileWithVersions()
{
    QTest::addColumn<AccountKind>("kind");
    QTest::addColumn<DocumentType>("type");
    for (const AccountKind kind : vendorKinds) {
        for (const DocumentType type : {DocumentType::DrawingSet, DocumentType::Other})
            QTest::addRow("%s %s", qPrintable(keyOf(kind)), qPrintable(keyOf(type))) << kind << type;
    }
}

void publish(WatchFixture& f, int versions)
{
    for (int i = 0; i < versions; ++i)
        f.vendor->publishNewVersion(f.project.id, f.request().rules.firstKey());
}

/// Those of the document that has the most.
QList<Revision> longestHistory(const WatchFixture& f)
{
    QList<Revision> longest;
    for (const DocumentId id : f.queries.documentIds({})) {
        if (const QList<Revision> revisions = f.queries.revisions(id); revisions.size() > longest.size())
            longest = revisions;
    }
    return longest;
}

void setWithPast(WatchFixture& f, bool withPast)
{
    WatchRequest request = f.request();
    request.withPast = withPast;
    must(f.desk.watches.save(request));
}

/// Fails the download of each version but the listed ones, with 404.
void loseEarlierVersions(WatchFixture& f)
{
    f.changeSettings([](Settings& settings) { settings.maxPerHost = 1; });
    f.vendor->setFault([left = f.expectedFiles()](const demo::Request& request) mutable {
        return request.path().startsWith("/objects/") && left-- <= 0 ? std::optional(demo::Reply{404}) : std::nullopt;
    });
}

/// One document has so many versions, each once, in the issuer's order, and nothing else is amiss.
void checkHistory(const WatchFixture& f, qsizetype count)
{
    const QList<Revision> revisions = longestHistory(f);
    QCOMPARE(f.failures(), QString());
    QCOMPARE(revisions.size(), count);
    QSet<QString> labels;
    for (qsizetype i = 0; i < count; ++i) {
        const Revision& revision = revisions[i];
        const QByteArray bytes = readFile(f.archivePath(revision.path));
        QVERIFY2(bytes.contains("(" + QByteArray::number(i + 1) + ") Tj"), qPrintable(revision.path));
        QCOMPARE(revision.sequence, i + 1);
        QCOMPARE(revision.current, i + 1 == count);
        QCOMPARE(revision.path.contains("/Superseded/"_L1), !revision.current);
        QVERIFY(!revision.edition.label.isEmpty());
        QVERIFY(revision.current || revision.edition.issuedOn.isValid());
        labels << revision.edition.label;
    }
    QCOMPARE(labels.size(), count);
    QCOMPARE(f.count(Health::Current), f.expectedFiles());
    QCOMPARE(f.archiveFiles().size(), f.expectedFiles() + count - 1);
    QCOMPARE(f.queries.watches().at(0).types.at(0).pastToCome, 0);
}

} // namespace

/// The versions that a vendor's file had before it was pulled, or between two pulls.
class TestPastVersions : public QObject
{
    Q_OBJECT

private slots:
    void followTheCurrentSet_data() { addEveryFileWithVersions(); }
    void followTheCurrentSet()
    {
        QFETCH(AccountKind, kind);
        QFETCH(DocumentType, type);
        WatchFixture f(kind, type);
        f.changeSettings([](Settings& settings) { settings.maxPerHost = 1; });
        publish(f, 3);
        QVERIFY(f.check());
        checkHistory(f, 4);
        const QList<Revision> all = f.queries.revisions();
        QVERIFY(std::ranges::is_partitioned(all, &Revision::current));
        QCOMPARE(std::ranges::count(all, true, &Revision::backfilled), 3);
        QCOMPARE(f.queries.newsSince({}).added, f.expectedFiles());
        QCOMPARE(f.queries.newsSince({}).superseded, 0);

        const int downloads = f.vendor->downloadsServed();
        const qsizetype attempts = f.fileAttempts();
        QVERIFY(f.nextRun(8 * 24h));
        QCOMPARE(f.vendor->downloadsServed(), downloads);
        QCOMPARE(f.fileAttempts(), attempts);
    }

    void oneThatCameAndWentBetweenTwoRunsIsKept_data() { addEveryFileWithVersions(); }
    void oneThatCameAndWentBetweenTwoRunsIsKept()
    {
        QFETCH(AccountKind, kind);
        QFETCH(DocumentType, type);
        WatchFixture f(kind, type);
        QVERIFY(f.check());
        const int downloads = f.vendor->downloadsServed();
        publish(f, 2);
        QVERIFY(f.nextRun());
        checkHistory(f, 3);
        QCOMPARE(f.vendor->downloadsServed(), downloads + 2);
    }

    void anArchiveThatNeverKnewItsVersionsGainsNoDuplicate_data() { addEveryFileWithVersions(); }
    void anArchiveThatNeverKnewItsVersionsGainsNoDuplicate()
    {
        QFETCH(AccountKind, kind);
        QFETCH(DocumentType, type);
        WatchFixture f(kind, type);
        setWithPast(f, false);
        for (const int versions : {1, 2}) {
            publish(f, versions);
            QVERIFY(f.check());
        }
        const QList<Revision> before = longestHistory(f);
        QCOMPARE(before.size(), 2);
        // As the first release left its superseded revisions.
        Database(f.folder.database())
            .execute(u"UPDATE revisions SET marker = '', label = '', issued_on = '' WHERE NOT current"_s);

        setWithPast(f, true);
        QVERIFY(f.nextRun());
        checkHistory(f, 4);
        for (const Revision& old : before)
            QCOMPARE(f.queries.revision(old.id).value_or(Revision()).path, old.path);
    }

    void oneThatFailsIsADeadLetterAndKeepsNoOtherBack()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::DrawingSet);
        publish(f, 2);
        int downloads = 0;
        f.vendor->setFault([&, current = f.expectedFiles()](const demo::Request& request) {
            const bool isSecondVersion =
                request.path().startsWith("/objects/") && ++downloads > current && downloads <= current + 3;
            return isSecondVersion ? std::optional(demo::Reply{downloads == current + 3 ? 404 : 500}) : std::nullopt;
        });
        f.changeSettings([](Settings& settings) { settings.maxPerHost = 1; });
        QVERIFY(f.check());
        QCOMPARE(f.failures(), u"open http_404"_s);
        QVERIFY(f.queries.deadLetterRows(f.letters()).at(0).document.title.endsWith("(earlier: Rev 1)"_L1));
        QCOMPARE(longestHistory(f).size(), 2);
        QCOMPARE(f.count(Health::Current), f.expectedFiles());
        const QList<Gap> gaps = knownGaps(f.queries, f.project.name, {});
        QVERIFY(gaps.value(0).detail.contains("earlier revision"_L1));

        const qsizetype attempts = f.fileAttempts();
        QVERIFY(f.nextRun());
        QCOMPARE(f.fileAttempts(), attempts);
        must(f.desk.triage.requeue(f.letters()));
        QVERIFY(f.drain());
        QCOMPARE(f.failures(), u"resolved http_404"_s);
        QStringList labels;
        for (const Revision& revision : longestHistory(f))
            labels << revision.edition.label;
        QCOMPARE(labels.join(u' '), u"0 1 2"_s);
    }

    void revisionsKnownByOtherMarkersGainNoDuplicate()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::DrawingSet);
        setWithPast(f, false);
        for (const int versions : {0, 1, 1}) {
            publish(f, versions);
            QVERIFY(f.check());
        }
        Database(f.folder.database()).execute(u"UPDATE revisions SET marker = 'x' || marker WHERE NOT current"_s);
        setWithPast(f, true);
        QVERIFY(f.nextRun());
        checkHistory(f, 3);
    }

    void aRevisionWithoutALabelGainsItsIssuers()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::DrawingSet);
        QVERIFY(f.check());
        Database(f.folder.database()).execute(u"UPDATE revisions SET label = '', issued_on = ''"_s);
        publish(f, 1);
        QVERIFY(f.nextRun());
        checkHistory(f, 2);
    }

    void aTwinThatIsRecognisedLateMovesToItsPlace()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::DrawingSet);
        setWithPast(f, false);
        for (const int versions : {1, 1}) {
            publish(f, versions);
            QVERIFY(f.check());
        }
        Database(f.folder.database()).execute(u"UPDATE revisions SET marker = '' WHERE NOT current"_s);
        f.vendor->setFault([left = 2](const demo::Request& request) mutable {
            return request.path().startsWith("/objects/") && left-- > 0 ? std::optional(demo::Reply{404})
                                                                        : std::nullopt;
        });
        setWithPast(f, true);
        QVERIFY(f.nextRun());
        QCOMPARE(f.failures(), u"open http_404"_s);
        must(f.desk.triage.requeue(f.letters()));
        QVERIFY(f.drain());
        QStringList labels;
        for (const Revision& revision : longestHistory(f))
            labels << revision.edition.label;
        QCOMPARE(labels.join(u' '), u"0 1 2"_s);
    }

    void twinsThatAreReenqueuedTogetherAreStoredOnce()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::DrawingSet);
        publish(f, 2);
        loseEarlierVersions(f);
        QVERIFY(f.check());
        QCOMPARE(f.letters().size(), 2);

        f.changeSettings([](Settings& settings) { settings.maxPerHost = 6; });
        f.vendor->setFault([](const demo::Request& request) {
            const demo::Reply same{.status = 200, .body = "%PDF-1.4\nThe same\n%%EOF\n"};
            return request.path().startsWith("/objects/") ? std::optional(same) : std::nullopt;
        });
        must(f.desk.triage.requeue(f.letters()));
        QVERIFY(f.drain());
        QCOMPARE(f.letters(DeadLetterState::Open).size(), 0);
        QCOMPARE(longestHistory(f).size(), 2);
    }

    void removingADocumentClosesTheDeadLettersOfItsPast()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::DrawingSet);
        publish(f, 1);
        loseEarlierVersions(f);
        QVERIFY(f.check());
        QCOMPARE(f.letters(DeadLetterState::Open).size(), 1);
        must(f.desk.removal.remove(f.queries.documentIds({})));
        QCOMPARE(f.letters(DeadLetterState::Open).size(), 0);
    }

    void switchingThePastOffIsOneGap()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::DrawingSet, demo::SampleMaker::projectName(2));
        f.changeSettings([](Settings& settings) { settings.maxPerHost = 1; });
        f.vendor->setFault([left = 2](const demo::Request& request) mutable {
            const bool isPast = request.path().startsWith("/objects/") && left-- <= 0;
            return isPast ? std::optional(retryAfter(429, 1h)) : std::nullopt;
        });
        f.pull({f.listing});
        QCOMPARE(f.count(Health::NoLongerListed), 1);
        setWithPast(f, false);
        f.vendor->setFault({});
        QVERIFY(f.nextRun());
        QCOMPARE(f.archiveFiles().size(), 2);
        const QList<Gap> gaps = knownGaps(f.queries, f.project.name, f.queries.documentRows(f.queries.documentIds({})));
        QCOMPARE(gaps.size(), 1);
        QVERIFY(gaps.first().detail.contains("not asked for"_L1));
    }

    void survivesACrashAtAnyRequest()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::Other);
        publish(f, 3);
        must(f.desk.queue.pull({f.listing}));
        for (int crashes = 0; crashes < 40 && longestHistory(f).size() < 4; ++crashes) {
            const qsizetype stored = f.queries.revisions().size();
            f.restart();
            waitUntil([&] { return f.queries.revisions().size() > stored || f.engine->isIdle(); });
        }
        f.restart();
        QVERIFY(f.drain());
        checkHistory(f, 4);
    }

    void anObsoleteSheetIsKeptApartAndNeverCurrent()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::DrawingSet);
        QVERIFY(f.check());
        QList<demo::SampleRecord>& records = f.vendor->state().projects.first().records;
        std::ranges::find(records, DocumentType::DrawingSet, &demo::SampleRecord::type)->isObsolete = true;
        QVERIFY(f.check());
        const QList<DocumentId> obsolete = f.queries.documentIds({.health = {Health::NoLongerListed}});
        QCOMPARE(obsolete.size(), 1);
        QCOMPARE(f.row(obsolete.first()).standing, Standing::Obsolete);
        QCOMPARE(f.archiveFiles().filter(u"/Obsolete/"_s).size(), 1);
        QCOMPARE(f.archiveFiles().size(), f.expectedFiles());
    }
};

QTEST_GUILESS_MAIN(TestPastVersions)
#include "TestPastVersions.moc"
