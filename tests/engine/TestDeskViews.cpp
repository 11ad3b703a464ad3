#include "core/domain/PastTime.h"
#include "core/engine/desk/Chase.h"
#include "core/engine/evidence/Transmittal.h"
#include "tests/engine/RegisterFixture.h"

#include <QProcess>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

QStringList namesOf(const Queries& queries, const RevisionFilter& filter)
{
    QStringList names;
    for (const RevisionRow& row : queries.revisionRows(queries.revisionIds(filter, {RevisionKey::Name})))
        names << u"%1 %2: %3, %4"_s.arg(row.owner.document.number, row.revision.edition.label, describeNews(row),
                                        describeStanding(row));
    return names;
}

/// By another program than the one that wrote it.
QByteArray fromZip(const QString& zip, const QString& script)
{
    QProcess python;
    python.start(u"python3"_s,
                 {u"-c"_s, "import io, sys, zipfile; z = zipfile.ZipFile(sys.argv[1]); "_L1 + script, zip});
    python.waitForFinished();
    return python.readAllStandardOutput().trimmed();
}

RegisterRow rfi(const QString& number, const QString& status, QDate due)
{
    return {
        .type = DocumentType::Rfi, .project = u"Clinic"_s, .number = number, .facts = {.status = status, .dueOn = due}};
}

} // namespace

/// What answers the day's questions: search, arrivals, the set at a time, logs, chase letters and finished pulls.
class TestDeskViews : public QObject
{
    Q_OBJECT

private slots:
    void readsTimes_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("since");
        QTest::addColumn<QString>("asOf");
        const auto add = [](const char* text, const char* since, const char* asOf = nullptr) {
            QTest::newRow(text) << QString::fromLatin1(text) << QString::fromLatin1(since)
                                << QString::fromLatin1(asOf ? asOf : since);
        };
        add("2026-02-03", "2026-02-03T05:00:00.000Z", "2026-02-04T04:59:59.999Z");
        add("Yesterday", "2026-03-01T05:00:00.000Z", "2026-03-02T04:59:59.999Z");
        add("2026-02-03T14:00", "2026-02-03T19:00:00.000Z");
        add("2026-02-03 14:00:05+01:00", "2026-02-03T13:00:05.000Z");
        add("2026-02-03T14:00:00.250Z", "2026-02-03T14:00:00.250Z");
        add("2d", "2026-02-28T12:00:00.000Z");
        add("90", "2026-03-02T11:58:30.000Z");
        for (const char* refused : {"20260203", "2026", "2026-02-30", "03/02/2026", "soon", "-2d", " "})
            add(refused, "");
    }

    void readsTimes()
    {
        QFETCH(QString, text);
        const auto read = [&](DayEdge edge) {
            const auto time = parsePastTime(text, edge, FakeClock::start, QTimeZone("America/New_York"));
            return time ? toIsoString(*time) : QString();
        };
        QTEST(read(DayEdge::Start), "since");
        QTEST(read(DayEdge::End), "asOf");
    }

    void searchPassesOverMarksAndPutsTheNumberFirst()
    {
        RegisterFixture f;
        RegisterRow mention = f.sheet("A-001", "A");
        mention.title = u"Index to A-101"_s;
        f.importRows(
            {mention, f.sheet("A-1010", "A"), f.sheet("A-101", "A"), f.sheet("S1.02", "A"), f.sheet("03 30 00", {})});
        const auto found = [&](const QString& text) {
            QStringList numbers;
            for (const DocumentRow& row : f.queries.documentRows(f.queries.bestMatches(text, 50)))
                numbers << row.document.number;
            return numbers.join(u", ");
        };
        QCOMPARE(found(u"a101"_s), u"A-101, A-1010, A-001");
        QCOMPARE(found(u"A-101"_s), u"A-101, A-1010, A-001");
        QCOMPARE(found(u"s-102"_s), u"S1.02");
        QCOMPARE(found(u"033000"_s), u"03 30 00");
        QCOMPARE(found(u"a-1"_s).section(u',', 0, 0), u"A-001");
        QCOMPARE(found(u"a*1"_s), u"");
    }

    void arrivalsAndTheSetAtATimeNeverPassAnOldSheetForCurrent()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "B"), f.sheet("A-102", "A")});
        f.advance(1h);
        const Instant then = f.clock.now();
        f.advance(1h);
        f.take({f.sheet("A-101", "C"), f.sheet("A-103", "A")});
        f.importRows({f.sheet("A-102", "B")});

        QCOMPARE(namesOf(f.queries, {.since = then}),
                 (QStringList{u"A-101 C: Replaces Rev B, Current"_s, u"A-103 A: New, Current"_s}));
        QCOMPARE(namesOf(f.queries, {.asOf = then}),
                 (QStringList{u"A-101 B: New, Superseded by Rev C"_s, u"A-102 A: New, Behind"_s}));
        QCOMPARE(f.queries.newsSince(then).superseded, 1);
        must(f.desk.removal.remove({DocumentId{3}}));
        QCOMPARE(f.queries.newsSince(then).added, 0);
        must(f.desk.removal.remove({DocumentId{2}}));
        QCOMPARE(namesOf(f.queries, {.asOf = then}).last(), u"A-102 A: New, Removed");
        QCOMPARE(namesOf(f.queries, {.asOf = f.clock.now()}).size(), 1);
    }

    void onlyWhatWasStoredIsSentOn()
    {
        RegisterFixture f;
        f.take({f.sheet("A-101", "B"), f.sheet("A-102", "A")});
        f.take({f.sheet("A-101", "C")});
        const Revision edited = f.queries.revisions(DocumentId{2}).first();
        // The same size, so that only its hash tells.
        overwrite(f.archivePath(edited.path), QByteArray(edited.size, 'x'));
        f.importRows({f.sheet("A-103", {})});
        const Selection all{f.queries.revisionIds({}, {RevisionKey::Name}), {DocumentId{3}}};

        const Outgoing copied = must(gatherFiles(f.desk, all));
        QCOMPARE(copied.files.size(), 2);
        QCOMPARE(readFile(copied.files.first()), pdf("/A-101_B.pdf"));
        QVERIFY2(
            copied.warning().startsWith(u"1 is not Current. Left out, as missing or changed in the archive: A-102"),
            qPrintable(copied.warning()));
        QVERIFY(copied.warning().contains(u"Not received yet: A-103"));
        QCOMPARE(f.row({2}).health, Health::Changed);

        const QString zip = f.scratchPath(u"Ünion.zip"_s);
        QCOMPARE(must(writeTransmittal(f.desk, all, u"Arrivals"_s, zip)).warning(), copied.warning());
        QCOMPARE(fromZip(zip, u"print(len(z.namelist()), z.testzip())"_s), "3 None");
        QCOMPARE(fromZip(zip, u"sys.stdout.buffer.write(z.read(z.namelist()[2]))"_s), pdf("/A-101_C.pdf").trimmed());
        const QByteArray cover = fromZip(
            zip,
            u"x = zipfile.ZipFile(io.BytesIO(z.read('Cover list.xlsx'))); print([x.read(n) for n in x.namelist()])"_s);
        QVERIFY(cover.contains("Superseded by Rev C") && cover.contains("Not enclosed")
                && cover.contains("Not received") && !cover.contains("127.0.0.1"));

        QVERIFY(!writeTransmittal(f.desk, all, {}, f.scratchPath(u"b.zip"_s),
                                  [](qint64 done, qint64) { return done < 2; }));
        QVERIFY(!QFile::exists(f.scratchPath(u"b.zip"_s)));
        QVERIFY(!writeTransmittal(f.desk, all, {}, copied.files.last()));
        QVERIFY(writeTransmittal(f.desk, all, {}, f.scratchPath(u"none/a.zip"_s)).error().message.contains(u"a.zip"));
    }

    void logKnowsWhatIsOpenAndOverdue()
    {
        RegisterFixture f;
        const QDate today = f.queries.today();
        f.importRows({rfi(u"1"_s, u"Open"_s, today.addDays(-2)), rfi(u"2"_s, u"Open"_s, today), rfi(u"3"_s, {}, {}),
                      rfi(u"4"_s, u"CLOSED - revised"_s, today.addDays(-9)),
                      rfi(u"5"_s, u"Answered"_s, today.addDays(-1)), rfi(u"6"_s, u"B - Approved as noted"_s, {}),
                      rfi(u"7"_s, u"Not approved"_s, {}), rfi(u"8"_s, u"Rejected, resubmit"_s, {}),
                      f.sheet("A-101", "A")});
        ClosedStatuses closed;
        const auto log = [&](Progression progression) {
            QStringList numbers;
            for (const RecordDetail& record : f.queries.recordDetails(f.queries.recordIds(
                     {.type = DocumentType::Rfi, .withDocuments = true, .progression = progression, .closed = closed})))
                numbers << record.entry.number + QString(record.entry.daysOverdue(closed, today), u'!');
            return numbers.join(u' ');
        };
        QCOMPARE(log(Progression::Any), u"1!! 2 3 4 5! 6 7 8");
        QCOMPARE(log(Progression::Open), u"1!! 2 3 5! 7 8");
        QCOMPARE(log(Progression::Overdue), u"1!! 5!");
        closed.chosen = {{u"answered"_s, true}, {u"b - approved as noted"_s, false}};
        QCOMPARE(log(Progression::Open), u"1!! 2 3 6 7 8");
        QVERIFY(f.queries.recordIds({}).isEmpty());
        must(f.desk.projects.edit(u"Clinic"_s, {.closed = true}));
        QCOMPARE(log(Progression::Overdue), u"");
    }

    void chaseLettersKeepProjectsApartAndHoldNothingPrivate()
    {
        RegisterFixture f;
        f.site.failWith(403, "/denied");
        f.site.script("/ours.pdf", {{.status = 400}});
        f.pull({f.track(f.site.url("/denied.pdf?sig=5e3c7e7d11aa")), f.track(f.site.url("/ours.pdf"))});
        must(f.desk.triage.note(f.letters(), u"They never answer"_s));
        RegisterRow late = f.sheet("A-201", {});
        late.project = u"Depot"_s;
        late.facts = {.dueOn = f.queries.today().addDays(-1), .ballInCourt = u"architect"_s};
        RegisterRow early = late;
        early.number = u"A-202"_s;
        early.facts.dueOn = f.queries.today();
        f.importRows({late, early});
        must(f.desk.projects.edit(u"Depot"_s, {.contacts = {{u"Architect"_s, u"a@example.com"_s},
                                                            {u"Project admin"_s, u"p@example.com"_s}}}));

        const QList<Chase> chases = draftDueChases(f.queries);
        QCOMPARE(chases.size(), 2);
        const Chase& access = chases.first();
        QCOMPARE(access.subject, u"Clinic: 1 document outstanding");
        QVERIFY2(access.body.contains(u"give us access") && access.body.contains(u"denied"), qPrintable(access.body));
        QCOMPARE(access.role, u"");
        for (const char* kept : {"5e3c7e7d11aa", "never answer", "127.0.0.1", "ours", "A-201"})
            QVERIFY2(!access.body.contains(QLatin1StringView(kept)), kept);
        QCOMPARE(chases.last().role, u"Architect");
        QVERIFY(chases.last().body.contains(u"due 2026-03-01") && !chases.last().body.contains(u"A-202"));

        const auto undoable = f.queries.ownLatestAction({});
        for (const Chase& chase : chases)
            must(f.desk.triage.recordChase(chase.letters, chase.documents, u"a@example.com"_s));
        for (const Chase& chase : draftDueChases(f.queries))
            QVERIFY(chase.chasedAt == f.clock.now());
        QVERIFY(f.events(access.letters.first()).endsWith(u"chased"));
        QVERIFY(f.queries.ownLatestAction({}) == undoable);

        // What we hold is not asked for, whatever its status.
        const DocumentId held = f.add("/held.pdf");
        QVERIFY(isGap(f.row(held).health) && draftChases(f.queries, {}, {held}).isEmpty());
    }

    void finishedPullsShowOnlyHowEachEnded()
    {
        RegisterFixture f;
        const DocumentId good = f.add("/a.pdf");
        f.site.script("/a.pdf", {{.status = 503}});
        f.pull({good});
        QVERIFY(f.queries.finishedIds(true).isEmpty());
        QVERIFY(f.drain());
        f.pull({f.track(f.site.url("/none.pdf"))});
        f.pull({good});
        const auto outcomes = [&](bool withUnchanged) {
            QStringList words;
            for (const FinishedPull& pull : f.queries.finishedRows(f.queries.finishedIds(withUnchanged)))
                words << keyOf(pull.attempt.outcome);
            return words.join(u' ');
        };
        QCOMPARE(outcomes(true), u"unchanged failed stored");
        QCOMPARE(outcomes(false), u"failed stored");
    }
};

QTEST_GUILESS_MAIN(TestDeskViews)
#include "TestDeskViews.moc"
