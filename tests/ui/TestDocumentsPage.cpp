#include "tests/ui/WindowFixture.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QDropEvent>
#include <QGuiApplication>
#include <QMimeData>

using namespace pulldesk;
using namespace pulldesk::test;

class TestDocumentsPage : public QObject
{
    Q_OBJECT

public slots:
    void noteOpened(const QUrl& url) { m_opened << url; }

private slots:
    void addsEditsAndPulls()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.site.put("/a.pdf", pdf("first"));
        person.press(Qt::Key_N, Qt::ControlModifier);
        person.type("links", scene.site.url("/a.pdf").toString() + "\nftp://host/b.pdf"_L1);
        person.click("submit");
        person.awaitText("error", u"Line 2"_s);
        QVERIFY(!scene.desk.queries.hasDocuments());
        person.type("links", scene.site.url("/a.pdf").toString());
        person.type("number", u"007"_s);
        person.choose("scheduleKind", u"Only when"_s);
        person.click("submit");
        person.awaitRow("documents", u"Not checked"_s);
        person.click("toastAction");
        person.awaitText("toast", u"1 stored"_s);

        scene.site.put("/a.pdf", pdf("second"));
        person.clickRow("documents", u"007"_s);
        person.click("pullNow");
        person.awaitText("documentDetail", u"Version 1, superseded"_s);
        QDesktopServices::setUrlHandler(u"file"_s, this, "noteOpened");
        person.click("openFile");
        person.trigger("openFolder");
        person.awaitAnswers();
        QDesktopServices::unsetUrlHandler(u"file"_s);
        QCOMPARE(readFile(m_opened.at(0).toLocalFile()), pdf("second"));
        QVERIFY(QFileInfo(m_opened.at(1).toLocalFile()).isDir());
        QVERIFY(QFile::rename(m_opened.at(0).toLocalFile(), scene.scratchPath(u"drawing.pdf.exe"_s)));
        person.click("openFile");
        person.awaitText("toast", u"is not there"_s);
        QVERIFY(QFileInfo(must(ui::safeToOpen(scene.scratchPath(u"drawing.pdf.exe"_s))).toLocalFile()).isDir());

        person.click("edit");
        person.type("title", u"Slab edge"_s);
        person.choose("scheduleKind", u"times of day"_s);
        person.type("times", u"25:00"_s);
        person.click("submit");
        QVERIFY(person.sees("error"));
        person.type("times", u"06:30"_s);
        QCOMPARE(person.read("nextRuns").count("06:30"_L1), 3);
        person.click("submit");
        person.awaitRow("documents", u"007 | Slab edge"_s);
        person.awaitText("documentDetail", u"Weekdays at 06:30"_s);
        person.trigger("stopPulling");
        person.awaitRow("documents", displayName(Health::Stopped));
    }

    void editsAndPullsOneProject()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.track("a", 3, u"Clinic"_s);
        scene.track("b", 2, u"Depot"_s);
        scene.awaitIdle();
        person.click("documentsPage");
        person.clickRow("projects", u"Clinic"_s);
        person.awaitRows("documents", 3);
        person.click("pullProject");
        person.awaitText("toast", u"3 failed"_s);
        QCOMPARE(scene.site.requests().size(), 3);
        person.clickRow("documents", u"a001"_s);
        person.clickRow("documents", u"a003"_s, Qt::ControlModifier);
        person.click("edit");
        person.choose("type", u"Takeoff"_s);
        person.click("reschedule");
        person.type("interval", u"2h"_s);
        person.click("submit");
        person.awaitText("toast", u"Changed 2"_s);
        QCOMPARE(scene.desk.queries.documentIds({.type = DocumentType::Takeoff}), (QList<DocumentId>{{1}, {3}}));
        QVERIFY(scene.desk.queries.document({3})->schedule == Schedule(Every{2h}));
        QCOMPARE(scene.desk.queries.document({3})->project, u"Clinic");

        person.clickRow("documents", u"a002"_s);
        person.trigger("showLetter");
        person.awaitRows("deadLetters", 1);
    }

    void importsADroppedRegisterWithCorrectedColumns()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const QByteArray link = scene.site.url().toEncoded();
        const QString path = scene.scratchPath(u"register.csv"_s);
        writeFile(path, "Number;What;Link\n007;Slab edge;" + link + "/a.pdf\n008;Beam;see mail\n009;Stair;" + link
                            + "/b.pdf\n");
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(path)});
        QDragEnterEvent enter(QPoint(300, 300), Qt::CopyAction | Qt::MoveAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop({300, 300}, Qt::CopyAction | Qt::MoveAction, &dragged, Qt::LeftButton, {});
        QCoreApplication::sendEvent(&scene.window, &enter);
        QCoreApplication::sendEvent(&scene.window, &drop);

        person.awaitText("summary", u"2 to add"_s);
        QVERIFY(person.rows("importPreview").first().startsWith("3 |"_L1));
        QVERIFY(person.rows("importPreview").filter(u"Slab edge"_s).isEmpty());
        person.choose("titleColumn", u"What"_s);
        person.awaitRow("importPreview", u"Slab edge"_s);
        QVERIFY(!scene.desk.queries.hasDocuments());
        person.type("project", u"Depot"_s);
        person.click("submit");
        person.awaitText("toast", u"2 added, 1 skipped"_s);
        person.awaitRow("documents", u"007 | Slab edge"_s);
        QVERIFY(person.rows("documents").filter(u"Slab edge"_s).first().contains(u"| Depot"));
    }

    void importsPastedRowsAndItsOwnExport()
    {
        WindowFixture scene;
        Person& person = scene.person;
        QGuiApplication::clipboard()->setText(
            u"Number\tURL\n12.10\t%1/a.pdf\n1E5\t%1/b.pdf\n"_s.arg(scene.site.url().toString()));
        person.press(Qt::Key_V, Qt::ControlModifier);
        person.click("submit");
        person.awaitRows("documents", 2);
        person.type("search", u"12.10"_s);
        person.awaitRows("documents", 1);
        person.trigger("exportRegister");
        person.pickFile(scene.scratchPath(u"register"_s));
        person.awaitText("toast", u"Wrote 1 row to register.xlsx"_s);
        person.trigger("importRegister");
        person.pickFile(scene.scratchPath(u"register.xlsx"_s));
        person.awaitText("summary", u"0 to add · 1 known, of which 0 to update"_s);
    }

    void namesWhatItCannotImport()
    {
        WindowFixture scene;
        writeFile(scene.scratchPath(u"old.xls"_s), QByteArray::fromHex("d0cf11e0a1b11ae1").leftJustified(1024, '\0'));
        scene.person.trigger("importRegister");
        scene.person.pickFile(scene.scratchPath(u"old.xls"_s));
        scene.person.awaitText("toast", u".xls"_s);
        QCOMPARE(scene.person.front(), &scene.window);
    }

    void verifiesRepairsAndClosesOut()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const QList<DocumentId> ids = scene.track("a", 3);
        scene.site.put("/a1.pdf", pdf("1"));
        scene.site.put("/a2.pdf", pdf("2"));
        scene.pullAll();
        QVERIFY(
            QFile::remove(scene.desk.queries.archive().absolute(scene.desk.queries.revisions(ids[0]).first().path)));
        person.trigger("verify");
        person.awaitText("summary", u"Checked 2 files. 1 is not"_s);
        person.click("cancel");
        person.awaitText("gaps", u"1 of 3"_s);
        QCOMPARE(scene.desk.queries.documentRows({ids[0]}).first().health, Health::Behind);

        person.trigger("verify");
        person.awaitRow("faults", u"Missing | a001"_s);
        person.click("submit");
        scene.awaitIdle();
        QCOMPARE(scene.stored(ids[0]), pdf("1"));
        QCOMPARE(scene.letters(), 1);

        person.trigger("closeout");
        person.type("folder", scene.scratchPath(u"pack"_s));
        person.press(Qt::Key_Return);
        person.awaitText("toast", u"2 files, and lists 1 known gap"_s);
        QVERIFY(readFile(scene.scratchPath(u"pack/SHA256SUMS"_s)).contains("a002"));
    }

    void handsOverASetUp()
    {
        const QTemporaryDir shared;
        {
            WindowFixture first;
            first.track("a", 2);
            first.person.trigger("exportSetup");
            first.person.pickFile(shared.filePath(u"setup.json"_s));
            first.person.awaitText("toast", u"set-up is written"_s);
        }
        WindowFixture second;
        second.person.trigger("importSetup");
        second.person.pickFile(shared.filePath(u"setup.json"_s));
        second.person.click("documentsPage");
        second.person.awaitRow("documents", u"a002"_s);
    }

private:
    QList<QUrl> m_opened;
};

QTEST_MAIN(TestDocumentsPage)
#include "TestDocumentsPage.moc"
