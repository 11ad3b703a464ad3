#include "core/store/WaitingWrites.h"
#include "tests/support/EngineFixture.h"

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// A database with a table to play with.
struct Notes
{
    Notes()
    {
        db.execute(u"CREATE TABLE notes (owner INTEGER NOT NULL UNIQUE, text TEXT, bytes BLOB, live INTEGER)"_s);
    }

    void add(qint64 owner, const std::optional<QString>& text, const std::optional<QByteArray>& bytes = {})
    {
        db.executeFor({owner}, u"INSERT INTO notes (owner, text, bytes, live) VALUES (?, ?, ?, ?)"_s, owner, text,
                      bytes, owner % 2 == 0);
    }
    void append(qint64 owner, const QString& text)
    {
        db.executeFor(
            {owner},
            u"UPDATE notes SET text = (SELECT n.text FROM notes n WHERE n.owner = notes.owner) || ? WHERE owner = ?"_s,
            text, owner);
    }
    void remove(qint64 owner) { db.executeFor({owner}, u"DELETE FROM notes WHERE owner = ?"_s, owner); }
    QStringList texts() { return db.query(u"SELECT text FROM notes ORDER BY owner"_s).all<QString>(); }
    QString textOf(qint64 owner) { return db.query(u"SELECT text FROM notes WHERE owner = ?"_s, owner).one<QString>(); }

    /// The same for all that reaches a team's server in one piece. `question` tells the statements apart.
    QString trip(int question) { return db.query(u"SELECT statement_timestamp()::text, ?"_s, question).one<QString>(); }

    QTemporaryDir scratch;
    ScratchDatabase server;
    Database db{server.makeFolder(scratch.path()).database()};
};

QString describe(const WaitingWrites& writes)
{
    QStringList groups;
    for (const WaitingWrites::Group& group : writes.groups()) {
        groups << group.sql;
        for (const QVariantList& run : group.runs)
            groups.last() += run.first().toString();
    }
    return groups.join(u' ');
}

} // namespace

/// Writes and reads that share a round trip give what they would one by one.
class TestRoundTrips : public QObject
{
    Q_OBJECT

private slots:
    void writesJoinOnlyWhereTheirOrderDoesNotMatter_data()
    {
        QTest::addColumn<QString>("written"); // A statement, and its document or a dash.
        QTest::addColumn<QString>("sent");
        QTest::newRow("alike") << "a1 b1 a2 b2 a3 b3"
                               << "a123 b123";
        QTest::newRow("one has more") << "a1 c1 a2 b2 c2"
                                      << "a12 c1 b2 c2";
        QTest::newRow("in another order") << "a1 b1 b2 a2"
                                          << "a1 b12 a2";
        QTest::newRow("twice for one") << "a1 a1 a2"
                                       << "a12 a1";
        QTest::newRow("nothing passes a general one") << "a1 x- a2 x- x-"
                                                      << "a1 x- a2 x- x-";
        QTest::newRow("nor joins it") << "a- a1 a2"
                                      << "a- a12";
    }

    void writesJoinOnlyWhereTheirOrderDoesNotMatter()
    {
        QFETCH(QString, written);
        WaitingWrites writes;
        for (const QString& write : written.split(u' ')) {
            const QString owner = write.sliced(1);
            writes.add(write.first(1), {owner},
                       owner == u'-' ? std::nullopt : std::optional(DocumentId{owner.toInt()}));
        }
        QTEST(describe(writes), "sent");
    }

    void valuesArriveAsTheyAre()
    {
        const QList<std::optional<QString>> texts{u"NULL"_s,  std::nullopt,     u""_s,         uR"(a\"b\\)"_s,
                                                  u"{1,2}"_s, u" it's ? $1 "_s, u"Façade\n𝔸"_s};
        const auto bytesOf = [](qsizetype i) {
            return i == 2 ? std::nullopt : std::optional("\0\"\\\xff"_ba.repeated(i));
        };
        Notes notes;
        // From the third round on, the statement is a prepared one.
        for (int round = 0; round < 4; ++round) {
            notes.db.transact([&] {
                notes.db.execute(u"DELETE FROM notes"_s);
                for (qsizetype i = 0; i < texts.size(); ++i)
                    notes.add(i, texts[i], bytesOf(i));
            });
            auto rows = notes.db.query(u"SELECT text, bytes, live FROM notes ORDER BY owner"_s);
            for (qsizetype i = 0; i < texts.size(); ++i) {
                std::optional<QString> text;
                std::optional<QByteArray> bytes;
                bool isLive = false;
                QVERIFY(rows.next());
                rows.read(text, bytes, isLive);
                QCOMPARE(text, texts[i]);
                QCOMPARE(bytes, bytesOf(i));
                QCOMPARE(isLive, i % 2 == 0);
            }
        }
    }

    void eachDocumentsWritesKeepTheirOrder()
    {
        Notes notes;
        notes.db.transact([&] {
            for (const qint64 owner : {1, 2, 3, 4}) {
                notes.add(owner, QString::number(owner));
                notes.append(owner, u"a"_s);
                notes.append(owner, u"b"_s);
                if (owner % 2 == 0) {
                    notes.remove(owner);
                    notes.add(owner, u"new"_s);
                }
            }
            notes.db.execute(u"UPDATE notes SET text = text || '.'"_s);
            notes.append(1, u"c"_s);
        });
        QCOMPARE(notes.texts(), (QStringList{u"1ab.c"_s, u"new."_s, u"3ab."_s, u"new."_s}));
    }

    void writesOfManyDocumentsReachAServerAsOne()
    {
        if (!isOnPostgres())
            QSKIP("SQLite makes no trips.");
        Notes notes;
        notes.db.transact([&] {
            for (const qint64 owner : {1, 2, 3}) {
                notes.add(owner, u"a"_s);
                notes.append(owner, u"b"_s);
            }
        });
        // The number, within its transaction, of the command that has written a row.
        QCOMPARE(notes.db.query(u"SELECT count(DISTINCT cmin::text) FROM notes WHERE text = 'ab'"_s).one<int>(), 1);
    }

    void readsGiveWhatTheyWouldAlone()
    {
        Notes notes;
        constexpr qint64 last = 20;
        notes.db.transact([&] {
            for (qint64 owner = 0; owner < last; ++owner)
                notes.add(owner, QString::number(owner + 1));
            const auto followChain = [&] {
                qint64 owner = 0;
                for (int step = 0; step < last; ++step)
                    owner = notes.textOf(owner).toLongLong();
                return owner;
            };
            const auto [end, none, inner] = notes.db.readAtOnce(
                followChain, [&] { return notes.db.query(u"SELECT text FROM notes WHERE owner < 0"_s).all<QString>(); },
                [&] {
                    return notes.db.readAtOnce([&] { return notes.textOf(4); }, [&] { return notes.texts().size(); });
                });
            QCOMPARE(end, last);
            QCOMPARE(none, QStringList());
            QCOMPARE(inner, std::tuple(u"5"_s, qsizetype(last)));
        });
    }

    void noAnswerOutlivesItsReadsOrTheirFault()
    {
        Notes notes;
        notes.add(1, u"old"_s);
        const auto read = [&] { return notes.textOf(1); };
        QCOMPARE(std::get<0>(notes.db.readAtOnce(read)), u"old"_s);
        const auto fail = [&] { return notes.db.query(u"SELECT missing FROM notes WHERE text = ?"_s, read()).next(); };
        QVERIFY_THROWS_EXCEPTION(StoreError, notes.db.readAtOnce(
                                                 read, [&] { return notes.textOf(read().size() - 2); }, fail));
        notes.append(1, u"er"_s);
        QCOMPARE(read(), u"older"_s);
        QCOMPARE(std::get<0>(notes.db.readAtOnce(read)), u"older"_s);
    }

    void readsShareTheirTripsAlsoAfterALostConnection()
    {
        if (!isOnPostgres())
            QSKIP("SQLite makes no trips.");
        Notes notes;
        notes.server.dropConnections();
        const auto twoSteps = [&](int first) {
            return [&notes, first] { return QStringList{notes.trip(first), notes.trip(first + 1)}; };
        };
        const auto [one, inner] =
            notes.db.readAtOnce(twoSteps(10), [&] { return notes.db.readAtOnce(twoSteps(20), twoSteps(30)); });
        QVERIFY(one.first() != one.last());
        QCOMPARE(inner, std::tuple(one, one));
    }
};

QTEST_GUILESS_MAIN(TestRoundTrips)
#include "TestRoundTrips.moc"
