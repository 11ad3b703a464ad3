#pragma once

#include "core/domain/History.h"

#include <QHash>
#include <QUrl>

namespace pulldesk {

class Database;

struct FormerLink
{
    DocumentId document;
    QUrl url;
};

/// Who changed what of the documents and projects. Nothing is ever taken out: an undo is one more action.
class HistoryStore
{
public:
    explicit HistoryStore(Database& database)
        : m_db(database)
    {
    }

    ActionId add(const Action& action);
    void add(ActionId action, const Change& change);
    /// For documents that are about to go to `project` together.
    void addProjectChanges(ActionId action, const QList<DocumentId>& documents, const QString& project);
    void setUndone(ActionId id, bool undone);

    std::optional<Action> find(ActionId id);
    /// What people did, the latest first.
    QList<Action> actions(int most);
    /// The last thing after `after` that this person did and has not undone.
    std::optional<Action> latestOf(const QString& actor, ActionId after);
    ActionId latestId();
    /// In the order in which they were made.
    QList<Change> changesOf(ActionId action);
    /// Oldest first. A negative `most` is no limit.
    QList<HistoryEntry> entriesOf(ActionId action, int most = -1);
    QList<HistoryEntry> entriesOf(DocumentId document);

    // These pass over what has been undone.
    QList<FormerLink> formerLinks();
    /// The new name of each project that was renamed or merged.
    QHash<QString, QString> renamedProjects();
    /// The document, and all that were merged into it.
    QList<DocumentId> withMerged(DocumentId document);

private:
    Database& m_db;
};

} // namespace pulldesk
