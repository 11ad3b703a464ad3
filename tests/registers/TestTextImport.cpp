#include "core/domain/Text.h"
#include "core/registers/Limits.h"
#include "core/registers/Register.h"
#include "tests/registers/Samples.h"

#include <QStringEncoder>
#include <QTemporaryFile>
#include <QTest>

using namespace pulldesk;
using samples::imported;

namespace {

void addCase(const char* name, const QByteArray& file, const char* expected)
{
    QTest::newRow(name) << file << QString::fromUtf8(expected);
}

void addCaseColumns()
{
    QTest::addColumn<QByteArray>("file");
    QTest::addColumn<QString>("expected");
}

} // namespace

class TestTextImport : public QObject
{
    Q_OBJECT

private slots:
    void readsEachForm_data()
    {
        addCaseColumns();
        addCase("semicolons", "URL;Title\nhttps://h.test/a.pdf;Slab, edge, north\n",
                "2|https://h.test/a.pdf||||Slab, edge, north");
        addCase("tabs", "URL\tTitle\nhttps://h.test/a.pdf\tSlab; edge, north\n",
                "2|https://h.test/a.pdf||||Slab; edge, north");
        addCase("bars", "URL|Number\nhttps://h.test/a.pdf|007\n", "2|https://h.test/a.pdf|||007|");
        addCase("declared separator", "sep=~\r\nURL~Number\r\nhttps://h.test/a.pdf~12.10\r\n",
                "2|https://h.test/a.pdf|||12.10|");
        addCase("CR", "URL,Number\rhttps://h.test/a.pdf,1E5\r", "2|https://h.test/a.pdf|||1E5|");
        addCase("CR CR LF", "URL,Number\r\r\nhttps://h.test/a.pdf,1\r\r\n", "2|https://h.test/a.pdf|||1|");
        addCase("quotes", "URL,Title\nhttps://h.test/a.pdf,\"36\"\" door, oak\"",
                "2|https://h.test/a.pdf||||36\" door, oak");
        addCase("stray quotes", "URL,Number,Title\nhttps://h.test/a.pdf,36\" door,\"As built\" set",
                "2|https://h.test/a.pdf|||36\" door|\"As built\" set");
        addCase("line break in a cell",
                "URL,Title\r\nhttps://h.test/a.pdf,\"one\r\ntwo\"\r\nhttps://h.test/b.pdf,three",
                "2|https://h.test/a.pdf||||one\ntwo\n3|https://h.test/b.pdf||||three");
        addCase("stray spaces", " URL , Title \n https://h.test/a.pdf , \"a, b\" ", "2|https://h.test/a.pdf||||a, b");
        addCase("titles and blank rows",
                "Register, March\nProject:,Pier 4,Number:,9\n\nLink,Type,Title\n,,\nhttps://h.test/a.pdf,CO,Door\n,,",
                "6|https://h.test/a.pdf|CHANGE_ORDER|||Door");
        addCase("usual names",
                "JOB NAME,Doc. #,subject,document_type,Download URL (required)\nPier "
                "4,7,Slab,Drawings,https://h.test/a.pdf",
                "2|https://h.test/a.pdf|DRAWING_SET|Pier 4|7|Slab");
        addCase(
            "likelier names win",
            "No.,Description,Job No,Drawing Number,Title,Project,URL\n1,long,88,A-1,short,Pier 4,https://h.test/a.pdf",
            "2|https://h.test/a.pdf||Pier 4|A-1|short");
        addCase("account and schedule", "URL,Account,Schedule\nhttps://h.test/a.pdf,Owner,daily 06:30",
                "2|https://h.test/a.pdf|||||Owner|daily 06:30");
        addCase("unknown name above the URLs", "Where,Type\nhttps://h.test/a.pdf,rfi", "2|https://h.test/a.pdf|RFI|||");
        addCase("URL among the notes", "Notes,URL\nhttps://h.test/b.pdf,https://h.test/a.pdf",
                "2|https://h.test/a.pdf||||");
        addCase("two equal URL columns", "URL,Link\nhttps://h.test/a.pdf,https://h.test/a.pdf",
                "2|https://h.test/a.pdf||||");
        addCase("repeated header", "URL,Type\nhttps://h.test/a.pdf,\nURL,Type\nhttps://h.test/b.pdf,RFI",
                "2|https://h.test/a.pdf||||\n4|https://h.test/b.pdf|RFI|||");
        addCase("formulas", "URL;Number\n\"=HYPERLINK(\"\"https://h.test/a.pdf\"\";\"\"Open\"\")\";=\"007\"",
                "2|https://h.test/a.pdf|||007|");
        addCase("list", "https://h.test/a.pdf\n\nhttps://h.test/b.pdf",
                "1|https://h.test/a.pdf||||\n3|https://h.test/b.pdf||||");
        addCase("list with separators in its URLs", "https://h.test/?id=1,2\nhttps://h.test/a.pdf;s=3,4",
                "1|https://h.test/?id=1,2||||\n2|https://h.test/a.pdf;s=3,4||||");
        addCase("list with types", "https://h.test/1,RFI\nhttps://h.test/2,Pay app",
                "1|https://h.test/1|RFI|||\n2|https://h.test/2|PAY_APP|||");
        addCase("fenced", "```csv\nURL,Type\nhttps://h.test/a.pdf,ＲＦＩ\n```", "3|https://h.test/a.pdf|RFI|||");
        addCase("JSON",
                "[{\"url\": \"https://h.test/a.pdf\", \"document_type\": \"RFI\", \"number\": 5, \"title\": null}]",
                "2|https://h.test/a.pdf|RFI||5|");
        addCase("error in a column that is not imported", "URL,Number,Days open\nhttps://h.test/a.pdf,#12,#N/A",
                "2|https://h.test/a.pdf|||#12|");
        addCase("URL in a cell of several lines", "URL,Title\nhttps://h.test/a,\"See\nhttps://h.test/b, too\"",
                "2|https://h.test/a||||See\nhttps://h.test/b, too");
        addCase("cell that begins and ends with a line break",
                "URL,Title,Number\nhttps://h.test/a,\"\nSlab, see\nhttps://h.test/b\n\",7",
                "2|https://h.test/a|||7|Slab, see\nhttps://h.test/b");
        addCase("loose heading beside a stray URL",
                "Procore link,Notes\nhttps://h.test/1,https://h.test/\nhttps://h.test/2,",
                "2|https://h.test/1||||\n3|https://h.test/2||||");
        addCase(
            "title block that names more fields",
            "Project:,Pier 4,Document No:,R-1,Title:,Log\nDrawing No.,Rev,Date,Link,Status,\nA-1,B,,https://h.test/a,,",
            "3|https://h.test/a|||A-1|");
        addCase("title block without colons", "Project,Pier 4,Ref,R-1\nDrawing,Rev,Date,Link\nA-1,B,C,https://h.test/a",
                "3|https://h.test/a|||A-1|");
        addCase("title block above unknown headings",
                "Project:,Pier 4,Ref:,R-1\nDrawing,Description,File\nA-1,Plan,https://h.test/a",
                "3|https://h.test/a|||A-1|Plan");
        addCase("headings with colons", "Number:,Title:,Link:,Notes\n1,Plan,https://h.test/a",
                "2|https://h.test/a|||1|Plan");
        addCase("later header in other words", "Number,Link\n1,https://h.test/a\nDrawing No.,URL\n2,https://h.test/b",
                "2|https://h.test/a|||1|\n4|https://h.test/b|||2|");
        addCase("separator after every row", "URL,Title\nhttps://h.test/a,Plan,\nhttps://h.test/b,Roof,",
                "2|https://h.test/a||||Plan\n3|https://h.test/b||||Roof");
        addCase("list with a heading and commas in its URLs",
                "URL\nhttps://h.test/Plan, level 1.pdf\nhttps://h.test/Plan, level 2.pdf\nhttps://h.test/Roof.pdf",
                "2|https://h.test/Plan,%20level%201.pdf||||\n3|https://h.test/Plan,%20level%202.pdf||||\n4|https://"
                "h.test/Roof.pdf||||");
        addCase("list with a heading and types", "URL\nhttps://h.test/a.pdf,RFI", "2|https://h.test/a.pdf|RFI|||");
        addCase("list with types after a space",
                "https://h.test/a b.pdf RFI\nhttps://h.test/2 - Change order\nhttps://h.test/Site plan.pdf\nPay app "
                "https://h.test/4",
                "1|https://h.test/a%20b.pdf|RFI|||\n2|https://h.test/2|CHANGE_ORDER|||\n3|https://h.test/"
                "Site%20plan.pdf||||\n4|https://h.test/4|PAY_APP|||");
        addCase("URL that carries others", "URL;Title\nhttps://h.test/?u=https://h.test/1,https://h.test/2;Plan",
                "2|https://h.test/?u=https://h.test/1,https://h.test/2||||Plan");
        addCase("separator after one row", "Title,URL\nPlan,https://h.test/a,\nRoof,https://h.test/b",
                "2|https://h.test/a||||Plan\n3|https://h.test/b||||Roof");
        addCase("cell far to the right", "URL,Type" + QByteArray(limits::columns, ',') + "x\nhttps://h.test/a,RFI",
                "2|https://h.test/a|RFI|||");
        addCase("header alone", "URL,Type\n", "");

        const QString text = u"URL,Title\nhttps://h.test/,Façade – €5"_s;
        const char* document = "2|https://h.test/||||Façade – €5";
        for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            const QByteArray name = QStringEncoder::nameForEncoding(encoding);
            addCase(name.constData(), QStringEncoder(encoding).encode(text), document);
            addCase((name + " with a mark").constData(),
                    QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(text), document);
        }
        addCase("Windows-1252", "URL,Title\nhttps://h.test/,Fa\347ade \226 \2005", document);
        addCase("mixed encodings", "URL,Title\nhttps://h.test/1,é\nhttps://h.test/2,\351",
                "2|https://h.test/1||||é\n3|https://h.test/2||||é");
    }

    void readsEachForm()
    {
        QFETCH(QByteArray, file);
        QTEST(imported(file, {.accounts = {u"Owner"_s}}).join(u'\n'), "expected");
    }

    void readsANamedEncoding()
    {
        const auto titleIn = [](const QByteArray& bytes, const QString& encoding) {
            const auto sheets = readWorkbookBytes(bytes, encoding);
            return sheets ? sheets->first().rows.first().cell(0).text : sheets.error().message;
        };
        QCOMPARE(titleIn("pi\352tra \234", u"windows-1250"_s), u"piętra ś"_s);
        QCOMPARE(titleIn("pi\352tra \266", u"ISO-8859-2"_s), u"piętra ś"_s);
        QCOMPARE(titleIn("\317\353\340\355", u"cp1251"_s), u"План"_s);
        QCOMPARE(titleIn("\357\273\277piętra", u"windows-1250"_s), u"piętra"_s);
        QVERIFY(titleIn("pi\352tra", u"utf-8"_s).contains(u"not in the encoding utf-8"));
        QVERIFY(titleIn("Plan", u"polish"_s).contains(u"not a known encoding"));
    }

    void skipsOnlyTheBadRow_data()
    {
        addCaseColumns();
        addCase("no URL", ",RFI,x", "neither a link nor a number");
        addCase("label", "Open,RFI,x", "not a web address");
        addCase("password", "https://me:secret@h.test/,RFI,x", "user name or password");
        addCase("long cell", "https://h.test/b.pdf,RFI," + QByteArray(40'000, 'a'), "column C is longer than 32767");
        for (const char* word : {"#N/A", "#REF!", "#DIV/0!", "#NAME?", "#BEZUG!", "#NV", "#¡VALOR!", "Err:502"})
            addCase(word, "https://h.test/b.pdf,RFI,"_ba + word, "column C shows the error");
        addCase("slipped cells with the last one empty", "https://h.test/b.pdf,RFI,CO,", "more cells than the header");
        addCase("two URLs", "https://h.test/a.pdf; https://h.test/b.pdf,RFI,x", "more than one URL");
        addCase("two URLs without a space", "https://h.test/a.pdf;https://h.test/b.pdf,RFI,x", "more than one URL");
        addCase("remark after the URL", "https://h.test/a.pdf (rev B),RFI,x", "Other text follows the URL");
        addCase("slipped cells", "https://h.test/b.pdf,RFI,Slab, edge", "more cells than the header");
    }

    void skipsOnlyTheBadRow()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, expected);
        const QStringList lines = imported("URL,Type,Title\n\n" + file + "\nhttps://h.test/,RFI,Slab");
        QCOMPARE(lines.size(), 2);
        QCOMPARE(lines.first(), u"4|https://h.test/|RFI|||Slab"_s);
        QVERIFY2(lines.last().startsWith(u"3 skipped") && lines.last().contains(expected), qPrintable(lines.last()));
    }

    void refusesWithTheCause_data()
    {
        addCaseColumns();
        addCase("empty", " \n\n", "empty");
        addCase("open quote", "URL,Title\nhttps://h.test/a.pdf,\"Slab\nhttps://h.test/b.pdf,Door",
                "Row 2 has a quotation mark");
        addCase("open quote that a later one closes",
                "URL,Title\nhttps://h.test/a.pdf,\"Slab\nhttps://h.test/b.pdf,\"Door\"", "Row 2 has a quotation mark");
        const char* ditto = "Row 3 has a quotation mark alone in a cell";
        const QByteArray first = "Number,Project,Title,URL\n1,Pier,Plan,https://h.test/1\n";
        addCase("ditto marks", first + "2,\",Roof,https://h.test/2\n3,\",Wall,https://h.test/3", ditto);
        addCase("ditto marks among tabs",
                QByteArray(first + "2, \" ,Roof,https://h.test/2\r\n3, \" ,Wall,https://h.test/3").replace(',', '\t'),
                ditto);
        addCase("ditto marks in two columns", first + "2,\",Roof,https://h.test/2\n3,Pier,\",https://h.test/3", ditto);
        addCase("ditto marks in one row", first + "2,\",\",https://h.test/2", ditto);
        addCase("ditto mark and inches", first + "2,\",Roof,https://h.test/2\n3,Pier 36\",Wall,https://h.test/3",
                ditto);
        addCase("ditto marks in the last column",
                "URL,Project\nhttps://h.test/1,Pier\nhttps://h.test/2,\"\nhttps://h.test/3,\"", ditto);
        addCase("ditto marks in the first column",
                "Project,URL\nPier,https://h.test/1\n\",https://h.test/2\n\",https://h.test/3", ditto);
        addCase("web page", "<html><table>", "web page");
        addCase("PDF", "%PDF-1.7", "PDF");
        addCase("cut JSON", "[{\"url\": ", "JSON is damaged");
        addCase("other JSON", "{\"a\": 1}", "not a register");
        addCase("zero byte", "URL\nhttps://h.test/\0a"_ba, "line 2 holds a zero byte");
    }

    void refusesWithTheCause()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, expected);
        const QString outcome = imported(file).join(u'\n');
        QVERIFY2(outcome.startsWith(u"refused") && outcome.contains(expected), qPrintable(outcome));
    }

    void skipsTheRowsUnderAHeaderWithOtherColumns_data()
    {
        QTest::addColumn<QByteArray>("later");
        for (const char* later : {"Title,Drawing No.,Link", "Drawing,Rev,Link", "Title,Number,Link,Project"})
            QTest::newRow(later) << QByteArray(later);
    }

    void skipsTheRowsUnderAHeaderWithOtherColumns()
    {
        QFETCH(QByteArray, later);
        const QStringList lines = imported("Number,Title,Link\n1,Door,https://h.test/1\n" + later
                                           + "\nRoof,2,https://h.test/2\nNumber,Title,Link\n3,Wall,https://h.test/3");
        QCOMPARE(lines.mid(0, 2), (QStringList{u"2|https://h.test/1|||1|Door"_s, u"6|https://h.test/3|||3|Wall"_s}));
        QCOMPARE(lines.size(), 4);
        QVERIFY2(lines.last().startsWith(u"4 skipped: Row 3 starts a table"), qPrintable(lines.last()));
    }

    void takesNoDocumentWithoutALinkForAHeader()
    {
        const QStringList lines =
            imported("Number,Title,File,Issued\nA-1,Plan,No link,No\nA-2,Roof,https://h.test/2\nA-3,Wall,Link "
                     "pending,No\nA-4,Door,https://h.test/4");
        QCOMPARE(lines, (QStringList{u"2||||A-1|Plan"_s, u"3|https://h.test/2|||A-2|Roof"_s, u"4||||A-3|Wall"_s,
                                     u"5|https://h.test/4|||A-4|Door"_s}));
    }

    void findsSlipsWhereEveryRowIsWiderThanTheHeader()
    {
        const QByteArray header = "URL,Title,Number,Notes\n";
        const QStringList lines = imported(header + "https://h.test/a,1,200 m2,A-1,,\nhttps://h.test/b,Roof,A-2,,");
        QCOMPARE(lines.first(), u"3|https://h.test/b|||A-2|Roof"_s);
        QVERIFY(lines.last().startsWith(u"2 skipped: The row has more cells"));
        QVERIFY(imported(header + "https://h.test/a,Plan, level 2,A-1,").first().startsWith(u"2 skipped"));
    }

    void skipsAListLineThatIsMoreThanAUrl()
    {
        for (const char* line : {"https://h.test/1 Memo", "https://h.test/Floor plan", "https://h.test/Plan, level 1"})
            QVERIFY2(imported("URL\n"_ba + line).value(0).startsWith(u"2 skipped"), line);
    }

    void skipsAUrlThatDiffersOnlyInItsFragment()
    {
        const QStringList lines = imported("https://h.test/#/doc/3\nhttps://h.test/#/doc/4\nhttps://h.test/#/doc/3");
        QCOMPARE(lines.mid(0, 2), (QStringList{u"1|https://h.test/||||"_s, u"3|https://h.test/||||"_s}));
        QVERIFY(lines.last().startsWith(u"2 skipped: Row 1 has the same URL up to the #"));
    }

    void listsLinksThatWereLostRatherThanTakingANote()
    {
        const QStringList lines = imported("Link,Notes\nOpen,https://h.test/\nOpen,\nOpen,");
        QCOMPARE(lines.filter(u"skipped: \"Open\" is not a web address"_s).size(), 3);
    }

    void refusesJsonThatStandsForTooManyCells()
    {
        QByteArray keys;
        for (int column = 1; column < limits::columns; ++column)
            keys += "\"a" + QByteArray::number(column) + "\":1,";
        const QByteArray json = "[{" + keys + "\"z\":1}" + R"(,{"z":1})"_ba.repeated(3000) + "]";
        QVERIFY(imported(json).first().contains(u"cells for a file of its size"));
    }

    void keepsLittleOfLongPadding()
    {
        const QByteArray padding(100'000, ' ');
        const QByteArray file = "Title," + padding + "URL" + padding + "\nPlan,https://h.test/a.pdf\n";
        QVERIFY(readWorkbookBytes(file)->first().rows.first().cell(1).text.size() < 20);
        QCOMPARE(imported(file), QStringList{u"2|https://h.test/a.pdf||||Plan"_s});
    }

    void leavesAPileOfAccentsUnsorted()
    {
        const QString title = u'e' + u"\u0301\u0323"_s.repeated(100);
        QCOMPARE(imported("URL,Title\nhttps://h.test/," + title.toUtf8()),
                 QStringList{u"2|https://h.test/||||"_s + title});
    }

    void skipsAnOverlongHost()
    {
        QVERIFY(imported("URL\nhttps://" + QByteArray(400, 'h') + "/a.pdf").first().contains(u"host name is too long"));
    }

    void takesRowsUpToTheLimit()
    {
        const auto withRows = [](qsizetype count) { return readWorkbookBytes("URL\n" + "x\n"_ba.repeated(count)); };
        QCOMPARE(readRegister(*withRows(limits::rows), {})->skipped.size(), limits::rows);
        QVERIFY(readRegister(*withRows(limits::rows + 1), {}).error().message.contains(u"200,000 rows"));
        QVERIFY(withRows(2 * limits::rows).error().message.contains(u"200,000 rows"));
    }

    void refusesAFileThatIsTooLargeOrGone()
    {
        QTemporaryFile file;
        QVERIFY(file.open() && file.resize(limits::fileBytes + 1));
        QVERIFY(readWorkbook(file.fileName()).error().message.contains(u"100 MB"));
        QVERIFY(readWorkbook(file.fileName() + u".gone"_s).error().message.startsWith(u"Cannot read"));
    }

    void letsAPersonMapPastedRows()
    {
        const auto sheets = readPastedText(u"007\thttps://h.test/a.pdf\tRFI\r\n"_s);
        QVERIFY(sheets);
        const Register asked = *readRegister(*sheets, {});
        QVERIFY(asked.question.contains(u"what column A holds") && asked.layoutKey.isEmpty());
        QCOMPARE(asked.sheets.first().headings, (QStringList{u"Column A"_s, u"Column B"_s, u"Column C"_s}));
        QCOMPARE(asked.sheets.first().ignoredColumns, QStringList{u"Column A"_s});

        const Register read = *readRegister(*sheets, {.columns = {{Field::Number, u"Column A"_s}}});
        QCOMPARE(read.rows.value(0).number, u"007"_s);
        QCOMPARE(read.rows.value(0).type, DocumentType::Rfi);
    }
};

QTEST_GUILESS_MAIN(TestTextImport)
#include "TestTextImport.moc"
