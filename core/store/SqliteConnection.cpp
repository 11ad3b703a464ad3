#include "core/store/SqliteConnection.h"

#include "core/domain/Text.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QSqlError>
#include <QSqlQuery>
#include <QVersionNumber>

namespace pulldesk {
namespace {

// A checkpoint waits for the disk twice, so it is made every 16 MB and not every 4.
constexpr qint64 pagesPerCheckpoint = 4000;
constexpr qint64 longestLog = pagesPerCheckpoint * 4096;

/// A list is a JSON array.
QVariant bindable(const QVariant& value)
{
    if (value.metaType() == QMetaType::fromType<IdList>())
        return QString(u'[' + value.value<IdList>().numbers + u']');
    if (value.typeId() == QMetaType::QStringList)
        return QString::fromUtf8(QJsonDocument(QJsonArray::fromStringList(value.toStringList())).toJson());
    return value;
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

StoreError sqliteError(const QSqlError& error)
{
    constexpr int busy = 5;
    constexpr int corrupt = 11;
    constexpr int notADatabase = 26;
    const int code = error.nativeErrorCode().toInt() & 0xFF;
    const QString cause = error.databaseText().isEmpty() ? error.driverText() : error.databaseText();
    return {Tr::tr("The database failed: %1.").arg(cause), code == corrupt || code == notADatabase, code == busy};
}

SqliteConnection::SqliteConnection(const QString& path, Access access)
    : Connection(u"QSQLITE"_s)
{
    handle().setDatabaseName(path);
    handle().setConnectOptions(u"QSQLITE_BUSY_TIMEOUT=30000"_s
                               + (access == Access::ReadOnly ? ";QSQLITE_OPEN_READONLY"_L1 : ""_L1));
    if (!handle().open())
        throw sqliteError(handle().lastError());
    setPragma(u"foreign_keys = ON"_s);
    setPragma(u"synchronous = FULL"_s);
    setCache(Cache::Small);
    setPragma(u"temp_store = MEMORY"_s);
    m_makesOwnCheckpoints = hasWalResetBug(query(u"SELECT sqlite_version()"_s, {}).one<QString>());
    setPragma(u"wal_autocheckpoint = %1"_s.arg(m_makesOwnCheckpoints ? 0 : pagesPerCheckpoint));
    // A log that starts anew is cut back to this, so its file's size tells when a checkpoint is due.
    setPragma(u"journal_size_limit = %1"_s.arg(m_makesOwnCheckpoints ? longestLog : 2 * longestLog));
}

SqliteConnection::~SqliteConnection() = default;

std::shared_ptr<QSqlQuery> SqliteConnection::run(const QString& sql, const QVariantList& values)
{
    auto found = m_statements.find(sql);
    const bool isNew = found == m_statements.end();
    if (isNew) {
        auto fresh = std::make_shared<QSqlQuery>(handle());
        fresh->setForwardOnly(true);
        if (!fresh->prepare(sql))
            throw sqliteError(fresh->lastError());
        found = m_statements.emplace(sql, std::move(fresh)).first;
    }
    QSqlQuery& statement = *found->second;
    for (int i = 0; i < values.size(); ++i) {
        // Qt keeps the values from one run to the next, and binding one costs far more than comparing it.
        const QVariant value = bindable(values[i]);
        const QVariant bound = statement.boundValue(i);
        if (isNew || bound.metaType() != value.metaType() || bound != value)
            statement.bindValue(i, value);
    }
    if (!statement.exec()) {
        const QSqlError error = statement.lastError();
        m_statements.erase(found);
        throw sqliteError(error);
    }
    return found->second;
}

// RETURNING would cost much more.
qint64 SqliteConnection::insert(const QString& sql, const QVariantList& values)
{
    const auto statement = run(sql, values);
    const Rows finishesIt(statement);
    return statement->lastInsertId().toLongLong();
}

// Some act when they are prepared, so they cannot be kept statements.
void SqliteConnection::setPragma(const QString& assignment)
{
    if (QSqlQuery pragma(handle()); !pragma.exec("PRAGMA "_L1 + assignment))
        throw sqliteError(pragma.lastError());
}

void SqliteConnection::setPatience(Duration patience)
{
    setPragma(u"busy_timeout = %1"_s.arg(patience.count()));
}

void SqliteConnection::setCache(Cache cache)
{
    setPragma(cache == Cache::Large ? u"cache_size = -14000"_s : u"cache_size = -2000"_s);
}

void SqliteConnection::begin(Commit commit)
{
    if (m_commit != commit) {
        setPragma(commit == Commit::Quick ? u"synchronous = NORMAL"_s : u"synchronous = FULL"_s);
        m_commit = commit;
    }
    // Asked for now, so that nothing can throw once the commit is made.
    logPath();
    execute(commit == Commit::None ? u"BEGIN"_s : u"BEGIN IMMEDIATE"_s, {});
}

void SqliteConnection::commit()
{
    execute(u"COMMIT"_s, {});
    if (m_makesOwnCheckpoints && QFileInfo(logPath()).size() > longestLog)
        checkpoint();
}

void SqliteConnection::rollBack()
{
    // This fails only where SQLite has already rolled back by itself.
    handle().rollback();
}

QString SqliteConnection::logPath()
{
    if (m_log.isEmpty())
        m_log = query(u"SELECT file || '-wal' FROM pragma_database_list WHERE name = 'main'"_s, {}).one<QString>();
    return m_log;
}

// Only a writer starts the log anew, so a second connection holds the write lock meanwhile. A RESTART checkpoint would
// not do: where it cannot get that lock, it goes on without it.
void SqliteConnection::checkpoint()
{
    try {
        SqliteConnection guard(handle().databaseName(), Access::ReadWrite);
        guard.setPatience({});
        guard.begin(Commit::Durable);
        execute(u"PRAGMA wal_checkpoint(PASSIVE)"_s, {});
    } catch (const StoreError&) {
        // The log keeps everything, and the next commit tries again.
    }
}

qint64 SqliteConnection::version()
{
    return query(u"PRAGMA data_version"_s, {}).one<qint64>();
}

qint64 SqliteConnection::ownChanges()
{
    return query(u"SELECT total_changes()"_s, {}).one<qint64>();
}

} // namespace pulldesk
