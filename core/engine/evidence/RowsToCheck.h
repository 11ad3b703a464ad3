#pragma once

#include "core/engine/Desk.h"

namespace pulldesk {

/// A row of a register that needs a person.
struct RowToCheck
{
    enum class Kind { Skipped, Doubtful };

    Kind kind = Kind::Skipped;
    SkippedRow row;

    /// "Skipped", "Look at it".
    QString outcome() const;
};

/// The skipped rows, and then those that were added beside another with their number.
QList<RowToCheck> rowsToCheck(const Register& source, const ImportReport& report);
/// Writes .xlsx, .csv or .json, as the extension says. A stored document is never written over.
Result<void> exportRowsToCheck(const Desk& desk, const QList<RowToCheck>& rows, const QString& path);

} // namespace pulldesk
