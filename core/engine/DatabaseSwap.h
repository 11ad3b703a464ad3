#pragma once

#include "core/domain/Result.h"

// Putting a backup in the database's place takes several renames, and the program may be killed between any two. The
// swap is decided once the old database has been moved aside: before that it has not happened, and after that the
// next start completes it. The caller keeps other programs away.

namespace pulldesk {

/// Returns the name under which the old database is kept, or nothing if there was none.
Result<QString> swapDatabase(const QString& database, const QString& backup);

/// A new name beside `database`, for records that are being replaced.
QString keptDatabasePath(const QString& database);

/// Completes a swap that was decided, and clears away one that was not.
Result<void> recoverDatabaseSwap(const QString& database);

} // namespace pulldesk
