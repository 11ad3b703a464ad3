#include "core/engine/desk/DeskContext.h"

#include "core/domain/Text.h"

#include <thread>

namespace pulldesk {
namespace {

constexpr qsizetype itemsPerBatch = 200;
constexpr Duration sliceLength = 300ms;

/// SQLite keeps no queue of writers. The engine tries again every 10 ms, but any other that waits only every 100 ms.
Duration restAfter(int slices)
{
    return slices % 3 == 0 ? 120ms : 30ms;
}

} // namespace

QString DeskContext::nameOf(const QList<DocumentId>& documents)
{
    const auto only = documents.size() == 1 ? stores.documents.find(documents.first()) : std::nullopt;
    return only ? only->name() : Tr::tr("%L1 documents").arg(documents.size());
}

// What is written to the database that a folder has just given up would be lost.
void DeskContext::checkIsOwnDatabase() const
{
    if (folder.isInTeam() != (stores.database.team() != nullptr))
        throw StoreError(Tr::tr("The data folder has just joined or left a team, so this was not saved."), false);
}

Result<void> DeskContext::runSlices(qsizetype total, const std::function<Result<void>(qsizetype, qsizetype)>& runBatch)
{
    const bool isNested = stores.database.inTransaction();
    int slices = 0;
    for (qsizetype done = 0; done < total; ++slices) {
        if (slices > 0)
            std::this_thread::sleep_for(restAfter(slices));
        const auto reached = change([&]() -> Result<qsizetype> {
            const Duration end = clock.uptime() + sliceLength;
            qsizetype next = done;
            do {
                const qsizetype count = std::min(itemsPerBatch, total - next);
                if (const auto ran = runBatch(next, count); !ran)
                    return ran.error();
                next += count;
            } while (next < total && (isNested || clock.uptime() < end));
            return next;
        });
        if (!reached && done == 0)
            return reached.error();
        if (!reached) {
            return Error{Tr::tr("The first %L1 of %L2 are done, and repeating the command does the rest. %3")
                             .arg(done)
                             .arg(total)
                             .arg(reached.error().message)};
        }
        done = *reached;
    }
    return {};
}

} // namespace pulldesk
