#include "core/store/Database.h"

#include "core/domain/Text.h"

#include <QSqlError>
#include <QSqlQuery>
#include <QUuid>

namespace pulldesk {
namespace {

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
        execute(u"PRAGMA cache_size = -8000"_s);
        execute(u"PRAGMA temp_store = MEMORY"_s);
        // A checkpoint waits for the disk twice, so it is made every 16 MB and not every 4.
        execute(u"PRAGMA wal_autocheckpoint = 4000"_s);
        execute(u"PRAGMA journal_size_limit = 33554432"_s);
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
    return query(u"SELECT file || '-wal' FROM pragma_database_list WHERE name = 'main'"_s).one<QString>();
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
}

} // namespace pulldesk
