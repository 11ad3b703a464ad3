#pragma once

#include "core/domain/Pull.h"

namespace pulldesk {

/// A wait that a vendor has asked for.
struct AskedWait
{
    Host host;
    std::optional<DocumentId> document; ///< None if it is for the whole host.
    Instant until;
    QString reason;
};

/// What an engine remembers when a fault has it throw its loop away.
struct EngineMemory
{
    Tally tally;                   ///< Of the pulls that have ended under this engine.
    QList<AskedWait> unsavedWaits; ///< The next turn writes them down, before anything starts.
    bool hasStarted = false;       ///< A loop has committed a turn.
};

} // namespace pulldesk
