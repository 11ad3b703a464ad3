#include "core/engine/evidence/Closeout.h"
#include "core/engine/evidence/Exports.h"
#include "core/engine/evidence/StoredFiles.h"
#include "core/engine/evidence/Verify.h"
#include "tests/evidence/Office.h"

#include <QProcess>
#include <QStandardPaths>
#include <QTest>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// Two revisions of a drawing, an RFI, and a submittal that the vendor does not have.
struct StoredProject
{
    StoredProject()
    {
        office.publish(u"plan.pdf"_s);
        office.publish(u"rfi.pdf"_s);
        ready = station.pull();
        office.publish(u"plan.pdf"_s, 2);
        ready = ready && station.pull();
        office.takeDownloads();
    }

    DocumentId track(const QString& name, DocumentType type, const QString& number, const QString& title)
    {
        return station.track(name, {.type = type, .project = u"Tower"_s, .number = number, .title = title});
    }

    Office office;
    Workstation station{office, u"site"_s};
    Desk& desk = station.desk;
    DocumentId plan = track(u"plan.pdf"_s, DocumentType::DrawingSet, u"A-101"_s, u"Façade #2 at 100%"_s);
    DocumentId rfi = track(u"rfi.pdf"_s, DocumentType::Rfi, u"007"_s, u"=1+1"_s);
    DocumentId absent = track(u"absent.pdf"_s, DocumentType::Submittal, u"12.10"_s, u"<script>alert(1)</script>"_s);
    bool ready = false;
};

QStringList columnOf(const QString& path, const QString& heading)
{
    const auto sheets = readWorkbook(path);
    if (!sheets)
        return {sheets.error().message};
    const QList<Row>& rows = sheets->first().rows;
    const QList<Cell>& header = rows.first().cells;
    const auto column = std::ranges::find(header, heading, &Cell::text) - header.begin();
    QStringList texts;
    for (const Row& row : rows.mid(1))
        texts << row.cell(column).text.trimmed();
    return texts;
}

void editInPlace(const QString& path)
{
    writeAll(path, readAll(path).replace("%PDF", "%pdf"));
}

QStringList describe(const VerifyReport& report)
{
    QStringList lines;
    for (const FileFault& fault : report.faults)
        lines << displayName(fault.kind) + u' ' + QFileInfo(fault.path).fileName();
    lines.sort();
    return lines;
}

} // namespace

class TestEvidence : public QObject
{
    Q_OBJECT

private slots:
    void registerImportsBackUnchanged_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"register.xlsx", "register.csv", "register.json"})
            QTest::newRow(name) << QString::fromLatin1(name);
    }

    void registerImportsBackUnchanged()
    {
        QFETCH(QString, name);
        StoredProject project;
        QVERIFY(project.ready);
        // Without any number, no other column may be taken for it.
        project.station.track(u"bare.pdf"_s, {.type = DocumentType::ChangeOrder, .schedule = Every{15min}});
        project.station.track(u"odd.pdf"_s, {.type = DocumentType::PayApp, .title = u"https://example.com/a"_s});
        const Document labelled = project.desk.documents
                                      .add({.type = DocumentType::Specification,
                                            .project = u"Tower"_s,
                                            .number = u"09 29 00"_s,
                                            .facts = {{u"C"_s, QDate(2026, 3, 4)},
                                                      u"Open"_s,
                                                      QDate(2026, 4, 3),
                                                      u"Architect"_s,
                                                      u"Interiors"_s,
                                                      u"Addendum"_s}})
                                      ->document;
        const QList<DocumentId> all = project.station.documents();
        QVERIFY(all.contains(labelled.id));
        for (const QList<DocumentId>& ids : {all, all.mid(3)}) {
            const QString path = project.office.path(name);
            QCOMPARE(exportRegister(project.desk, ids, path)->rows, ids.size());
            const auto sheets = readWorkbook(path);
            const auto read = readRegister(*sheets, {});
            QCOMPARE(errorOf(read), QString());
            const Register& source = *read;

            Workstation other(project.office, u"other %1"_s.arg(ids.size()));
            const ImportReport fresh = *other.desk.imports.importRegister(source, {});
            QCOMPARE(fresh.added, ids.size());
            for (qsizetype i = 0; i < ids.size(); ++i)
                QVERIFY(DocumentDetails(fresh.documents[i]) == *project.desk.queries.document(ids[i]));
            const ImportReport again = *project.desk.imports.importRegister(source, {});
            QCOMPARE(again.known, ids.size());
            QCOMPARE(again.updated, 0);
        }
    }

    void importSkipsARowThatDescribesAUrlOtherwise()
    {
        Office office;
        Workstation station(office, u"site"_s);
        const auto sheets = readPastedText(u"URL,Type,Project,Number,Title\n"
                                           "@,RFI,Tower,1,\"Door\nframe\"\n"
                                           "@,RFI,Tower,1,\"Door\nframe\"\n"
                                           "@,,,,\n"
                                           "@,CO,Tower,1,Door frame\n"
                                           "@,RFI,Depot,1,Door frame\n"
                                           "@,RFI,Tower,2,Door frame\n"
                                           "@,RFI,Tower,1,Roof\n"_s.replace(u'@', office.url(u"a.pdf"_s).toString()));
        const Register source = *readRegister(*sheets, {});
        for (const auto run : {ImportCommands::Run::Dry, ImportCommands::Run::Real}) {
            const ImportReport report = *station.desk.imports.importRegister(source, {}, run);
            QCOMPARE(report.added, 1);
            QCOMPARE(report.known, 2);
            QCOMPARE(report.documents.first().title, u"Door frame"_s);
            QList<int> skipped;
            for (const SkippedRow& row : report.skipped) {
                QVERIFY2(row.reason.startsWith(u"Row 2 has the same URL"), qPrintable(row.reason));
                skipped << row.row;
            }
            QCOMPARE(skipped, (QList{5, 6, 7, 8}));
        }
    }

    void peopleGetWordsAndProgramsGetCodes()
    {
        StoredProject project;
        const auto letters = project.desk.queries.deadLetterIds({});
        QVERIFY(project.desk.triage.dismiss(letters, u"@Withdrawn"_s));
        const QString csv = project.office.path(u"letters.csv"_s);
        const QString json = project.office.path(u"letters.json"_s);
        QCOMPARE(exportDeadLetters(project.desk, letters, csv)->rows, 1);
        QCOMPARE(exportDeadLetters(project.desk, letters, json)->rows, 1);

        QCOMPARE(columnOf(csv, u"Type"_s), {u"Submittal"_s});
        QCOMPARE(columnOf(csv, u"Cause"_s), {u"Not found"_s});
        QVERIFY(readAll(csv).contains(",site,'@Withdrawn,"));
        QCOMPARE(columnOf(json, u"document_type"_s), {u"SUBMITTAL"_s});
        QCOMPARE(columnOf(json, u"error_code"_s), {u"http_404"_s});
        QCOMPARE(columnOf(json, u"state"_s), {u"dismissed"_s});
        QCOMPARE(columnOf(json, u"dismissed_because"_s), {u"@Withdrawn"_s});
    }

    void historyTellsWhichRevisionArrivedWhen()
    {
        StoredProject project;
        const QString path = project.office.path(u"history.json"_s);
        QCOMPARE(exportHistory(project.desk, {project.plan}, path)->rows, 5);
        QCOMPARE(columnOf(path, u"record"_s).join(u' '), u"change attempt revision attempt revision"_s);
        const QList<Revision> revisions = project.desk.queries.revisions(project.plan);
        QCOMPARE(columnOf(path, u"sha256"_s), (QStringList{{}, {}, revisions[0].sha256, {}, revisions[1].sha256}));
        QCOMPARE(columnOf(path, u"at"_s).last(), toIsoString(revisions[1].storedAt));

        QVERIFY(exportHistory(project.desk, {project.absent}, path));
        QCOMPARE(columnOf(path, u"event"_s).join(u' '), u"add failed opened failed failed_again"_s);
        QVERIFY(exportHistory(project.desk, project.station.documents(), path));
        QVERIFY(std::ranges::is_sorted(columnOf(path, u"at"_s)));
    }

    void exportSparesStoredDocuments()
    {
        StoredProject project;
        const auto written = exportRegister(project.desk, {}, project.station.fileOf(project.rfi));
        QVERIFY(errorOf(written).contains(u"is a stored document"));
    }

    void repairBringsBackWhatVerifyFinds()
    {
        StoredProject project;
        QCOMPARE(describe(*verifyArchive(project.desk, {})), QStringList());
        const QString plan = project.station.fileOf(project.plan, 2);
        editInPlace(plan);
        const QByteArray edited = readAll(plan);
        QVERIFY(QFile::remove(project.station.fileOf(project.plan, 1)));
        QVERIFY(QFile::remove(project.station.fileOf(project.rfi)));

        const VerifyReport report = *verifyArchive(project.desk, {});
        const QString lost = u"Missing A-101 - Façade #2 at 100% (version 1).pdf"_s;
        QCOMPARE(report.checked, 3);
        QCOMPARE(describe(report),
                 (QStringList{u"Changed A-101 - Façade #2 at 100%.pdf"_s, u"Missing 007 - =1+1.pdf"_s, lost}));
        QCOMPARE(repair(project.desk, report.faults)->size(), 2);
        QVERIFY(project.station.drain());
        QCOMPARE(describe(*verifyArchive(project.desk, {})), {lost});
        QCOMPARE(project.desk.queries.revisions().size(), 3);
        QCOMPARE(repair(project.desk, report.faults)->size(), 0);

        writeAll(plan, "marked up again");
        QCOMPARE(repair(project.desk, report.faults)->size(), 1);
        const QString aside = QFileInfo(plan).path() + u"/Superseded/A-101 - Façade #2 at 100% "_s;
        QCOMPARE(readAll(aside + u"(changed).pdf"_s), edited);
        QCOMPARE(readAll(aside + u"(changed 2).pdf"_s), "marked up again");
    }

    void missingArchiveIsOneError()
    {
        StoredProject project;
        QVERIFY(project.station.stop());
        QVERIFY(QDir().rename(project.office.archive(), project.office.path(u"away"_s)));
        QVERIFY(errorOf(verifyArchive(project.desk, {})).contains(u"is missing"));
        QVERIFY(QDir().mkdir(project.office.archive()));
        QVERIFY(errorOf(verifyArchive(project.desk, {})).contains(u"is not the archive"));
        const QString pack = project.office.path(u"pack"_s);
        QVERIFY(errorOf(writeCloseout(project.desk, {}, pack, {})).contains(u"is not the archive"));
        QVERIFY(!QFileInfo::exists(pack));
    }

    void missingFileDoesNotReadItsDocumentsOtherRevisions()
    {
        StoredProject project;
        QVERIFY(project.station.stop());
        const QList<Revision> revisions = project.desk.queries.revisions(project.plan);
        QVERIFY(QFile::remove(project.station.fileOf(project.plan, 1)));
        // To read this row now throws, so any look at it shows.
        Database(project.desk.folder().databasePath())
            .execute(u"UPDATE revisions SET source = 'unreadable' WHERE id = ?"_s, revisions.last().id);
        QVERIFY_THROWS_EXCEPTION(StoreError, project.desk.queries.revisions(project.plan));

        const auto found = readStoredFile(project.desk, project.desk.queries.archive(), revisions.first(),
                                          [](qint64, const QByteArray&) { return true; });
        QCOMPARE(found->value().kind, FileFault::Kind::Missing);
    }

    void verifyCanBeCancelled()
    {
        StoredProject project;
        const VerifyReport report = *verifyArchive(project.desk, [](qint64 done, qint64) { return done < 1; });
        QVERIFY(report.cancelled);
        QCOMPARE(report.checked, 1);
    }

    void fileSupersededDuringVerifyIsNoFault()
    {
        StoredProject project;
        project.office.publish(u"rfi.pdf"_s, 2);
        const auto supersede = [&](qint64 done, qint64) { return done > 0 || project.station.pull(); };
        const VerifyReport report = *verifyArchive(project.desk, supersede);
        QCOMPARE(project.desk.queries.revisions(project.rfi).size(), 2);
        QCOMPARE(report.checked, 3);
        QCOMPARE(describe(report), QStringList());
    }

    void renameThatIsNotYetRecordedIsNoFault()
    {
        StoredProject project;
        project.office.withdraw(u"rfi.pdf"_s);
        QVERIFY(project.station.pull() && project.station.stop());
        const QString file = project.station.fileOf(project.rfi);
        QDir folder = QFileInfo(file).dir();
        QVERIFY(folder.mkdir(u"Superseded"_s) && folder.rename(file, u"Superseded/007 - =1+1 (version 1).pdf"_s));
        QCOMPARE(verifyArchive(project.desk, {})->faults.size(), 1);

        const QString byHand = project.office.path(u"by hand.pdf"_s);
        writeAll(byHand, Office::content(u"rfi.pdf"_s, 2));
        QVERIFY(
            project.desk.triage.resolveWith(*project.desk.queries.documentRows({project.rfi})[0].deadLetter, byHand));
        QCOMPARE(describe(*verifyArchive(project.desk, {})), QStringList());
    }

    void closeoutStandsOnItsOwn()
    {
        StoredProject project;
        QVERIFY(project.desk.triage.dismiss(project.desk.queries.deadLetterIds({}), u"Void <b>per</b> CO 4"_s));
        project.station.track(u"later.pdf"_s);
        editInPlace(project.station.fileOf(project.rfi));
        const QDir pack(project.office.path(u"out/pack"_s));
        const auto report = writeCloseout(project.desk, u"tower"_s, pack.path(), {}, {.withNotes = true});
        QCOMPARE(errorOf(report), QString());
        QCOMPARE(report->files, 2);
        QCOMPARE(report->gaps, 3);

        const QString current = u"Drawings/A-101 - Façade #2 at 100%.pdf"_s;
        const QString earlier = u"Drawings/Superseded/A-101 - Façade #2 at 100% (version 1).pdf"_s;
        QCOMPARE(filesIn(pack.path()), (QStringList{current, earlier, u"History.xlsx"_s, u"Register.xlsx"_s,
                                                    u"SHA256SUMS"_s, u"index.html"_s}));
        QCOMPARE(readAll(pack.filePath(current)), Office::content(u"plan.pdf"_s, 2));
        QCOMPARE(readAll(pack.filePath(earlier)), Office::content(u"plan.pdf"_s, 1));

        const QByteArray link = "Drawings/A-101%20-%20Fa%C3%A7ade%20%232%20at%20100%25.pdf";
        const QByteArray index = readAll(pack.filePath(u"index.html"_s));
        for (const char* text : {"3 known gaps", "File changed", "Not pulled yet", "Not found", "&lt;script&gt;",
                                 "Void &lt;b&gt;per", link.constData()})
            QVERIFY2(index.contains(text), text);
        QVERIFY(!index.contains("<script"));

        const auto sheets = readWorkbook(pack.filePath(u"Register.xlsx"_s));
        QStringList links;
        for (const Row& row : sheets->first().rows) {
            for (const Cell& cell : row.cells)
                links << cell.link;
        }
        links.removeAll(QString());
        QCOMPARE(links, {u"Drawings/A-101%20-%20Façade%20%232%20at%20100%25.pdf"_s});
    }

    void sha256sumAcceptsEachPack()
    {
        const QString program = QStandardPaths::findExecutable(u"sha256sum"_s);
        if (program.isEmpty())
            QSKIP("sha256sum is not installed.");
        StoredProject project;
        // These two names give the same folder.
        project.office.publish(u"a.pdf"_s);
        project.station.track(u"a.pdf"_s, {.project = u"Annex"_s, .title = u"back\\slash"_s});
        project.station.track(u"b.pdf"_s, {.project = u"Annex."_s});
        QVERIFY(project.station.pull());
        const QDir packs(project.office.path(u"packs"_s));
        QCOMPARE(writeCloseout(project.desk, {}, packs.path(), {})->files, 4);
        const QStringList names = packs.entryList(QDir::AllEntries | QDir::NoDotAndDotDot);
        QCOMPARE(names, (QStringList{u"Annex"_s, u"Annex (2)"_s, u"Tower"_s}));
        for (const QString& name : names) {
            QProcess check;
            check.setWorkingDirectory(packs.filePath(name));
            check.start(program, {u"--strict"_s, u"-c"_s, u"SHA256SUMS"_s});
            QVERIFY(check.waitForFinished());
            QCOMPARE(check.exitCode(), 0);
            QCOMPARE(check.readAll().count('\n'), filesIn(packs.filePath(name)).size() - 1);
        }
    }

    void listThatWasNeverReadIsAGap()
    {
        Office office;
        Workstation station(office, u"site"_s);
        const auto account = station.desk.accounts.save(
            {.name = u"GC"_s, .kind = AccountKind::Procore, .baseUrl = office.url({}), .authUrl = office.url({})});
        QVERIFY(station.desk.watches.save({account->id, {u"1/2"_s, u"Tower"_s}, {{DocumentType::Rfi, {}}}}));
        QCOMPARE(writeCloseout(station.desk, u"Tower"_s, office.path(u"pack"_s), {})->gaps, 1);
        QVERIFY(readAll(office.path(u"pack/index.html"_s)).contains("List not read yet"));
    }

    void closeoutCutShortNeverLooksComplete()
    {
        StoredProject project;
        const QString pack = project.office.path(u"pack"_s);
        QStringList meanwhile;
        const auto cancelLate = [&](qint64 done, qint64 total) {
            meanwhile = filesIn(pack);
            return done < total;
        };
        QVERIFY(errorOf(writeCloseout(project.desk, u"Tower"_s, pack, cancelLate)).contains(u"cancelled"));
        QCOMPARE(meanwhile.filter(u".pdf"_s).size(), 3);
        QCOMPARE(meanwhile.size(), 4);
        QVERIFY(meanwhile.contains(u"INCOMPLETE.txt"_s));
        QVERIFY(!QFileInfo::exists(pack));
    }

    void closeoutRefusesBadFolders()
    {
        StoredProject project;
        const QStringList before = filesIn(project.office.path({}));
        const auto refusal = [&](const QString& name, const QString& folder) {
            return errorOf(writeCloseout(project.desk, name, project.office.path(folder), {}));
        };
        QVERIFY(refusal(u"Tower"_s, u"archive/new/pack"_s).contains(u"is in the archive"));
        QVERIFY(refusal(u"Tower"_s, u"archive"_s).contains(u"is in the archive"));
        QVERIFY(refusal(u"Tower"_s, u"site"_s).contains(u"not an empty folder"));
        QVERIFY(refusal(u"Bridge"_s, u"pack"_s).contains(u"no project named"));
        QCOMPARE(filesIn(project.office.path({})).filter(u".pdf"_s), before.filter(u".pdf"_s));
        QCOMPARE(refusal(u"Tower"_s, u"archive 2"_s), QString());
    }
};

QTEST_GUILESS_MAIN(TestEvidence)
#include "TestEvidence.moc"
