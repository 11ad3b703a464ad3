#include "core/engine/loop/Passes.h"

#include "core/domain/Text.h"
#include "core/engine/loop/Backfill.h"
#include "core/engine/loop/PullEnd.h"

namespace pulldesk {
namespace {

constexpr Duration betweenFullPasses = 24h;
constexpr Duration betweenRereads = std::chrono::days(7);
// Covers a vendor's clock that differs from ours, and changes that it indexes late.
constexpr Duration passOverlap = 1h;
// One more looks like an outage, which is to be one dead letter and not one for each record.
constexpr int mostSkippedInARow = 2;
constexpr qsizetype mostCaveats = 24;
// The closeout pack has them all.
constexpr qsizetype mostRecordCaveatsShown = 5;

QString placeholderKey(const ListedRecord& record)
{
    return u"unreadable record "_s + record.key;
}

PassKind choosePass(const Listing& listing, Priority priority, Instant now)
{
    const auto isDue = [now](std::optional<Instant> last, Duration every) {
        return !last || *last > now || now - *last >= every;
    };
    if (isDue(listing.lastRereadAt, betweenRereads))
        return PassKind::Reread;
    if (priority < Priority::Scheduled || isDue(listing.lastFullPassAt, betweenFullPasses))
        return PassKind::Full;
    return PassKind::Incremental;
}

} // namespace

Passes::Passes(LoopContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

ListingScope Passes::scopeFor(const Document& listing, const Pull& pull)
{
    Listing state = m_stores.watches.listing(listing.id);
    if (pull.progress.isEmpty()) {
        state.passKind = choosePass(state, pull.priority, m_context.now());
        const auto dayOf = [](Instant time) { return std::chrono::floor<std::chrono::days>(time); };
        if (pull.priority < Priority::Scheduled
            || dayOf(state.passStartedAt.value_or(Instant())) != dayOf(m_context.now()))
            state.skippedInARow = 0;
        state.passStartedAt = m_context.now();
        state.runAfterPass = listing.nextRunAt;
        ++state.pass;
        // A pass over what changed lately does not make up for what an earlier one left out.
        if (state.passKind != PassKind::Incremental)
            state.leftOut.clear();
        m_stores.watches.save(state);
    }
    ListingScope scope{.projectId = state.projectId,
                       .type = listing.type,
                       .rule = state.rule,
                       .startedAt = state.passStartedAt.value_or(m_context.now()),
                       .withPast = state.withPast};
    if (state.passKind == PassKind::Incremental && state.lastPassAt)
        scope.since = *state.lastPassAt - passOverlap;
    scope.knownMarker = [this, id = listing.id, rereads = state.passKind == PassKind::Reread](const QString& key) {
        return rereads ? QString() : m_stores.vendorRecords.marker(id, key);
    };
    scope.storedMarker = [this, id = listing.id](const QString& key) {
        const auto file = m_stores.vendorRecords.findFile(id, key);
        return file ? m_stores.vendorRecords.file(*file).storedMarker : QString();
    };
    return scope;
}

bool Passes::takePage(const Document& listing, const ListPage& page, Priority priority)
{
    const auto scope = m_context.record();
    Listing state = m_stores.watches.listing(listing.id);
    QList<DocumentId> ready;
    for (const ListedRecord& record : page.records)
        ready += takeRecord(listing, state, record);
    Backfill(m_context).take(listing.id, page.past);
    for (const QString& given : page.caveats) {
        const QString caveat = singleLine(given);
        if (state.leftOut.contains(caveat) || state.leftOut.size() >= mostCaveats)
            continue;
        state.leftOut << caveat;
        if (state.passKind == PassKind::Incremental)
            state.lastFullPassAt.reset();
    }
    if (page.isBlind)
        state.blindInPass = state.pass;
    if (std::ranges::count(page.records, ListedRecord::State::Read, &ListedRecord::state) > 0)
        state.skippedInARow = 0;
    m_stores.watches.save(state);
    if (ready.isEmpty() || !listing.pulling)
        return false;
    m_stores.vendorRecords.markQueued(ready, state.pass);
    m_stores.pulls.enqueue(ready, priority, m_context.now());
    return true;
}

std::optional<ListPage> Passes::skipCall(const TransferPlan& plan, const Failure& failure, bool wasLastAttempt)
{
    const Document& listing = plan.document;
    const auto account = plan.scope && listing.account ? m_stores.accounts.find(*listing.account) : std::nullopt;
    auto page =
        account ? makeConnector(*account)->skipCall(plan.scope.value(), plan.pull.progress, failure) : std::nullopt;
    if (!page)
        return std::nullopt;
    // Records that are known to be broken say nothing of the host, and a run of them must not bar the rest for ever.
    const bool isKnown = std::ranges::any_of(page->records, [&](const ListedRecord& record) {
        const auto placeholder = m_stores.vendorRecords.findFile(listing.id, placeholderKey(record));
        return placeholder && m_stores.deadLetters.hasLive(*placeholder);
    });
    Listing state = m_stores.watches.listing(listing.id);
    if (!isKnown && (!wasLastAttempt || ++state.skippedInARow > mostSkippedInARow))
        return std::nullopt;
    m_stores.watches.save(state);
    const auto scope = m_context.record();
    for (const ListedRecord& record : std::as_const(page->records))
        takeRecord(listing, state, record);
    return page;
}

QList<DocumentId> Passes::takeRecord(const Document& listing, const Listing& state, const ListedRecord& record)
{
    m_stores.vendorRecords.markSeen(state, record);
    m_stores.recordEntries.save(listing.id, record);
    if (record.state == ListedRecord::State::Read)
        return takeFiles(listing, state, record);
    if (record.state == ListedRecord::State::Unreadable) {
        const ListedFile placeholder{.key = placeholderKey(record),
                                     .url = listing.url,
                                     .number = record.number,
                                     .title =
                                         record.title.isEmpty() ? Tr::tr("A record that cannot be read") : record.title,
                                     .webPage = record.webPage};
        failPull(m_context, takeFile(listing, state, record.key, placeholder, DocumentKind::UnreadableRecord),
                 {record.problem});
    }
    return {};
}

QList<DocumentId> Passes::takeFiles(const Document& listing, const Listing& state, const ListedRecord& record)
{
    VendorRecordStore& records = m_stores.vendorRecords;
    QList<DocumentId> gone = records.documentsOf(listing.id, record.key, DocumentKind::VendorFile)
                             + records.documentsOf(listing.id, record.key, DocumentKind::UnreadableRecord);
    QList<DocumentId> ready;
    for (const ListedFile& file : record.files) {
        // A record that cannot be read just now keeps its file: a copy may be an older draft.
        const auto copy =
            file.likeness.isEmpty() ? std::nullopt : records.findCopy(listing.id, file.likeness, record.key);
        if (copy && records.wasUnreadable(state, *copy))
            continue;
        const Document document = takeFile(listing, state, record.key, file, DocumentKind::VendorFile, copy);
        gone.removeOne(document.id);
        if (keepSource(state, document, file))
            ready << document.id;
    }
    unlist(gone);
    return ready;
}

bool Passes::keepSource(const Listing& state, const Document& document, const ListedFile& file)
{
    if (!file.source || !document.pulling)
        return false;
    const VendorFile known = m_stores.vendorRecords.file(document.id);
    if (known.marker == known.storedMarker || known.queuedInPass == state.pass)
        return false;
    m_context.sources.keep(state.document, file.locator, file.marker, *file.source);
    return !file.isObsolete;
}

std::optional<DocumentId> Passes::findKnown(DocumentId listing, const ListedFile& file)
{
    for (const QString& key : QStringList{file.key} + file.formerKeys) {
        if (const auto known = m_stores.vendorRecords.findFile(listing, key))
            return known;
    }
    return std::nullopt;
}

Document Passes::takeFile(const Document& listing, const Listing& state, const QString& recordKey,
                          const ListedFile& file, DocumentKind kind, std::optional<DocumentId> copy)
{
    auto known = findKnown(listing.id, file);
    if (!known)
        known = copy;
    Document document = known ? m_stores.documents.get(*known) : Document{.kind = kind, .listing = listing.id};
    const Document before = document;
    document.url = file.url;
    document.type = listing.type;
    document.project = listing.project;
    document.account = listing.account;
    document.number = file.number;
    document.title = file.title;
    document.webPage = file.webPage;
    document.listed = true;
    document.facts = file.facts;
    const VendorFile old = known ? m_stores.vendorRecords.file(*known) : VendorFile();
    // A vendor may no longer say which revision a version was, and it still is that one.
    if (known && file.facts.edition.isEmpty() && old.marker == file.marker)
        document.facts.edition = before.facts.edition;
    makeSingleLines(document);
    if (!known) {
        document.id = m_stores.documents.add(document);
        if (!file.isObsolete)
            takeOverExpected(document);
    } else if (!before.listed || before.webPage != document.webPage || DocumentDetails(before) != document) {
        m_stores.documents.update(document);
        noteChanges(before, document, file);
    }

    // A pull that is under way is after the old version, and its export job would pass that off as the new one.
    const auto pull = known ? m_stores.pulls.find(document.id) : std::nullopt;
    if (pull && pull->startedAt && old.marker != file.marker) {
        m_stores.pulls.cancel({document.id});
        m_stores.pulls.enqueue({document.id}, pull->priority, m_context.now());
    }
    m_stores.vendorRecords.saveFile(document.id, state, recordKey, file);
    if (!file.formerMarker.isEmpty() && old.storedMarker == file.formerMarker)
        m_stores.vendorRecords.setStoredMarker(document.id, file.marker);
    if (known && (old.isObsolete != file.isObsolete || old.folders != m_stores.vendorRecords.file(*known).folders))
        m_stores.refilings.request({document.id});
    return document;
}

void Passes::noteChanges(Document before, const Document& document, const ListedFile& file)
{
    if (document.kind != DocumentKind::VendorFile)
        return;
    // Its address is the API's, and means nothing to a person.
    before.url = document.url;
    m_context.journal.noteChanges(before, document);
    if (before.facts.edition == document.facts.edition || file.marker.isEmpty()
        || m_stores.vendorRecords.file(document.id).storedMarker != file.marker)
        return;
    if (const auto current = m_stores.revisions.current(document.id); current && !current->unconfirmed)
        m_context.editions.noteServed(document, *current);
}

// An expected document has arrived when a watch finds its number.
void Passes::takeOverExpected(const Document& found)
{
    if (found.kind != DocumentKind::VendorFile || found.number.isEmpty())
        return;
    const QList<Document> expected = m_stores.documents.findUnlinked(found.project, found.type, found.number);
    if (expected.size() != 1 || m_stores.revisions.current(expected.first().id)
        || isEarlier(found.facts.edition, expected.first().facts.edition))
        return;
    Document merged = expected.first();
    merged.presence = Presence::Merged;
    m_stores.documents.update(merged);
    m_context.journal.noteChanges(expected.first(), merged);
    m_context.journal.note({found.id, Aspect::MergedWith, {}, QString::number(merged.id.value)});
}

// Stored files stay, and so does the dead letter of a file: only a person can say that it is not missed.
void Passes::unlist(const QList<DocumentId>& documents)
{
    if (documents.isEmpty())
        return;
    m_stores.vendorRecords.markUnlisted(documents);
    QList<DocumentId> placeholders;
    for (const Document& document : m_stores.documents.find(documents)) {
        if (document.kind == DocumentKind::UnreadableRecord)
            placeholders << document.id;
    }
    m_context.deadLetters.resolve(placeholders,
                                  {m_context.now(), {}, Tr::tr("The record can be read now, or is gone.")});
}

QString Passes::complete(const Document& listing, Priority priority)
{
    Listing state = m_stores.watches.listing(listing.id);
    // Silence about a list that was refused is not "no change". Only a full pass shows which files that concerns.
    if (state.passKind == PassKind::Incremental && !state.lastFullPassAt) {
        m_stores.pulls.remove(listing.id);
        m_stores.pulls.enqueue({listing.id}, priority, m_context.now());
        return {};
    }
    if (state.blindInPass != state.pass) {
        state.blindInPass.reset();
        state.lastPassAt = state.passStartedAt;
    }
    state.skippedInARow = 0;
    if (state.passKind != PassKind::Incremental) {
        state.lastFullPassAt = state.passStartedAt;
        unlist(m_stores.vendorRecords.forgetUnseen(state));
        if (m_stores.pastVersions.forgetOrphans(listing.id))
            state.leftOut << Tr::tr("Left out: earlier versions of which the vendor lists no latest one.");
    }
    if (state.passKind == PassKind::Reread)
        state.lastRereadAt = state.passStartedAt;
    m_stores.watches.save(state);
    m_stores.watches.distrustPassesAfter(m_context.now());
    // What the first page said may have changed while the others were read.
    const Instant checkedAt = state.passStartedAt.value_or(m_context.now());
    if (!state.blindInPass)
        m_stores.vendorRecords.markFilesChecked(listing.id, checkedAt);
    completePulls(m_context, {{listing, Outcome::Listed, checkedAt}});

    // A list that is no longer watched is read only for the files that a person asked for.
    const QList<DocumentId> asked = m_stores.pulls.awaiting({listing.id});
    if (listing.pulling || asked.isEmpty())
        queueOutdated(listing.id, priority);
    if (const bool isReadAgain = m_stores.pulls.find(listing.id).has_value(); !isReadAgain) {
        m_stores.pulls.release(asked, m_context.now());
        m_context.deadLetters.reopenUnreadable({listing.id},
                                               {m_context.now(), {}, Tr::tr("Its list was already being read.")});
    }

    Backfill(m_context).queueNext(listing.id, priority);

    QString caveat = caveatOf(state);
    m_stores.watches.setCaveat(listing.id, caveat);
    return caveat;
}

QList<DocumentId> Passes::queueOutdated(DocumentId listing, Priority priority)
{
    using Files = VendorRecordStore::Files;
    const QList<DocumentId> current = m_stores.vendorRecords.files(listing, Files::Outdated);
    const QList<DocumentId> obsolete = m_stores.vendorRecords.files(listing, Files::OutdatedAndObsolete);
    m_stores.pulls.enqueue(current, priority, m_context.now());
    m_stores.pulls.enqueue(obsolete, pastPriority(priority), m_context.now());
    return current + obsolete;
}

QString Passes::caveatOf(const Listing& state)
{
    const QStringList ofRecords = m_stores.vendorRecords.caveats(state.document);
    QStringList caveats = state.leftOut + ofRecords.mid(0, mostRecordCaveatsShown);
    if (const qsizetype more = ofRecords.size() - mostRecordCaveatsShown; more > 0)
        caveats << Tr::tr("And %L1 more of the kind; a closeout pack lists them all.").arg(more);
    if (state.withPast)
        caveats += m_stores.pastVersions.caveats(state.document);
    if (caveats.isEmpty() && m_stores.vendorRecords.count(state.document) == 0) {
        const Document listing = m_stores.documents.get(state.document);
        const auto account = listing.account ? m_stores.accounts.find(*listing.account) : std::nullopt;
        caveats << (account && makeConnector(*account)->usesRule(listing.type)
                        ? Tr::tr("No file fits the rule for this type, among those that this account has access to.")
                        : Tr::tr("The list is empty. That can also mean that this account has no access to it."));
    }
    return caveats.join(u' ');
}

void Passes::stopPastIfRefused(DocumentId listing)
{
    if (!m_stores.pastVersions.isRefused(listing))
        return;
    // What has a dead letter is on its way because a person wants it tried.
    QList<DocumentId> waiting = m_stores.pastVersions.openDocuments(listing);
    waiting.removeIf([this](DocumentId id) { return m_stores.deadLetters.hasLive(id); });
    m_stores.pulls.cancel(waiting);
    renewCaveat(listing);
}

void Passes::renewCaveat(DocumentId listing)
{
    m_stores.watches.setCaveat(listing, caveatOf(m_stores.watches.listing(listing)));
}

void Passes::abandon(const Document& listing, Priority priority)
{
    const Signature signature{m_context.now(), {}, Tr::tr("Its list could not be read.")};
    m_context.deadLetters.reopenUnreadable({listing.id}, signature);
    m_stores.pulls.release(queueOutdated(listing.id, priority), m_context.now());

    const QList<DocumentId> unanswered = m_stores.pulls.awaiting({listing.id});
    m_context.deadLetters.cancelPulls(unanswered, signature);
    for (const DocumentId file : unanswered)
        m_stores.documents.setLastOutcome(file, Outcome::Failed);
}

} // namespace pulldesk
