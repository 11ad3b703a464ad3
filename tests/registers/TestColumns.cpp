#include "core/domain/Text.h"
#include "tests/registers/Samples.h"

#include <QTest>

using namespace pulldesk;
using namespace pulldesk::samples;

namespace {

/// Each @ stands for a link of its own.
QByteArray withLinks(QByteArray text)
{
    for (int count = 1; text.contains('@'); ++count)
        text.replace(text.indexOf('@'), 1, "https://h.test/" + QByteArray::number(count) + ".pdf");
    return text;
}

/// "number=RFI No.; title=Subject", without the links.
QString columnsOf(const Register& read)
{
    QStringList pairs;
    const QMap<Field, QString> columns = read.sheets.value(0).columns;
    for (const auto& [field, name] : columns.asKeyValueRange()) {
        if (field != Field::Url)
            pairs.append(keyOf(field) + u'=' + name);
    }
    return read.question.isEmpty() ? pairs.join("; "_L1) : read.question;
}

} // namespace

class TestColumns : public QObject
{
    Q_OBJECT

private slots:
    void findsTheColumns_data()
    {
        QTest::addColumn<QString>("type");
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("columns");
        const auto add = [](const char* name, const char* type, const char* file, const char* columns) {
            QTest::newRow(name) << QString::fromLatin1(type) << withLinks(file) << QString::fromUtf8(columns);
        };
        const char* log = "Drawing No.,Drawing Title,RFI #,Subject,Link\nS-1,Slab,7,Edge,@\nS-2,Wall,8,Tie,@";
        add("RFIs that refer to drawings", "RFI", log, "number=RFI #; title=Subject");
        add("drawings that refer to RFIs", "DRAWING_SET", log, "number=Drawing No.; title=Drawing Title");
        add("type from the rows", "DRAWING_SET", "Type,Drawing No.,RFI No.,Link\nRFI,S-1,7,@",
            "document_type=Type; number=RFI No.");
        add("no type", "", "RFI No.,Drawing No.,Link\n7,S-1,@\n8,S-2,@", "number=RFI No.");
        add("counter before a reference", "RFI", "#,Subject,Sheet Number,Link\n1,Edge,S-1,@\n2,Tie,S-2,@",
            "number=#; title=Subject");
        add("only a sparse reference", "RFI", "Subject,Drawing No.,Link\nEdge,S-1,@\nTie,,@", "title=Subject");
        add("counter", "", "Number,Dwg,Link\n1,A-1,@\n2,A-2,@", "number=Dwg");
        add("counter and reference", "", "Item No,Ref,Link\n1,L/7,@\n2,L/9,@", "number=Ref");
        add("the fuller of two of the type", "CHANGE_ORDER", "CO No.,COR No.,Link\n3,14,@\n,15,@\n,16,@",
            "number=COR No.");
        add("a log from 1", "RFI", "Number,Reference,Link\n1,L/7,@\n2,L/9,@", "number=Number");
        add("a sparse reference", "", "#,Reference,Link\n1,L/7,@\n2,,@\n3,,@", "number=#");
        add("specifications", "", "Spec No,Title,Drawing Ref,Link\n04 20 00,Masonry,S-1,@",
            "number=Spec No; title=Title");
        add("submittals by section", "", "Spec Section,Title,Submittal No,Link\n04 20 00,Brick,S-1,@",
            "number=Submittal No; title=Title");
        add("ids of a database", "", "ID,Title,Link\n17,Plan,@\n93,Roof,@", "title=Title");
        add("Aconex", "",
            "File,Document No,Revision,Version,Title,Type,Status,Discipline,Revision Date,Date "
            "Modified\n@,X-A-1,C,4,Plan,Calculation,For Tender,Civil,24/02/2026,25/02/2026",
            "number=Document No; title=Title; revision_label=Revision; issued_on=Revision Date; issuer_status=Status; "
            "discipline=Discipline; category=Type");
        add("Asite", "",
            "Doc Ref,Doc Title,Rev,Ver,Purpose of Issue,Publisher,Date,URL\nX-1,Plan,P02,2,For "
            "comment,Wu,02-Mar-2026,@",
            "number=Doc Ref; title=Doc Title; revision_label=Rev; issued_on=Date; issuer_status=Purpose of Issue");
        add("Viewpoint", "", "Name,Description,Revision,Link\nX-ZZ-DR-001,Plan,P1,@",
            "number=Name; title=Description; revision_label=Revision");
        add("Newforma", "RFI", "ID,Sender ID,Subject,Due Date,Assigned To,Link\nRFI-012,44,Edge,3/14/2026,Wu,@",
            "number=ID; title=Subject; due_on=Due Date; ball_in_court=Assigned To");
        add("files with some descriptions", "", "Description,Name,Link\nOld,a.pdf,@\nNew,b.pdf,@\n,c.pdf,@",
            "title=Name");
        add("files and folders", "", "Name,Item Type,Link\na.pdf,Item,@", "title=Name");
        add("German", "", "Lfd. Nr.;Plan-Nr.;Planinhalt;Index;Gewerk;Name;Link\n1;G-01;Grundriss;b;Rohbau;Kurz;@",
            "number=Plan-Nr.; title=Planinhalt; revision_label=Index; discipline=Gewerk");
        add("French", "", "N°;N° de plan;Désignation;Indice;Date d'émission;Lien\n1;A-01;Coupe;B;2 févr. 2026;@",
            "number=N° de plan; title=Désignation; revision_label=Indice; issued_on=Date d'émission");
        add("Spanish", "", "Nº de documento;Título;Revisión;Estado;Enlace\nE-1;Planta;0;Aprobado;@",
            "number=Nº de documento; title=Título; revision_label=Revisión; issuer_status=Estado");
        add("Dutch", "", "Tekeningnummer;Omschrijving;Versie;Link\nB-1;Gevel;2;@",
            "number=Tekeningnummer; title=Omschrijving; revision_label=Versie");
        add("Polish", "", "Nr rysunku;Tytuł;Rewizja;Link\nA-1;Rzut;B;@",
            "number=Nr rysunku; title=Tytuł; revision_label=Rewizja");
        add("two languages", "", "Plannummer / Drawing no.,Titel / Title,Link\nA-1,Plan,@",
            "number=Plannummer / Drawing no.; title=Titel / Title");
        add("half of the types are ours", "", "Type,Link\nRFI,@\nSample,@", "category=Type");
        add("our types as categories", "", "Category,Link\nRFI,@\nCO,@", "document_type=Category");
        add("the issuer's kinds of one type", "", "Drawing Type,Link\nPlan,@", "category=Drawing Type");
        add("our account and schedule", "", "Account,Schedule,Link\nowner,manual,@",
            "account=Account; schedule=Schedule");
        add("their account and schedule", "", "Account,Schedule,Link\nOwner,manual,@\n5010,5 days,@", "");
        add("no dates under Issued", "", "Title,Issued,Issue,Link\nPlan,Yes,Clash with duct,@", "title=Title");
        add("released export", "", "Number,Status,Revision,URL,Pulldesk ID\n,Current,2,@,1", "number=Number");
        add("export", "",
            "Number,Status,Revision,URL,Pulldesk ID,Revision label,Issued,Issuer's "
            "status,Due,Category,Received\n7,Current,2,@,1,C,2026-03-02,Open,,RFI,2026-03-03",
            "number=Number; revision_label=Revision label; issued_on=Issued; issuer_status=Issuer's status; "
            "due_on=Due; category=Category");
        add("JSON export", "",
            R"([{"id":1,"url":"@","document_type":"RFI","status":"CURRENT","last_checked_at":null,"issuer_status":"Open"}])",
            "document_type=document_type; issuer_status=issuer_status");
    }

    void findsTheColumns()
    {
        QFETCH(QString, type);
        QFETCH(QByteArray, file);
        QTEST(columnsOf(registerIn(file, {.type = fromKey<DocumentType>(type), .accounts = {u"Owner"_s}})), "columns");
    }

    void numbersEachRowByItsType()
    {
        const Register read = registerIn(withLinks("Type,RFI No.,Drawing No.,Link\nRFI,7,S-1,@\nDrawing,7,S-2,@"));
        QCOMPARE(read.rows.value(0).number, u"7"_s);
        QCOMPARE(read.rows.value(1).number, u"S-2"_s);
    }

    void putsTheSectionBeforeNumbersThatStartAnew()
    {
        const Register read = registerIn(withLinks("Spec Section,#,Link\n04 20 00 - Masonry,1,@\n07 10 00,1,@"),
                                         {.type = DocumentType::Submittal});
        QCOMPARE(read.rows.value(0).number, u"04 20 00-1"_s);
        QCOMPARE(read.rows.value(1).number, u"07 10 00-1"_s);
    }

    void losesNoRowToAnUnknownTypeOrAFaultyFact()
    {
        const Register read = registerIn(withLinks("Type,Status,Link\nRFI,,@\nCO,,@\nMemo,#N/A,@"));
        QCOMPARE(read.rows.size(), 3);
        QVERIFY(!read.rows.last().type);
        QCOMPARE(read.rows.last().facts, IssuerFacts{.category = u"Memo"_s});
        QCOMPARE(read.remarks.size(), 2);
    }

    void choosesAmongColumnsOfLinks_data()
    {
        QTest::addColumn<QByteArray>("rows");
        QTest::addColumn<QString>("taken");
        QTest::addColumn<QString>("said");
        const auto add = [](const char* name, const char* rows, const char* taken, const char* said) {
            QTest::newRow(name) << QByteArray(rows) << QString::fromUtf8(taken) << QString::fromUtf8(said);
        };
        add("heading", "Number|Link\nA-1>page|Open>a.pdf", "/a.pdf", "two columns of links. \"Link\" was taken");
        add("folder label", "Number|Link\nA-1>a.pdf|Folder>7", "/a.pdf", "\"Number\" was taken");
        add("folder heading", "Number|Folder link\nA-1>a|Open>all", "/a", "\"Number\" was taken");
        add("issues", "Number|Title|May|June\nA-1|Plan|A>a|B>b\nA-2|Roof|A>c", "/b/c", "last link of each row");
        add("issues, newest first", "Number|Title|June|May\nA-1|Plan|B>b|A>a", "",
            "\"June\", \"May\" hold different links");
        add("two formats", "Number|PDF link|DWG link\nA-1|PDF>a|DWG>b", "", "(--column url=HEADING)");
    }

    void choosesAmongColumnsOfLinks()
    {
        QFETCH(QByteArray, rows);
        QFETCH(QString, said);
        const Register read = registerIn(zipped(workbookParts({{"Log", grid(rows)}})));
        QString taken;
        for (const RegisterRow& row : read.rows)
            taken += row.url.path();
        QTEST(taken, "taken");
        const QString all = read.question + read.remarks.join(u'\n');
        QVERIFY2(all.contains(said), qPrintable(all));
    }

    void asksWhatItCannotTell_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("question");
        QTest::addColumn<QString>("answer");
        const auto add = [](const char* name, const char* file, const char* question, const char* answer) {
            QTest::newRow(name) << withLinks(file) << QString::fromUtf8(question) << QString::fromUtf8(answer);
        };
        add("one heading twice", "URL,Number,Number\n@,B-1,A-1", "same heading", "Number (column C)");
        add("no header", "@,A-1,Slab", "what column B holds", "column b");
        add("unknown language", "Luettelo\nTunnus,Nimi,Osoite\nA-1,Pohja,@", "None of the headings", "tunnus");
        add("unknown language without links", "Tunnus,Nimi\nA-1,Pohja", "No column holds links", "Tunnus");
    }

    void asksWhatItCannotTell()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, question);
        QFETCH(QString, answer);
        const Register asked = registerIn(file);
        QVERIFY2(asked.question.contains(question), qPrintable(asked.question));
        QVERIFY(asked.sheets.first().headings.contains(answer, Qt::CaseInsensitive));

        const Register read = registerIn(file, {.columns = {{Field::Number, answer}}});
        QCOMPARE(read.rows.value(0).number, u"A-1"_s);
        QCOMPARE(read.layoutKey, asked.layoutKey);
    }

    void followsAPersonsColumns()
    {
        const QByteArray file = withLinks("Number,Title,Notes,Link\nA-1,Plan,Old,@");
        const Register read = registerIn(file, {.columns = {{Field::Title, u"Notes"_s}, {Field::Url, {}}}});
        QCOMPARE(read.rows.value(0).title, u"Old"_s);
        QVERIFY(read.rows.value(0).url.isEmpty());
        QCOMPARE(read.sheets.first().ignoredColumns, (QStringList{u"Title"_s, u"Link"_s}));
        QCOMPARE(
            registerIn(file, {.columns = {{Field::Title, u"Name"_s}}}).question,
            u"refused: There is no column \"Name\". The columns are \"Number\", \"Title\", \"Notes\", \"Link\" (--column)."_s);
    }

    void keysALayoutByItsHeadings()
    {
        const auto key = [](const char* file) { return registerIn(withLinks(file)).layoutKey; };
        QCOMPARE(key("Number,Link\nA-1,@"), key("Week 9\nNUMBER;Link;;;;Printed today\nB-7;@\nB-8;"));
        QCOMPARE(key("Number,Link\nA-1,@"), key("Number,Link"));
        QVERIFY(key("Number,Link\nA-1,@") != key("Number,Title,Link\nA-1,Plan,@"));
    }

    void keepsChoicesAsText()
    {
        const ReadingChoices choices{.sheets = {u"A \"1\""_s},
                                     .columns = {{Field::DueOn, u"Frist"_s}, {Field::Title, {}}},
                                     .dateOrder = DateOrder::MonthFirst};
        QCOMPARE(choicesFromText(toText(choices)), choices);
        QCOMPARE(choicesFromText(u"{damaged"_s), ReadingChoices());
    }
};

QTEST_GUILESS_MAIN(TestColumns)
#include "TestColumns.moc"
