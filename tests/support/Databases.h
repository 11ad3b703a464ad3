#pragma once

#include "core/engine/DataFolder.h"
#include "core/engine/EngineOptions.h"
#include "core/store/Database.h"

// With PULLDESK_TEST_SERVER, which tests/with_postgres.py sets, the fixtures' data folders are in teams.

namespace pulldesk::test {

bool isOnPostgres();

/// For a test of what only one of the two databases has.
#define ONLY_ON_SQLITE(reason)                                                                                         \
    if (pulldesk::test::isOnPostgres())                                                                                \
    QSKIP(reason)

/// An empty database on the tests' server, which is taken for another once this is gone.
class ScratchDatabase
{
public:
    ScratchDatabase() = default;
    ~ScratchDatabase();
    Q_DISABLE_COPY_MOVE(ScratchDatabase)

    QUrl url();
    /// A prepared data folder, whose records are in this database if the tests run on PostgreSQL.
    DataFolder makeFolder(const QString& path);
    /// Runs a statement as the server's administrator.
    void administer(const QString& sql) const;
    /// Returns when they are gone.
    void dropConnections() const;
    QString name() const { return QStringLiteral("scratch_%1").arg(m_number); }

private:
    int m_number = 0;
};

/// A clock that is not moved sends the server no sign of life, and a test's work may hold up its thread.
EngineOptions patient(EngineOptions options);

/// While it lives, the writes that `event` names fail as on a full disk: "UPDATE ON attempts".
class FailingWrites
{
public:
    /// `undoing` is what SQLite takes back: FAIL, ABORT or ROLLBACK.
    FailingWrites(const DataFolder& folder, const QString& event, const char* undoing);
    ~FailingWrites();
    Q_DISABLE_COPY_MOVE(FailingWrites)

private:
    Database m_database;
};

} // namespace pulldesk::test
