#include "core/domain/Text.h"
#include "tests/registers/Samples.h"

#include <QTest>

using namespace pulldesk;
using namespace pulldesk::samples;

namespace {

Register withDates(const QString& heading, const QString& cells, const ReadingChoices& choices = {})
{
    QString file = "Number\t"_L1 + heading;
    for (const QString& cell : cells.split(u'|'))
        file += u"\nA-%1\t%2"_s.arg(file.size()).arg(cell);
    return registerIn(file.toUtf8(), choices);
}

QString issueDates(const Register& read)
{
    QStringList dates;
    for (const RegisterRow& row : read.rows)
        dates.append(row.facts.edition.issuedOn.toString(Qt::ISODate));
    return dates.join(u'|');
}

} // namespace

class TestDates : public QObject
{
    Q_OBJECT

private slots:
    void readsEachSpelling_data()
    {
        QTest::addColumn<QString>("cell");
        for (const char* cell :
             {"2026-03-02", "2026/3/2", "20260302", "46083", "46083.25", "2026-03-02T23:30:00Z", "2026-03-02 09:30:05",
              "2 March 2026", "March 2nd, 2026", "02-Mar-26", "02MAR2026", "Mon, Mar 2, 2026 at 4:15 PM",
              "2. März 2026", "2 mars 2026", "2 de marzo de 2026", "2 marca 2026 r.", "2026年3月2日"})
            QTest::newRow(cell) << QString::fromUtf8(cell);
    }

    void readsEachSpelling()
    {
        QFETCH(QString, cell);
        QCOMPARE(issueDates(withDates(u"Issued"_s, cell)), u"2026-03-02"_s);
    }

    void settlesTheOrder_data()
    {
        QTest::addColumn<QString>("cells");
        QTest::addColumn<QString>("choice");
        QTest::addColumn<QString>("dates");
        const auto add = [](const char* name, const char* cells, const char* choice, const char* dates) {
            QTest::newRow(name) << QString::fromLatin1(cells) << QString::fromLatin1(choice)
                                << QString::fromLatin1(dates);
        };
        add("by a day", "2/3/2026|13/3/2026", "", "2026-03-02|2026-03-13");
        add("by a month", "2/3/26|3/13/26", "", "2026-02-03|2026-03-13");
        add("alike either way", "03.03.2026", "", "2026-03-03");
        add("by choice", "02.03.2026", "month-first", "2026-02-03");
        add("the column outweighs the choice", "2/3/2026|13/3/2026", "month-first", "2026-03-02|2026-03-13");
        add("unsettled", "2/3/2026|2026-03-13", "", "");
        add("both orders", "2/3/2026|13/3/2026|3/13/2026", "", "");
        add("both orders and a choice", "2/3/2026|13/3/2026|3/13/2026", "day-first",
            "2026-03-02|2026-03-13|2026-03-13");
    }

    void settlesTheOrder()
    {
        QFETCH(QString, cells);
        QFETCH(QString, choice);
        QFETCH(QString, dates);
        const Register read = withDates(u"Issue date"_s, cells, {.dateOrder = fromKey<DateOrder>(choice)});
        QCOMPARE(issueDates(read), dates);
        for (const QString& part : {u"\"Issue date\""_s, u"2/3/2026"_s, u"--date-order day-first|month-first"_s})
            QCOMPARE(read.question.contains(part), dates.isEmpty());
    }

    void leavesOutAnUnsettledColumnThatMayBeAnyDate()
    {
        const Register read = withDates(u"Date"_s, u"2/3/2026|3/3/2026"_s);
        QCOMPARE(issueDates(read), u"|"_s);
        QCOMPARE(read.remarks.filter(u"--date-order"_s).size(), 1);
        QVERIFY(!withDates(u"Date"_s, u"2/3/2026"_s, {.columns = {{Field::IssuedOn, u"Date"_s}}}).question.isEmpty());
    }

    void keepsARowWhoseDateIsNone()
    {
        QCOMPARE(withDates(u"Due"_s, u"TBC"_s).remarks.filter(u"TBC"_s).size(), 1);
        const Register read = withDates(u"Issued"_s, u"TBC|2026-03-02|31/02/2026|March 2026|before 2026-03-02"_s);
        QCOMPARE(issueDates(read), u"|2026-03-02|||"_s);
        QCOMPARE(read.remarks.filter(u"\"TBC\" under \"Issued\", was left out of the dates: rows 2, 4, 5, 6"_s).size(),
                 1);
    }

    void readsARealDateWhateverItShows()
    {
        Parts parts = workbookParts({{"Log", grid("Number|Due\nA-1|?").replace("t='str'><v>?", "s='1'><v>46083.5")}});
        parts["xl/styles.xml"].replace("'000'", "'mm/dd/yy'");
        QCOMPARE(registerIn(zipped(parts)).rows.value(0).facts.dueOn, QDate(2026, 3, 2));
    }
};

QTEST_GUILESS_MAIN(TestDates)
#include "TestDates.moc"
