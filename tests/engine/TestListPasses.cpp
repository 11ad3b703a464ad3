#include "tests/engine/VendorFaults.h"
#include "tests/engine/WatchFixture.h"
#include "tests/support/VendorTables.h"

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// Picks the calls for the first `count` records that are asked about.
std::function<bool(const demo::Request&)> firstRecords(qsizetype count)
{
    return [count, picked = std::make_shared<QByteArrayList>()](const demo::Request& request) {
        static const QRegularExpression recordCall(uR"(/rfis/\d+$|/attachments$|/takeoff-items$)"_s);
        if (!QString::fromLatin1(request.path()).contains(recordCall))
            return false;
        if (picked->size() < count && !picked->contains(request.path()))
            *picked << request.path();
        return picked->contains(request.path());
    };
}

} // namespace

/// Passes over a vendor's list whose pages, folders or records fail or move.
class TestListPasses : public QObject
{
    Q_OBJECT

private slots:
    void recordThatKeepsFailingStopsNoOther_data()
    {
        QTest::addColumn<AccountKind>("kind");
        QTest::addColumn<DocumentType>("type");
        QTest::newRow("Procore RFI") << AccountKind::Procore << DocumentType::Rfi;
        QTest::newRow("Autodesk submittal") << AccountKind::Autodesk << DocumentType::Submittal;
        QTest::newRow("Autodesk takeoff") << AccountKind::Autodesk << DocumentType::Takeoff;
    }
    void recordThatKeepsFailingStopsNoOther()
    {
        QFETCH(AccountKind, kind);
        QFETCH(DocumentType, type);
        WatchFixture f(kind, type);
        f.vendor->setFault(refusing(500, firstRecords(1)));
        QVERIFY(f.check());
        QCOMPARE(f.failures(), u"open http_500"_s);
        QVERIFY(f.queries.deadLetterRows(f.letters()).at(0).document.kind == DocumentKind::UnreadableRecord);
        QVERIFY(f.queries.watches().at(0).types.at(0).lastCheckedAt);
        QVERIFY(f.count(Health::Current) > 0);

        f.vendor->setFault({});
        QVERIFY(f.check());
        QCOMPARE(f.failures(), u"resolved http_500"_s);
        QCOMPARE(f.count(Health::Current), f.expectedFiles());
    }

    void runOfFailingRecordsIsNoFloodAndNoLastingBar()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::Rfi);
        f.vendor->setFault(refusing(500, firstRecords(3)));
        QVERIFY(f.check());
        QCOMPARE(f.letters(DeadLetterState::Open).size(), 3); // Two records, and then the list.
        QVERIFY(!f.queries.watches().at(0).types.at(0).lastCheckedAt);

        // The list, one attempt at each of the two, and all of them at the third.
        const qsizetype before = f.queries.attempts(f.listing).size();
        QVERIFY(f.nextRun());
        QCOMPARE(f.queries.attempts(f.listing).size() - before, 1 + 2 + 5);
        QCOMPARE(f.letters(DeadLetterState::Open).size(), 3);

        QVERIFY(f.check());
        QVERIFY(f.queries.watches().at(0).types.at(0).lastCheckedAt);
        QVERIFY(f.count(Health::Current) > 0);
    }

    void throttledRecordIsNotGivenUp()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::Rfi);
        f.vendor->setFault(refusing(429, firstRecords(1)));
        QVERIFY(f.check());
        QCOMPARE(f.queries.deadLetterRows(f.letters()).at(0).document.id, f.listing);
    }

    void failingFolderIsReadLast()
    {
        for (const QByteArray& folder : {"Estimating"_ba, "Meetings"_ba}) {
            WatchFixture f(AccountKind::Autodesk, DocumentType::Other);
            f.vendor->setFault(refusing(500, endingIn(folder.toHex() + "/contents")));
            QVERIFY(f.check());
            QCOMPARE(f.failures(), u"open http_500"_s);
            QVERIFY(!f.queries.watches().at(0).types.at(0).lastCheckedAt);
            QCOMPARE(f.archiveFiles().size(), f.expectedFiles() * 2 / 3);
        }
    }

    void whatIsLeftOutIsSaidUntilItIsPulled_data()
    {
        QTest::addColumn<AccountKind>("kind");
        QTest::addColumn<DocumentType>("type");
        QTest::addColumn<QByteArray>("refused");
        QTest::addColumn<QString>("name");
        using enum AccountKind;
        QTest::newRow("first list") << Procore << DocumentType::PayApp << "/requisitions"_ba
                                    << u"subcontractor invoices"_s;
        QTest::newRow("last list") << Procore << DocumentType::PayApp << "/payment_applications"_ba
                                   << u"owner invoices"_s;
        QTest::newRow("tool") << Autodesk << DocumentType::Takeoff << "/packages"_ba << u"Takeoff tool"_s;
        QTest::newRow("of each record") << Autodesk << DocumentType::ChangeOrder << "/documents"_ba
                                        << u"generated in Cost"_s;
    }
    void whatIsLeftOutIsSaidUntilItIsPulled()
    {
        QFETCH(AccountKind, kind);
        QFETCH(DocumentType, type);
        QFETCH(QByteArray, refused);
        QFETCH(QString, name);
        WatchFixture f(kind, type);
        const auto caveat = [&] { return f.queries.watches().at(0).types.at(0).caveat; };
        f.vendor->setFault(refusing(403, endingIn(refused)));
        for (int pass = 0; pass < 2; ++pass) {
            QVERIFY(f.check());
            QCOMPARE(caveat().count(name), 1);
        }
        QCOMPARE(f.queries.coverage().at(0).caveat, caveat());

        f.vendor->setFault({});
        QVERIFY(f.nextRun());
        QVERIFY(caveat().contains(name));
        QVERIFY(f.nextRun(7 * 24h));
        QCOMPARE(caveat(), QString());
        QCOMPARE(f.count(Health::Current), f.expectedFiles());
    }

    void changeOrderThatMovesUpATierIsStoredOnce()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::ChangeOrder);
        f.vendor->setFault([](const demo::Request& request) {
            const bool isHigherTier = request.path().endsWith("_packages")
                                      || request.path().endsWith("/prime_change_orders")
                                      || request.path().endsWith("/commitment_change_orders");
            return isHigherTier ? std::optional(demo::Reply{200, "[]"}) : std::nullopt;
        });
        QVERIFY(f.check());
        const QStringList files = f.archiveFiles();
        QCOMPARE(files.size(), f.expectedFiles());

        f.vendor->setFault({});
        QVERIFY(f.check());
        QCOMPARE(f.archiveFiles(), files);
        QCOMPARE(f.count(Health::Current), f.expectedFiles());
        QCOMPARE(f.count(Health::NoLongerListed), 0);
    }

    void changeOrderThatCannotBeReadKeepsItsFile()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::ChangeOrder);
        QVERIFY(f.check());
        const int downloads = f.vendor->downloadsServed();
        f.vendor->setFault(refusing(404, [](const demo::Request& request) {
            return request.path().contains("_packages/") || request.path().contains("/prime_change_orders/")
                   || request.path().contains("/commitment_change_orders/");
        }));
        QVERIFY(f.nextRun(7 * 24h));
        QVERIFY(!f.letters(DeadLetterState::Open).isEmpty());
        f.vendor->setFault({});
        QVERIFY(f.check());
        QCOMPARE(f.vendor->downloadsServed(), downloads);
        QCOMPARE(f.count(Health::Current), f.expectedFiles());
    }

    void partlyReadListNeverCountsAsChecked_data() { addEveryVendor(); }
    void partlyReadListNeverCountsAsChecked()
    {
        QFETCH(AccountKind, kind);
        WatchFixture f(kind, DocumentType::Other);
        f.vendor->setFault(refusing(500, [&](const demo::Request&) { return f.isListHalfRead(); }));
        QVERIFY(f.check());
        QVERIFY(f.failures().startsWith("open http_500"_L1));
        QVERIFY(!f.queries.watches().at(0).types.at(0).lastCheckedAt);
        QVERIFY(f.queries.coverage().at(0).listing == Health::Failed);
        QCOMPARE(f.count(Health::Current), 0);

        f.vendor->setFault({});
        QVERIFY(f.check());
        QCOMPARE(f.count(Health::Current), f.expectedFiles());

        f.vendor->setFault(refusing(500, [&](const demo::Request&) { return f.isListHalfRead(); }));
        QVERIFY(f.check());
        QCOMPARE(f.count(Health::Overdue), f.expectedFiles());
    }

    void listGoesOnFromItsPageAfterACrash_data() { addEveryVendor(); }
    void listGoesOnFromItsPageAfterACrash()
    {
        QFETCH(AccountKind, kind);
        WatchFixture f(kind, DocumentType::Other);
        const qsizetype first = f.vendor->requests().size();
        must(f.desk.queue.pull({f.listing}));
        f.engine->wake();
        waitUntil([&] { return !f.queries.documentIds({}).isEmpty(); });
        QVERIFY(f.queries.documentIds({}).size() < f.expectedFiles());

        f.restart();
        QVERIFY(f.drain());
        QCOMPARE(f.count(Health::Current), f.expectedFiles());
        const QByteArray firstPage = f.vendor->requests().at(first).target;
        QCOMPARE(std::ranges::count(f.vendor->requests(), firstPage, &demo::Request::target), 1);
    }

    void requeuedRecordIsOpenAgainIfItsListIsCancelled()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::Rfi);
        f.vendor->addMalformedRecord(f.project.id, DocumentType::Rfi);
        QVERIFY(f.check());
        must(f.desk.queue.cancel(must(f.desk.triage.requeue(f.letters())).documents));
        QCOMPARE(f.failures(), u"open unexpected_content"_s);
    }
};

QTEST_GUILESS_MAIN(TestListPasses)
#include "TestListPasses.moc"
