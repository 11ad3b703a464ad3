#include "core/domain/Text.h"
#include "core/registers/PageLayout.h"
#include "core/registers/Table.h"
#include "core/registers/Workbook.h"
#include "tests/registers/Samples.h"

#include <QDir>
#include <QTemporaryDir>
#include <QTest>
#include <QTimeZone>

using namespace pulldesk;
using namespace pulldesk::samples;

namespace {

const Instant noonInUtc = toInstant(QDateTime(QDate(2026, 3, 2), QTime(12, 0), QTimeZone::utc()));

Table tableOf(const QList<Value>& values)
{
    Table table{.name = u"Values"_s, .columns = {{u"value"_s, u"Value"_s}}};
    for (const Value& value : values)
        table.rows.append(QList{value});
    return table;
}

} // namespace

class TestTableExport : public QObject
{
    Q_OBJECT

private slots:
    void importsBackUnchanged_data()
    {
        QTest::addColumn<QString>("extension");
        for (const char* extension : {"xlsx", "csv", "json"})
            QTest::newRow(extension) << extension;
    }

    void importsBackUnchanged()
    {
        QFETCH(QString, extension);
        const QStringList texts{u"007"_s,
                                u"12.10"_s,
                                u"1E5"_s,
                                u"Façade 図 🏗"_s,
                                u"=1+1"_s,
                                u"'=1"_s,
                                u"''@a"_s,
                                u"'tis"_s,
                                u"-"_s,
                                u"a;=b;'-c"_s,
                                u"one\n+two"_s,
                                u"36\" door, oak"_s,
                                u"=\"007\""_s,
                                u"_x000D_x0041_"_s,
                                u"<r><t>a</t></r>"_s,
                                u"=HYPERLINK(\"https://other.test/\")"_s,
                                u"https://other.test/"_s,
                                u"Title"_s,
                                u"#N/A"_s,
                                u"#REF!"_s,
                                u"\""_s,
                                u","_s,
                                u", a,"_s,
                                QString()};
        Table table{.name = u"Register"_s,
                    .columns = {{u"url"_s, u"URL"_s},
                                {u"document_type"_s, u"Type"_s},
                                {u"project"_s, u"Project"_s},
                                {u"number"_s, u"Number"_s},
                                {u"title"_s, u"Title"_s},
                                {u"account"_s, u"Account"_s},
                                {u"schedule"_s, u"Schedule"_s},
                                {u"path"_s, u"File"_s},
                                {u"stored_at"_s, u"Stored"_s}}};
        QStringList expected;
        for (const QString& text : texts) {
            const QString url = u"https://h.test/a%20b;-c,d?sig=%2F%2B&n="_s + QString::number(expected.size());
            table.rows.append({url, u"Pay application"_s, text, text, text, text, u"mon,thu 07:00"_s,
                               FileLink{m_folder.filePath(u"a.pdf"_s)}, noonInUtc});
            expected.append(
                u"%1|%2|PAY_APP|%3|%3|%3|%3|mon,thu 07:00"_s.arg(QString::number(expected.size() + 2), url, text));
        }
        QCOMPARE(imported(written(table, extension), {.accounts = texts}), expected);
    }

    void controlCodesBecomeSpaces_data() { importsBackUnchanged_data(); }

    void controlCodesBecomeSpaces()
    {
        QFETCH(QString, extension);
        const QString title = u"a%1b%2c%3d\re"_s.arg(QChar(0x1B), QChar(0x9B), QChar(0x202E));
        Table table{.name = u"Register"_s, .columns = {{u"url"_s, u"URL"_s}, {u"title"_s, u"Title"_s}}};
        table.rows.append({u"https://h.test/a.pdf"_s, title});
        const QStringList rows = imported(written(table, extension));
        QVERIFY2(rows.value(0).endsWith(u"|a b c d e"), qPrintable(rows.join(u'\n')));
    }

    void csvKeepsTextAsText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("field");
        for (const char* text : {"Slab", "5", "A-101", "E-101", "RFI 12"})
            QTest::newRow(text) << text << text;
        for (const QString& text : u"007 12.10 1E5 3/4 MAR-1 1:30 5% true 123456789012"_s.split(u' '))
            QTest::newRow(qPrintable(text)) << text << u"\"%1\t\""_s.arg(text);
        for (const QString& text : u"=A1 +A1 -A1 @A1"_s.split(u' '))
            QTest::newRow(qPrintable(text)) << text << QString(u'\'' + text);
        QTest::newRow("after a space") << " =A1"
                                       << " '=A1";
        QTest::newRow("after a semicolon") << "a;=A1"
                                           << "\"a;'=A1\"";
    }

    void csvKeepsTextAsText()
    {
        QFETCH(QString, text);
        QFETCH(QString, field);
        QCOMPARE(written(tableOf({text}), u"csv"_s), "\xEF\xBB\xBFValue\r\n" + field.toUtf8() + "\r\n");
    }

    void writesEachKindOfValue()
    {
        const Table table = tableOf({qint64(-3), true, noonInUtc, std::monostate()});
        QCOMPARE(written(table, u"csv"_s).sliced(3), "Value\r\n-3\r\nTRUE\r\n2026-03-02 07:00:00\r\n\r\n");
        QCOMPARE(written(table, u"json"_s).replace('\n', ""),
                 R"([{"value":-3},{"value":true},{"value":"2026-03-02T12:00:00.000Z"},{"value":null}])");
    }

    void xlsxIsReadyToWorkIn()
    {
        const QString path = m_folder.filePath(u"RFI #12 at 5%.pdf"_s);
        const QByteArray file = written(tableOf({noonInUtc, FileLink{path}, u"=1+1"_s}), u"XLSX"_s);
        const QByteArray xml = unzipped(file, "xl/worksheets/sheet1.xml");
        QVERIFY(xml.contains(R"(state="frozen")"));
        QVERIFY(xml.contains(R"(<autoFilter ref="A1:A4"/>)"));
        QVERIFY(xml.contains("<v>46083.29"));
        QVERIFY(!xml.contains("<f>"));

        const QList<Row> rows = readWorkbookBytes(file)->first().rows;
        QCOMPARE(rows.at(1).cell(0).text, u"2026-03-02 07:00:00"_s);
        QCOMPARE(QUrl(rows.at(2).cell(0).link).toLocalFile(), path);
    }

    void datesAreDates()
    {
        const Table table = tableOf({QDate(2026, 3, 2), QDate(), QDate(1850, 1, 2)});
        QCOMPARE(written(table, u"csv"_s).sliced(3), "Value\r\n2026-03-02\r\n\r\n1850-01-02\r\n");
        QCOMPARE(written(table, u"json"_s).replace('\n', ""),
                 R"([{"value":"2026-03-02"},{"value":null},{"value":"1850-01-02"}])");
        const QByteArray file = written(table, u"xlsx"_s);
        QVERIFY(unzipped(file, "xl/worksheets/sheet1.xml").contains("<v>46083</v>"));
        const QList<Row> rows = readWorkbookBytes(file)->first().rows;
        QVERIFY(rows.at(1).cell(0).date.ok());
        QCOMPARE(rows.last().cell(0).text, u"1850-01-02"_s);
    }

    void xlsxPrintsOnePageWide()
    {
        const Table table{.name = u"Log"_s,
                          .columns = {{u"title"_s, u"Title"_s},
                                      {u"sha256"_s, u"SHA-256"_s, Printed::No},
                                      {u"due_on"_s, u"Due"_s},
                                      {u"url"_s, u"URL"_s, Printed::No}},
                          .rows = {{u"Slab edge"_s, QString(64, u'a'), QDate(2026, 3, 2), u"https://h.test/a"_s}}};
        const QByteArray file = written(table, u"xlsx"_s);
        const QByteArray sheet = unzipped(file, "xl/worksheets/sheet1.xml");
        for (const char* part : {R"(fitToPage="1")", R"(fitToHeight="0")", R"(orientation="landscape")",
                                 "Page &amp;P of &amp;N", "&amp;L&amp;BLog<"})
            QVERIFY2(sheet.contains(part), part);
        QCOMPARE(sheet.count(R"(hidden="1")"), 1);
        const QByteArray workbook = unzipped(file, "xl/workbook.xml");
        QVERIFY(workbook.contains(">Log!$A$1:$C$2<"));
        QVERIFY(workbook.contains(">Log!$1:$1<"));
        QVERIFY(unzipped(file, "xl/styles.xml").contains(R"(wrapText="1")"));
        QCOMPARE(readWorkbookBytes(file)->first().rows.at(1).cell(1).text, QString(64, u'a'));
    }

    void wideTablesWrapTheirTextAndNotTheirDates()
    {
        Table table{.columns = QList<Column>(8, {u"a"_s, u"A"_s})};
        table.rows << QList<Value>(6, u"many words "_s.repeated(20)) + QList<Value>{u"short"_s, QDate(2026, 3, 2)};
        QList<qsizetype> widths;
        for (const ColumnLayout& column : layOutColumns(table))
            widths << column.width;
        QCOMPARE(widths, (QList<qsizetype>{30, 30, 30, 30, 30, 30, 7, 12}));
        QCOMPARE(linesOfRow(table.rows.first(), layOutColumns(table)), 8);
        QVERIFY(unzipped(written(table, u"xlsx"_s), "xl/worksheets/sheet1.xml").contains(R"(ht="120")"));
    }

    void pageTitleStaysText_data()
    {
        QTest::addColumn<QString>("title");
        QTest::addColumn<QByteArray>("header");
        QTest::newRow("a code") << "M&P" << QByteArray("M&amp;&amp;P<");
        QTest::newRow("a picture's code") << "R&G" << QByteArray("R&amp;&amp;&amp;B&amp;BG<");
        QTest::newRow("too long") << QString(300, u'&')
                                  << QByteArray("&amp;B" + QByteArray("&amp;").repeated(250) + '<');
    }

    void pageTitleStaysText()
    {
        QFETCH(QString, title);
        QFETCH(QByteArray, header);
        Table table = tableOf({});
        table.title = title;
        QVERIFY(unzipped(written(table, u"xlsx"_s), "xl/worksheets/sheet1.xml").contains(header));
    }

    void xlsxCutsTextThatNoCellHolds()
    {
        const Table table =
            tableOf({QString(32'767, u'a'), QString(40'000, u'a'), QString(40'000, QChar(0xFFFE)) + u'a'});
        const QList<Row> rows = readWorkbookBytes(written(table, u"xlsx"_s))->first().rows;
        QCOMPARE(rows.at(1).cell(0).text, QString(32'767, u'a'));
        QCOMPARE(rows.at(2).cell(0).text, QString(32'766, u'a') + u'…');
        QVERIFY(rows.at(3).cell(0).text.endsWith(u"\uFFFE…"));
    }

    void xlsxShowsPlainPathsPastTheLastLink()
    {
        const QString path = m_folder.filePath(u"a.pdf"_s);
        const QByteArray file = written(tableOf(QList<Value>(65'531, FileLink{path})), u"xlsx"_s);
        const QList<Row> rows = readWorkbookBytes(file)->first().rows;
        QVERIFY(!rows.at(65'530).cell(0).link.isEmpty());
        QVERIFY(rows.at(65'531).cell(0).link.isEmpty());
        QCOMPARE(rows.at(65'531).cell(0).text, QDir::toNativeSeparators(path));
    }

    void xlsxGoesOnInAnotherSheet()
    {
        Table table = tableOf({});
        table.name = u"Pier 4: log"_s;
        table.rows.resize(1'048'574);
        table.rows << QList<Value>{u"last"_s} << QList<Value>{u"next"_s};
        const QList<Sheet> sheets = *readWorkbookBytes(written(table, u"xlsx"_s));
        QCOMPARE(sheets.size(), 2);
        QCOMPARE(sheets.at(0).rows.last().number, 1'048'576);
        QCOMPARE(sheets.at(1).name, u"Pier 4 log (2)"_s);
        QCOMPARE(sheets.at(1).rows.at(1).cell(0).text, u"next"_s);
    }

    void failureLeavesTheOldFile()
    {
        const QByteArray before = written(tableOf({true}), u"xlsx"_s);
        Table tooWide;
        tooWide.columns.resize(16'385);
        QVERIFY(!writeTable(tooWide, pathFor(u"xlsx"_s), {}));
        QCOMPARE(contentOf(pathFor(u"xlsx"_s)), before);

        QVERIFY(writeTable({}, pathFor(u"pdf"_s), {}).error().message.contains(u".xlsx, .csv or .json"));
        QVERIFY(!QFile::exists(pathFor(u"pdf"_s)));
        QVERIFY(writeTable({}, m_folder.filePath(u"gone/a.csv"_s), {}).error().message.startsWith(u"Cannot write"));
    }

private:
    QString pathFor(const QString& extension) const { return m_folder.filePath(u"Relevé."_s + extension); }

    static QByteArray contentOf(const QString& path)
    {
        QFile file(path);
        return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    }

    /// The file's bytes, or the reason why there is none.
    QByteArray written(const Table& table, const QString& extension) const
    {
        const auto result = writeTable(table, pathFor(extension), QTimeZone(-5 * 3600));
        return result ? contentOf(pathFor(extension)) : result.error().message.toUtf8();
    }

    QTemporaryDir m_folder;
};

QTEST_GUILESS_MAIN(TestTableExport)
#include "TestTableExport.moc"
