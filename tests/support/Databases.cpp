#include "tests/support/Databases.h"

#include "core/engine/team/Membership.h"
#include "tests/support/EngineFixture.h"

namespace pulldesk::test {
namespace {

QUrl serverUrl(const QString& database)
{
    QUrl url(qEnvironmentVariable("PULLDESK_TEST_SERVER"));
    url.setPath(u'/' + database);
    return url;
}

Database connectTo(const QString& database)
{
    return Database(TeamAddress{.url = serverUrl(database), .session = std::make_shared<TeamSession>()});
}

/// For each that this process has made, whether it is in use. Emptying one costs less than making another.
QList<bool>& scratchDatabases()
{
    static QList<bool> inUse;
    return inUse;
}

} // namespace

bool isOnPostgres()
{
    return qEnvironmentVariableIsSet("PULLDESK_TEST_SERVER");
}

ScratchDatabase::~ScratchDatabase()
{
    if (m_number > 0)
        scratchDatabases()[m_number - 1] = false;
}

QUrl ScratchDatabase::url()
{
    QList<bool>& inUse = scratchDatabases();
    if (m_number > 0)
        return serverUrl(name());
    m_number = int(inUse.indexOf(false)) + 1;
    if (m_number > 0) {
        inUse[m_number - 1] = true;
        connectTo(name()).execute(u"DROP SCHEMA IF EXISTS pulldesk CASCADE"_s);
    } else {
        inUse << true;
        m_number = int(inUse.size());
        administer("CREATE DATABASE "_L1 + name());
    }
    return serverUrl(name());
}

DataFolder ScratchDatabase::makeFolder(const QString& path)
{
    DataFolder folder(path);
    must(folder.prepare());
    if (isOnPostgres())
        must(changeMembership(folder, {TeamRequest::Kind::Create, url()}, {}, FakeClock()));
    return folder;
}

void ScratchDatabase::administer(const QString& sql) const
{
    connectTo(u"postgres"_s).execute(sql);
}

void ScratchDatabase::dropConnections() const
{
    administer(u"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '%1'"_s.arg(name()));
}

EngineOptions patient(EngineOptions options)
{
    options.lease = options.longestSilence = 1h;
    options.lineupTrust = 0ms;
    return options;
}

FailingWrites::FailingWrites(const DataFolder& folder, const QString& event, const char* undoing)
    : m_database(folder.database())
{
    m_database.execute(u"CREATE TRIGGER failing BEFORE %1 BEGIN SELECT RAISE(%2, 'disk is full'); END"_s.arg(
        event, QLatin1StringView(undoing)));
}

FailingWrites::~FailingWrites()
{
    m_database.execute(m_database.team() ? u"DROP FUNCTION failing CASCADE"_s : u"DROP TRIGGER failing"_s);
}

} // namespace pulldesk::test
