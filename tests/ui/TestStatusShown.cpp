#include "core/store/NoticeStore.h"
#include "tests/ui/WindowFixture.h"

#include <QDir>
#include <QHeaderView>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

DocumentId storeSheet(WindowFixture& scene)
{
    scene.site.put("/a1.pdf", pdf("a"));
    const DocumentId id = scene.track("a", 1).first();
    scene.pullAll();
    return id;
}

void clickHeading(ui::RowTable* table, const QString& title)
{
    QHeaderView* header = table->horizontalHeader();
    int section = 0;
    while (section < header->count() && table->model()->headerData(section, Qt::Horizontal).toString() != title)
        ++section;
    QTest::mouseClick(header->viewport(), Qt::LeftButton, {},
                      {header->sectionViewportPosition(section) + header->sectionSize(section) / 2, 8});
}

} // namespace

/// The window says what is not current and why, how old a failure is, and what went wrong besides.
class TestStatusShown : public QObject
{
    Q_OBJECT

private slots:
    void editedFileIsNowhereCalledCurrent()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const DocumentId id = storeSheet(scene);
        person.awaitText("gaps", u"1 of 1"_s);

        overwrite(scene.desk.queries.archive().absolute(scene.desk.queries.revisions(id).last().path),
                  pdf("marked up"));
        scene.pullAll();
        person.awaitText("gaps", u"0 of 1"_s);
        person.awaitRow("coverage", u"1 changed"_s);
        person.click("gapsButton");
        person.clickRow("documents", explain(Standing::FileChanged));
        person.awaitText("documentDetail", explain(Standing::FileChanged));
        QVERIFY(!person.read("documentDetail").contains(u"current"_s, Qt::CaseInsensitive));
    }

    void fileByHandIsCountedButNotAsCurrent()
    {
        WindowFixture scene;
        scene.track("a", 1);
        scene.pullAll();
        writeFile(scene.scratchPath(u"scan.pdf"_s), pdf("scan"));
        must(scene.desk.triage.resolveWith(scene.desk.queries.deadLetterIds({}).first(),
                                           scene.scratchPath(u"scan.pdf"_s)));
        scene.awaitIdle();
        scene.person.awaitText("gapsDetail", u"No gaps, 1 by hand"_s);
        QCOMPARE(scene.person.read("gaps"), u"0 of 1"_s);
    }

    void holdShowsOnTheDocumentsThatItHolds()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const DocumentId held = storeSheet(scene);
        scene.track("b", 1);
        scene.site.script("/a1.pdf", {retryAfter(429, 1h)});
        must(scene.desk.queue.pull({held}));

        person.click("documentsPage");
        person.clickRow("documents", u"On hold"_s);
        person.awaitText("documentDetail", scene.desk.queries.holds().at(0).reason);
        QCOMPARE(person.rows("documents").filter(u"On hold"_s).size(), 1);
    }

    void deadLettersShowAndSortByTheAgeOfTheirFirstFailure()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.track("old", 1);
        scene.pullAll();
        scene.clock.leap(49h);
        scene.track("young", 1);
        scene.pullAll();

        person.click("deadLettersPage");
        person.awaitRow("deadLetters", u"2 days"_s);
        person.awaitRow("deadLetters", u"2 times"_s);
        QVERIFY(person.rows("deadLetters").at(0).contains(u"young001"_s));
        clickHeading(person.find<ui::RowTable>("deadLetters"), u"Age"_s);
        awaitOrAbort([&] { return person.rows("deadLetters").value(0).contains(u"old001"_s); });

        person.choose("age", u"Over a day old"_s);
        person.awaitRows("deadLetters", 1);
        person.clickRow("deadLetters", u"old001"_s);
        person.awaitText("deadLetterDetail", u"2 failures in all"_s);
    }

    void noticeIsOnEveryPageUntilItIsRead()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const QString message = u"<b>The backup</b> failed."_s;
        Database database(scene.folder.database());
        NoticeStore(database).raise({NoticeKind::OtherWorkstation, message, scene.clock.now()});

        for (const char* page : {"overviewPage", "activityPage", "deadLettersPage", "documentsPage", "logsPage",
                                 "arrivalsPage", "asOfPage", "accountsPage", "settingsPage"}) {
            person.click(page);
            person.awaitText("notice", message);
        }
        person.click("markRead");
        awaitOrAbort([&] { return !person.sees("notice"); });
        QCOMPARE(scene.desk.queries.status().notices.size(), 0);
    }

    void bareMountPointBecomesTheArchiveOnlyOnAPersonsWord()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const DocumentId id = storeSheet(scene);
        const QString root = scene.desk.queries.archive().root();
        QVERIFY(QDir().rename(root, scene.scratchPath(u"share"_s)) && QDir().mkdir(root));
        must(scene.desk.queue.pull({id}));
        person.awaitText("holdReason", u"is not the archive"_s);
        person.awaitText("gaps", u"0 of 1"_s);

        person.click("resumeHold");
        person.awaitText("submit", u"Use this folder"_s);
        QVERIFY(QDir(root).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot));
        person.click("submit");
        scene.awaitIdle();
        person.awaitText("gaps", u"1 of 1"_s);
        QCOMPARE(scene.stored(id), pdf("a"));
    }
};

QTEST_MAIN(TestStatusShown)
#include "TestStatusShown.moc"
