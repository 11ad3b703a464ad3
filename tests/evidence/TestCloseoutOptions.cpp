#include "core/engine/evidence/Closeout.h"
#include "core/registers/Workbook.h"
#include "tests/support/EngineFixture.h"

#include <QDirIterator>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// Monday: A-101 comes as Rev A, with a pay application. The RFI is not found, which is noted and dismissed.
/// Tuesday: Rev B is issued, and nobody here knows.
/// Wednesday: Rev B and the RFI come, and A-102 is added.
struct ThreeDays : EngineFixture
{
    static QDate monday() { return {2026, 3, 2}; }

    ThreeDays()
    {
        const DocumentId sheet =
            put("/a101.pdf", {.type = DocumentType::DrawingSet, .number = u"A-101"_s, .facts = {{u"A"_s, monday()}}});
        const DocumentId pay = put("/pay.pdf", {.type = DocumentType::PayApp, .number = u"PA-1"_s});
        const DocumentId rfi = put("/rfi.pdf", {.type = DocumentType::Rfi, .number = u"RFI-7"_s});
        site.remove("/rfi.pdf");
        pull({sheet, pay, rfi});
        must(desk.triage.note(letters(), u"PRIVATE note"_s));
        must(desk.triage.dismiss(letters(), u"PRIVATE reason"_s));

        advance(48h);
        site.put("/a101.pdf", pdf("B"));
        site.put("/rfi.pdf", pdf("rfi"));
        must(desk.documents.edit(
            {sheet}, {.revisionLabel = u"B"_s, .issuedOn = monday().addDays(1), .issuerStatus = u"Approved"_s}));
        pull({sheet, rfi, put("/a102.pdf", {.type = DocumentType::DrawingSet, .number = u"A-102"_s})});
    }

    DocumentId put(const QByteArray& path, DocumentDetails details)
    {
        site.put(path, pdf(path));
        details.url = site.url(path);
        details.project = u"Tower"_s;
        details.title = u"Title"_s;
        return must(desk.documents.add(details)).document.id;
    }

    Result<CloseoutReport> write(const PackOptions& options)
    {
        QDir(pack).removeRecursively();
        return writeCloseout(desk, u"Tower"_s, pack, {}, options);
    }

    QStringList documentFiles() const
    {
        QStringList files;
        for (QDirIterator each(pack, {u"*.pdf"_s}, QDir::Files, QDirIterator::Subdirectories); each.hasNext();)
            files << QDir(pack).relativeFilePath(each.next());
        files.sort();
        return files;
    }

    QString index() const { return QString::fromUtf8(readFile(pack + "/index.html"_L1)); }

    /// The index, the sums, and every cell of both workbooks.
    QString allText() const
    {
        QString text = index() + QString::fromUtf8(readFile(pack + "/SHA256SUMS"_L1));
        for (const QLatin1StringView name : {Pack::registerName, Pack::historyName}) {
            const QList<Sheet> sheets = must(readWorkbook(QDir(pack).filePath(name)));
            for (const Row& row : sheets.first().rows) {
                for (const Cell& cell : row.cells)
                    text += cell.text + u'|';
            }
        }
        return text;
    }

    const QString pack = scratchPath(u"pack"_s);
};

} // namespace

class TestCloseoutOptions : public QObject
{
    Q_OBJECT

private slots:
    void holdsEverythingButNotesByDefault()
    {
        ThreeDays days;
        const CloseoutReport report = must(days.write({}));
        QCOMPARE(report.files, 5);
        QCOMPARE(report.gaps, 0);
        QCOMPARE(report.payApplications, 1);
        QVERIFY(days.allText().contains(u"|Dismissed|"));
        QVERIFY(!days.allText().contains(u"PRIVATE"));

        must(days.write({.withNotes = true}));
        QVERIFY(days.allText().contains(u"PRIVATE note"));
        QVERIFY(days.allText().contains(u"PRIVATE reason"));
    }

    void reasonStaysOutOfAnOpenGap()
    {
        ThreeDays days;
        days.site.remove("/pay.pdf");
        days.pull(days.queries.documentIds({}));
        // This dismissal also cancels a pull, under the same signature.
        must(days.desk.triage.requeue(days.letters(DeadLetterState::Open), 1h));
        must(days.desk.triage.dismiss(days.letters(DeadLetterState::Requeued), u"PRIVATE dispute"_s));
        QCOMPARE(must(days.write({})).gaps, 1);
        QVERIFY(days.index().contains(u"Dismissed by"));
        QVERIFY(!days.allText().contains(u"PRIVATE"));
        QCOMPARE(must(days.write({.types = {DocumentType::Rfi}})).gaps, 0);
    }

    void leavesOutTypesAndSupersededRevisions()
    {
        ThreeDays days;
        const CloseoutReport report = must(days.write({.types = {DocumentType::DrawingSet}, .withSuperseded = false}));
        QCOMPARE(report.payApplications, 0);
        QCOMPARE(days.documentFiles(), (QStringList{u"Drawings/A-101 - Title.pdf"_s, u"Drawings/A-102 - Title.pdf"_s}));
        QCOMPARE(readFile(days.pack + "/Drawings/A-101 - Title.pdf"_L1), pdf("B"));
        QVERIFY(days.index().contains(u"only these types: Drawings."));
        QVERIFY(days.index().contains(u"Superseded revisions are left out."));
        QVERIFY(!days.allText().contains(u"PA-1"));
    }

    void tellsWhatWasHeldOnADay()
    {
        ThreeDays days;
        QCOMPARE(must(days.write({.asOf = ThreeDays::monday()})).gaps, 1);
        const QStringList files = days.documentFiles();
        QCOMPARE(files.size(), 2);
        QVERIFY2(files.first().startsWith(u"Drawings/A-101"), qPrintable(files.first()));
        QCOMPARE(readFile(QDir(days.pack).filePath(files.first())), pdf("/a101.pdf"));
        for (const char* said : {"as of 2026-03-02", "Not found", "Dismissed by", "1 document that was added later"})
            QVERIFY2(days.index().contains(QLatin1StringView(said)), said);
        const QString text = days.allText();
        QVERIFY(text.contains(u"|Held|"));
        for (const char* unsaid :
             {"Rev B", "|B|", "A-102", "Approved", "Current", "Resolved", "PRIVATE", "|2026-03-04"})
            QVERIFY2(!text.contains(QLatin1StringView(unsaid)), unsaid);
        QCOMPARE(days.queries.documentIds({.health = {Health::Current}}).size(), 4);
    }

    void revisionThatWasIssuedButNotReceivedIsAGap()
    {
        ThreeDays days;
        QCOMPARE(must(days.write({.asOf = ThreeDays::monday().addDays(1)})).gaps, 2);
        QVERIFY(days.index().contains(u"Rev B was issued on 2026-03-03, but had not been received"));
    }

    void dayEndsInLocalTime()
    {
        ThreeDays days;
        days.advance(48h);
        // Noon on Wednesday in UTC is on Thursday there.
        days.clock.setZone(QTimeZone(13 * 3600));
        QCOMPARE(must(days.write({.asOf = ThreeDays::monday().addDays(2)})).files, 2);
        QCOMPARE(must(days.write({.asOf = ThreeDays::monday().addDays(3)})).files, 5);
    }

    void listThatHadNotBeenReadIsAGap()
    {
        ThreeDays days;
        const Account account = must(days.desk.accounts.save(
            {.name = u"GC"_s, .kind = AccountKind::Procore, .baseUrl = days.site.url(), .authUrl = days.site.url()}));
        must(days.desk.watches.save({account.id, {u"1/2"_s, u"Tower"_s}, {{DocumentType::Submittal, {}}}}));
        QCOMPARE(must(days.write({.types = {DocumentType::Submittal}, .asOf = ThreeDays::monday()})).gaps, 1);
        QVERIFY(days.index().contains(u"List not read yet"));
    }

    void refusesAPackOfNothing()
    {
        ThreeDays days;
        const auto refusal = [&](const PackOptions& options) {
            const auto written = days.write(options);
            return written ? QString() : written.error().message;
        };
        QVERIFY(refusal({.asOf = ThreeDays::monday().addDays(3)}).contains(u"today, or of a day before"));
        QVERIFY(refusal({.asOf = ThreeDays::monday().addDays(-1)}).contains(u"tracked on 2026-03-01"));
        QVERIFY(refusal({.types = {DocumentType::Takeoff}}).contains(u"no documents of the chosen types"));
        QVERIFY(!QFile::exists(days.pack));
    }
};

QTEST_GUILESS_MAIN(TestCloseoutOptions)
#include "TestCloseoutOptions.moc"
