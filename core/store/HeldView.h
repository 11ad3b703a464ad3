#pragma once

#include "core/domain/Hold.h"

#include <QStringList>

namespace pulldesk {

class Database;

/// A hold, and whose documents it concerns: those that wait for it, or else those that would. Both lists are sorted,
/// and are empty for a hold on everything or on the archive.
struct Held
{
    Hold hold;
    QStringList accounts;
    QStringList projects; ///< An empty name stands for the documents without a project.
};

QList<Held> readHeld(Database& database);

} // namespace pulldesk
