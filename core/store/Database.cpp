#include "core/store/Database.h"

#include "core/domain/Text.h"
#include "core/store/PostgresConnection.h"
#include "core/store/SqliteConnection.h"

namespace pulldesk {

Database::Database(const DatabaseAddress& address, Access access)
    : m_address(address)
{
    if (team())
        m_connection = std::make_unique<PostgresConnection>(*team());
    else
        m_connection = std::make_unique<SqliteConnection>(std::get<QString>(address), access);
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
    try {
        work();
        // As a query it is not put off, so a fault of what `work` has written shows here.
        query(u"RELEASE part"_s);
        return {};
    } catch (const std::exception& error) {
        const Error cause{QString::fromUtf8(error.what())};
        try {
            query(u"ROLLBACK TO part"_s);
        } catch (const StoreError&) {
            // After a full disk or a lost connection the whole transaction is gone, with nothing to go on with.
            const auto* fault = dynamic_cast<const StoreError*>(&error);
            throw StoreError(cause.message, fault && fault->isDamage());
        }
        execute(u"RELEASE part"_s);
        return cause;
    }
}

Database::Transaction::Transaction(Database& database, Commit commit)
    : m_database(database)
    , m_open(!database.m_inTransaction)
{
    if (!m_open)
        return;
    database.m_connection->begin(commit);
    database.m_inTransaction = true;
}

Database::Transaction::~Transaction()
{
    if (!m_open)
        return;
    m_database.m_inTransaction = false;
    for (const auto& undo : std::exchange(m_database.m_undos, {}))
        undo();
    m_database.m_connection->rollBack();
}

void Database::Transaction::commit()
{
    if (!m_open)
        return;
    m_database.m_connection->commit();
    m_database.m_inTransaction = m_open = false;
    m_database.m_undos.clear();
}

QString placeholders(qsizetype count)
{
    return QStringList(count, u"?"_s).join(u", ");
}

QString upsert(const QString& table, const QString& key, const QString& columns)
{
    const QString all = key + ", "_L1 + columns;
    QStringList changes;
    for (const QString& column : columns.split(u", "_s))
        changes << column + " = excluded."_L1 + column;
    return u"INSERT INTO %1 (%2) VALUES (%3) ON CONFLICT (%4) DO UPDATE SET %5"_s.arg(
        table, all, placeholders(all.count(u',') + 1), key, changes.join(u", "));
}

} // namespace pulldesk
