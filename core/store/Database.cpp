#include "core/store/Database.h"

#include "core/domain/Text.h"

#include <QFileInfo>
#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>
#include <QVersionNumber>

namespace pulldesk {
namespace {

// A checkpoint waits for the disk twice, so it is made every 16 MB and not every 4.
constexpr qint64 pagesPerCheckpoint = 4000;
constexpr qint64 longestLog = pagesPerCheckpoint * 4096;

StoreError toStoreError(const QSqlError& error)
{
    constexpr int busy = 5;
    constexpr int corrupt = 11;
    constexpr int notADatabase = 26;
    const int code = error.nativeErrorCode().toInt() & 0xFF;
    const QString cause = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
    return {Tr::tr("The database failed: %1.").arg(cause), code == corrupt || code == notADatabase, code == busy};
}

} // namespace

bool hasWalResetBug(const QString& sqliteVersion)
{
    const QVersionNumber version = QVersionNumber::fromString(sqliteVersion);
    const auto hasBackport = [&](int minor, int patch) {
        return version.minorVersion() == minor && version.microVersion() >= patch;
    };
    return version < QVersionNumber(3, 51, 3) && !hasBackport(44, 6) && !hasBackport(50, 7);
}

Rows::~Rows()
{
    // An unfinished statement would keep its snapshot of the database.
    m_query.finish();
}

bool Rows::next()
{
    m_column = 0;
    if (m_query.next())
        return true;
    if (m_query.lastError().isValid())
        throw toStoreError(m_query.lastError());
    return false;
}

qint64 Rows::changed() const
{
    return m_query.numRowsAffected();
}

qint64 Rows::insertedId() const
{
    return m_query.lastInsertId().toLongLong();
}

QVariant Rows::takeColumn()
{
    return m_query.value(m_column++);
}

Database::Database(const QString& path, Access access)
    : m_connection(QSqlDatabase::addDatabase(u"QSQLITE"_s, QUuid::createUuid().toString()))
{
    m_connection.setDatabaseName(path);
    m_connection.setConnectOptions(u"QSQLITE_BUSY_TIMEOUT=30000"_s
                                   + (access == Access::ReadOnly ? ";QSQLITE_OPEN_READONLY"_L1 : ""_L1));
    try {
        if (!m_connection.open())
            throw toStoreError(m_connection.lastError());
        execute(u"PRAGMA foreign_keys = ON"_s);
        execute(u"PRAGMA synchronous = FULL"_s);
        setCache(Cache::Small);
        execute(u"PRAGMA temp_store = MEMORY"_s);
        m_makesOwnCheckpoints = hasWalResetBug(query(u"SELECT sqlite_version()"_s).one<QString>());
        execute(u"PRAGMA wal_autocheckpoint = %1"_s.arg(m_makesOwnCheckpoints ? 0 : pagesPerCheckpoint));
        // A log that starts anew is cut back to this, so its file's size tells when a checkpoint is due.
        execute(u"PRAGMA journal_size_limit = %1"_s.arg(m_makesOwnCheckpoints ? longestLog : 2 * longestLog));
    } catch (const StoreError&) {
        close();
        throw;
    }
}

Database::~Database()
{
    close();
}

void Database::close()
{
    m_statements.clear();
    const QString name = m_connection.connectionName();
    m_connection = {};
    QSqlDatabase::removeDatabase(name);
}

Rows Database::queryWith(const QString& sql, const QVariantList& values)
{
    auto found = m_statements.find(sql);
    const bool isNew = found == m_statements.end();
    if (isNew) {
        auto fresh = std::make_unique<QSqlQuery>(m_connection);
        fresh->setForwardOnly(true);
        if (!fresh->prepare(sql))
            throw toStoreError(fresh->lastError());
        found = m_statements.emplace(sql, std::move(fresh)).first;
    }
    QSqlQuery& statement = *found->second;
    for (int i = 0; i < values.size(); ++i) {
        // Qt keeps the values from one run to the next, and binding one costs far more than comparing it.
        const QVariant bound = statement.boundValue(i);
        if (isNew || bound.metaType() != values[i].metaType() || bound != values[i])
            statement.bindValue(i, values[i]);
    }
    if (!statement.exec()) {
        const QSqlError error = statement.lastError();
        m_statements.erase(found);
        throw toStoreError(error);
    }
    return Rows(statement);
}

void Database::setPatience(Duration patience)
{
    execute(u"PRAGMA busy_timeout = %1"_s.arg(patience.count()));
}

void Database::setCache(Cache cache)
{
    // This pragma acts when it is prepared, so it cannot be a kept statement.
    QSqlQuery(m_connection)
        .exec(cache == Cache::Large ? u"PRAGMA cache_size = -14000"_s : u"PRAGMA cache_size = -2000"_s);
}

bool Database::tryTransact(const std::function<void()>& work)
{
    std::optional<Transaction> transaction;
    try {
        transaction.emplace(*this, Commit::Quick);
    } catch (const StoreError& error) {
        if (error.isBusy())
            return false;
        throw;
    }
    work();
    transaction->commit();
    return true;
}

Result<void> Database::atomically(const std::function<void()>& work)
{
    execute(u"SAVEPOINT part"_s);
    Result<void> result;
    try {
        work();
    } catch (const std::exception& error) {
        // After a full disk, for one, SQLite has rolled back the whole transaction, and there is nothing to go on with.
        if (!QSqlQuery(m_connection).exec(u"ROLLBACK TO part"_s))
            throw;
        result = Error{QString::fromUtf8(error.what())};
    }
    execute(u"RELEASE part"_s);
    return result;
}

QString Database::logPath()
{
    if (m_log.isEmpty())
        m_log = query(u"SELECT file || '-wal' FROM pragma_database_list WHERE name = 'main'"_s).one<QString>();
    return m_log;
}

// Only a writer starts the log anew, so a second connection holds the write lock meanwhile. A RESTART checkpoint would
// not do: where it cannot get that lock, it goes on without it.
void Database::checkpoint()
{
    try {
        Database guard(m_connection.databaseName());
        guard.setPatience({});
        const Transaction writeLock(guard, Commit::Durable);
        execute(u"PRAGMA wal_checkpoint(PASSIVE)"_s);
    } catch (const StoreError&) {
        // The log keeps everything, and the next commit tries again.
    }
}

void Database::checkpointIfDue()
{
    if (m_makesOwnCheckpoints && QFileInfo(logPath()).size() > longestLog)
        checkpoint();
}

qint64 Database::version()
{
    return query(u"PRAGMA data_version"_s).one<qint64>();
}

qint64 Database::ownChanges()
{
    return query(u"SELECT total_changes()"_s).one<qint64>();
}

Database::Transaction::Transaction(Database& database, Commit commit)
    : m_database(database)
    , m_open(!database.m_inTransaction)
{
    if (!m_open)
        return;
    if (database.m_commit != commit) {
        // This pragma acts when it is prepared, so it cannot be a kept statement.
        QSqlQuery pragma(database.m_connection);
        if (!pragma.exec(commit == Commit::Durable ? u"PRAGMA synchronous = FULL"_s : u"PRAGMA synchronous = NORMAL"_s))
            throw toStoreError(pragma.lastError());
        database.m_commit = commit;
    }
    // Asked for now, so that nothing can throw once the commit is made.
    database.logPath();
    database.execute(u"BEGIN IMMEDIATE"_s);
    database.m_inTransaction = true;
}

Database::Transaction::~Transaction()
{
    if (!m_open)
        return;
    m_database.m_inTransaction = false;
    // This fails only where SQLite has already rolled back by itself.
    m_database.m_connection.rollback();
}

void Database::Transaction::commit()
{
    if (!m_open)
        return;
    m_database.execute(u"COMMIT"_s);
    m_database.m_inTransaction = m_open = false;
    m_database.checkpointIfDue();
}

} // namespace pulldesk
