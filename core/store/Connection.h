#pragma once

#include "core/store/Rows.h"

#include <QSqlDatabase>

namespace pulldesk {

/// The way to one kind of database, behind Database, which says what each function is for.
class Connection
{
public:
    enum class Access { ReadWrite, ReadOnly };
    /// Every commit survives a kill. One that must also survive a power loss waits for the disk. A transaction without
    /// one only reads, and sees a single moment.
    enum class Commit { Quick, Durable, None };
    /// Of pages in memory. A large one pays where the same pages are read again and again, as by lists and imports.
    enum class Cache { Small, Large };

    virtual ~Connection();
    Q_DISABLE_COPY_MOVE(Connection)

    virtual Rows query(const QString& sql, const QVariantList& values) = 0;
    virtual void execute(const QString& sql, const QVariantList& values) = 0;
    virtual void executeFor(DocumentId /*document*/, const QString& sql, const QVariantList& values)
    {
        execute(sql, values);
    }
    virtual qint64 insert(const QString& sql, const QVariantList& values) = 0;
    virtual void readAtOnce(const QList<std::function<void()>>& reads)
    {
        for (const auto& read : reads)
            read();
    }

    virtual void begin(Commit commit) = 0;
    virtual void commit() = 0;
    virtual void rollBack() = 0;
    virtual void setPatience(Duration patience) = 0;

    virtual qint64 version() = 0;
    virtual qint64 ownChanges() = 0;

    virtual void setCache(Cache /*cache*/) {}
    virtual QString logPath() { return {}; }
    virtual void checkpoint() {}
    virtual void stopReconnecting() {}
    bool isOpen() const { return m_handle.isOpen(); }

protected:
    explicit Connection(const QString& driver);
    QSqlDatabase& handle() { return m_handle; }

private:
    QSqlDatabase m_handle;
};

} // namespace pulldesk
