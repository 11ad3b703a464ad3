#include "core/engine/desk/TriageCommands.h"

#include "core/domain/ControlCodes.h"
#include "core/domain/Text.h"
#include "core/engine/desk/DocumentCommands.h"
#include "core/engine/desk/FileCommands.h"

#include <QFileInfo>

#include <map>

namespace pulldesk {
namespace {

constexpr qsizetype longestNote = 4000;

Result<QString> validNote(const QString& text, const QString& ifEmpty)
{
    if (text.trimmed().isEmpty())
        return Error{ifEmpty};
    if (text.size() > longestNote)
        return Error{Tr::tr("A note, a reason or a message can have %1 characters at most.").arg(longestNote)};
    return text.trimmed();
}

/// A name, a code or a key.
Result<QString> validWord(const QString& text, const QString& what)
{
    constexpr qsizetype longest = 200;
    if (text.size() > longest)
        return Error{Tr::tr("%1 can have %2 characters at most.").arg(what).arg(longest)};
    return singleLine(text);
}

QList<DeadLetterId> without(QList<DeadLetterId> ids, const QList<DeadLetterId>& others)
{
    const QSet<DeadLetterId> unwanted(others.cbegin(), others.cend());
    ids.removeIf([&](DeadLetterId id) { return unwanted.contains(id); });
    return ids;
}

QList<DeadLetterId> lettersOf(const QList<DeadLetterEvent>& events)
{
    QList<DeadLetterId> ids;
    for (const DeadLetterEvent& event : events)
        ids << event.deadLetter;
    return ids;
}

Error noSuchLetter(DeadLetterId id)
{
    return {Tr::tr("There is no dead letter %1.").arg(id.value)};
}

} // namespace

QString Triaged::describeForestalled() const
{
    if (forestalled.isEmpty())
        return {};
    if (forestalled.size() == 1) {
        const DeadLetterEvent& first = forestalled.first();
        const QString who =
            first.actor == actor ? Tr::tr("You had dealt with it") : Tr::tr("%1 was first").arg(first.actor);
        const QString action = displayName(first.action);
        return Tr::tr("%1 (%2), so the entry for %3 was left as it is.")
            .arg(who, first.note.isEmpty() ? action : u"%1: %2"_s.arg(action, singleLine(first.note)), forestalledName);
    }
    QStringList names;
    for (const DeadLetterEvent& event : forestalled)
        names << (event.actor == actor ? Tr::tr("you") : event.actor);
    names.removeDuplicates();
    return Tr::tr("%1 entries were left as they are, as somebody was first: %2.")
        .arg(QLocale().toString(forestalled.size()), names.join(u", "));
}

TriageCommands::TriageCommands(DeskContext& context, Seen seen)
    : m_context(context)
    , m_stores(context.stores)
    , m_letters(context.deadLetters)
    , m_seen(seen)
{
}

// In a team: of these entries, those whose state a person has last set, or whose assignee if that is what was seen.
QList<DeadLetterEvent> TriageCommands::setByPeople(const Ids& ids)
{
    using Changing = DeadLetterStore::Changing;
    if (ids.isEmpty() || !m_stores.database.team())
        return {};
    auto events = m_stores.deadLetters.latestEvents(ids, m_seen.assignments ? Changing::Assignee : Changing::State);
    events.removeIf([](const DeadLetterEvent& event) { return event.actor.isEmpty(); });
    return events;
}

QList<DeadLetterEvent> TriageCommands::changedSinceSeen(const Ids& ids)
{
    if (m_seen.state && m_stores.database.team())
        return setByPeople(m_stores.deadLetters.inOtherState(ids, *m_seen.state));
    QList<DeadLetterEvent> events = m_seen.assignments ? setByPeople(ids) : QList<DeadLetterEvent>();
    events.removeIf([this](const DeadLetterEvent& event) { return event.id <= m_seen.assignments; });
    return events;
}

Triaged TriageCommands::withNames(Triaged triaged)
{
    triaged.actor = m_context.actor;
    if (triaged.forestalled.size() == 1)
        triaged.forestalledName = m_context.nameOf(m_stores.deadLetters.documentsOf(lettersOf(triaged.forestalled)));
    return triaged;
}

Result<Triaged> TriageCommands::act(const Ids& ids, const std::function<Triaged(const Ids& batch)>& action)
{
    if (const auto missing = m_stores.deadLetters.missingAmong(ids); !missing.isEmpty())
        return noSuchLetter(missing.first());
    // An id that is given twice may fall into two batches.
    Ids distinct = ids;
    std::ranges::sort(distinct);
    distinct.erase(std::unique(distinct.begin(), distinct.end()), distinct.end());

    Triaged all;
    const auto done = m_context.changeInSlices(distinct, [&](const Ids& batch) {
        const Triaged some = action(without(batch, lettersOf(changedSinceSeen(batch))));
        if (some.letters.size() < batch.size())
            all.forestalled += setByPeople(without(batch, some.letters));
        all.letters += some.letters;
        all.documents += some.documents;
        all.replacedSnoozes += some.replacedSnoozes;
    });
    if (!done)
        return done.error();
    return withNames(all);
}

Result<DeadLetter> TriageCommands::liveLetter(DeadLetterId id)
{
    const auto letter = m_stores.deadLetters.find(id);
    if (!letter)
        return noSuchLetter(id);
    if (const Triaged late{.forestalled = changedSinceSeen({id})}; !late.forestalled.isEmpty())
        return Error{withNames(late).describeForestalled()};
    if (letter->finding)
        return Error{
            Tr::tr("Entry %1 is a finding, which no file or link can mend. Resolve it with a note.").arg(id.value)};
    if (!letter->live)
        return Error{
            Tr::tr("Dead letter %1 is closed: its document has since succeeded, or failed otherwise.").arg(id.value)};
    return *letter;
}

Result<Triaged> TriageCommands::requeue(const QList<DeadLetterId>& ids, Duration after)
{
    const QString note = after > 0ms ? Tr::tr("In %1.").arg(describeDuration(after)) : QString();
    return act(ids, [&](const Ids& batch) {
        const auto letters =
            m_letters.requeue(batch, m_context.sign(note), Priority::Manual, {after, WaitReason::Later});
        return Triaged{letters, m_stores.documents.pullTargets(m_stores.deadLetters.documentsOf(letters))};
    });
}

Result<Triaged> TriageCommands::dismiss(const QList<DeadLetterId>& ids, const QString& reason, bool stopPulling)
{
    const auto note = validNote(reason, Tr::tr("A dismissal needs a reason."));
    if (!note)
        return note.error();
    return act(ids, [&](const Ids& batch) {
        Triaged triaged{.replacedSnoozes = m_stores.deadLetters.snoozesAmong(batch)};
        triaged.letters = m_letters.dismiss(batch, m_context.sign(*note));
        if (stopPulling) {
            m_stores.deadLetters.markStoppedPulling(triaged.letters);
            DocumentCommands(m_context).setPulling(m_stores.deadLetters.documentsOf(triaged.letters), false);
        }
        return triaged;
    });
}

Result<Triaged> TriageCommands::snooze(const QList<DeadLetterId>& ids, Instant until)
{
    if (until <= m_context.now())
        return Error{Tr::tr("A snooze must end in the future.")};
    return act(ids, [&](const Ids& batch) {
        Triaged triaged{.replacedSnoozes = m_stores.deadLetters.snoozesAmong(batch)};
        triaged.letters = snoozeUntil(batch, until);
        return triaged;
    });
}

QList<DeadLetterId> TriageCommands::snoozeUntil(const QList<DeadLetterId>& ids, Instant until)
{
    const QString note = Tr::tr("For %1.").arg(describeDuration(until - m_context.now()));
    return m_letters.snooze(ids, m_context.sign(note), until);
}

Result<void> TriageCommands::endDueSnoozes()
{
    if (const auto end = m_stores.deadLetters.earliestSnoozeEnd(); !end || *end > m_context.now())
        return {};
    return m_context.change([&]() -> Result<void> {
        m_letters.endSnoozes(m_context.now());
        return {};
    });
}

QList<DeadLetterId> TriageCommands::reopen(const Ids& ids)
{
    const Ids letters = m_letters.restore(ids, m_context.sign());
    DocumentCommands(m_context).setPulling(m_stores.deadLetters.takeStoppedPulling(letters), true);
    return letters;
}

Result<Triaged> TriageCommands::restore(const QList<DeadLetterId>& ids)
{
    return act(ids, [&](const Ids& batch) { return Triaged{reopen(batch)}; });
}

Result<Triaged> TriageCommands::undo(const Triaged& action)
{
    QHash<DeadLetterId, Instant> snoozes;
    for (const Snooze& earlier : action.replacedSnoozes)
        snoozes.insert(earlier.letter, earlier.until);
    return act(action.letters, [&](const Ids& batch) {
        QList<DeadLetterEvent> others = setByPeople(batch);
        others.removeIf([this](const DeadLetterEvent& event) { return event.actor == m_context.actor; });
        const Ids reopened = reopen(without(batch, lettersOf(others)));
        std::map<Instant, Ids> byEnd;
        for (const DeadLetterId letter : reopened) {
            if (const Instant until = snoozes.value(letter); until > m_context.now())
                byEnd[until] << letter;
        }
        for (const auto& [until, ids] : byEnd)
            snoozeUntil(ids, until);
        return Triaged{reopened};
    });
}

Result<Triaged> TriageCommands::note(const QList<DeadLetterId>& ids, const QString& text)
{
    const auto note = validNote(text, Tr::tr("The note is empty."));
    if (!note)
        return note.error();
    return act(ids, [&](const Ids& batch) {
        m_stores.deadLetters.record(batch, DeadLetterAction::Noted, m_context.sign(*note));
        return Triaged{batch};
    });
}

Result<Triaged> TriageCommands::assign(const QList<DeadLetterId>& ids, const QString& name)
{
    const auto assignee = validWord(name, Tr::tr("A name"));
    if (!assignee)
        return assignee.error();
    const QString note = assignee->isEmpty() ? Tr::tr("To nobody.") : Tr::tr("To %1.").arg(*assignee);
    return act(ids, [&](const Ids& batch) {
        m_stores.deadLetters.record(m_stores.deadLetters.assign(batch, *assignee), DeadLetterAction::Assigned,
                                    m_context.sign(note));
        return Triaged{batch};
    });
}

Result<void> TriageCommands::recordChase(const QList<DeadLetterId>& letters, const QList<DocumentId>& expected,
                                         const QString& recipient)
{
    const QString to = recipient.trimmed().isEmpty() ? Tr::tr("No address given") : singleLine(recipient);
    const auto scope = m_context.record(ActionKind::Chase, Tr::tr("Chase %1").arg(m_context.nameOf(expected)));
    return m_context.change([&]() -> Result<void> {
        m_stores.deadLetters.record(letters, DeadLetterAction::Chased, m_context.sign(to));
        for (const DocumentId document : expected)
            m_context.journal.note({document, Aspect::Chased, {}, to});
        return {};
    });
}

Result<DeadLetterId> TriageCommands::raise(DocumentId document, Finding finding, const QString& message)
{
    const auto code = validWord(finding.code, Tr::tr("A code"));
    const auto key = validWord(finding.key, Tr::tr("A key"));
    const auto text = validNote(withoutControlCodes(message), Tr::tr("A finding needs a message."));
    for (const auto* each : {&code, &key, &text}) {
        if (!*each)
            return each->error();
    }
    if (code->isEmpty())
        return Error{Tr::tr("A finding needs a code.")};
    finding.code = *code;
    finding.key = key->isEmpty() ? *code : *key;

    return m_context.change([&]() -> Result<DeadLetterId> {
        const auto found = m_stores.documents.find(document);
        if (!found || !isFile(found->kind))
            return Error{Tr::tr("There is no document %1.").arg(document.value)};
        if (found->presence != Presence::Tracked)
            return Error{Tr::tr("Document %1 was removed, or merged into another.").arg(document.value)};
        if (finding.revision && m_stores.revisions.find(*finding.revision).value_or(Revision{}).document != document)
            return Error{
                Tr::tr("Document %1 has no revision with the id %2.").arg(document.value).arg(finding.revision->value)};
        if (const auto current = m_stores.revisions.current(document); current && !finding.revision)
            finding.revision = current->id;
        return m_letters.raise(document, finding, m_context.sign(*text));
    });
}

Result<Triaged> TriageCommands::resolveFindings(const QList<DeadLetterId>& ids, const QString& text)
{
    const auto note = validNote(text, Tr::tr("Say in a note what was checked."));
    if (!note)
        return note.error();
    return act(ids, [&](const Ids& batch) { return Triaged{m_letters.resolveFindings(batch, m_context.sign(*note))}; });
}

Result<Triaged> TriageCommands::correctUrl(DeadLetterId id, const QUrl& url)
{
    return m_context.change([&]() -> Result<Triaged> {
        const auto letter = liveLetter(id);
        if (!letter)
            return letter.error();
        // A new URL would close a dismissed entry for good.
        reopen(m_stores.deadLetters.liveAmong({id}, {DeadLetterState::Dismissed}));
        if (const auto edited = DocumentCommands(m_context).edit({letter->document}, {.url = url}); !edited)
            return edited.error();
        return asSeen({}).requeue({id});
    });
}

Result<Triaged> TriageCommands::acceptRefused(DeadLetterId id)
{
    const auto letter = liveLetter(id);
    if (!letter)
        return letter.error();
    const QString path =
        m_context.archive().workingPath(ArchiveFolder::refusedName(m_stores.documents.get(letter->document)));
    if (letter->refusedName.isEmpty() || !QFileInfo::exists(path))
        return Error{
            Tr::tr("No refused file is kept for dead letter %1. Re-enqueue it to fetch the file again.").arg(id.value)};
    return handOver(*letter, path, RevisionSource::Accepted);
}

Result<Triaged> TriageCommands::resolveWith(DeadLetterId id, const QString& path)
{
    const auto letter = liveLetter(id);
    if (!letter)
        return letter.error();
    return handOver(*letter, path, RevisionSource::ByHand);
}

Result<Triaged> TriageCommands::handOver(const DeadLetter& letter, const QString& path, RevisionSource source)
{
    const Document document = m_stores.documents.get(letter.document);
    if (source == RevisionSource::ByHand && !allowedActions(letter, document.kind).contains(TriageAction::SupplyFile))
        return Error{
            Tr::tr("Dead letter %1 is about a vendor's list or an earlier version, which no file can stand in for.")
                .arg(letter.id.value)};
    FileCommands files(m_context);
    const auto handed =
        source == RevisionSource::Accepted ? files.accept(letter, path) : files.supply(document.id, path);
    if (!handed)
        return handed.error();
    return Triaged{{letter.id}, {document.id}};
}

} // namespace pulldesk
