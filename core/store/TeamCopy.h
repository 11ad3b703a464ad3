#pragma once

#include <QString>

// All the records, with their ids, from a SQLite file to a team or back. Each copy is read again and compared with its
// original, and throws StoreError if it differs.

namespace pulldesk {

class Database;

/// Replaces the team's records, within a transaction of each database. `file` has the latest schema. Its workstation's
/// own settings stay behind.
void copyToTeam(Database& file, Database& team);

/// Makes a new file of the team's records as they are at one moment, with this workstation's own settings.
void copyFromTeam(Database& team, const QString& path);

} // namespace pulldesk
