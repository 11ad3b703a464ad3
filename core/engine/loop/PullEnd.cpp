#include "core/engine/loop/PullEnd.h"

#include "core/domain/Text.h"
#include "core/engine/Log.h"
#include "core/engine/loop/Backfill.h"

#include <QFile>

namespace pulldesk {
namespace {

void resolveDeadLetter(LoopContext& context, const Success& success)
{
    const Document& document = success.document;
    const auto letter = context.stores.deadLetters.live(document.id);
    const Signature signature{context.now(), {}, displayName(success.outcome)};
    if (success.source == RevisionSource::ByHand)
        context.deadLetters.resolveByHand(document.id, signature);
    else
        context.deadLetters.resolve({document.id}, signature);
    if (letter && !letter->refusedName.isEmpty()) {
        context.workers.run(
            [path = context.archive.workingPath(ArchiveFolder::refusedName(document))] { QFile::remove(path); });
    }
}

/// Whether the source may have moved on from the file that was just put in place.
bool isOvertaken(Stores& stores, const Success& success)
{
    const Document& document = success.document;
    if (success.outcome != Outcome::Stored || !document.pulling || !document.listed)
        return false;
    if (document.kind != DocumentKind::VendorFile)
        return success.source == RevisionSource::Accepted && !success.checkedAt;
    const VendorFile file = stores.vendorRecords.file(document.id);
    return file.marker != file.storedMarker;
}

void followWithPast(LoopContext& context, const Document& document, Priority priority)
{
    if (document.kind != DocumentKind::VendorFile && document.kind != DocumentKind::PastVersion)
        return;
    const auto version =
        document.kind == DocumentKind::PastVersion ? context.stores.pastVersions.of(document.id) : std::nullopt;
    Backfill(context).queueNext(document.listing.value(), priority, version ? version->owner : document.id);
}

} // namespace

DeadLetter failPull(LoopContext& context, const Document& document, FinalFailure final)
{
    const Priority priority = context.stores.pulls.finish({document.id}).value(document.id).priority;
    context.stores.documents.markFailed(document.id);
    ++context.memory.tally.failed;
    final.repollAfter = context.policies[document.type]->repollAfter;
    const DeadLetter letter = context.deadLetters.recordFailure(document, final, context.now());
    qCWarning(lcPull).noquote() << u"Document %1 is dead letter %2 (%3): %4"_s.arg(document.id.value)
                                       .arg(letter.id.value)
                                       .arg(final.failure.code.toString(), final.failure.message);
    followWithPast(context, document, priority);
    return letter;
}

void completePulls(LoopContext& context, const QList<Success>& successes)
{
    if (successes.isEmpty())
        return;
    Stores& stores = context.stores;
    QList<DocumentId> ids;
    for (const Success& success : successes)
        ids << success.document.id;

    const QList<DocumentId> withLetters = stores.deadLetters.liveOrDecidedAmong(ids);
    for (const Success& success : successes) {
        const DocumentId id = success.document.id;
        stores.documents.markChecked(id, success.outcome, success.checkedAt, success.validators);
        if (withLetters.contains(id))
            resolveDeadLetter(context, success);
        if (success.document.kind == DocumentKind::PastVersion)
            stores.pastVersions.settle(id);
    }

    const auto pulls = stores.pulls.finish(ids);
    for (const Success& success : successes) {
        const DocumentId id = success.document.id;
        if (const EndedPull pull = pulls[id]; pull.wasAskedAgain || isOvertaken(stores, success)) {
            stores.pulls.enqueue({id}, pull.wasAskedAgain ? pull.priority : Priority::Scheduled, context.now());
            stores.pulls.awaitLists({id});
        }
    }
    for (const Success& success : successes)
        followWithPast(context, success.document, pulls[success.document.id].priority);

    context.memory.tally.stored += std::ranges::count(successes, Outcome::Stored, &Success::outcome);
    context.memory.tally.unchanged += std::ranges::count(successes, Outcome::Unchanged, &Success::outcome);
}

} // namespace pulldesk
