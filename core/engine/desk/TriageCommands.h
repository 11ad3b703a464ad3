#pragma once

#include "core/engine/desk/DeskContext.h"

namespace pulldesk {

/// What a triage action touched.
struct Triaged
{
    QList<DeadLetterId> letters;
    QList<DocumentId> documents; ///< Where it queued pulls: those whose tally tells how they went.
    QList<Snooze> replacedSnoozes;
    QList<DeadLetterEvent> forestalled; ///< What somebody had done first, to each entry that was left alone for it.
    QString forestalledName;            ///< Of the document, where that is one.
    QString actor;

    /// "Sam was first (Dismissed), so the entry for A-101 was left as it is." Empty if nobody was.
    QString describeForestalled() const;
};

/// What a person does with dead letters. An unknown id refuses the whole command; entries in a state that the action
/// does not apply to are passed over.
class TriageCommands
{
public:
    explicit TriageCommands(DeskContext& context, Seen seen = {});

    /// The same commands, which also pass over the entries that a colleague has changed since the person saw them.
    TriageCommands asSeen(const Seen& seen) const { return TriageCommands(m_context, seen); }

    Result<Triaged> requeue(const QList<DeadLetterId>& ids, Duration after = {});
    Result<Triaged> dismiss(const QList<DeadLetterId>& ids, const QString& reason, bool stopPulling = false);
    Result<Triaged> snooze(const QList<DeadLetterId>& ids, Instant until);
    /// What a running engine does by itself.
    Result<void> endDueSnoozes();
    /// Reopens dismissed and snoozed entries.
    Result<Triaged> restore(const QList<DeadLetterId>& ids);
    /// Takes back a dismissal or a snooze: an entry that was snoozed before it is so again, and the others are open.
    /// What a colleague has done with an entry since then stands.
    Result<Triaged> undo(const Triaged& action);
    Result<Triaged> note(const QList<DeadLetterId>& ids, const QString& text);
    /// An empty name gives them to nobody.
    Result<Triaged> assign(const QList<DeadLetterId>& ids, const QString& name);
    /// Writes down that `recipient` was asked for these dead letters' documents, and for these expected ones.
    Result<void> recordChase(const QList<DeadLetterId>& letters, const QList<DocumentId>& expected,
                             const QString& recipient);

    /// Without a key, its code is its key. Without a revision, it is about the document's current one.
    Result<DeadLetterId> raise(DocumentId document, Finding finding, const QString& message);
    Result<Triaged> resolveFindings(const QList<DeadLetterId>& ids, const QString& text);

    Result<Triaged> correctUrl(DeadLetterId id, const QUrl& url);

    /// These two copy a file into the archive's working folder, so they block; an engine then stores it.
    Result<Triaged> acceptRefused(DeadLetterId id);
    Result<Triaged> resolveWith(DeadLetterId id, const QString& path);

private:
    using Ids = QList<DeadLetterId>;

    Result<Triaged> act(const Ids& ids, const std::function<Triaged(const Ids& batch)>& action);
    Triaged withNames(Triaged triaged);
    QList<DeadLetterEvent> setByPeople(const Ids& ids);
    QList<DeadLetterEvent> changedSinceSeen(const Ids& ids);
    Ids reopen(const Ids& ids);
    Result<DeadLetter> liveLetter(DeadLetterId id);
    QList<DeadLetterId> snoozeUntil(const QList<DeadLetterId>& ids, Instant until);
    Result<Triaged> handOver(const DeadLetter& letter, const QString& path, RevisionSource source);

    DeskContext& m_context;
    Stores& m_stores;
    DeadLetters& m_letters;
    Seen m_seen;
};

} // namespace pulldesk
