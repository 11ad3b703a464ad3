#pragma once

#include "core/domain/Clock.h"
#include "core/engine/DeadLetters.h"
#include "core/engine/Editions.h"
#include "core/engine/KnownArchive.h"

namespace pulldesk {

/// What the commands of one desk share.
struct DeskContext
{
    DataFolder folder;
    const Clock& clock;
    QString actor; ///< Who the history says did it.
    Stores stores{folder.database()};
    DeadLetters deadLetters{stores};
    Journal journal{stores};
    Editions editions{stores, journal};

    Instant now() const { return clock.now(); }
    Signature sign(const QString& note = {}) const { return {now(), actor, note}; }
    [[nodiscard]] Journal::Scope record(ActionKind kind, const QString& summary)
    {
        return {journal, {kind, summary, now(), actor}};
    }
    /// "A-101 Plan", or "3 documents".
    QString nameOf(const QList<DocumentId>& documents);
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
            checkIsOwnDatabase();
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

    /// For a command over any number of things: hands `items` to `step` a batch at a time, in slices. A slice is one
    /// short transaction, and between two of them other writers get their turn. A refusal or a kill undoes only its
    /// own slice, so check beforehand what can be checked, and make a step harmless to repeat. Within change() it is
    /// all one transaction.
    template<typename T, typename Step>
    Result<void> changeInSlices(const QList<T>& items, Step step)
    {
        return runSlices(items.size(), [&](qsizetype first, qsizetype count) -> Result<void> {
            if constexpr (std::is_void_v<decltype(step(items))>) {
                step(items.sliced(first, count));
                return {};
            } else {
                return step(items.sliced(first, count));
            }
        });
    }

private:
    void checkIsOwnDatabase() const;
    Result<void> runSlices(qsizetype total, const std::function<Result<void>(qsizetype, qsizetype)>& runBatch);
};

} // namespace pulldesk
