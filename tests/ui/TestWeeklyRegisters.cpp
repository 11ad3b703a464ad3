#include "tests/ui/WindowFixture.h"

#include <QDirIterator>
#include <QDropEvent>
#include <QMimeData>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// Writes a register of "A-101,B" rows. A row without a label has no link.
QString writeRegister(WindowFixture& scene, const QString& name, const QByteArrayList& sheets,
                      const QByteArray& project = "Twoer")
{
    QByteArray text = "Project,Type,Drawing No.,Rev,Title,Link\n";
    for (const QByteArray& sheet : sheets) {
        const QByteArray path = '/' + QByteArray(sheet).replace(',', '_') + ".pdf";
        scene.site.put(path, pdf(path));
        text += project + ",Drawing," + sheet + ",Plan,"
                + (sheet.endsWith(',') ? QByteArray() : scene.site.url(path).toEncoded()) + '\n';
    }
    writeFile(scene.scratchPath(name), text);
    return scene.scratchPath(name);
}

void preview(WindowFixture& scene, const QString& path, const QString& summary)
{
    scene.person.trigger("importRegister");
    scene.person.pickFile(path);
    scene.person.awaitText("summary", summary);
}

void importAndPull(WindowFixture& scene)
{
    scene.person.choose("scheduleKind", u"Only when"_s);
    scene.person.click("submit");
    scene.person.awaitText("toast", u" added"_s);
    scene.person.click("toastAction");
    scene.person.awaitText("toast", u"0 failed"_s);
}

void awaitUndo(WindowFixture& scene, const QString& name)
{
    const auto* undo = scene.window.findChild<QAction*>(u"undo"_s);
    awaitOrAbort([&] { return undo->text() == "&Undo: "_L1 + name; }, [&] { return undo->text(); });
}

QMap<QString, QByteArray> settledFiles(WindowFixture& scene)
{
    awaitOrAbort([&] { return scene.desk.queries.filesToMove() == FilesToMove(); });
    const QDir root(scene.desk.queries.archive().root());
    QMap<QString, QByteArray> files;
    for (QDirIterator all(root.path(), QDir::Files, QDirIterator::Subdirectories); all.hasNext();) {
        const QString path = all.next();
        if (!path.contains(u".pulldesk"))
            files.insert(root.relativeFilePath(path), readFile(path));
    }
    return files;
}

} // namespace

class TestWeeklyRegisters : public QObject
{
    Q_OBJECT

private slots:
    void threeWeeksAWrongRegisterAndARename()
    {
        WindowFixture scene;
        Person& person = scene.person;
        preview(scene, writeRegister(scene, u"week 1.csv"_s, {"A-101,A", "A-102,A", "A-103,A"}), u"3 to add"_s);
        importAndPull(scene);

        preview(scene, writeRegister(scene, u"week 2.csv"_s, {"A-101,B", "A-102,A", "A-103,A", "A-104,"}),
                u"1 to add · 3 known, of which 1 to update"_s);
        person.awaitRow("importPreview", u"A-101 | Plan | Changed | Revision: A → B"_s);
        person.awaitRow("importPreview", u"A-104 | Plan | Expected"_s);
        importAndPull(scene);
        person.awaitRow("documents", u"Expected"_s);

        preview(scene, writeRegister(scene, u"week 3.csv"_s, {"A-101,C", "A-102,B", "A-104,A"}), u"3 to update"_s);
        importAndPull(scene);
        person.clickRow("documents", u"A-103"_s);
        person.press(Qt::Key_Delete);
        person.awaitRows("documents", 3);

        preview(scene, writeRegister(scene, u"bid.csv"_s, {"A-101,C", "Z-9,"}, "Old bid"), u"1 to add"_s);
        person.awaitText("summary", u"What changes: Project in 1 row"_s);
        person.awaitRow("importPreview", u"Project: Twoer → Old bid"_s);
        person.click("submit");
        person.awaitRows("documents", 4);
        awaitUndo(scene, u"Import bid.csv"_s);
        person.press(Qt::Key_Z, Qt::ControlModifier);
        person.awaitText("toast", u"Undone: Import bid.csv"_s);
        person.awaitRows("documents", 3);
        awaitUndo(scene, u"Remove A-103 Plan"_s);

        const qsizetype requests = scene.site.requests().size();
        person.clickRow("projects", u"Twoer"_s);
        person.trigger("editProject");
        person.type("project", u"Tower"_s);
        person.awaitText("outcome", u"Tower"_s);
        person.click("submit");
        person.awaitRow("documents", u"A-101 | Plan, Drawing set | C | Current | Tower"_s);

        QMap<QString, QByteArray> wanted;
        for (const auto& [name, source] : {std::pair("A-101 - Plan", "A-101_C"),
                                           {"A-102 - Plan", "A-102_B"},
                                           {"A-103 - Plan", "A-103_A"},
                                           {"A-104 - Plan", "A-104_A"},
                                           {"Superseded/A-101 - Plan (Rev A)", "A-101_A"},
                                           {"Superseded/A-101 - Plan (Rev B)", "A-101_B"},
                                           {"Superseded/A-102 - Plan (Rev A)", "A-102_A"}})
            wanted.insert(u"Tower/Drawings/%1.pdf"_s.arg(QLatin1StringView(name)),
                          pdf('/' + QByteArray(source) + ".pdf"));
        QCOMPARE(settledFiles(scene).keys(), wanted.keys());
        QVERIFY(settledFiles(scene) == wanted);
        QCOMPARE(scene.site.requests().size(), requests);
        QCOMPARE(scene.desk.queries.documentIds({.health = {Health::Current}}).size(), 3);
    }

    void skippedRowsAreShownWholeAndCanBeSavedAfterwards()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const QString path = scene.scratchPath(u"log.csv"_s);
        writeFile(path, "Number,Title,Link\nA-101,Plan," + scene.site.url("/a.pdf").toEncoded()
                            + "\nA-102,=Roof,ftp://plans/" + QByteArray(200, 'x') + '\n');
        preview(scene, path, u"1 skipped"_s);
        person.awaitRow("importPreview", u"3 | A-102 | =Roof | Skipped | "_s);
        auto* table = person.find<ui::RowTable>("importPreview");

        table->setColumnWidth(3, 600);
        QVERIFY(table->rowHeight(0) > table->rowHeight(1));
        person.click("submit");

        person.awaitText("toast", u"1 added, 1 skipped"_s);
        person.awaitRow("rowsToCheck", u"3 | A-102 | =Roof | Skipped | "_s);
        person.click("submit");
        person.pickFile(scene.scratchPath(u"to check.xlsx"_s));
        person.awaitText("toast", u"Wrote to check.xlsx"_s);
        QVERIFY(!person.sees("rowsToCheck"));
        person.trigger("importRegister");
        person.pickFile(scene.scratchPath(u"to check.xlsx"_s));
        person.awaitRow("importPreview", u"A-102 | =Roof"_s);
    }

    void expectedDocumentTakesADroppedFile()
    {
        WindowFixture scene;
        Person& person = scene.person;
        person.trigger("expect");
        person.type("number", u"A-101"_s);
        person.type("dueOn", u"3/4/26"_s);
        person.click("submit");
        person.awaitText("error", u"year-month-day"_s);
        person.type("dueOn", u"2026-04-03"_s);
        person.click("submit");
        person.awaitRow("documents", u"due 2026-04-03"_s);

        writeFile(scene.scratchPath(u"mailed.pdf"_s), pdf("mailed"));
        QMimeData dragged;
        dragged.setUrls({QUrl::fromLocalFile(scene.scratchPath(u"mailed.pdf"_s))});
        QDragEnterEvent enter(QPoint(20, 10), Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QDropEvent drop({20, 10}, Qt::CopyAction, &dragged, Qt::LeftButton, {});
        QWidget* rows = person.find<ui::RowTable>("documents")->viewport();
        QCoreApplication::sendEvent(rows, &enter);
        QCoreApplication::sendEvent(rows, &drop);
        person.type("revisionLabel", u"C"_s);
        person.click("submit");
        person.awaitRow("documents", u"C | By hand"_s);
        QCOMPARE(scene.stored({1}), pdf("mailed"));
    }

    void undoGoesBackThroughTriageAndHistoryInOrder()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.track("a", 3);
        scene.pullAll();
        person.click("deadLettersPage");
        person.clickRow("deadLetters", u"a001"_s);
        person.click("dismiss");
        person.type("reason", u"Withdrawn"_s);
        person.click("submit");
        awaitUndo(scene, u"Dismiss 1 dead letter"_s);
        person.click("documentsPage");
        person.clickRow("documents", u"a002"_s);
        person.clickRow("documents", u"a003"_s, Qt::ControlModifier);
        person.trigger("merge");
        person.click("submit");
        person.awaitRows("documents", 2);

        person.trigger("history");
        person.awaitRow("changes", u"Merged into another document"_s);
        person.click("submit");
        person.awaitRows("documents", 3);
        QCOMPARE(scene.letters(DeadLetterState::Open), 1);
        awaitUndo(scene, u"Dismiss 1 dead letter"_s);
        person.press(Qt::Key_Z, Qt::ControlModifier);
        awaitOrAbort([&] { return scene.letters(DeadLetterState::Open) == 2; });
    }

    void choiceOfColumnsIsRemembered()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const QString path = scene.scratchPath(u"log.csv"_s);
        writeFile(path,
                  "Number,Kennung,Issued,Link\n1,A-101,03/04/2026," + scene.site.url("/a.pdf").toEncoded() + '\n');
        preview(scene, path, u"0 to add"_s);
        person.awaitText("error", u"03/04/2026"_s);
        person.choose("dateOrder", u"3 January"_s);
        person.awaitText("summary", u"1 to add"_s);
        person.choose("numberColumn", u"Kennung"_s);
        person.awaitRow("importPreview", u"A-101"_s);
        person.click("submit");
        person.awaitRow("documents", u"2026-04-03"_s);
        preview(scene, path, u"1 known, of which 0 to update"_s);
    }

    void changingTheArchiveOffersToMoveIt()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.track("a", 1);
        scene.site.put("/a1.pdf", pdf("1"));
        scene.pullAll();
        person.click("settingsPage");
        person.type("archive", scene.scratchPath(u"share"_s));
        person.type("folderTemplate", u"Jobs/{project}"_s);
        person.awaitText("nameExample", QDir::toNativeSeparators(u"Jobs/Clinic/042"_s));
        person.click("save");
        person.click("submit");
        person.awaitText("toast", u"Moved 1 file"_s);
        person.click("toastAction");
        awaitOrAbort([&] { return QFileInfo::exists(scene.scratchPath(u"share/Jobs/Clinic"_s)); });
        QCOMPARE(settledFiles(scene).values(), {pdf("1")});
        QCOMPARE(scene.site.requests().size(), 1);
    }
};

QTEST_MAIN(TestWeeklyRegisters)
#include "TestWeeklyRegisters.moc"
