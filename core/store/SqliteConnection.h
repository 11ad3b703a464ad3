#pragma once

#include "core/store/Connection.h"

#include <unordered_map>

class QSqlError;

namespace pulldesk {

/// Whether this version of SQLite can lose commits when one connection makes a checkpoint as another starts the log
/// anew.
bool hasWalResetBug(const QString& sqliteVersion);

StoreError sqliteError(const QSqlError& error);

class SqliteConnection final : public Connection
{
public:
    SqliteConnection(const QString& path, Access access);
    ~SqliteConnection() override;
    Q_DISABLE_COPY_MOVE(SqliteConnection)

    Rows query(const QString& sql, const QVariantList& values) override { return Rows(run(sql, values)); }
    void execute(const QString& sql, const QVariantList& values) override { query(sql, values); }
    qint64 insert(const QString& sql, const QVariantList& values) override;

    void begin(Commit commit) override;
    void commit() override;
    void rollBack() override;
    void setPatience(Duration patience) override;

    qint64 version() override;
    qint64 ownChanges() override;

    void setCache(Cache cache) override;
    QString logPath() override;
    void checkpoint() override;

private:
    std::shared_ptr<QSqlQuery> run(const QString& sql, const QVariantList& values);
    void setPragma(const QString& assignment);

    QString m_log;
    std::unordered_map<QString, std::shared_ptr<QSqlQuery>> m_statements;
    Commit m_commit = Commit::Durable;
    bool m_makesOwnCheckpoints = false;
};

} // namespace pulldesk
