#include "app/common/Demo.h"
#include "tests/support/EngineFixture.h"

#include <QLoggingCategory>

using namespace Qt::StringLiterals;
using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// The demo with a real engine, past its slow start and its first revisions.
class SettledDemo
{
public:
    SettledDemo()
    {
        clock.advance(15min);
        if (!engine.start())
            qFatal("The engine did not start.");
        settle();
    }

    FakeClock clock;
    const QDate today = toDateTime(clock.now()).date();
    const Result<std::unique_ptr<Demo>> demo = Demo::start({}, clock);
    Desk desk{(*demo)->folder(), clock};
    Engine engine{(*demo)->folder(), clock, {.duty = Duty::ManualPulls}};

    /// Time passes only while the engine has nothing to do.
    void settle()
    {
        waitUntil([this] {
            if (engine.isIdle())
                clock.advance(2s);
            return desk.queries.pullIds().isEmpty();
        });
    }

    QList<DocumentRow> rows(const DocumentFilter& filter) const
    {
        return desk.queries.documentRows(desk.queries.documentIds(filter));
    }
};

} // namespace

class TestDemo : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase()
    {
        QLoggingCategory::setFilterRules(u"pulldesk.*.info=false\npulldesk.*.warning=false"_s);
        m_scene = std::make_unique<SettledDemo>();
    }

    void cleanupTestCase() { m_scene.reset(); }

    void hasTwelveProjectsWithContacts()
    {
        const QList<Project> projects = m_scene->desk.queries.projectDetails();
        QCOMPARE(projects.size(), 12);
        for (const Project& project : projects) {
            QCOMPARE_GE(project.documents, 5);
            QVERIFY(project.contacts.value(u"Project admin"_s).endsWith(u"@example.com"));
        }
    }

    void feedsOneProjectFromThreeSources()
    {
        QSet<QString> sources;
        for (const DocumentRow& row : m_scene->rows({.project = u"Bayfront Aquatic Center"_s}))
            sources << (row.vendor ? keyOf(*row.vendor) : u"register"_s);
        QCOMPARE(sources, (QSet{u"register"_s, u"procore"_s, u"bluebeam"_s}));
    }

    void isSignedInAtEveryVendor()
    {
        const QList<AccountHealth> accounts = m_scene->desk.queries.accountHealth();
        QCOMPARE(accounts.size(), 3);
        for (const AccountHealth& account : accounts) {
            QCOMPARE_GT(account.documents, 0);
            QCOMPARE(account.gaps, 0);
        }
    }

    void hasOneSheetA101AtRevC()
    {
        const QList<DocumentRow> found = m_scene->rows({.text = u"A-101"_s});
        QCOMPARE(found.size(), 1);
        QCOMPARE(found.first().health, Health::Current);
        QCOMPARE(found.first().revision.value_or(Revision()).edition, (Edition{u"C"_s, m_scene->today.addDays(-12)}));
    }

    void hasWorkThatIsOverdue()
    {
        const QDate today = m_scene->today;
        const auto isOverdue = [today](const DocumentRow& row) { return row.document.facts.dueOn < today; };
        const QList<DocumentRow> expected = m_scene->rows({.health = {Health::Expected}});
        QCOMPARE(expected.size(), 7);
        QCOMPARE(std::ranges::count_if(expected, isOverdue), 4);

        const Queries& queries = m_scene->desk.queries;
        QStringList standing;
        for (const RecordDetail& rfi :
             queries.recordDetails(queries.recordIds({.project = u"Summit Office Tower"_s, .type = DocumentType::Rfi})))
            standing << u"%1 %2"_s.arg(rfi.entry.facts.status.left(4)).arg(today.daysTo(rfi.entry.facts.dueOn));
        QCOMPARE(standing.join(u", "), u"Open -3, Clos -1, Open 1, Clos 3, Open 5"_s);
    }

    void leavesFailuresOfSeveralCauses()
    {
        const Queries& queries = m_scene->desk.queries;
        QCOMPARE(queries.deadLetterIds({}).size(), 12);
        QCOMPARE(queries.deadLetterGroups({}).value(Grouping::Cause).size(), 6);
    }

    void revisesASheetEachDay()
    {
        const DocumentFilter sheet{.project = u"Summit Office Tower"_s, .text = u"A-111"_s};
        const DocumentId id = m_scene->rows(sheet).at(0).document.id;
        const Queries& queries = m_scene->desk.queries;
        QCOMPARE(queries.revisions(id).size(), 4);
        QCOMPARE(queries.revisions(id).last().edition, (Edition{u"3"_s, m_scene->today}));

        m_scene->clock.advance(24h);
        must(m_scene->desk.queue.pull({id}));
        m_scene->settle();
        QCOMPARE(queries.revisions(id).last().edition, (Edition{u"4"_s, m_scene->today.addDays(1)}));
    }

private:
    std::unique_ptr<SettledDemo> m_scene;
};

QTEST_GUILESS_MAIN(TestDemo)
#include "TestDemo.moc"
