#include "app/demo/server/SamplePdf.h"
#include "core/archive/Restamp.h"
#include "core/archive/restamp/Budget.h"
#include "core/archive/restamp/Qpdf.h"
#include "core/domain/Text.h"
#include "tests/core/RestampSamples.h"

#include <QTemporaryDir>
#include <QTest>

using namespace pulldesk;
using namespace pulldesk::test;
namespace limits = restamp::limits;

namespace {

using Edits = QList<std::pair<QByteArray, QByteArray>>;

constexpr auto catalog = "<</Type/Catalog/Pages 2 0 R>>";
constexpr auto noPages = "<</Type/Pages/Kids[]/Count 0>>";
constexpr auto drawing = "BT (Slab 200 mm) Tj ET";
const ZipStyle later{.time = 0x6000, .compresses = true};

QByteArray edited(QByteArray text, const Edits& edits)
{
    for (const auto& [before, after] : edits)
        text.replace(before, after);
    return text;
}

/// Two pages with a bit of everything. Each `stamp` gives other dates and ids.
QByteArray sheet(int stamp, const Edits& edits = {})
{
    const auto text = [&](const QByteArray& plain) {
        return edited(plain, edits).replace('$', QByteArray::number(stamp));
    };
    const QByteArray xmp =
        "<?xpacket begin='' id='W5M0MpCehiHzreSzNTczkc9d'?><x:xmpmeta xmlns:x='adobe:ns:meta/' x:xmptk='Kit $'>"
        "<rdf:RDF xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'><rdf:Description rdf:about='uuid:$' "
        "xmlns:xmp='http://ns.adobe.com/xap/1.0/' xmlns:mm='http://ns.adobe.com/xap/1.0/mm/' xmlns:our='urn:ours' "
        "mm:InstanceID='uuid:$' mm:VersionID='B'><xmp:ModifyDate>2026-01-0$</xmp:ModifyDate>"
        "<xmp:Label>Tender</xmp:Label><our:ModifyDate>May</our:ModifyDate></rdf:Description></rdf:RDF></x:xmpmeta>"
        + QByteArray(stamp, ' ') + "<?xpacket end='w'?>";
    return pdfOf(
        {text("<</Type/Catalog/Pages 2 0 R/Metadata 7 0 R/AcroForm<</Fields[8 0 R]>>/OpenAction[3 0 R/Fit]"
              "/OCProperties<</OCGs[9 0 R 10 0 R]/D<</OFF[9 0 R]>>>>"
              "/Names<</EmbeddedFiles<</Names[(a)<</F(a.txt)/EF<</F 11 0 R>>>>]>>>>>>"),
         text("<</Type/Pages/Kids[3 0 R 4 0 R]/Count 2>>"),
         text("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612.5 792]/Contents 5 0 R/Resources<</XObject<</I 12 0 R>>>>"
              "/Annots[8 0 R<</Subtype/Text/Contents(Check)/M(D:2025)/Open true>>]>>"),
         text("<</Type/Page/Parent 2 0 R/MediaBox[0 0 612 792]/Resources<<>>/Contents 6 0 R>>"),
         pdfStream(text(drawing)), pdfStream(deflated(text("BT (Printed 1 May) Tj ET")), "/Filter/FlateDecode"),
         pdfStream(text(xmp), "/Type/Metadata/Subtype/XML"), text("<</FT/Tx/T(Status)/V(Approved)>>"),
         text("<</Type/OCG/Name(Layer)>>"), text("<</Type/OCG/Name(Layer)>>"), pdfStream(text("attached notes")),
         pdfStream(text("jpeg bytes"), text("/Subtype/Image/Width 4/Filter/DCTDecode")),
         text("<</Title(A-101)/Issue(C)/ModDate(D:2026010$)/CreationDate(D:2025010$)/Producer(Press $)>>")},
        text("/ID[<0$><1$>]/Info 13 0 R"));
}

QByteArray pdfWith(const QByteArrayList& objects, const QByteArray& trailerMembers = {})
{
    return pdfOf(QByteArrayList{"<</Type/Catalog/Pages 2 0 R/Extra 3 0 R>>", noPages} + objects, trailerMembers);
}

QList<SampleEntry> workbook(int stamp, const Edits& edits = {})
{
    QList<SampleEntry> entries{
        {"[Content_Types].xml", "<Types/>"},
        {"xl/sheet1.xml", "<c><v>1200</v></c>"},
        {"docProps/core.xml",
         "<c:coreProperties xmlns:c='http://schemas.openxmlformats.org/package/2006/metadata/core-properties' "
         "xmlns:t='http://purl.org/dc/terms/' xmlns:d='http://purl.org/dc/elements/1.1/'><d:title>Takeoff</d:title>"
         "<d:identifier>0000000$-aaaa-bbbb-cccc-0123456789ab</d:identifier><c:contentStatus>Draft</c:contentStatus>"
         "<t:created>2026-01-0$</t:created><t:modified>2026-02-0$</t:modified></c:coreProperties>"},
        {"docProps/app.xml", "<Properties xmlns='http://schemas.openxmlformats.org/officeDocument/2006/"
                             "extended-properties'><TotalTime>$</TotalTime><Company>Acme</Company></Properties>"},
        {"docProps/custom.xml", "<Properties><property name='Issued'>2026-03-01</property></Properties>"}};
    for (SampleEntry& entry : entries) {
        entry.name = edited(entry.name, edits);
        entry.data = edited(entry.data, edits).replace('$', QByteArray::number(stamp));
    }
    return entries;
}

QByteArray inZips(QByteArray content, int depth)
{
    for (int level = 0; level < depth; ++level)
        content = zipOf({{"inner", content}});
    return content;
}

void addPairColumns()
{
    QTest::addColumn<QByteArray>("stored");
    QTest::addColumn<QByteArray>("received");
}

void addPair(const char* name, const QByteArray& stored, const QByteArray& received)
{
    QTest::newRow(name) << stored << received;
}

} // namespace

class TestRestamp : public QObject
{
    Q_OBJECT

    QTemporaryDir m_folder;

    QString write(const QString& name, const QByteArray& bytes)
    {
        QFile file(m_folder.filePath(name));
        if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
            qFatal("A sample could not be written");
        return file.fileName();
    }

    bool areSame(const QByteArray& stored, const QByteArray& received)
    {
        return isRestamped(write(u"Façade 図面.pdf"_s, stored), write(u"reçu.part"_s, received));
    }

private slots:
    void stampsAreNoRevision_data()
    {
        addPairColumns();
        const auto written = [](const char* name, const std::function<void(QPDFWriter&)>& configure) {
            addPair(name, sheet(1), rewritten(sheet(2), configure));
        };
        addPair("dates and ids", sheet(1), sheet(2));
        written("renumbered", [](QPDFWriter&) {});
        written("object streams", [](QPDFWriter& out) { out.setObjectStreamMode(qpdf_o_generate); });
        written("uncompressed", [](QPDFWriter& out) { out.setStreamDataMode(qpdf_s_uncompress); });
        written("linearized", [](QPDFWriter& out) { out.setLinearization(true); });
        addPair("update of the dates", sheet(1),
                updated(sheet(1), 13, "<</Title(A-101)/Issue(C)/ModDate(D:2027)>>", "/Size 14/Info 13 0 R"));
        addPair("stamps in the trailer", pdfWith({"1"}), pdfWith({"1"}, "/ID[<07><01>]/Info<</ModDate(D:2026)>>"));
        addPair("padding at the end", sheet(1), sheet(2) + QByteArray(100, '\0'));
        addPair("ASCII85", pdfWith({pdfStream("Man \0\0\0\0su"_ba)}),
                pdfWith({pdfStream("9jqo^z\nF*.~>", "/Filter[/ASCII85Decode]")}));
        addPair("predictors", pdfWith({pdfStream("\1\2\2\4\3\6\2\5\3\6"_ba)}),
                pdfWith({pdfStream(deflated("\0\1\2\2\1\2\1\3\3\3\1\1\4\1\1"_ba),
                                   "/Filter/FlateDecode/DecodeParms<</Predictor 15/Columns 2>>")}));
        addPair("hand-made object stream", pdfOf({catalog, noPages}),
                pdfOfObjectStream(2, "1 0 2 29 ", QByteArray(catalog) + noPages));
        QByteArrayList chain;
        for (int number = 4; number < 30'000; ++number)
            chain << '[' + QByteArray::number(number) + " 0 R]";
        chain << "[3 0 R]";
        addPair("long chain of objects", pdfWith(chain), pdfWith(chain, "/ID[<01><01>]"));
        const QByteArray demo = demo::samplePdf(u"A-101"_s, {}, 50'000);
        addPair("the demo's", demo, QByteArray(demo).replace("/ID [", "/Info<</ModDate(D:2026)>>/ID ["));

        addPair("ZIP times, order and compression", zipOf({{"a", "one"}, {"b/", ""}, {"c", QByteArray(200'000, 'c')}}),
                zipOf({{"c", QByteArray(200'000, 'c')}, {"b/", ""}, {"a", "one"}}, later));
        QByteArray streamed = zipOf({{.name = "a", .data = "one", .flags = 8}}, later);
        addPair("ZIP written to a pipe", zipOf({{"a", "one"}}), streamed.replace(14, 8, QByteArray(8, '\0')));
        addPair("Office", zipOf(workbook(1)), zipOf(workbook(2), later));
        addPair("ZIP of PDF and Office", zipOf({{"a.pdf", sheet(1)}, {"b.xlsx", zipOf(workbook(1))}}),
                zipOf({{"a.pdf", sheet(2)}, {"b.xlsx", zipOf(workbook(2))}}, later));
        addPair("deepest ZIP", inZips(sheet(1), limits::zipDepth), inZips(sheet(2), limits::zipDepth));
    }
    void stampsAreNoRevision()
    {
        QFETCH(QByteArray, stored);
        QFETCH(QByteArray, received);
        QVERIFY(stored != received);
        QVERIFY(areSame(stored, received));
        QVERIFY(areSame(received, stored));
    }

    void allElseIsARevision_data()
    {
        addPairColumns();
        const auto change = [](const char* name, const QByteArray& before, const QByteArray& after) {
            const QByteArray changed = sheet(2, {{before, after}});
            addPair(name, sheet(1), changed);
            QTest::addRow("%s, rewritten", name)
                << sheet(1) << rewritten(changed, [](QPDFWriter& out) { out.setObjectStreamMode(qpdf_o_generate); });
        };
        change("drawn text", "200 mm", "250 mm");
        change("drawn date", "1 May", "2 May");
        change("page order", "[3 0 R 4 0 R]", "[4 0 R 3 0 R]");
        change("page removed", "[3 0 R 4 0 R]/Count 2", "[3 0 R]/Count 1");
        change("page size", "612.5", "612.6");
        change("page turned", "/Contents 6 0 R", "/Contents 6 0 R/Rotate 90");
        change("annotation's text", "(Check)", "(Fixed)");
        change("annotation's date", "D:2025)", "D:2024)");
        change("annotation's flag", "true", "false");
        change("annotation added", "/Annots[", "/Annots[<</Subtype/Stamp>>");
        change("form value", "Approved", "Rejected");
        change("string made a name", "(Approved)", "/Approved");
        change("attachment", "notes", "nodes");
        change("attachment's name", "a.txt", "b.txt");
        change("layer shown", "/OFF[9 0 R]", "/OFF[]");
        change("other layer of the same name", "/OFF[9 0 R]", "/OFF[10 0 R]");
        change("destination", "[3 0 R/Fit]", "[4 0 R/Fit]");
        change("picture", "jpeg bytes", "jpeg bites");
        change("picture's width", "/Width 4", "/Width 5");
        change("picture's filter", "DCTDecode", "JPXDecode");
        change("title", "A-101", "A-102");
        change("issuer's own entry", "/Issue(C)", "/Issue(D)");
        change("XMP text", "Tender", "Construction");
        change("XMP attribute", "VersionID='B'", "VersionID='C'");
        change("XMP date of another namespace", ">May<", ">June<");
        change("XMP removed", "/Metadata 7 0 R", "");
        for (const QByteArray& key : {"/ID"_ba, "/ModDate"_ba, "/Producer"_ba, "/Length"_ba, "/Size"_ba, "/Filter"_ba})
            addPair(key + " elsewhere", pdfWith({"<<" + key + "(1)>>"}), pdfWith({"<<" + key + "(2)>>"}));
        for (const QByteArray& object : {"7"_ba, "13"_ba}) {
            const Edits shown{{"/V(Approved)", "/V " + object + " 0 R"}};
            addPair("stamped object also on a page " + object, sheet(1, shown), sheet(2, shown));
        }
        addPair("update of a page", sheet(1), updated(sheet(1), 5, pdfStream("BT ET"), "/Size 14/Info 13 0 R"));
        addPair("same data, other filter", pdfWith({pdfStream(deflated("x"))}),
                pdfWith({pdfStream(deflated("x"), "/Filter/FlateDecode")}));
        addPair("same data, other predictor", pdfWith({pdfStream(deflated("\1ab"), "/Filter/FlateDecode")}),
                pdfWith({pdfStream(deflated("\1ab"), "/Filter/FlateDecode/DecodeParms<</Predictor 11/Columns 2>>")}));
        addPair("second zlib stream", pdfWith({pdfStream("ab")}),
                pdfWith({pdfStream(deflated("a") + deflated("b"), "/Filter/FlateDecode")}));
        addPair("the demo's unprintable text", demo::samplePdf(u"東"_s), demo::samplePdf(u"西"_s));
        addPair("the demo's padding", demo::samplePdf(u"a"_s, {}, 9000), demo::samplePdf(u"a"_s, {}, 9500));

        const QByteArray zip = zipOf({{"a", "plumless"}});
        addPair("entry with the same CRC", zip, zipOf({{"a", "buckeroo"}}));
        addPair("entry longer", zip, zipOf({{"a", "plumless."}}));
        addPair("entry renamed", zip, zipOf({{"A", "plumless"}}));
        addPair("empty entry added", zip, zipOf({{"a", "plumless"}, {"b", ""}}));
        addPair("entry made a link", zip, zipOf({{.name = "a", .data = "plumless", .attributes = 0xA1FF0000}}));
        addPair("ZIP comment", zip, zipOf({{"a", "plumless"}}, {.comment = "Void"}));
        addPair("entries swapped", zipOf({{"a", "1"}, {"b", "2"}}), zipOf({{"a", "2"}, {"b", "1"}}));
        addPair("PDF in a ZIP", inZips(sheet(1), 1), inZips(sheet(2, {{"200 mm", "250 mm"}}), 1));
        addPair("PDF put in a ZIP", sheet(1), inZips(sheet(1), 1));
        for (const auto& edit : Edits{{"1200", "1300"},
                                      {"Takeoff", "Budget"},
                                      {"Draft", "Final"},
                                      {"Acme", "Apex"},
                                      {"2026-03-01", "2026-03-02"},
                                      {"0123456789ab", "Q-7"}})
            addPair("Office " + edit.first, zipOf(workbook(1)), zipOf(workbook(2, {edit})));
        const Edits notOffice{{"[Content_Types]", "types"}};
        addPair("docProps outside Office", zipOf(workbook(1, notOffice)), zipOf(workbook(2, notOffice)));
        addPair("deeper than the limit", inZips(sheet(1), limits::zipDepth + 1),
                inZips(sheet(2), limits::zipDepth + 1));
        const Edits doctype{{"<x:xmpmeta", "<!DOCTYPE x [<!ENTITY e 'e'>]><x:xmpmeta"}};
        addPair("XMP with entities", sheet(1, doctype), sheet(2, doctype));
        addPair("broken XMP", sheet(1, {{"</rdf:RDF>", ""}}), sheet(2, {{"</rdf:RDF>", ""}}));
        const QByteArray huge(limits::pieceBytes + 1, ' ');
        addPair("stream too large to unpack", pdfWith({pdfStream(huge)}),
                pdfWith({pdfStream(deflated(huge), "/Filter/FlateDecode")}));
    }
    void allElseIsARevision()
    {
        QFETCH(QByteArray, stored);
        QFETCH(QByteArray, received);
        QVERIFY(areSame(stored, stored) && areSame(received, received));
        QVERIFY(!areSame(stored, received));
        QVERIFY(!areSame(received, stored));
    }

    void doubtfulFileIsNotEvenLikeItself_data()
    {
        QTest::addColumn<QByteArray>("file");
        const auto row = [](const char* name, const QByteArray& file) { QTest::newRow(name) << file; };
        row("empty", {});
        row("other format", "AC1032 drawing");
        row("only a PDF's frame", "%PDF-1.7\nnoise\nstartxref\n9\n%%EOF\n");
        row("bytes before the header", "junk\n" + sheet(1));
        row("update cut short", sheet(1) + "5 0 obj\n<</Length 5>>stream\nBT");
        row("wrong offsets", sheet(1).replace("%PDF-1.7\n", "%PDF-1.7\n%moved\n"));
        row("wrong length", pdfWith({"<</Length 2>>stream\nabcdef\nendstream"}));
        row("key given twice", pdfWith({"<</V(a)/V(b)>>"}));
        row("missing object", pdfWith({"<</V 9 0 R>>"}));
        row("reference to a reference", pdfWith({"4 0 R", "(a)"}));
        row("signed", sheet(1, {{"/V(Approved)", "/V<</Type/Sig/ByteRange[0 1 2 3]/Contents<00>>>"}}));
        row("encrypted", rewritten(sheet(1), [](QPDFWriter& out) {
                out.setR3EncryptionParametersInsecure("", "owner", true, true, true, true, true, true, qpdf_r3p_full);
            }));
        row("pages in a cycle", sheet(1, {{"[3 0 R 4 0 R]", "[3 0 R 2 0 R]"}}));
        const QByteArray plain = pdfWith({"1"});
        row("index in a cycle", pdfWith({"1"}, "/Prev " + QByteArray::number(plain.indexOf("xref"))));
        row("deep nesting", pdfWith({QByteArray(100'000, '[') + QByteArray(100'000, ']')}));
        row("too many tokens", pdfWith({'[' + "0 "_ba.repeated(limits::pdfTokens) + ']'}));
        row("too many objects", pdfWith(QByteArrayList(limits::pdfObjects, "0")));
        QByteArrayList lengths;
        for (int number = 4; number < 30'000; ++number)
            lengths << "<</Length " + QByteArray::number(number) + " 0 R>>stream\n\nendstream";
        row("chain of lengths", pdfWith(lengths << "0"));
        const QByteArray values = QByteArray(catalog) + noPages;
        const QByteArray blanks(limits::pdfSyntaxBytes, ' ');
        row("bomb in an object stream", pdfOfObjectStream(2, "1 0 2 29 ", values + blanks));
        row("bomb in the index", pdfOfObjectStream(2, "1 0 2 29 ", values, blanks));
        row("overlapping objects", pdfOfObjectStream(4, "1 0 2 29 3 59 4 60 ", values + "[[1]]"));

        const QByteArray zip = zipOf({{"a", "content"}});
        row("name given twice", zipOf({{"a", "1"}, {"a", "2"}}));
        row("name given twice for Windows", zipOf({{"d/a", "1"}, {"D\\A", "2"}}));
        row("encrypted entry", zipOf({{.name = "a", .data = "twelve bytes and more", .flags = 1}}));
        row("signed Office", zipOf(workbook(1) << SampleEntry{"_xmlsignatures/sig1.xml", "<Signature/>"}));
        row("wrong CRC", QByteArray(zip).replace("content", "contend"));
        row("headers that disagree", QByteArray(zip).replace("acontent", "bcontent"));
        row("ZIP cut short", zip.chopped(1));
        row("bytes after a ZIP", zip + "more");
        row("two ZIPs in a row", zip + zipOf({{"a", "CONTENT"}}));
        row("bomb", zipOf({{.name = "a", .data = "x", .statedSize = limits::unpackedBytes}}, later));
        row("bomb that hides its size", zipOf({{.name = "a", .data = blanks, .statedSize = 10}}, later));
        QList<SampleEntry> many;
        for (int number = 0; number <= limits::zipEntries; ++number)
            many << SampleEntry{QByteArray::number(number)};
        row("too many entries", zipOf(many));
    }
    void doubtfulFileIsNotEvenLikeItself()
    {
        QFETCH(QByteArray, file);
        QVERIFY(!areSame(file, file));
    }

    void noChangedByteOfContentIsMissed()
    {
        const QByteArray pdf = pdfWith({"<</A[1 2.5(text)/Name true 4 0 R]/B<</C 3 0 R>>>>", pdfStream(drawing)});
        const QString stored = write(u"stored"_s, pdf);
        for (qsizetype place = pdf.indexOf("1 0 obj"); place < pdf.indexOf("xref"); ++place) {
            QByteArray changed = pdf;
            changed[place] = char(changed[place] ^ 1);
            // Blanks mean nothing, and libqpdf takes a vertical tab for one.
            if (pdf[place] != '\n')
                QVERIFY2(!isRestamped(stored, write(u"received"_s, changed)), changed.mid(place - 9, 30));
        }
    }

    void unreadableAndOversizedFilesDiffer()
    {
        const QString path = write(u"a.pdf"_s, sheet(1));
        QVERIFY(isRestamped(path, path));
        QVERIFY(!isRestamped(m_folder.filePath(u"gone.pdf"_s), path));
        QVERIFY(!isRestamped(path, m_folder.path()));
        const QString large = write(u"large.pdf"_s, pdfWith({pdfStream(QByteArray(limits::fileBytes, 'x'))}));
        QVERIFY(!isRestamped(large, large));
    }
};

QTEST_GUILESS_MAIN(TestRestamp)
#include "TestRestamp.moc"
