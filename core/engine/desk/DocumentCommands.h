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
    Result<QList<Document>> edit(const QList<DocumentId>& ids, const DocumentChange& change);

    /// The details as they would be saved.
    Result<DocumentDetails> validated(DocumentDetails details, DocumentKind kind);
    /// Saves new details of a document, with all that follows from them. Within a transaction.
    Result<Document> save(Document document, const DocumentDetails& details);
    /// Stops or resumes any number of documents, and changes nothing else of them. Within a transaction.
    void setPulling(const QList<DocumentId>& ids, bool pulling);

private:
    std::optional<Instant> firstRunOf(const DocumentDetails& details);

    DeskContext& m_context;
    Stores& m_stores;
    QTimeZone m_zone;
};

} // namespace pulldesk
