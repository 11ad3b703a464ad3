#pragma once

#include "core/engine/Connectivity.h"
#include "core/engine/desk/DeskContext.h"
#include "core/store/HeldView.h"

#include <QScopedValueRollback>

namespace pulldesk {

/// Everything about one dead letter.
struct DeadLetterDetail
{
    DeadLetterRow row;
    QList<Attempt> attempts; ///< Of its document, oldest first.
    QList<DeadLetterEvent> events;
    std::optional<Revision> revision; ///< The one that a finding is about, or else the current one.
    QString archiveRoot;
};

struct DocumentDetail
{
    DocumentRow row;
    QList<Revision> revisions;
    QList<Attempt> attempts;
    QString archiveRoot;
    QList<HistoryEntry> changes;
};

struct RecordDetail
{
    RecordEntry entry;
    QList<DocumentRow> files;
    QString archiveRoot;
};

/// What can be asked of the database. Nothing here changes it, or touches the archive.
class Queries
{
public:
    /// A detail shows so many of a document's latest attempts.
    static constexpr int attemptsInDetail = 200;

    explicit Queries(DeskContext& context)
        : m_context(context)
        , m_stores(context.stores)
    {
    }

    /// Returns what each of `reads` returns, under the terms of Database::readAtOnce(). The time stands still for them.
    template<typename... Reads>
    auto atOnce(const Reads&... reads) const
    {
        const QScopedValueRollback moment(m_moment, std::optional(now()));
        return m_stores.database.readAtOnce(reads...);
    }

    Instant now() const { return m_moment ? *m_moment : m_context.now(); }
    QDate today() const { return dayOf(now(), m_context.clock.zone()); }
    ArchiveFolder archive() const { return m_context.archive(); }
    /// At the engine's last look, the archive's folder was missing, or was another folder.
    bool isArchiveAway() const { return m_stores.settings.flag(Memo::ArchiveAway); }
    Connectivity connectivity() const { return connectivityOf(m_stores); }
    /// Changes whenever another connection has written.
    qint64 version() const { return m_stores.database.version(); }

    /// Time alone changes no status without changing this.
    std::optional<Instant> lastLapse() const { return m_stores.documentView.lastLapse(now()); }
    /// Whether the start of a list is always as long as it can be, so that a short one is the whole.
    bool hasFullStarts() const { return m_stores.database.team() != nullptr; }
    bool hasDocuments() const { return !m_stores.documentView.isEmpty(); }
    bool hasRevisions() const { return m_stores.revisions.latestId() != RevisionId(); }
    QStringList projects() const { return m_stores.projects.names(); }
    QList<Project> projectDetails() const { return m_stores.projects.all(); }
    Project project(const QString& name) const { return m_stores.projects.get(name); }
    Result<QStringList> spellingsOf(const QString& project) const { return m_stores.projects.spellingsOf(project); }
    std::optional<Document> document(DocumentId id) const { return m_stores.documents.find(id); }
    QList<DocumentId> documentIds(const DocumentFilter& filter, Order<DocumentKey> order = {},
                                  Extent extent = Extent::Whole) const
    {
        return m_stores.documentView.ids(filter, order, now(), extent);
    }
    QList<DocumentId> bestMatches(const QString& text, qsizetype most) const
    {
        return m_stores.documentView.bestMatches(text, most, now());
    }
    QList<DocumentRow> documentRows(const QList<DocumentId>& ids) const
    {
        return m_stores.documentView.rows(ids, now());
    }
    std::optional<DocumentDetail> documentDetail(DocumentId id) const;
    /// With those of the documents that were merged into it.
    QList<Attempt> attempts(DocumentId id, std::optional<int> most = {}) const;
    QList<Attempt> allAttempts() const { return m_stores.attempts.all(); }
    qint64 bytesInFlight() const { return m_stores.attempts.bytesInFlight(); }
    std::optional<AttemptId> latestPageRead() const { return m_stores.attempts.latestPageRead(); }
    std::optional<Revision> revision(RevisionId id) const { return m_stores.revisions.find(id); }
    QList<Revision> revisions(std::optional<DocumentId> document = {}, RevisionId after = {}) const
    {
        return m_stores.revisions.list(document, after);
    }

    QList<RevisionId> revisionIds(const RevisionFilter& filter, Order<RevisionKey> order = {},
                                  Extent extent = Extent::Whole) const
    {
        return m_stores.revisionView.ids(filter, order, extent);
    }
    QList<Revision> revisionsOf(const QList<RevisionId>& ids) const { return m_stores.revisionView.revisions(ids); }
    QList<RevisionRow> revisionRows(const QList<RevisionId>& ids) const
    {
        return m_stores.revisionView.rows(ids, now());
    }
    QList<RevisionId> currentRevisionIds(const QList<DocumentId>& ids) const
    {
        return m_stores.revisionView.currentOf(ids);
    }

    QStringList statusesInUse(DocumentType type) const { return m_stores.logView.statuses(type); }
    QList<RecordId> recordIds(const RecordFilter& filter, Order<RecordKey> order = {},
                              Extent extent = Extent::Whole) const
    {
        return m_stores.logView.ids(filter, order, today(), extent);
    }
    /// Those that exist, in the order of `ids`.
    QList<RecordDetail> recordDetails(const QList<RecordId>& ids) const;

    FilesToMove filesToMove() const { return m_stores.refilings.count(); }
    /// Where a revision's file is being moved to.
    std::optional<QString> moveTarget(RevisionId id) const { return m_stores.refilings.targetOf(id); }

    QList<Action> actions(int most) const { return m_stores.history.actions(most); }
    std::optional<Action> action(ActionId id) const { return m_stores.history.find(id); }
    ActionId latestAction() const { return m_stores.history.latestId(); }
    /// The last thing after `after` that this desk's person did and has not undone.
    std::optional<Action> ownLatestAction(ActionId after) const
    {
        return m_stores.history.latestOf(m_context.actor, after);
    }
    QList<HistoryEntry> changes(ActionId action, int most = -1) const
    {
        return m_stores.history.entriesOf(action, most);
    }
    QList<HistoryEntry> changes(DocumentId document) const { return m_stores.history.entriesOf(document); }

    QList<DeadLetterId> deadLetterIds(const DeadLetterFilter& filter, Order<DeadLetterKey> order = {},
                                      Extent extent = Extent::Whole) const
    {
        return m_stores.deadLetterView.ids(filter, order, now(), extent);
    }
    QList<DeadLetterRow> deadLetterRows(const QList<DeadLetterId>& ids) const
    {
        return m_stores.deadLetterView.rows(ids);
    }
    DeadLetterGroupings deadLetterGroups(const DeadLetterFilter& filter) const
    {
        return m_stores.deadLetterView.groups(filter, now());
    }
    Recovery recovery(const QList<DeadLetterId>& ids) const { return m_stores.deadLetterView.recovery(ids); }
    std::optional<DeadLetterDetail> deadLetterDetail(DeadLetterId id) const;
    QList<DeadLetterEvent> events(EventId after = {}, std::optional<Origin> origin = Origin::Pull) const
    {
        return m_stores.deadLetters.eventsAfter(after, origin);
    }
    EventId latestEvent() const { return m_stores.news.latest().event; }
    QStringList assignees() const { return m_stores.deadLetterView.assignees(); }

    QList<DocumentId> pullIds() const { return m_stores.activity.pullIds(); }
    QList<PullRow> pullRows(const QList<DocumentId>& ids) const { return m_stores.activity.pullRows(ids, now()); }
    QList<AttemptId> finishedIds(bool withUnchanged) const { return m_stores.activity.finishedIds(withUnchanged); }
    QList<FinishedPull> finishedRows(const QList<AttemptId>& ids) const
    {
        return m_stores.activity.finishedRows(ids, now());
    }
    QList<Hold> holds() const { return m_stores.holds.all(); }
    QList<Held> held() const { return readHeld(m_stores.database); }
    Status status() const { return m_stores.activity.status(now()); }
    /// Both are empty outside a team.
    QUrl teamUrl() const { return m_stores.database.team() ? m_stores.database.team()->url : QUrl(); }
    QList<Member> members() const { return m_stores.database.team() ? m_stores.team.members() : QList<Member>(); }
    /// Outside a team it is this data folder, while its engine runs.
    std::optional<Member> puller() const;
    Tally tally(const QList<DocumentId>& ids) const { return m_stores.activity.tally(ids); }
    std::optional<Instant> nextChance(const QList<DocumentId>& ids) const
    {
        return m_stores.activity.nextChance(ids, now());
    }

    QList<Coverage> coverage() const { return m_stores.documentView.coverage(cohorts()); }
    News newsSince(Instant time) const { return m_stores.revisionView.count({.since = time}); }
    QList<DayCount> days(int count) const { return m_stores.activity.days(now(), m_context.clock.zone(), count); }

    QList<Account> accounts() const { return m_stores.accounts.all(); }
    QList<AccountHealth> accountHealth() const;
    /// For little more than the cost of one of them.
    std::tuple<QList<Coverage>, QList<AccountHealth>> coverageAndAccountHealth() const;
    QList<DocumentType> watchedTypes(AccountId id) const { return m_stores.watches.typesOf(id); }
    QList<Watch> watches() const { return m_stores.watches.all(); }
    /// In full, where a watch shows only the first few of single records.
    QStringList caveatsOf(const Watch::Type& type) const;

private:
    QString archiveRoot() const { return m_context.folder.archiveOf(m_stores.settings.load()); }
    QList<Cohort> cohorts() const { return m_stores.documentView.cohorts(now()); }

    DeskContext& m_context;
    Stores& m_stores;
    mutable std::optional<Instant> m_moment;
};

/// Its vendor, or the host of its link; empty for a document with neither.
QString sourceOf(const DocumentRow& row);

} // namespace pulldesk
