#include "core/engine/loop/PullEnd.h"

#include "core/domain/Text.h"
#include "core/engine/Log.h"

#include <QFile>

namespace pulldesk {

DeadLetter failPull(LoopContext& context, const Document& document, FinalFailure final)
{
    context.stores.pulls.remove(document.id);
    context.stores.documents.setLastOutcome(document.id, Outcome::Failed);
    ++context.tally.failed;
    final.repollAfter = context.policies[document.type]->repollAfter;
    const DeadLetter letter = context.deadLetters.recordFailure(document, final, context.now());
    qCWarning(lcPull).noquote() << u"Document %1 is dead letter %2 (%3): %4"_s.arg(document.id.value)
                                       .arg(letter.id.value)
                                       .arg(final.failure.code.toString(), final.failure.message);
    return letter;
}

void completePull(LoopContext& context, const Document& document, Outcome outcome)
{
    Stores& stores = context.stores;
    stores.pulls.remove(document.id);
    stores.documents.markChecked(document.id, outcome, context.now());
    if (outcome != Outcome::Listed)
        ++(outcome == Outcome::Stored ? context.tally.stored : context.tally.unchanged);
    // Few have one, and reading a whole row costs the same when there is none.
    const auto letter = stores.deadLetters.hasLive(document.id) ? stores.deadLetters.live(document.id) : std::nullopt;
    if (!letter)
        return;
    context.deadLetters.resolve({document.id}, {context.now(), {}, displayName(outcome)});
    if (!letter->refusedName.isEmpty())
        context.workers.run(
            [path = context.archive.workingPath(ArchiveFolder::refusedName(document))] { QFile::remove(path); });
}

} // namespace pulldesk
