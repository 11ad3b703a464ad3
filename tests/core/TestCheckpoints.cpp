#include "core/domain/Text.h"
#include "core/store/Database.h"
#include "core/store/SqliteConnection.h"

#include <QFileInfo>
#include <QTemporaryDir>
#include <QTest>

#include <future>

using namespace pulldesk;

/// The write-ahead log reaches the database without the race that older versions of SQLite have.
class TestCheckpoints : public QObject
{
    Q_OBJECT

private slots:
    void init()
    {
        m_database.reset();
        m_path = m_folder.emplace().filePath(u"log.db"_s);
        m_database.emplace(m_path).execute(u"PRAGMA journal_mode = WAL"_s);
        m_database->execute(u"CREATE TABLE blobs (bytes BLOB)"_s);
    }

    void knowsWhichVersionsHaveTheBug()
    {
        for (const QString& version : u"3.40.1 3.44.5 3.45.7 3.50.6 3.51.2"_s.split(u' '))
            QVERIFY2(hasWalResetBug(version), qPrintable(version));
        for (const QString& version : u"3.44.6 3.50.7 3.51.3 3.53.0"_s.split(u' '))
            QVERIFY2(!hasWalResetBug(version), qPrintable(version));
    }

    void thoseVersionsMakeNoneByThemselves()
    {
        const bool hasBug = hasWalResetBug(m_database->query(u"SELECT sqlite_version()"_s).one<QString>());
        QCOMPARE(m_database->query(u"PRAGMA wal_autocheckpoint"_s).one<int>() == 0, hasBug);
    }

    void noneRunsBesideAWriter()
    {
        add(*m_database);
        const qint64 before = QFileInfo(m_path).size();
        Database(m_path).transact([this] { m_database->checkpoint(); });
        QCOMPARE(QFileInfo(m_path).size(), before);
        m_database->checkpoint();
        QVERIFY(QFileInfo(m_path).size() > before + blobSize);
    }

    void theLogStaysShortAndLosesNothing()
    {
        constexpr int writerCount = 3;
        constexpr int commits = 100;
        std::vector<std::future<void>> writers(writerCount);
        for (auto& writer : writers) {
            writer = std::async(std::launch::async, [this] {
                Database database(m_path);
                for (int commit = 0; commit < commits; ++commit)
                    add(database);
            });
        }
        for (auto& writer : writers)
            writer.get();
        QVERIFY(QFileInfo(m_database->logPath()).size() < blobSize * writerCount * commits / 2);
        QCOMPARE(m_database->query(u"SELECT count(*) FROM blobs"_s).one<int>(), writerCount * commits);
        QCOMPARE(m_database->query(u"PRAGMA integrity_check"_s).one<QString>(), u"ok"_s);
    }

private:
    static constexpr qint64 blobSize = 300'000;

    static void add(Database& database)
    {
        database.transact([&] { database.execute(u"INSERT INTO blobs VALUES (zeroblob(?))"_s, blobSize); });
    }

    std::optional<QTemporaryDir> m_folder;
    std::optional<Database> m_database;
    QString m_path;
};

QTEST_GUILESS_MAIN(TestCheckpoints)
#include "TestCheckpoints.moc"
