#pragma once

#include "core/store/Connection.h"
#include "core/store/TeamAddress.h"

namespace pulldesk {

/// A WHERE clause that grows condition by condition, with its values.
class Conditions
{
public:
    template<typename... Values>
    void add(const QString& condition, const Values&... values)
    {
        addWith(condition, sqlValues(values...));
    }
    void addWith(const QString& condition, const QVariantList& values)
    {
        m_terms += QStringLiteral(" AND (") + condition + u')';
        m_values += values;
    }

    void add(const Conditions& others)
    {
        m_terms += others.m_terms;
        m_values += others.m_values;
    }

    bool isEmpty() const { return m_terms.isEmpty(); }

    /// Adds the condition, which has one parameter, only if there is a value for it.
    template<typename T>
    void addIfSet(const QString& condition, const std::optional<T>& value)
    {
        if (value)
            add(condition, *value);
    }

    QString sql() const { return QStringLiteral(" WHERE ") + expression(); }
    /// The same without its WHERE.
    QString expression() const { return QStringLiteral("TRUE") + m_terms; }
    const QVariantList& values() const { return m_values; }

private:
    QString m_terms; ///< Each begins with AND.
    QVariantList m_values;
};

/// One connection, for the thread that made it. Every fault throws StoreError.
class Database
{
public:
    using Access = Connection::Access;
    using Commit = Connection::Commit;
    using Cache = Connection::Cache;

    /// A team's server is not asked until the first statement.
    explicit Database(const DatabaseAddress& address, Access access = Access::ReadWrite);

    /// Null for a SQLite file.
    const TeamAddress* team() const { return std::get_if<TeamAddress>(&m_address); }

    /// Statements are in SQLite's dialect, as far as Dialect knows it. Finish with the rows before running the same one
    /// again.
    template<typename... Values>
    Rows query(const QString& sql, const Values&... values)
    {
        return queryWith(sql, sqlValues(values...));
    }
    Rows queryWith(const QString& sql, const QVariantList& values) { return m_connection->query(sql, values); }

    /// Returns what each of `reads` returns. They share their round trips to a team's server, for which each may be
    /// broken off at a query and begun again: it must change nothing, and ask the same each time.
    template<typename... Reads>
    auto readAtOnce(const Reads&... reads)
    {
        const auto readAll = [&](auto... results) {
            m_connection->readAtOnce({readingInto(results, reads)...});
            return std::tuple(std::move(results).value()...);
        };
        return readAll(std::optional<std::invoke_result_t<Reads>>()...);
    }

    /// The same for one read of each of `items`.
    template<typename Item, typename Read>
    auto readEach(const QList<Item>& items, const Read& read)
    {
        QList<std::invoke_result_t<Read, Item>> results(items.size());
        QList<std::function<void()>> reads;
        for (qsizetype i = 0; i < items.size(); ++i)
            reads << [&, i] { results[i] = read(items[i]); };
        m_connection->readAtOnce(reads);
        return results;
    }

    /// Within a transaction, its fault may be thrown by a later statement or the commit.
    template<typename... Values>
    void execute(const QString& sql, const Values&... values)
    {
        executeWith(sql, sqlValues(values...));
    }
    void executeWith(const QString& sql, const QVariantList& values) { m_connection->execute(sql, values); }

    /// For a plain INSERT, UPDATE or DELETE that depends on and changes only what belongs to `document`, and takes no
    /// list. A team's server then gets those of many documents as one statement.
    template<typename... Values>
    void executeFor(DocumentId document, const QString& sql, const Values&... values)
    {
        m_connection->executeFor(document, sql, sqlValues(values...));
    }

    /// Returns the id of the one row that it adds.
    template<typename... Values>
    qint64 insert(const QString& sql, const Values&... values)
    {
        return m_connection->insert(sql, sqlValues(values...));
    }

    /// Runs `work` in a transaction, or as part of the one that is open. It is rolled back if `work` throws. There is
    /// one writer at a time, so ids rise in the order of the commits.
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
    void setPatience(Duration patience) { m_connection->setPatience(patience); }
    void setCache(Cache cache) { m_connection->setCache(cache); }
    bool inTransaction() const { return m_inTransaction; }

    /// Within a transaction: if `work` throws, undoes only what it did, and returns why. It throws on only if the
    /// transaction is lost.
    Result<void> atomically(const std::function<void()>& work);
    /// Within a transaction: for what belongs to it but lies outside the database. `undo` must not throw.
    void onRollback(std::function<void()> undo) { m_undos.prepend(std::move(undo)); }

    /// Once this file is flushed, every commit so far is durable. Any thread may flush it. A team has none.
    QString logPath() { return m_connection->logPath(); }
    /// Copies the log into the database, unless another connection is writing. A commit does so when the log is long.
    void checkpoint() { m_connection->checkpoint(); }

    /// Changes whenever another connection has committed.
    qint64 version() { return m_connection->version(); }
    /// Changes whenever this connection has written.
    qint64 ownChanges() { return m_connection->ownChanges(); }

    /// For a connection that holds locks on a team's server: once it is lost, every statement fails.
    void stopReconnecting() { m_connection->stopReconnecting(); }
    bool isOpen() const { return m_connection->isOpen(); }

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

    template<typename T, typename Read>
    static std::function<void()> readingInto(std::optional<T>& result, const Read& read)
    {
        return [&] { result.emplace(read()); };
    }

    DatabaseAddress m_address;
    std::unique_ptr<Connection> m_connection;
    QList<std::function<void()>> m_undos;
    bool m_inTransaction = false;
};

/// "?, ?, ?".
QString placeholders(qsizetype count);

/// An INSERT of `columns` that changes them in the row which has the same `key`, if there is one. The values of the
/// key come first.
QString upsert(const QString& table, const QString& key, const QString& columns);

} // namespace pulldesk
