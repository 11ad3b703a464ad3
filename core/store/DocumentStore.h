#pragma once

#include "core/domain/Attempt.h"
#include "core/domain/Document.h"

#include <QHash>

namespace pulldesk {

class Database;

struct ScheduledRun
{
    DocumentId document;
    Schedule schedule;
    Instant at;
};

/// What matching a register needs to know of a document.
struct KnownDocument
{
    DocumentId id;
    DocumentKind kind = DocumentKind::Url;
    Presence presence = Presence::Tracked;
    QUrl url;
    DocumentType type = DocumentType::Other;
    QString project;
    QString number;
    QString title;
    Edition edition;
    QStringList storedLabels; ///< Of its revisions, oldest first.
};

/// The documents, and when each is next due.
class DocumentStore
{
public:
    explicit DocumentStore(Database& database)
        : m_db(database)
    {
    }

    std::optional<Document> find(DocumentId id);
    /// For an id that another row refers to.
    Document get(DocumentId id);
    QHash<DocumentId, Document> get(const QList<DocumentId>& ids);
    QList<Document> find(const QList<DocumentId>& ids);
    QList<DocumentId> missingAmong(const QList<DocumentId>& ids);
    std::optional<Document> findByUrl(const QUrl& url);
    /// The links that differ from this one in their query at most.
    QList<Document> findByPath(const QUrl& url);
    /// The tracked documents of this number that have no link.
    QList<Document> findUnlinked(const QString& project, DocumentType type, const QString& number);
    /// All but lists and unreadable records.
    QList<KnownDocument> known();
    /// Those that have a source, and are not removed.
    QList<DocumentId> pullableAmong(const QList<DocumentId>& ids);
    /// The URL documents and vendor lists that are being pulled.
    QList<DocumentId> pulled(const std::optional<QString>& project);
    /// What must be pulled to bring these up to date: for an unreadable record, its list.
    QList<DocumentId> pullTargets(const QList<DocumentId>& ids);
    QList<DocumentId> listingsOf(const QList<DocumentId>& ids);
    QList<DocumentId> idsOf(AccountId account);
    QList<Document> foundBy(DocumentId listing);

    DocumentId add(const Document& document);
    /// Saves all but the last check.
    void update(const Document& document);

    /// Returns those that were being pulled. The run that they miss is owed, should they be resumed.
    QList<DocumentId> stopPulling(const QList<DocumentId>& ids);
    /// Stops them until they are resumed, and remembers that this was not a person's word on each.
    void suspend(const QList<DocumentId>& ids);
    QList<DocumentId> suspendedAmong(const QList<DocumentId>& ids);
    /// Those that were stopped get the next run that `firstRun` gives for their schedule. One that is removed, or
    /// whose project is closed, is suspended instead.
    void resumePulling(const QList<DocumentId>& ids,
                       const std::function<std::optional<Instant>(const Schedule&)>& firstRun);

    /// Records a success. Without a time, the source has not answered and the last check stays.
    void markChecked(DocumentId id, Outcome outcome, std::optional<Instant> at,
                     const std::optional<Validators>& validators = {});
    /// Takes the account from those that are tracked by URL.
    void detachLinks(const QList<DocumentId>& ids);
    void markUnchecked(DocumentId id);
    /// Returns false if it was marked before.
    bool markAlwaysChanging(DocumentId id, Instant now);
    QList<Document> alwaysChangingSince(Instant time);
    /// Its dead letter now says that it is not current, so no run is owed.
    void markFailed(DocumentId id);
    /// No outcome stands for a pull that was cancelled.
    void setLastOutcome(DocumentId id, std::optional<Outcome> outcome);
    /// Before a pull whose tally is wanted. A vendor's list stands for its files as well.
    void clearOutcomes(const QList<DocumentId>& ids);
    void setValidators(DocumentId id, const Validators& validators);

    QList<ScheduledRun> runsDue(Instant time, int most);
    QList<ScheduledRun> runsAfter(Instant time);
    QList<ScheduledRun> runsDueAmong(const QList<DocumentId>& ids, Instant time);
    std::optional<Instant> earliestRun();
    QList<Schedule> schedulesInUse();
    void bringRunsForward(const Schedule& schedule, Instant after, Instant to);
    void setNextRun(DocumentId id, std::optional<Instant> time);
    /// Goes on to the next run. The one that was due stays owed until a check is recorded, whatever becomes of its
    /// pull.
    void passRun(DocumentId id, std::optional<Instant> next);
    /// Before its schedule is replaced: what is owed by `now` stays so.
    void keepOwedRun(DocumentId id, Instant now);
    /// The same before their pulls are called off, for those that are overdue.
    void keepOwedPulls(const QList<DocumentId>& ids, Instant now);

    /// When a pull from `host` last succeeded. A time after `now` came from a wrong clock, and does not count.
    std::optional<Instant> lastSuccess(const Host& host, Instant now);
    /// Whether any pull has, or any through `account`. It reads every document.
    bool hasSucceededSince(Instant time, std::optional<AccountId> account);
    enum class Sample {
        Likeliest, ///< First those that have not failed since, and the latest first.
        Random,
    };
    /// Documents of `host` whose last pull succeeded.
    QList<Document> lastWorking(const Host& host, Instant now, int most, Sample sample = Sample::Likeliest);

private:
    Database& m_db;
};

} // namespace pulldesk
