#include "core/engine/evidence/Setup.h"
#include "tests/support/EngineFixture.h"

#include <QThread>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

constexpr qint64 many = 3000;

/// While `slow` is set, each reading of the uptime is a second later than the last, so every batch ends its slice.
class SlowMachineClock final : public Clock
{
public:
    Instant now() const override { return FakeClock::start; }
    Duration uptime() const override { return 1s * (slow ? ++m_seconds : m_seconds.load()); }
    QTimeZone zone() const override { return QTimeZone::utc(); }
    std::unique_ptr<Timer> makeTimer(std::function<void()> /*onTimeout*/) override { return nullptr; }

    std::atomic<bool> slow = true;

private:
    mutable std::atomic<int> m_seconds = 0;
};

Register registerOf(qint64 count)
{
    Register source;
    for (int row = 1; row <= count; ++row)
        source.rows << RegisterRow{row, QUrl(u"http://127.0.0.1:9/%1.pdf"_s.arg(row)), DocumentType::Rfi};
    return source;
}

/// A desk on a slow machine, and a second connection to its database.
struct SlowDesk
{
    EngineFixture f;
    SlowMachineClock clock;
    Desk desk{f.folder, clock};
    Database database{f.folder.database()};

    QList<DocumentId> importAtOnce(const DocumentChange& defaults = {})
    {
        must(f.desk.imports.importRegister(registerOf(many), defaults));
        return f.queries.documentIds({});
    }

    qint64 count(const QString& rows) { return database.query("SELECT count(*) FROM "_L1 + rows).one<qint64>(); }

    /// Whether another writer got the lock when `command` had made some of the `rows` that it makes `many` of.
    bool letsAnotherWriterIn(const QString& rows, const std::function<bool()>& command)
    {
        std::atomic<bool> ended = false;
        qint64 seen = 0;
        const std::unique_ptr<QThread> rival(QThread::create([&] {
            Database own(f.folder.database());
            while (seen == 0 && !ended) {
                seen = own.transact([&] { return own.query("SELECT count(*) FROM "_L1 + rows).one<qint64>(); });
                QThread::yieldCurrentThread();
            }
            clock.slow = false;
        }));
        rival->start();
        const bool succeeded = command();
        ended = true;
        rival->wait();
        return succeeded && seen > 0 && seen < many && count(rows) == many;
    }
};

} // namespace

class TestSlices : public QObject
{
    Q_OBJECT

private slots:
    void importLetsOthersWrite()
    {
        SlowDesk s;
        QVERIFY(s.letsAnotherWriterIn(
            u"documents"_s, [&] { return must(s.desk.imports.importRegister(registerOf(many), {})).added == many; }));
    }

    void editLetsOthersWrite()
    {
        SlowDesk s;
        const QList<DocumentId> ids = s.importAtOnce();
        QVERIFY(s.letsAnotherWriterIn(u"documents WHERE project = 'Pier'"_s, [&] {
            return must(s.desk.documents.edit(ids, {.project = u"Pier"_s, .schedule = Every{1h}})).size() == many;
        }));
    }

    void pullAndCancelLetOthersWrite()
    {
        SlowDesk s;
        const QList<DocumentId> ids = s.importAtOnce();
        QVERIFY(s.letsAnotherWriterIn(u"pulls"_s, [&] { return must(s.desk.queue.pullEverything()).size() == many; }));
        s.clock.slow = true;
        QVERIFY(s.letsAnotherWriterIn(u"documents WHERE id NOT IN (SELECT document_id FROM pulls)"_s,
                                      [&] { return must(s.desk.queue.cancel(ids)) == many; }));
    }

    void removingAnAccountLetsOthersWrite()
    {
        SlowDesk s;
        const AccountId account = must(s.desk.accounts.save({.name = u"Files"_s, .baseUrl = s.f.site.url("/")})).id;
        s.importAtOnce({.account = account});
        QVERIFY(s.letsAnotherWriterIn(u"documents WHERE NOT pulling AND account_id IS NULL"_s,
                                      [&] { return bool(s.desk.accounts.remove(account)); }));
        QCOMPARE(s.count(u"accounts"_s), 0);
    }

    void setupImportLetsOthersWrite()
    {
        SlowDesk source;
        source.importAtOnce();
        const QString path = source.f.scratchPath(u"setup.json"_s);
        must(exportSetup(source.desk, path));
        SlowDesk s;
        QVERIFY(s.letsAnotherWriterIn(u"documents"_s,
                                      [&] { return must(importSetup(s.desk, path)).documentsAdded == many; }));
    }

    void importThatWasCutShortIsFinishedByRepeatingIt()
    {
        SlowDesk s;
        auto failing = std::make_unique<FailingWrites>(s.f.folder,
                                                       u"INSERT ON documents WHEN new.url LIKE '%/500.pdf'"_s, "ABORT");
        QVERIFY_THROWS_EXCEPTION(StoreError, (void)s.desk.imports.importRegister(registerOf(many), {}));
        QCOMPARE(s.count(u"documents"_s), 400);

        failing.reset();
        const ImportReport report = must(s.f.desk.imports.importRegister(registerOf(many), {}));
        QCOMPARE(report.known, 400);
        QCOMPARE(report.added, many - 400);
        QCOMPARE(s.count(u"documents"_s), many);
    }

    void faultInTheLastEntryChangesNothing()
    {
        SlowDesk source;
        const QList<DocumentId> ids = source.importAtOnce();
        QVERIFY(!source.desk.documents.edit(ids + QList{DocumentId{many + 1}}, {.project = u"Pier"_s}));
        QCOMPARE(source.count(u"documents WHERE project = 'Pier'"_s), 0);

        const QString path = source.f.scratchPath(u"setup.json"_s);
        must(exportSetup(source.desk, path));
        writeFile(path, readFile(path).replace("/3000.pdf", "/1.pdf"));
        SlowDesk s;
        QVERIFY(importSetup(s.desk, path).error().message.contains(u"Its URL is there twice"));
        QCOMPARE(s.count(u"documents"_s), 0);
    }

    void lateRefusalSaysHowMuchIsDone()
    {
        SlowDesk s;
        const auto refuseThirdBatch = [](const QList<RegisterRow>& rows) -> Result<void> {
            if (rows.first().row > 400)
                return Error{u"No."_s};
            return {};
        };
        QCOMPARE(s.desk.inSlices(registerOf(900).rows, refuseThirdBatch).error().message,
                 u"The first 400 of 900 are done, and repeating the command does the rest. No."_s);
    }

    void commandsTogetherStayOneTransaction()
    {
        SlowDesk s;
        QVERIFY(!s.desk.together([&]() -> Result<void> {
            must(s.desk.imports.importRegister(registerOf(many), {}));
            return Error{u"No."_s};
        }));
        QCOMPARE(s.count(u"documents"_s), 0);
    }
};

QTEST_GUILESS_MAIN(TestSlices)
#include "TestSlices.moc"
