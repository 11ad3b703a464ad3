#pragma once

#include "core/engine/desk/DeskContext.h"

namespace pulldesk {

/// Taking documents off the lists, alone or into another, and bringing them back. No file is ever deleted.
class RemovalCommands
{
public:
    explicit RemovalCommands(DeskContext& context);

    // These two return how many were not so before.
    Result<qint64> remove(const QList<DocumentId>& ids);
    Result<qint64> bringBack(const QList<DocumentId>& ids);

    /// `keep` gets the other's revisions and history. It keeps its own link and current file, unless it has no link or
    /// the other is known to be the later revision. An engine then moves the files.
    Result<void> merge(DocumentId keep, DocumentId other);
    /// Gives revisions back to the document that they came from. Within a transaction.
    Result<void> giveBack(DocumentId document, const QList<RevisionId>& revisions);

private:
    Result<qint64> setPresence(const QList<DocumentId>& ids, Presence presence);
    Result<void> checkAtRest(const Document& document);
    Result<void> join(const Document& keep, const Document& other);

    DeskContext& m_context;
    Stores& m_stores;
};

} // namespace pulldesk
