#pragma once

#include "core/domain/DocumentType.h"
#include "core/domain/Ids.h"
#include "core/domain/Schedule.h"

#include <QUrl>

namespace pulldesk {

/// Lists and unreadable records are not documents to a person, but they are pulled, fail and are triaged like them.
enum class DocumentKind { Url, VendorFile, Listing, UnreadableRecord };

constexpr auto keysOf(DocumentKind)
{
    return std::array{"url", "vendor_file", "listing", "unreadable_record"};
}

constexpr bool isFile(DocumentKind kind)
{
    return kind == DocumentKind::Url || kind == DocumentKind::VendorFile;
}

/// What a later request can send to ask whether the stored content still stands.
struct Validators
{
    QByteArray etag;
    QByteArray lastModified;
    /// A hash of the address that gave them, less what a signed link varies. Another resource's validators prove
    /// nothing.
    QByteArray source;

    bool isEmpty() const { return etag.isEmpty() && lastModified.isEmpty(); }

    friend bool operator==(const Validators&, const Validators&) = default;
};

/// What a person says about a document.
struct DocumentDetails
{
    QUrl url;
    DocumentType type = DocumentType::Other;
    QString project;
    QString number;
    QString title;
    std::optional<AccountId> account;
    Schedule schedule;
    QByteArray ifMatch; ///< Pins one version.
    bool pulling = true;

    /// "007 Slab edge", or the last part of the address.
    QString name() const;

    friend bool operator==(const DocumentDetails&, const DocumentDetails&) = default;
};

/// One thing to keep pulled.
struct Document : DocumentDetails
{
    DocumentId id;
    DocumentKind kind = DocumentKind::Url;
    std::optional<DocumentId> listing; ///< The list that found it.
    bool listed = true;                ///< False once the vendor's list no longer has it.
    QUrl webPage;
    std::optional<Instant> nextRunAt;
    std::optional<Instant> lastCheckedAt; ///< When its source last answered for it.
    Validators validators;
};

} // namespace pulldesk
