#pragma once

#include "core/engine/Desk.h"

namespace pulldesk {

/// Writes a consistent copy of the database, also while an engine runs. The only file that it replaces is an earlier
/// backup. DataFolder::restore() puts one back.
Result<void> backUp(Desk& desk, const QString& path);

struct BackupFact
{
    QString label;
    QString text;
};

/// What a person needs to know before restoring it, with times in `zone`.
QList<BackupFact> describeBackup(const BackupSummary& backup, const QTimeZone& zone);

/// How many revisions the desk has from after the backup. 0 if its database cannot be read, as that must not stand in
/// the way of restoring it.
qint64 revisionsAfter(const BackupSummary& backup, const Desk& desk);

} // namespace pulldesk
