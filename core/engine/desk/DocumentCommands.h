#pragma once

#include "core/engine/desk/DeskContext.h"
#include "core/engine/desk/DocumentChange.h"

namespace pulldesk {

struct Added
{
    Document document;
    bool known = false;
};

/// Tracking documents, and changing what is known of them.
class DocumentCommands
{
public:
    explicit DocumentCommands(DeskContext& context);

    /// Without a URL the document is expected. One that is known is returned as it is, but that it takes a link's new
    /// signature, or its first link, and is brought back if it was removed.
    Result<Added> add(DocumentDetails details);
    /// Checks every document, and then changes them in slices.
    Result<QList<Document>> edit(const QList<DocumentId>& ids, const DocumentChange& change);
    /// What reading the files of these current revisions has shown, so that their documents' statuses follow.
    Result<void> saveFileConditions(const QList<Revision>& revisions);

    /// The document as it would be with these details, or why it cannot have them. Nothing is saved.
    Result<Document> withDetails(const Document& old, DocumentDetails details);
    /// Saves new details of a document, with all that follows from them. Within a transaction, and a scope of
    /// the journal.
    Result<Document> save(const Document& old, const DocumentDetails& details);
    /// Stops or resumes any number of documents, and changes nothing else of them. Within a transaction.
    void setPulling(const QList<DocumentId>& ids, bool pulling);

private:
    std::optional<Document> findKnown(const DocumentDetails& details);
    void releaseLink(const QUrl& url);
    void followSource(const Document& old, Document& document);
    Result<Document> edited(const Document& document, const DocumentChange& change);
    std::optional<Instant> firstRunOf(const DocumentDetails& details);

    DeskContext& m_context;
    Stores& m_stores;
    QTimeZone m_zone;
};

} // namespace pulldesk
