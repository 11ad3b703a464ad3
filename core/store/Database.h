#pragma once

#include "core/store/SqlValue.h"

#include <QSqlDatabase>

#include <unordered_map>

class QSqlQuery;

namespace pulldesk {

/// The result of a statement. Columns are read in order; a record takes as many as its `readFrom` overload reads.
class Rows
{
public:
    explicit Rows(QSqlQuery& query)
        : m_query(query)
    {
    }
    ~Rows();
    Q_DISABLE_COPY_MOVE(Rows)

    bool next();
    qint64 changed() const;
    /// Of the row that an INSERT added. It costs much less than RETURNING.
    qint64 insertedId() const;

    template<typename... T>
    void read(T&... values)
    {
        (readOne(values), ...);
    }

    template<typename T>
    std::optional<T> first()
    {
        std::optional<T> value;
        if (next())
            read(value.emplace());
        return value;
    }

    /// For a statement that always gives one row.
    template<typename T>
    T one()
    {
        return first<T>().value();
    }

    template<typename T>
    QList<T> all()
    {
        QList<T> values;
        while (next())
            read(values.emplace_back());
        return values;
    }

private:
    template<typename T>
    void readOne(T& value)
    {
        if constexpr (requires { readFrom(*this, value); })
            readFrom(*this, value);
        else
            fromSql(takeColumn(), value);
    }

    QVariant takeColumn();

    QSqlQuery& m_query;
    int m_column = 0;
};

/// A WHERE clause that grows condition by condition, with its values.
class Conditions
{
public:
    template<typename... Values>
    void add(const QString& condition, const Values&... values)
    {
        addWith(condition, {toSql(values)...});
    }
    void addWith(const QString& condition, const QVariantList& values)
    {
        m_sql += QStringLiteral(" AND (") + condition + u')';
        m_values += values;
    }

    void add(const Conditions& others)
    {
        m_sql += others.m_sql.sliced(Conditions().m_sql.size());
        m_values += others.m_values;
    }

    bool isEmpty() const { return m_sql == Conditions().m_sql; }

    /// Adds the condition, which has one parameter, only if there is a value for it.
    template<typename T>
    void addIfSet(const QString& condition, const std::optional<T>& value)
    {
        if (value)
            add(condition, *value);
    }

    const QString& sql() const { return m_sql; }
    const QVariantList& values() const { return m_values; }

private:
    QString m_sql = QStringLiteral(" WHERE 1");
    QVariantList m_values;
};

/// Whether this version of SQLite can lose commits when one connection makes a checkpoint as another starts the log
/// anew.
bool hasWalResetBug(const QString& sqliteVersion);

/// One connection, for the thread that made it. Every fault throws StoreError.
class Database
{
public:
    enum class Access { ReadWrite, ReadOnly };
    /// Every commit survives a kill. One that must also survive a power loss waits for the disk.
    enum class Commit { Quick, Durable };
    /// Of pages in memory. A large one pays where the same pages are read again and again, as by lists and imports.
    enum class Cache { Small, Large };

    explicit Database(const QString& path, Access access = Access::ReadWrite);
    ~Database();
    Q_DISABLE_COPY_MOVE(Database)

    /// Statements are prepared once and kept. Finish with the rows before running the same one again.
    template<typename... Values>
    Rows query(const QString& sql, const Values&... values)
    {
        return queryWith(sql, {toSql(values)...});
    }
    Rows queryWith(const QString& sql, const QVariantList& values);

    /// Returns how many rows changed.
    template<typename... Values>
    qint64 execute(const QString& sql, const Values&... values)
    {
        return query(sql, values...).changed();
    }

    /// Runs `work` in a write transaction, or as part of the one that is open. It is rolled back if `work` throws.
    template<typename Work>
    auto transact(Work work, Commit commit = Commit::Quick)
    {
        Transaction transaction(*this, commit);
        if constexpr (std::is_void_v<decltype(work())>) {
            work();
            transaction.commit();
        } else {
            auto result = work();
            transaction.commit();
            return result;
        }
    }

    /// As transact(), but returns false and runs nothing if another connection keeps the write lock.
    [[nodiscard]] bool tryTransact(const std::function<void()>& work);
    /// How long a statement waits for another connection's lock; 30 seconds unless it is set.
    void setPatience(Duration patience);
    void setCache(Cache cache);
    bool inTransaction() const { return m_inTransaction; }

    /// Within a transaction: if `work` throws, undoes only what it did, and returns why. It throws on only if the
    /// transaction is lost.
    Result<void> atomically(const std::function<void()>& work);

    /// Once this file is flushed, every commit so far is durable. Any thread may flush it.
    QString logPath();

    /// Copies the log into the database, unless another connection is writing. A commit does so when the log is long.
    void checkpoint();

    /// Changes whenever another connection has committed.
    qint64 version();
    /// How many rows this connection has written.
    qint64 ownChanges();

private:
    class Transaction
    {
    public:
        Transaction(Database& database, Commit commit);
        ~Transaction();
        Q_DISABLE_COPY_MOVE(Transaction)
        void commit();

    private:
        Database& m_database;
        bool m_open;
    };

    void close();
    void checkpointIfDue();

    QSqlDatabase m_connection;
    QString m_log;
    std::unordered_map<QString, std::unique_ptr<QSqlQuery>> m_statements;
    Commit m_commit = Commit::Durable;
    bool m_inTransaction = false;
    bool m_makesOwnCheckpoints = false;
};

} // namespace pulldesk
