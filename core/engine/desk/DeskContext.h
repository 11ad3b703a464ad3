#pragma once

#include "core/domain/Clock.h"
#include "core/engine/DeadLetters.h"
#include "core/engine/KnownArchive.h"

namespace pulldesk {

/// What the commands of one desk share.
struct DeskContext
{
    DataFolder folder;
    const Clock& clock;
    QString actor; ///< Who the history says did it.
    Stores stores{folder.databasePath()};
    DeadLetters deadLetters{stores};

    Instant now() const { return clock.now(); }
    Signature sign(const QString& note = {}) const { return {now(), actor, note}; }
    ArchiveFolder archive() { return knownArchive(stores, folder); }

    /// Runs `command` in one transaction. If it refuses, nothing has changed.
    template<typename Command>
    auto change(Command command) -> decltype(command())
    {
        struct Refusal
        {
            Error error;
        };
        const auto run = [&] {
            auto result = command();
            if (!result)
                throw Refusal{result.error()};
            return result;
        };
        try {
            return stores.database.transact(run, Database::Commit::Durable);
        } catch (const Refusal& refusal) {
            return refusal.error;
        }
    }
};

} // namespace pulldesk
