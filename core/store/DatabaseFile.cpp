#include "core/store/DatabaseFile.h"

#include "core/domain/FileAge.h"
#include "core/domain/Text.h"
#include "core/store/Schema.h"
#include "core/store/TeamCopy.h"

#include <QDateTime>
#include <QDir>
#include <QUuid>
#include <QtEndian>

#include <filesystem>

namespace pulldesk {
namespace {

constexpr qint64 largestQuickCheck = qint64(8) * 1024 * 1024;

DatabaseProblem damaged(const QString& path, const QString& how)
{
    return {DatabaseProblem::Kind::Damaged,
            Tr::tr("The database %1 is damaged, and was left as it is. %2").arg(QDir::toNativeSeparators(path), how)};
}

DatabaseProblem toProblem(const QString& path, const StoreError& error)
{
    if (error.isDamage())
        return damaged(path, error.message());
    return {DatabaseProblem::Kind::Unusable,
            Tr::tr("%1 cannot be used. %2").arg(QDir::toNativeSeparators(path), error.message())};
}

// A backup has a rollback journal, and may have been copied into place by hand.
bool usesWriteAheadLog(const QString& path)
{
    try {
        return Database(path, Database::Access::ReadOnly).query(u"PRAGMA journal_mode"_s).one<QString>() == "wal"_L1;
    } catch (const StoreError&) {
        return false;
    }
}

/// A name in `folder` that no other writer has. Those that killed writers left a day ago or more are removed.
QString newPartialPath(const QDir& folder)
{
    for (const QFileInfo& file : folder.entryInfoList({u".pulldesk-*.partial*"_s}, QDir::Files | QDir::Hidden)) {
        if (isAbandoned(file))
            QFile::remove(file.filePath());
    }
    return folder.filePath(u".pulldesk-%1.partial"_s.arg(QUuid::createUuid().toString(QUuid::Id128)));
}

} // namespace

Result<int, DatabaseProblem> inspectDatabase(const QString& path, Inspection inspection)
{
    try {
        Database database(path, Database::Access::ReadOnly);
        const auto version = database.query(u"PRAGMA user_version"_s).one<int>();
        if (version > latestSchemaVersion()) {
            return DatabaseProblem{DatabaseProblem::Kind::TooNew,
                                   Tr::tr("The database %1 was written by a newer version of Pulldesk, and was left as "
                                          "it is. Install that version to open it.")
                                       .arg(QDir::toNativeSeparators(path))};
        }
        const bool blank = version == 0 && database.query(u"SELECT count(*) FROM sqlite_schema"_s).one<int>() == 0;
        if (!blank && (version < 1 || database.query(u"PRAGMA application_id"_s).one<qint64>() != applicationId))
            return damaged(path, Tr::tr("It is not a Pulldesk database."));
        if (inspection == Inspection::Thorough || QFileInfo(path).size() <= largestQuickCheck) {
            if (const auto verdict = database.query(u"PRAGMA quick_check(1)"_s).one<QString>(); verdict != "ok"_L1)
                return damaged(path, singleLine(verdict));
        }
        return version;
    } catch (const StoreError& error) {
        return toProblem(path, error);
    }
}

bool isPulldeskDatabase(const QString& path)
{
    constexpr qsizetype applicationIdAt = 68;
    QFile file(path);
    const QByteArray header = file.open(QIODevice::ReadOnly) ? file.read(applicationIdAt + 4) : QByteArray();
    return header.startsWith("SQLite format 3") && header.size() == applicationIdAt + 4
           && qFromBigEndian<qint32>(header.constData() + applicationIdAt) == applicationId;
}

int latestSchemaVersion()
{
    return int(migrations().size());
}

bool isDatabaseReady(const QString& path)
{
    if (!QFileInfo::exists(path))
        return false;
    const auto version = inspectDatabase(path, Inspection::Quick);
    return version && *version == latestSchemaVersion() && usesWriteAheadLog(path);
}

Result<void, DatabaseProblem> recoverDatabase(const QString& path)
{
    if (!QFileInfo::exists(path) || !QFileInfo::exists(path + "-journal"_L1))
        return {};
    try {
        // The first read of a connection that may write plays the journal back.
        Database(path).query(u"SELECT count(*) FROM sqlite_schema"_s).one<int>();
        return {};
    } catch (const StoreError& error) {
        return toProblem(path, error);
    }
}

Result<void, DatabaseProblem> upgradeDatabase(const QString& path)
{
    try {
        Database database(path);
        database.execute(u"PRAGMA journal_mode = WAL"_s);
        migrate(database, migrations());
        return {};
    } catch (const StoreError& error) {
        return toProblem(path, error);
    }
}

Result<void> copyDatabase(const DatabaseAddress& from, const QString& to, const std::optional<BackupStamp>& stamp)
{
    const QString partial = newPartialPath(QFileInfo(to).dir());
    const auto refuse = [&](const QString& cause) {
        QFile::remove(partial);
        QFile::remove(partial + "-journal"_L1);
        return Error{Tr::tr("%1 could not be written. %2").arg(QDir::toNativeSeparators(to), cause)};
    };
    try {
        if (Database original(from, Database::Access::ReadOnly); original.team())
            copyFromTeam(original, partial);
        else
            original.execute(u"VACUUM INTO ?"_s, partial);
        Database copy(partial);
        replaceStamp(copy, stamp);
        // VACUUM INTO does not wait for the disk; this commit does.
        copy.execute(u"PRAGMA application_id = %1"_s.arg(applicationId));
    } catch (const StoreError& error) {
        return refuse(error.message());
    }
    std::error_code error;
    std::filesystem::rename(partial.toStdU16String(), to.toStdU16String(), error);
    if (error)
        return refuse(QString::fromLocal8Bit(error.message()));
    return {};
}

} // namespace pulldesk
