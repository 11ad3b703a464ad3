#pragma once

#include "core/domain/Time.h"

#include <QRandomGenerator>

namespace pulldesk {

/// How much of the queue an engine takes on.
enum class Duty {
    Everything,
    ManualPulls, ///< No schedules: only what a person has asked for.
    PublishOnly, ///< No requests: only files that are already whole.
};

struct EngineOptions
{
    Duty duty = Duty::Everything;
    quint32 seed = QRandomGenerator::global()->generate(); ///< Of the jitter.
    int briskAfter = 32;                                   ///< So many quick successes in a row get a host a Lineup.

    // In a team. Seat explains the first three.
    bool isPreferred = false;
    Duration lease = 4s;           ///< It must be the same on every workstation.
    Duration longestSilence = 10s; ///< After it, the server takes a workstation's locks away.
    /// A Lineup goes on for so long without asking whether a colleague has written, as that costs as much as a file.
    Duration lineupTrust = 20ms;
};

} // namespace pulldesk
