#include "core/engine/DatabaseSwap.h"

#include "core/archive/FileSystem.h"
#include "core/domain/Text.h"
#include "core/store/DatabaseFile.h"

#include <QDateTime>
#include <QDir>

namespace pulldesk {
namespace {

constexpr auto incomingPrefix = "restoring-"_L1;
constexpr auto keptPrefix = "replaced-"_L1;

/// The incoming file's name says where the old database goes, so a later start knows it too.
struct Swap
{
    QString database;
    QString nameEnd; ///< "20260302-120000000.db".

    QDir folder() const { return QFileInfo(database).dir(); }
    QString incoming() const { return folder().filePath(incomingPrefix + nameEnd); }
    QString kept() const { return folder().filePath(keptPrefix + nameEnd); }
};

Swap newSwap(const QString& database)
{
    return {database, QDateTime::currentDateTime().toString(u"yyyyMMdd-HHmmsszzz") + ".db"_L1};
}

Result<void> moveAsideIfThere(const QString& path, const QString& target)
{
    if (!QFileInfo::exists(path))
        return {};
    if (const auto moved = renameExclusively(path, target); !moved) {
        return Error{Tr::tr("%1 cannot be moved aside. Is it in use? %2")
                         .arg(QDir::toNativeSeparators(path), moved.error().message)};
    }
    return {};
}

Result<void> completeSwap(const Swap& swap)
{
    // Left behind, the old database's journal would be played into the new one.
    for (const QLatin1StringView suffix : companionSuffixes) {
        if (auto moved = moveAsideIfThere(swap.database + suffix, swap.kept() + suffix); !moved)
            return moved;
    }
    auto placed = flushFolders({swap.folder().path()});
    if (placed)
        placed = renameExclusively(swap.incoming(), swap.database);
    if (!placed)
        return Error{Tr::tr("The backup could not be put in place. %1").arg(placed.error().message)};
    return {};
}

} // namespace

Result<QString> swapDatabase(const QString& database, const QString& backup)
{
    const Swap swap = newSwap(database);
    if (const auto copied = copyDatabase(backup, swap.incoming()); !copied)
        return copied.error();
    const bool replaces = QFileInfo::exists(database);
    if (const auto moved = moveAsideIfThere(database, swap.kept()); !moved) {
        QFile::remove(swap.incoming());
        return moved.error();
    }
    if (const auto completed = completeSwap(swap); !completed)
        return completed.error();
    return replaces ? swap.kept() : QString();
}

QString keptDatabasePath(const QString& database)
{
    return newSwap(database).kept();
}

Result<void> recoverDatabaseSwap(const QString& database)
{
    const QDir folder = QFileInfo(database).dir();
    const QStringList names = folder.entryList({incomingPrefix + u"*.db"_s}, QDir::Files, QDir::Name | QDir::Reversed);
    for (const QString& name : names) {
        const Swap swap{database, name.sliced(incomingPrefix.size())};
        if (QFileInfo::exists(database))
            QFile::remove(swap.incoming());
        else if (auto completed = completeSwap(swap); !completed)
            return completed;
    }
    return {};
}

} // namespace pulldesk
