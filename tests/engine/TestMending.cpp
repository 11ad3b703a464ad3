#include "core/engine/evidence/ArchiveMove.h"
#include "core/engine/evidence/Closeout.h"
#include "tests/engine/RegisterFixture.h"
#include "tests/engine/WatchFixture.h"

#include <QDir>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

constexpr DocumentId first{1};
constexpr DocumentId second{2};
constexpr auto plan = "Tower/Drawings/A-101 - Plan.pdf"_L1;
constexpr auto planA = "Tower/Drawings/Superseded/A-101 - Plan (Rev A).pdf"_L1;

RegisterRow inProject(RegisterRow row, const QString& project)
{
    row.project = project;
    return row;
}

Undone undoLast(EngineFixture& f)
{
    Undone undone = must(f.desk.history.undo(f.queries.ownLatestAction({}).value().id));
    f.runUntilIdle();
    return undone;
}

void editProject(EngineFixture& f, const QString& name, const ProjectChange& change)
{
    must(f.desk.projects.edit(name, change));
    f.runUntilIdle();
}

} // namespace

/// Every mistake can be mended, and the files follow without a download.
class TestMending : public QObject
{
    Q_OBJECT

private slots:
    void removedDocumentStaysAwayUntilItIsBroughtBack()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A")});
        f.site.failWith(404);
        f.pullAll();
        QCOMPARE(must(f.desk.removal.remove({first})), 1);
        QVERIFY(f.letters(DeadLetterState::Open).isEmpty());
        QVERIFY(f.queries.coverage().isEmpty());
        f.site.heal();
        for (const char* label : {"A", "B"})
            QCOMPARE(f.take({f.sheet("A-101", label)}).skipped.size(), 1);
        QCOMPARE(f.site.requests().size(), 2);
        QCOMPARE(f.queries.documentIds({.health = {Health::Removed}}), {first});
        QCOMPARE(f.archiveFiles(), {plan});

        must(f.desk.removal.bringBack({first}));
        QCOMPARE(f.documents(), {u"A-101 A not_checked"_s});
        f.pullAll();
        QCOMPARE(f.documents(), {u"A-101 A current"_s});
    }

    void wrongImportIsUndoneAndRedone()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A")});
        const DocumentDetails before = f.row(first).document;
        RegisterRow wrong = inProject(f.sheet("A-101", "A"), u"Old bid"_s);
        wrong.title = u"Wrong"_s;
        f.take({wrong, inProject(f.sheet("Z-9", "A"), u"Old bid"_s)});
        QVERIFY(!f.archiveFiles().contains(plan));

        const Undone undone = undoLast(f);
        QCOMPARE((QList{undone.removed, undone.restored, undone.kept}), (QList<qint64>{1, 1, 0}));
        QVERIFY(DocumentDetails(f.row(first).document) == before);
        QCOMPARE(f.queries.projects(), {u"Tower"_s});
        QCOMPARE(f.archiveFiles(), (QStringList{u"Old bid/Drawings/Z-9 - Plan.pdf"_s, plan}));
        QVERIFY(!f.desk.history.undo(undone.action.id));

        must(f.desk.history.undo(undone.undo.value()));
        QCOMPARE(f.queries.projects(), {u"Old bid"_s});
        QCOMPARE(undoLast(f).action.id, undone.action.id);
        const HistoryEntry title = f.queries.changes(first).at(2);
        QCOMPARE(title.action.actor + u' ' + title.change.describe(), u"controller Title: Plan → Wrong");
    }

    void undoneImportLeavesItsLinksFree()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A")});
        const QList rows{f.sheet("A-101", "B"), f.sheet("A-102", "A")};
        f.take({inProject(rows[0], u"Depot"_s), inProject(rows[1], u"Depot"_s)});
        undoLast(f);
        QCOMPARE(f.take(rows).added, 1);
        QCOMPARE(f.documents(), (QStringList{u"A-101 B current"_s, u"A-102 A current"_s}));
        QVERIFY(f.archiveFiles().contains(u"Tower/Drawings/A-102 - Plan.pdf"));

        undoLast(f);
        QCOMPARE(f.documents(), {u"A-101 A behind"_s});
        f.pullAll();
        QCOMPARE(f.stored(first), pdf("/A-101_A.pdf"));
        QCOMPARE(f.labels(first), u"A B A");
        QVERIFY(f.agrees());
    }

    void undoKeepsWhatHasChangedSince()
    {
        RegisterFixture f;
        RegisterRow row = f.sheet("A-101", "A");
        f.take({row});
        row.title = u"Wrong"_s;
        row.facts = {.edition = {u"B"_s}, .status = u"Void"_s};
        f.site.put("/A-101_A.pdf", pdf("B"));
        const ImportReport report = f.take({row});
        must(f.desk.documents.edit({first}, {.title = u"Mended"_s}));
        QCOMPARE(must(f.desk.history.undo(report.id.value())).kept, 1);
        QCOMPARE(f.row(first).document.title, u"Mended");
        QCOMPARE(f.row(first).document.facts.status, QString());
        QCOMPARE(f.labels(first), u"A B");
        QCOMPARE(f.documents(), {u"A-101 B current"_s});
    }

    void linkAndLabelGoBackTogether()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A")});
        RegisterRow row = f.sheet("A-101", "B");
        row.url.setQuery(u"sig=1"_s);
        const ActionId weekTwo = f.importRows({row}).id.value();
        row.url.setQuery(u"sig=2"_s);
        f.importRows({row});
        const ActionId undo = must(f.desk.history.undo(weekTwo)).undo.value();
        QCOMPARE(f.row(first).document.url, f.sheet("A-101", "A").url);

        must(f.desk.history.undo(undo));
        row.facts.edition.label = u"C"_s;
        f.importRows({row});
        QCOMPARE(must(f.desk.history.undo(weekTwo)).kept, 1);
        QCOMPARE(f.row(first).document.url, row.url);
    }

    void whatAnUndoneImportStoredSpoilsNothing()
    {
        RegisterFixture f;
        RegisterRow wrong = f.sheet("A-101", "P03");
        wrong.number = u"1"_s;
        wrong.facts.edition.label = u"7"_s;
        f.take({wrong});
        undoLast(f);
        f.take({f.sheet("A-101", "P03")});
        QCOMPARE(f.documents(), {u"A-101 P03 current"_s});
        QCOMPARE(f.archiveFiles(), {plan});

        wrong = f.sheet("Z-9", "C01");
        wrong.number = u"A-101"_s;
        f.take({wrong});
        undoLast(f);
        f.take({f.sheet("A-101", "C01")});
        QCOMPARE(f.stored(first), pdf("/A-101_C01.pdf"));
    }

    void mergeKeepsALaterFileByHandAndAnEditApart()
    {
        RegisterFixture f;
        f.take({f.sheet("old", ""), f.sheet("A-101", "B")});
        const ActionId adding = f.queries.ownLatestAction({}).value().id;
        f.supply(first, pdf("mailed"), u"C"_s);
        overwrite(f.archivePath(plan), "marked up");
        must(f.desk.removal.merge(first, second));
        f.pullAll();
        QCOMPARE(f.documents(), {u"old C by_hand"_s});
        QCOMPARE(readFile(f.archivePath(u"Tower/Drawings/Superseded/A-101 - Plan (changed).pdf"_s)), "marked up");
        QVERIFY(!f.desk.history.undo(adding));
    }

    void mergeEndsWithTheLaterRevision_data()
    {
        QTest::addColumn<bool>("keepsEarlier");
        QTest::newRow("keeping the earlier") << true;
        QTest::newRow("keeping the later") << false;
    }
    void mergeEndsWithTheLaterRevision()
    {
        QFETCH(bool, keepsEarlier);
        RegisterFixture f;
        const QList rows{f.sheet("A-101", "A"), f.sheet("A-101", "B")};
        f.take(rows);
        const DocumentId keep = keepsEarlier ? first : second;
        must(f.desk.removal.merge(keep, keepsEarlier ? second : first));
        f.runUntilIdle();
        QCOMPARE(f.documents(), {u"A-101 B current"_s});
        QCOMPARE(f.archiveFiles(), (QStringList{plan, planA}));
        QCOMPARE(f.stored(keep), pdf("/A-101_B.pdf"));
        QCOMPARE(f.queries.attempts(keep).size(), 2);
        QCOMPARE(f.site.requests().size(), 2);
        const ActionId merge = f.queries.ownLatestAction({}).value().id;
        QCOMPARE(f.take(rows).skipped.size(), 1);
        QCOMPARE(f.labels(keep), u"A B");

        must(f.desk.history.undo(merge));
        f.pullAll();
        QCOMPARE(f.documents(), (QStringList{u"A-101 A current"_s, u"A-101 B current"_s}));
        QCOMPARE(f.labels(first) + f.labels(second), u"AB");
        QCOMPARE(f.stored(first), pdf("/A-101_A.pdf"));
        QVERIFY(f.agrees() && f.archiveFiles().filter(u"Superseded"_s).isEmpty());
    }

    void renamedProjectTakesItsFilesAndItsRegistersAlong()
    {
        RegisterFixture f;
        for (const char* label : {"A", "B"})
            f.take({inProject(f.sheet("A-101", label), u"Twoer"_s)});
        editProject(f, u"twoer"_s, {.name = u"Tower"_s, .contacts = {{u"Architect"_s, u"a@example.com"_s}}});
        QCOMPARE(f.archiveFiles(), (QStringList{plan, planA}));
        QVERIFY(!QFileInfo::exists(f.archivePath(u"Twoer"_s)));
        QCOMPARE(f.queries.documentIds({.text = u"tower a-101"_s}), {first});
        const ActionId rename = f.queries.ownLatestAction({}).value().id;

        QCOMPARE(f.take({inProject(f.sheet("A-101", "B"), u"TWOER"_s)}).updated, 0);
        QCOMPARE(f.history(first), u"1 stored, 1 stored, 1 unchanged");
        QCOMPARE(f.queries.attempts(first).last().statusCode, 304);
        must(f.desk.history.undo(rename));
        f.runUntilIdle();
        QVERIFY(f.queries.projectDetails() == QList{(Project{.name = u"Twoer"_s, .documents = 1})});
        QVERIFY(f.agrees() && !QFileInfo::exists(f.archivePath(u"Tower"_s)));
    }

    void mergedProjectsOverwriteNothingAndPartAgain()
    {
        RegisterFixture f;
        RegisterRow namesake = inProject(f.sheet("depot", "A"), u"Depot"_s);
        namesake.number = u"A-101"_s;
        f.take({f.sheet("A-101", "A"), namesake});
        writeFile(f.archivePath(u"Tower/Drawings/a-101 - plan (2).PDF"_s), "mine");
        writeFile(f.archivePath(u"Depot/notes.txt"_s), "mine too");
        editProject(f, u"Depot"_s, {.name = u"tower"_s});
        QCOMPARE(f.queries.projects(), {u"Tower"_s});
        QCOMPARE(f.row(second).revision.value().path, u"Tower/Drawings/A-101 - Plan (2-2).pdf");
        QCOMPARE(f.stored(first) + f.stored(second), pdf("/A-101_A.pdf") + pdf("/depot_A.pdf"));
        QCOMPARE(f.archiveFiles().size(), 4);
        undoLast(f);
        QCOMPARE(f.queries.documentIds({.project = u"Depot"_s}), {second});
        QVERIFY(f.row(second).revision.value().path.startsWith(u"Depot/"));
    }

    void watchFollowsItsProject()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::DrawingSet);
        QVERIFY(f.check());
        const int downloads = f.vendor->downloadsServed();
        editProject(f, f.project.name, {.name = u"Tower"_s, .folder = u"2026\\1234 Tower"_s});
        must(f.desk.watches.save(f.request()));
        QVERIFY(f.check());
        QCOMPARE(f.queries.projects(), {u"Tower"_s});
        QCOMPARE(f.queries.watches().at(0).project.name, u"Tower");
        QCOMPARE(f.archiveFiles().filter(u"2026/1234 Tower/Drawings/"_s).size(), f.expectedFiles());
        QCOMPARE(f.vendor->downloadsServed(), downloads);
    }

    void closedProjectIsNotPulled()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A"), f.sheet("A-102", "A"), f.sheet("A-103", "")});
        must(f.desk.documents.edit({second}, {.pulling = false}));
        editProject(f, u"Tower"_s, {.closed = true});
        QCOMPARE(f.take({f.sheet("A-104", "A")}).remarks.size(), 1);
        QVERIFY(!f.desk.documents.edit({first}, {.pulling = true}));
        QCOMPARE(f.site.requests().size(), 2);
        QCOMPARE(f.queries.coverage().at(0).gaps(), 0);
        editProject(f, u"Tower"_s, {.closed = false});
        f.pullAll();
        QCOMPARE(f.documents(),
                 (QStringList{u"A-101 A current"_s, u"A-102 A stopped"_s, u"A-103 expected"_s, u"A-104 A current"_s}));
    }

#ifndef Q_OS_WIN
    void fileThatCannotMoveIsANoticeUntilItHas()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A")});
        QVERIFY(QFile::link(f.scratchPath(u"nowhere"_s), f.archivePath(u"Depot"_s)));
        editProject(f, u"Tower"_s, {.name = u"Depot"_s});
        QCOMPARE(f.queries.status().notices.at(0).kind, NoticeKind::MoveFailed);
        QCOMPARE(f.stored(first), pdf("/A-101_A.pdf"));
        QVERIFY(QFile::remove(f.archivePath(u"Depot"_s)));
        f.advance(1min);
        QCOMPARE(f.archiveFiles(), {u"Depot/Drawings/A-101 - Plan.pdf"_s});
        QVERIFY(f.queries.status().notices.isEmpty());
    }
#endif

    void folderTemplateFollowsTheOfficesTree()
    {
        RegisterFixture f;
        RegisterRow structural = f.sheet("S-201", "A");
        structural.facts.discipline = u"../Steel/Concrete"_s;
        f.take({f.sheet("A-101", "A")});
        f.changeSettings(
            [](Settings& settings) { settings.folderTemplate = u"Jobs\\{project}\\04 Incoming\\{discipline}"_s; });
        f.take({structural});
        QCOMPARE(f.row(second).revision.value().path.count(u'/'), 4);
        QCOMPARE(f.row(first).revision.value().path, plan);
        must(f.desk.settings.refileAll());
        f.runUntilIdle();
        QCOMPARE(f.row(first).revision.value().path, u"Jobs/Tower/04 Incoming/A-101 - Plan.pdf");
        QVERIFY(f.agrees());
        must(writeCloseout(f.desk, u"Tower"_s, f.scratchPath(u"pack"_s), {}));
        QVERIFY(QFileInfo::exists(f.scratchPath(u"pack/Drawings/A-101 - Plan.pdf"_s)));

        for (const char* bad : {"../{project}", "/srv/{project}", "C:\\x", "{project}/{year}", "{project", ".pulldesk",
                                "a/Superseded", "a?"})
            QVERIFY2(!FolderTemplate::parse(QString::fromUtf8(bad)), bad);
    }

    void archiveMovesWholeOrNotAtAll()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "A"), f.sheet("A-102", "A")});
        const QString share = f.scratchPath(u"share"_s);
#ifndef Q_OS_WIN
        QVERIFY(QDir().mkdir(f.scratchPath(u"alias"_s))
                && QFile::link(f.archivePath(u"Tower"_s), f.scratchPath(u"alias/Tower"_s)));
        QVERIFY(!moveArchive(f.desk, f.scratchPath(u"alias"_s)));
#endif
        writeFile(share + u'/' + plan, "another file");
        QVERIFY(!moveArchive(f.desk, share));
        QVERIFY(!moveArchive(f.desk, f.archivePath(u"within"_s)));
        QVERIFY(QFile::remove(share + u'/' + plan));
        QVERIFY(!moveArchive(f.desk, share, [](qint64 done, qint64) { return done == 0; }));
        QVERIFY(f.agrees());

        // A revision arrives while the files are being copied.
        const auto revise = [&](qint64 done, qint64 total) {
            if (done == 1 && total == 2)
                f.take({f.sheet("A-101", "B")});
            return true;
        };
        QCOMPARE(must(moveArchive(f.desk, share, revise)).files, 3);
        QCOMPARE(f.archiveFiles(), QStringList());
        QCOMPARE(readFile(share + u'/' + planA), pdf("/A-101_A.pdf"));
        QCOMPARE(readFile(share + u'/' + plan), pdf("/A-101_B.pdf"));
        f.pullAll();
        QCOMPARE(f.history(second), u"1 stored, 1 unchanged, 1 unchanged");
        QCOMPARE(f.documents(), (QStringList{u"A-101 B current"_s, u"A-102 A current"_s}));
    }
};

QTEST_GUILESS_MAIN(TestMending)
#include "TestMending.moc"
