#include "core/domain/Text.h"
#include "core/registers/Limits.h"
#include "core/registers/Register.h"
#include "tests/registers/Samples.h"

#include <QStringEncoder>
#include <QTest>
#include <QtEndian>

using namespace pulldesk;
using namespace pulldesk::samples;

namespace {

QByteArray text(const QByteArray& content)
{
    return "<c t='inlineStr'><is><t>" + content + "</t></is></c>";
}

QByteArray sheetData(const QByteArrayList& rows)
{
    return "<sheetData><row>" + rows.join("</row><row>") + "</row></sheetData>";
}

QByteArray registerOf(const QByteArray& url)
{
    return sheetData({text("URL"), text(url)});
}

QByteArray workbook(const QByteArray& sheet, const QByteArray& sharedStrings = {})
{
    return zipped(workbookParts({{"Log", sheet}}, sharedStrings));
}

/// Changes the unzipped size that both headers of the first sheet declare.
QByteArray withDeclaredSize(QByteArray archive, quint32 size)
{
    const QByteArray part = "xl/worksheets/sheet1.xml";
    qToLittleEndian(size, archive.data() + archive.indexOf(part) - 8);
    qToLittleEndian(size, archive.data() + archive.lastIndexOf(part) - 22);
    return archive;
}

} // namespace

class TestXlsxImport : public QObject
{
    Q_OBJECT

private slots:
    void readsCellsAsShown_data()
    {
        QTest::addColumn<QString>("cell");
        QTest::addColumn<QString>("shown");
        QTest::newRow("shared") << "<c t='s'><v>1</v></c>"
                                << "Béton";
        QTest::newRow("rich") << "<c t='s'><v>2</v></c>"
                              << "Slab edge";
        QTest::newRow("inline") << "<c t='inlineStr'><is><t>a_x000D_b_x005F_x0041_</t></is></c>"
                                << "a\rb_x0041_";
        QTest::newRow("general") << "<c><v>5</v></c>"
                                 << "5";
        QTest::newRow("zeros") << "<c s='1'><v>7</v></c>"
                               << "007";
        QTest::newRow("decimals") << "<c s='2' t='n'><v>12.1</v></c>"
                                  << "12.10";
        QTest::newRow("date") << "<c s='3'><v>46083</v></c>"
                              << "2026-03-02";
        QTest::newRow("unknown style") << "<c s='99'><v>7</v></c>"
                                       << "7";
        QTest::newRow("formula") << "<c t='str' s='1'><f>A9</f><v>1E5</v></c>"
                                 << "1E5";
        QTest::newRow("boolean") << "<c t='b'><v>1</v></c>"
                                 << "TRUE";
    }

    void readsCellsAsShown()
    {
        QFETCH(QString, cell);
        const auto sheets = readWorkbookBytes(workbook(sheetData({cell.toUtf8()}),
                                                       "<si/><si><t>Béton</t></si><si><r><rPr><b/></rPr><t>Slab "
                                                       "</t></r><r><t>edge</t></r><rPh><t>x</t></rPh></si>"));
        QVERIFY(sheets);
        QTEST(sheets->first().rows.value(0).cell(0).text, "shown");
    }

    void countsDatesFrom1904WhereTheWorkbookSaysSo()
    {
        Parts parts = workbookParts({{"Log", sheetData({"<c s='3'><v>1</v></c>"})}});
        parts["xl/workbook.xml"].replace("<sheets>", "<workbookPr date1904='1'/><sheets>");
        QCOMPARE(readWorkbookBytes(zipped(parts))->first().rows.value(0).cell(0).text, u"1904-01-02"_s);
    }

    void readsLinks_data()
    {
        QTest::addColumn<QByteArray>("cell");
        QTest::addColumn<QString>("relationship");
        QTest::addColumn<QString>("outcome");
        const auto formula = [](const QByteArray& code) { return "<c t='str'><f>" + code + "</f><v>Open</v></c>"; };
        const char* linked = "2|https://h.test/linked.pdf|";
        QTest::newRow("label") << text("Open") << "web" << linked;
        QTest::newRow("label like a heading") << text("Download") << "web" << linked;
        QTest::newRow("shortened") << text("https://h.test/li…") << "web" << linked;
        QTest::newRow("escaped otherwise") << text("https://h.test/%6cinked.pdf") << "web" << linked;
        QTest::newRow("typed over") << text("https://h.test/new.pdf") << "web"
                                    << "2 skipped: The cell shows one URL";
        QTest::newRow("to a disk") << text("Open") << "disk"
                                   << "2 skipped: The row links to a drive";
        QTest::newRow("formula") << formula("HYPERLINK(\"https://h.test/linked.pdf\",\"Open\")") << "" << linked;
        QTest::newRow("joined") << formula("hyperlink(\"https://h.test/\" &amp; \"linked.pdf\")") << "" << linked;
        QTest::newRow("computed") << formula("HYPERLINK(\"https://h.test/\"&amp;B2,\"Open\")") << ""
                                  << "asked: A formula makes the links";
    }

    void readsLinks()
    {
        QFETCH(QByteArray, cell);
        QFETCH(QString, relationship);
        QFETCH(QString, outcome);
        const QByteArray link = "<hyperlinks><hyperlink ref='A2' r:id='" + relationship.toUtf8() + "'/></hyperlinks>";
        const QString result = imported(workbook(sheetData({text("Link"), cell}) + link)).join(u'\n');
        QVERIFY2(result.startsWith(outcome), qPrintable(result));
    }

    void namesAFormulaThatWasFilledDownOnce()
    {
        const QByteArray sheet = sheetData(
            {text("Number") + text("Link"),
             text("A-1") + "<c t='str'><f t='shared' si='0'>IF(A2=0,0,HYPERLINK(Z1&amp;A2))</f><v>Open</v></c>",
             text("A-2") + "<c t='str'><f t='shared' si='0'/><v>Open</v></c>",
             text("") + "<c t='str'><f t='shared' si='0'/><v></v></c>", text("A-3") + text("https://h.test/3")});
        const Register read = registerIn(workbook(sheet));
        QCOMPARE(read.rows.size(), 1);
        QCOMPARE(read.skipped.size(), 2);
        QCOMPARE(read.remarks.size(), 1);
        QVERIFY(read.remarks.first().contains(u"=IF(A2=0,0,HYPERLINK(Z1&A2)) (rows 2, 3)"));
    }

    void resolvesRelativeLinksAndExpectsThoseToADrive()
    {
        Parts parts =
            workbookParts({{"Log", grid("Number|Link\nA-1|Open\nA-2|Open\nA-3|\\\\server\\a.pdf")
                                       + "<hyperlink ref='B2' r:id='relative'/><hyperlink ref='B3' r:id='disk'/>"}});
        QCOMPARE(imported(zipped(parts)), (QStringList{u"2||||A-1|"_s, u"3||||A-2|"_s, u"4||||A-3|"_s}));
        QCOMPARE(registerIn(zipped(parts)).remarks.filter(u"Links to a drive"_s).size(), 1);

        parts["_rels/.rels"].replace("</Rel",
                                     "<Relationship Id='p' Type='x/extended-properties' Target='app.xml'/></Rel");
        parts["app.xml"] = "<Properties><HyperlinkBase>https://h.test/job</HyperlinkBase></Properties>";
        QCOMPARE(imported(zipped(parts)).mid(0, 2),
                 (QStringList{u"2|https://h.test/job/Plans/A%201.pdf|||A-1|"_s, u"3||||A-2|"_s}));
    }

    void readsPartsNamedWithBackslashes()
    {
        Parts parts;
        const Parts usual = workbookParts({{"Log", registerOf("https://h.test/1")}});
        for (const auto& [name, content] : usual.asKeyValueRange())
            parts.insert(QByteArray(name).replace('/', '\\'), content);
        QCOMPARE(imported(zipped(parts)), QStringList{u"2|https://h.test/1||||"_s});
    }

    void remarksOnHiddenStruckAndFarCells()
    {
        QByteArray sheet = grid("Number|Link\nA-1|B>b\nA-1|A>a\nA-2|A>c");
        sheet.replace("<row><c t='str'><v>A-2", "<row><c t='str' s='4'><v>A-2");
        sheet.insert(sheet.lastIndexOf("><c t='str'><v>A-1"), " hidden='1'");
        sheet.replace("</sheetData>", "<row r='900'><c r='XFD900'><v>1</v></c></row></sheetData>");
        const Register read = registerIn(workbook(sheet));
        QCOMPARE(read.rows.size(), 3);
        QCOMPARE(read.remarks,
                 (QStringList{u"A-1 is there twice: in row 2, and in the hidden row 3."_s,
                              u"Hidden or filtered out, and read all the same: row 3."_s,
                              u"Struck through, and read all the same: row 4."_s,
                              u"Cells far to the right of the table were not read, the first in row 900."_s}));
    }

    void skipsARowWithAnErrorInAnImportedCell()
    {
        const QByteArray error = "<c t='e'><f>A9</f><v>#N/A</v></c>";
        const QByteArray sheet =
            sheetData({text("URL") + text("Title") + text("Days open"), text("https://h.test/1") + error,
                       text("https://h.test/2") + text("#N/A") + error});
        QCOMPARE(imported(workbook(sheet)),
                 (QStringList{
                     u"3|https://h.test/2||||#N/A"_s,
                     u"2 skipped: The cell in column B shows the error #N/A. Correct its formula, or empty it."_s}));
    }

    void keepsPositionsAndFillsMergedCells()
    {
        const QByteArray sheet = "<sheetData><row r='3'><c r='B3'/>" + text("URL") + text("Job") + "</row>"
                                 + "<row r='7'><c r='B7'/>" + text("https://h.test/1") + text("Pier 4") + "</row>"
                                 + "<row><c r='B8'/>" + text("https://h.test/2") + "</row></sheetData>"
                                 + "<mergeCells><mergeCell ref='D7:D8'/></mergeCells>";
        QCOMPARE(imported(workbook(sheet)),
                 (QStringList{u"7|https://h.test/1||Pier 4||"_s, u"8|https://h.test/2||Pier 4||"_s}));
    }

    void findsTheRegisterAmongOtherSheets()
    {
        const QByteArray cover =
            sheetData({text("Project") + text("Pier 4"), text("Portal") + text("https://h.test/")});
        const QByteArray file = zipped(workbookParts({{"Cover", cover},
                                                      {"Old", registerOf("https://h.test/old"), "hidden"},
                                                      {"Template", sheetData({text("URL")})},
                                                      {"Log", registerOf("https://h.test/new")}}));
        QCOMPARE(imported(file), QStringList{u"2|https://h.test/new||||"_s});
    }

    void tellsASecondRegisterFromACoverSheet_data()
    {
        QTest::addColumn<QByteArrayList>("rows");
        QTest::addColumn<bool>("isRegister");
        const QByteArray link = text("https://h.test/a.pdf");
        const QByteArray header = text("Drawing") + text("Description") + text("File");
        const QByteArray entry = text("A-101") + text("Plan") + link;
        QTest::newRow("three documents") << QByteArrayList{header, entry, entry, entry} << true;
        QTest::newRow("one document") << QByteArrayList{header, entry} << true;
        QTest::newRow("no header") << QByteArrayList{entry, entry} << true;
        QTest::newRow("list") << QByteArrayList{link, link} << true;
        QTest::newRow("cover with two links")
            << QByteArrayList{text("Project") + text("Pier 4"), text("Portal") + link, text("Manual") + link} << false;
        QTest::newRow("cover with a title block")
            << QByteArrayList{text("Title:") + text("Log") + text("Ref:") + text("R-1"), text("Portal:") + link}
            << false;
    }

    void tellsASecondRegisterFromACoverSheet()
    {
        QFETCH(QByteArrayList, rows);
        QFETCH(bool, isRegister);
        const Register read =
            registerIn(zipped(workbookParts({{"Other", sheetData(rows)}, {"Log", registerOf("https://h.test/1")}})));
        QCOMPARE(read.sheets.first().used, isRegister);
        QVERIFY(read.sheets.last().used);
    }

    void doesNotCountRowsThatShowNothing()
    {
        QByteArrayList rows(limits::rows + 200, "<c t='str'><v></v></c>");
        rows.first() = text("https://h.test/");
        QCOMPARE(imported(workbook(sheetData(rows))), QStringList{u"1|https://h.test/||||"_s});
    }

    void refusesWithTheCause_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("cause");
        const QByteArray sheet = registerOf("https://h.test/");
        const QByteArray compound = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
        const QByteArray encrypted = QStringEncoder(QStringEncoder::Utf16LE).encode(u"EncryptedPackage");
        Parts withEntities = workbookParts({{"Log", sheet}});
        withEntities["xl/strings.xml"].prepend("<!DOCTYPE sst [<!ENTITY a 'b'>]>");
        const QByteArray longText = "<si><t>" + QByteArray(1'000'000, 'x') + "</t></si>";

        QTest::newRow("xls") << compound << ".xls.";
        QTest::newRow("password") << QByteArray(compound + encrypted) << "password-protected";
        QTest::newRow("ods") << zipped({{"content.xml", "<a/>"}}) << ".ods";
        QTest::newRow("zip") << zipped({{"register.csv", "URL"}}) << "zip archive";
        QTest::newRow("cut") << workbook(sheet).chopped(100) << "damaged";
        QTest::newRow("changed bytes") << workbook(sheet).replace("https://h.test/<", "https://x.test/<") << "damaged";
        QTest::newRow("bad XML") << workbook("<sheetData><row>") << "damaged";
        QTest::newRow("entities") << zipped(withEntities) << "document type declaration";
        QTest::newRow("missing string") << workbook(sheetData({"<c t='s'><v>4</v></c>"})) << "text in row 1 is missing";
        QTest::newRow("rows out of order")
            << workbook("<sheetData><row r='2'/><row r='1'/></sheetData>") << "after row 2";
        QTest::newRow("too long") << workbook(sheetData(QByteArrayList(limits::rows + 200, "<c><v>1</v></c>")))
                                  << "200,000 rows";
        QTest::newRow("too much text") << workbook(sheetData(QByteArrayList(201, "<c t='s'><v>0</v></c>")), longText)
                                       << "200,000,000 characters";
        QTest::newRow("unzips too large") << withDeclaredSize(workbook(sheet), limits::unzippedBytes.most) << "500 MB";
        QTest::newRow("unzips too large for its size")
            << withDeclaredSize(workbook(sheet), 60 * limits::megabyte) << "limit of 50 MB";
        QTest::newRow("far cells") << workbook(sheetData(QByteArrayList(3000, "<c r='ALL1'><v>1</v></c>")))
                                   << "cells for a file of its size";
        QTest::newRow("long text merged down") << workbook(
            sheetData(QByteArrayList(100, "<c><v>1</v></c>")).replace(0, 16, "<sheetData><row><c t='s'><v>0</v></c>")
                + "<mergeCell ref='A1:A100'/>",
            longText) << "characters for a file of its size";

        Parts withLongFormat = workbookParts({{"Log", sheetData(QByteArrayList(5000, "<c s='1'><v>1</v></c>"))}});
        withLongFormat["xl/styles.xml"].replace("'000'", "'" + QByteArray(250, '#') + "'");
        QTest::newRow("long number format") << zipped(withLongFormat) << "cells for a file of its size";

        const QByteArray deep = "<a>"_ba.repeated(limits::xmlDepth);
        QTest::newRow("deep") << workbook(deep) << "nested deeper";
        QTest::newRow("deep in a cell") << workbook(sheetData({"<c>" + deep})) << "nested deeper";
        QTest::newRow("deep runs") << workbook(sheet, "<si>" + "<r>"_ba.repeated(limits::xmlDepth)) << "nested deeper";
        const QByteArray huge(limits::xmlTokenBytes + limits::megabyte, 'x');
        QTest::newRow("huge text") << workbook(sheetData({text(huge)})) << "limit of 4 MB";
        QTest::newRow("huge attribute") << workbook("<a b='" + huge + "'/>") << "limit of 4 MB";
        QTest::newRow("huge comment") << workbook("<!--" + huge + "-->") << "limit of 4 MB";
        QTest::newRow("huge in runs") << workbook(
            sheet, "<si>" + ("<r><t>" + huge.left(limits::megabyte) + "</t></r>").repeated(5) + "</si>")
                                      << "limit of 4 MB";
        const auto tagWith = [](const QByteArray& prefix, int count) {
            QByteArray tag = "<a";
            for (int i = 0; i < count; ++i)
                tag += " " + prefix + QByteArray::number(i) + "='u'";
            return QByteArray(tag + ">");
        };
        QTest::newRow("attributes") << workbook(tagWith("b", 101)) << "100 attributes";
        QTest::newRow("too many attributes to parse") << workbook(tagWith("b", 100'000)) << "equals signs";
        QTest::newRow("namespaces") << workbook(tagWith("xmlns:n", 60).repeated(2)) << "100 attributes or namespaces";
    }

    void refusesWithTheCause()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, cause);
        const QString outcome = imported(file).join(u'\n');
        QVERIFY2(outcome.startsWith(u"refused") && outcome.contains(cause), qPrintable(outcome));
    }
};

QTEST_GUILESS_MAIN(TestXlsxImport)
#include "TestXlsxImport.moc"
