#pragma once

#include "core/domain/Revision.h"

#include <QHash>

namespace pulldesk {

class Database;

/// Revisions, the publications that are about to become revisions, and the paths that both occupy.
class RevisionStore
{
public:
    explicit RevisionStore(Database& database)
        : m_db(database)
    {
    }

    std::optional<Revision> find(RevisionId id);
    std::optional<Revision> current(DocumentId document);
    QHash<DocumentId, std::optional<Revision>> current(const QList<DocumentId>& documents);
    std::optional<Revision> lastFromVendor(DocumentId document);
    /// Given what current() returns, each document's other revisions, the latest first.
    QHash<DocumentId, QList<Revision>> earlierThan(const QHash<DocumentId, std::optional<Revision>>& revisions);
    /// Of the files that are listed and being pulled.
    QList<Revision> currentOfList(DocumentId listing);
    /// By rising id; one document's by sequence, which differs only after a merge.
    QList<Revision> list(std::optional<DocumentId> document = {}, RevisionId after = {});
    RevisionId latestId();
    /// Of some current revisions, the latest first.
    QStringList latestPaths(int most);

    /// Makes it the current one, with the next sequence number.
    void add(const Revision& revision, const QString& pathKey);
    void move(const Revision& revision, const QString& path, const QString& pathKey);
    /// Passes over a revision that has been superseded since, or whose file may have been seen during a rename.
    void saveConditions(const QList<Revision>& revisions);
    /// Whether the document's source is known to have other bytes than its current revision.
    void setOutdated(DocumentId document, bool outdated);
    void setUnconfirmed(RevisionId id, bool unconfirmed);
    void setMarker(RevisionId id, const QString& marker);
    void setEdition(RevisionId id, const Edition& edition, const std::optional<Edition>& former = {});
    /// Whether a register names another revision than the document's current one.
    void setOutranked(DocumentId document, bool outranked);
    /// Makes these the document's revisions, in this order, so that the last is the current one.
    void arrange(DocumentId document, const QList<RevisionId>& revisions);

    /// Whether the path belongs to a revision other than `own`, or is reserved by a move or by another document's
    /// publication.
    bool isTaken(const QString& pathKey, DocumentId document, std::optional<RevisionId> own);
    /// Those whose publication has a path that is taken.
    QList<DocumentId> placedOnTakenPaths(const QList<DocumentId>& documents);
    /// Of every revision, and every publication's target.
    QStringList pathKeys();
    /// Some known path in this folder, which shows how the folder is spelled.
    std::optional<QString> anyPathIn(const QString& folderKey);

    /// For a document that has none, and without a placement.
    void savePublication(const Publication& publication);
    /// Saves its placement, its counts and its time.
    void updatePublication(const Publication& publication, const Placement& pathKeys);
    void removePublication(DocumentId document);
    QList<Publication> publicationsDue(Instant now, int most);
    QList<Publication> publications();
    std::optional<Instant> earliestPublication();
    void hurryPublications(const QList<DocumentId>& documents, Instant now);

private:
    Database& m_db;
};

} // namespace pulldesk
