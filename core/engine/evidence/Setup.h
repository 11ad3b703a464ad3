#pragma once

#include "core/engine/Desk.h"

namespace pulldesk {

struct SetupReport
{
    QStringList accountsAdded; ///< They have no secrets yet.
    QStringList accountsKept;  ///< They exist here with other details, and stay as they are.
    qint64 watchesAdded = 0;
    qint64 documentsAdded = 0;
    qint64 documentsUpdated = 0;

    QString summary() const;
};

struct ExportedSetup
{
    qint64 signedLinks = 0; ///< Links in the file that may carry a signature.

    /// Says whether the file holds anything secret.
    QString summary() const;
};

/// Writes the policies, settings, accounts, watches and URL documents as JSON. The file holds each link whole, but no
/// token, password or history, and nothing that belongs to this computer.
Result<ExportedSetup> exportSetup(Desk& desk, const QString& path);

/// A fault anywhere in the file refuses all of it. Nothing is removed, and importing twice adds nothing, so an import
/// that was cut short among its documents is finished by repeating it.
Result<SetupReport> importSetup(Desk& desk, const QString& path);

} // namespace pulldesk
