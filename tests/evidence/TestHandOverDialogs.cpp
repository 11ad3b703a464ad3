#include "core/engine/evidence/Backup.h"
#include "tests/ui/WindowFixture.h"

#include <QLabel>
#include <QSysInfo>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// With room for a title bar and a task bar.
bool fitsSmallScreen(const QWidget* dialog)
{
    return dialog->width() <= 1366 && dialog->height() <= 680;
}

} // namespace

class TestHandOverDialogs : public QObject
{
    Q_OBJECT

private slots:
    void pointsOutPayApplicationsAndWritesWhatWasChosen()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.site.put("/a1.pdf", pdf("first"));
        scene.site.put("/pay1.pdf", pdf("pay"));
        scene.track("a", 2);
        scene.track("pay", 1, u"Clinic"_s, DocumentType::PayApp);
        scene.pullAll();
        must(scene.desk.triage.dismiss(scene.desk.queries.deadLetterIds({}), u"In dispute"_s));
        scene.site.put("/a1.pdf", pdf("second"));
        scene.pullAll();

        person.trigger("closeout");
        person.awaitText("payWarning", u"1 pay application"_s);
        QVERIFY(fitsSmallScreen(person.front()));
        person.click("PAY_APP");
        QVERIFY(!person.sees("payWarning"));
        person.choose("revisions", u"current"_s);
        person.click("withNotes");
        person.type("folder", scene.scratchPath(u"pack"_s));
        person.click("submit");
        person.awaitText("toast", u"holds 1 file, and lists 1 known gap"_s);
        const QByteArray index = readFile(scene.scratchPath(u"pack/index.html"_s));
        QVERIFY(index.contains("In dispute"));
        QVERIFY(!index.contains("pay001"));
    }

    void keepsItsChoicesWhenADayHasNothing()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.track("a", 1);
        person.trigger("closeout");
        const QDate before = scene.backend.today().addDays(-2);
        person.type("asOf", formatDate(before));
        person.type("folder", scene.scratchPath(u"pack"_s));
        person.click("submit");
        person.awaitText("error", "tracked on "_L1 + formatDate(before));
        QCOMPARE(person.read("asOf"), formatDate(before));
    }

    void saysWhatABackupIsBeforeItAsks()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.site.put("/a1.pdf", pdf("1"));
        scene.track("a", 1);
        const QString backup = scene.scratchPath(u"monday.db"_s);
        must(backUp(scene.desk, backup));
        scene.clock.leap(1min);
        scene.pullAll();
        // The fixture has the demo's surroundings, in which nothing is restored.
        scene.window.windowActions().restore->setEnabled(true);

        person.trigger("restoreBackup");
        person.pickFile(backup);
        person.awaitText("laterRevisions", u"1 revision has come in"_s);
        QStringList facts;
        for (const QLabel* label : person.front()->findChildren<QLabel*>(u"backupFact"_s))
            facts << label->text();
        QVERIFY(facts.contains(Desk::currentUser()));
        QVERIFY(facts.contains(QSysInfo::machineHostName()));
        QVERIFY(facts.contains(u"1 project, 1 document, 0 revisions, 0 accounts"_s));
        QVERIFY(fitsSmallScreen(person.front()));
        person.click("cancel");

        writeFile(backup, "not a database");
        person.trigger("restoreBackup");
        person.pickFile(backup);
        person.awaitText("toast", u"is not a Pulldesk backup"_s);
    }
};

QTEST_MAIN(TestHandOverDialogs)
#include "TestHandOverDialogs.moc"
