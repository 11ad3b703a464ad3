#pragma once

#include "core/domain/Result.h"
#include "core/store/BackupFile.h"
#include "core/store/TeamAddress.h"

#include <array>

// The database as a whole: inspecting, preparing and copying its file.

namespace pulldesk {

/// What SQLite adds to a database's name for the files that it keeps beside it.
inline constexpr std::array companionSuffixes{QLatin1StringView("-wal"), QLatin1StringView("-shm"),
                                              QLatin1StringView("-journal")};

struct DatabaseProblem
{
    enum class Kind { Damaged, TooNew, Unusable };

    Kind kind = Kind::Unusable;
    QString message;
};

enum class Inspection {
    Quick, ///< Reads every page only of a small file.
    Thorough,
};

/// The file's schema version, or why it must not be used. Changes nothing.
Result<int, DatabaseProblem> inspectDatabase(const QString& path, Inspection inspection);

/// Whether the file's header marks it as one of Pulldesk's, sound or not. This process must not have the file open.
bool isPulldeskDatabase(const QString& path);

int latestSchemaVersion();

/// Whether the file can be used as it is. Changes nothing.
bool isDatabaseReady(const QString& path);

/// Takes back a write that a kill left in a rollback journal. Until then a connection that only reads is refused.
Result<void, DatabaseProblem> recoverDatabase(const QString& path);

/// Creates or migrates an inspected file, all or nothing. The caller keeps other programs from doing the same.
Result<void, DatabaseProblem> upgradeDatabase(const QString& path);

/// Writes a consistent copy, also while others write. `to` is replaced only by a whole copy, however many write to it.
/// It bears `stamp`, and no earlier one.
Result<void> copyDatabase(const DatabaseAddress& from, const QString& to, const std::optional<BackupStamp>& stamp = {});

} // namespace pulldesk
