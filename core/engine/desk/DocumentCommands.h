#pragma once

#include "core/engine/desk/DeskContext.h"

namespace pulldesk {

/// The details to change; what is unset stays.
struct DocumentChange
{
    std::optional<QUrl> url;
    std::optional<DocumentType> type;
    std::optional<QString> project;
    std::optional<QString> number;
    std::optional<QString> title;
    std::optional<std::optional<AccountId>> account;
    std::optional<Schedule> schedule;
    std::optional<QByteArray> ifMatch;
    std::optional<bool> pulling;

    void applyTo(DocumentDetails& details) const;
};

/// Puts the project, number and title on one line each, as they are saved.
void makeSingleLines(DocumentDetails& details);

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

    /// A known URL is returned as it is.
    Result<Added> add(const DocumentDetails& details);
    /// Checks every document, and then changes them in slices.
    Result<QList<Document>> edit(const QList<DocumentId>& ids, const DocumentChange& change);
    /// What reading the files of these current revisions has shown, so that their documents' statuses follow.
    Result<void> saveFileConditions(const QList<Revision>& revisions);

    /// The document as it would be with these details, or why it cannot have them. Nothing is saved.
    Result<Document> withDetails(const Document& old, DocumentDetails details);
    /// Saves new details of a document, with all that follows from them. Within a transaction.
    Result<Document> save(const Document& old, const DocumentDetails& details);
    /// Stops or resumes any number of documents, and changes nothing else of them. Within a transaction.
    void setPulling(const QList<DocumentId>& ids, bool pulling);

private:
    Result<Document> edited(const Document& document, const DocumentChange& change);
    std::optional<Instant> firstRunOf(const DocumentDetails& details);

    DeskContext& m_context;
    Stores& m_stores;
    QTimeZone m_zone;
};

} // namespace pulldesk
