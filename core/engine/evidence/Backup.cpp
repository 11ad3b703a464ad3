#include "core/engine/evidence/Backup.h"

#include "core/archive/WriteProbe.h"
#include "core/domain/Text.h"
#include "core/engine/evidence/StoredFiles.h"

#include <QDir>

namespace pulldesk {
namespace {

/// A data folder's own database has a write-ahead log, and a backup has not. SQLite's header tells which.
bool isBackupFile(const QString& path)
{
    constexpr qsizetype journalModeAt = 18;
    QFile file(path);
    if (!QFileInfo(path).isFile() || !file.open(QIODevice::ReadOnly)
        || file.read(journalModeAt + 1).mid(journalModeAt) != "\1")
        return false;
    const auto version = inspectDatabase(path, Inspection::Quick);
    return version && *version > 0;
}

} // namespace

Result<void> backUp(Desk& desk, const QString& path)
{
    const QFileInfo target(path);
    if (target.fileName().isEmpty())
        return Error{Tr::tr("The backup needs a file name.")};
    const QString shown = QDir::toNativeSeparators(path);
    const QString database = desk.folder().databasePath();
    // Even to open and close one of these files would drop the locks that SQLite holds on it.
    const auto isTarget = [&](QLatin1StringView suffix) { return pathWithin(database + suffix, path).has_value(); };
    if (isTarget({}) || std::ranges::any_of(companionSuffixes, isTarget))
        return Error{Tr::tr("%1 is the database in use. Choose another name for the backup.").arg(shown)};
    if (target.exists() && !isBackupFile(path))
        return Error{Tr::tr("%1 exists and is not a Pulldesk backup. Choose another name.").arg(shown)};
    if (!target.dir().exists())
        return Error{Tr::tr("There is no folder %1.").arg(QDir::toNativeSeparators(target.absolutePath()))};
    const BackupStamp stamp = BackupStamp::here(desk.queries.now(), Desk::currentUser());
    if (const auto copied = desk.folder().backUpTo(target.absoluteFilePath(), stamp); !copied)
        return Error{copied.error().message};
    return {};
}

QList<BackupFact> describeBackup(const BackupSummary& backup, const QTimeZone& zone)
{
    QList<BackupFact> facts;
    if (const auto& stamp = backup.stamp) {
        facts << BackupFact{Tr::tr("Made"), formatMinute(stamp->at, zone)}
              << BackupFact{Tr::tr("By"), stamp->actor.isEmpty() ? Tr::tr("Pulldesk, as a daily backup") : stamp->actor}
              << BackupFact{Tr::tr("Workstation"), stamp->computer};
    } else {
        facts << BackupFact{Tr::tr("Made"), Tr::tr("This backup does not say when, by whom or where.")};
    }
    const QStringList counts{counted(backup.projects, Tr::tr("%1 project"), Tr::tr("%1 projects")),
                             counted(backup.documents, Tr::tr("%1 document"), Tr::tr("%1 documents")),
                             counted(backup.revisions, Tr::tr("%1 revision"), Tr::tr("%1 revisions")),
                             counted(backup.accounts, Tr::tr("%1 account"), Tr::tr("%1 accounts"))};
    facts << BackupFact{Tr::tr("Latest activity"),
                        backup.latestActivity ? formatMinute(*backup.latestActivity, zone) : Tr::tr("None")}
          << BackupFact{Tr::tr("Knows of"), counts.join(u", ")};
    return facts;
}

qint64 revisionsAfter(const BackupSummary& backup, const Desk& desk)
{
    try {
        const News news = desk.queries.newsSince(backup.latestActivity.value_or(Instant()) + 1ms);
        return news.added + news.superseded;
    } catch (const StoreError&) {
        return 0;
    }
}

} // namespace pulldesk
