#include "core/domain/Text.h"
#include "tests/registers/Samples.h"

#include <QTest>

using namespace pulldesk;
using namespace pulldesk::samples;

namespace {

/// "A-1, A-2?, 7 skipped", where A-2 is expected.
QString outcomeOf(const Register& read)
{
    QStringList parts;
    for (const RegisterRow& row : read.rows)
        parts.append(row.url.isEmpty() ? row.number + u'?' : row.number);
    for (const SkippedRow& row : read.skipped)
        parts.append(u"%1 skipped"_s.arg(row.row));
    return read.question + parts.join(", "_L1);
}

QByteArray office()
{
    return zipped(
        workbookParts({{"Cover", grid("Document No|Title|Rev\nREG-1|Register|C")},
                       {"Drawings", grid("Drawing No.|Title|Link\nA-1|Plan|Open>1")},
                       {"RFIs", grid("Drawing No.|RFI No.|Topic|Link\nA-1|007|Edge|Open>2\nA-1|008|Tie|see mail")},
                       {"Specs", grid("Spec Section|Title\n04 20 00|Masonry\n07 10 00|Tanking")},
                       {"People", grid("No.|Name|Trade\n1|Wu|Steel\n2|Ruiz|Paint")},
                       {"Old", grid("Drawing No.|Link\nA-0|Open>3"), "hidden"}}));
}

} // namespace

class TestSheetsAndRows : public QObject
{
    Q_OBJECT

private slots:
    void tellsDocumentsFromOtherRows_data()
    {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<QString>("outcome");
        const auto add = [](const char* name, const char* rows, const char* outcome) {
            QTest::newRow(name) << "Number|Title|Rev|Type|Link\nA-1|Plan|B||Open>1\n"_ba + rows
                                << QString::fromUtf8(outcome);
        };
        add("expected", "A-2|Roof\nA-3\n\nSK-01a|Sketch|A", "A-1, A-2?, A-3?, SK-01a?");
        add("placeholders", "A-2|Roof|||TBC\nA-3|Wall|||-", "A-1, A-2?, A-3?");
        add("titles like headings", "A-2|Title sheet||Plan\nA-3|Schedule|||No link", "A-1, A-2?, A-3?");
        add("faulty link", "A-2|Roof|||www.h.test/2", "A-1, 3 skipped");
        add("no number", "|Roof|A\nTBC|Wall", "A-1, 3 skipped, 4 skipped");
        add("section headings", "STRUCTURAL\n200 Series\nLEVEL 2\n|Elevations\nA-2|Roof|||Open>2", "A-1, A-2");
        add("totals", "Total|1\nTotal: 1 drawing\n1 drawing\n1\n|Subtotal|1\nCount|1|||1", "A-1");
        add("title like a total", "A-2|Total station survey", "A-1, A-2?");
        add("footers", "\nSigned:|A. Wu\nPage 1 of 2\nPrinted on 2026-03-02|Wu\nPortal:||||Open>", "A-1");
        add("legend", "\nKey\nFC|For construction", "A-1");
        add("table of revisions", "\nRev|Date|Description\nP01|2026-03-02|First issue", "A-1");
        add("words of a header", "TBC|Schedule||Drawing\nA-2|Roof|||Open>2", "A-1, A-2, 3 skipped");
        add("folder", "A-2|Old||Folder|Open>old", "A-1");
        add("stray cells", "\n\n||||||||||check\n|||||||||||Help>help", "A-1");
    }

    void tellsDocumentsFromOtherRows()
    {
        QFETCH(QByteArray, rows);
        QTEST(outcomeOf(registerIn(zipped(workbookParts({{"Log", grid(rows)}})))), "outcome");
    }

    void readsARegisterWithoutLinks_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("outcome");
        QTest::newRow("table") << "Plan of delivery\nDrawing No.,Title\nPLANS\nA-1,Plan\nA-2,Roof\nTotal,2"_ba
                               << "A-1?, A-2?";
        QTest::newRow("repeated header") << "Number,Title\nA-1,Plan\nNumber,Title\nA-2,Roof"_ba
                                         << "A-1?, A-2?";
        QTest::newRow("title block") << "Project,Job No,Date\nPier,12,2026-03-02\n\nDrawing No,Title\nA-1,Plan"_ba
                                     << "A-1?";
        QTest::newRow("counted log") << "Pay App #,Period,Amount,Status\n1,March,5,Paid\n2,April,7,\n3,,,"_ba
                                     << "1?, 2?";
        QTest::newRow("numbers alone") << "Drawing No.\nA-1\nA-2"_ba
                                       << "A-1?, A-2?";
        QTest::newRow("stray link") << "Number,Title,,\nA-1,Plan,,https://h.test/\nA-2,Roof,,\nA-3,Wall,,"_ba
                                    << "A-1?, A-2?, A-3?";
    }

    void readsARegisterWithoutLinks()
    {
        QFETCH(QByteArray, file);
        QTEST(outcomeOf(registerIn(file)), "outcome");
    }

    void readsEveryVisibleSheetWithDocuments()
    {
        const Register read = registerIn(office(), {.type = DocumentType::DrawingSet});
        QCOMPARE(outcomeOf(read), u"A-1, 007, 04 20 00?, 07 10 00?, 3 skipped"_s);
        QCOMPARE(read.rows.at(1).sheet, u"RFIs"_s);
        QCOMPARE(read.skipped.first().sheet, u"RFIs"_s);
        QCOMPARE(read.skipped.first().number, u"008"_s);
        QCOMPARE(read.sheets.last().whyNot, u"It is hidden."_s);
    }

    void readsTheChosenSheets()
    {
        const Register read = registerIn(office(), {.sheets = {u"old"_s}});
        QCOMPARE(outcomeOf(read), u"A-0"_s);
        QVERIFY(read.rows.first().sheet.isEmpty());
        QCOMPARE(read.layoutKey, registerIn(office()).layoutKey);
        QVERIFY(
            registerIn(office(), {.sheets = {u"New"_s}}).question.contains(u"The sheets are \"Cover\", \"Drawings\""));
    }

    void appliesAChosenColumnWhereASheetHasIt()
    {
        const Register read = registerIn(office(), {.columns = {{Field::Title, u"Topic"_s}}});
        QCOMPARE(read.rows.value(0).title, u"Plan"_s);
        QCOMPARE(read.rows.value(1).title, u"Edge"_s);
    }
};

QTEST_GUILESS_MAIN(TestSheetsAndRows)
#include "TestSheetsAndRows.moc"
