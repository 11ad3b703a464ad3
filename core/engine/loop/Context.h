#pragma once

#include "core/archive/ArchiveFolder.h"
#include "core/domain/Clock.h"
#include "core/engine/DataFolder.h"
#include "core/engine/Workers.h"
#include "core/engine/loop/Holds.h"

#include "core/engine/DeadLetters.h"
#include "core/engine/EngineMemory.h"
#include "core/engine/EngineOptions.h"
#include <QRandomGenerator>

namespace pulldesk {

/// What the parts of the loop share. All of it belongs to the engine's thread.
struct LoopContext
{
    DataFolder folder;
    Clock& clock;
    QRandomGenerator random;
    Duty duty;
    EngineMemory& memory;
    /// Asks for another turn. Parts change the database only within a turn.
    std::function<void()> wake;

    Stores stores{folder.databasePath()};
    DeadLetters deadLetters{stores};
    Holds holds{stores.holds};
    Workers workers{};

    // Copies of what is stored, renewed when another connection has written.
    Settings settings{};
    Policies policies{};
    ArchiveFolder archive{};

    Instant now() const { return clock.now(); }
    double draw() { return random.generateDouble(); }
};

} // namespace pulldesk
