#pragma once

#include "core/archive/ArchiveFolder.h"
#include "core/domain/Clock.h"
#include "core/domain/Text.h"
#include "core/engine/DataFolder.h"
#include "core/engine/DeadLetters.h"
#include "core/engine/Editions.h"
#include "core/engine/EngineMemory.h"
#include "core/engine/EngineOptions.h"
#include "core/engine/Workers.h"
#include "core/engine/loop/Holds.h"
#include "core/engine/loop/ListedSources.h"
#include "core/engine/team/Seat.h"

#include <QRandomGenerator>

namespace pulldesk {

/// What the parts of the loop share. All of it belongs to the engine's thread.
struct LoopContext
{
    Stores& stores;
    Seat* seat; ///< Null outside a team.
    DataFolder folder;
    Clock& clock;
    QRandomGenerator random;
    Duty duty;
    EngineMemory& memory;
    /// Asks for another turn. Parts change the database only within a turn.
    std::function<void()> wake;

    DeadLetters deadLetters{stores};
    Journal journal{stores};
    Editions editions{stores, journal};
    Holds holds{stores.holds};
    ListedSources sources{};
    Workers workers{};
    /// Comparing two files can take much memory, so one pair is compared at a time.
    Workers comparisons{Workers::Threads::One};

    // Copies of what is stored, renewed when another connection has written.
    Settings settings{};
    Policies policies{};
    ArchiveFolder archive{};

    Instant now() const { return clock.now(); }
    /// Asked before each request. After a pause, another workstation may be the puller.
    bool isPuller() const { return !seat || seat->confirm(); }
    /// The same for a worker. It is empty outside a team.
    std::function<bool()> fence() const { return seat ? seat->fence() : nullptr; }
    /// For trouble that lies in this workstation, which a team's other members read of too.
    QString onThisWorkstation(const QString& trouble) const
    {
        return seat ? Tr::tr("As seen by %1: %2").arg(seat->name(), trouble) : trouble;
    }
    /// For what a document's source changes. Keep it within what is rolled back as one.
    [[nodiscard]] Journal::Scope record() { return {journal, {ActionKind::Source, Tr::tr("From its source"), now()}}; }
    double draw() { return random.generateDouble(); }
};

} // namespace pulldesk
