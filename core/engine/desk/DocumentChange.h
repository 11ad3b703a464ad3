#pragma once

#include "core/domain/Document.h"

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
    std::optional<QString> revisionLabel;
    std::optional<QDate> issuedOn;
    std::optional<QString> issuerStatus;
    std::optional<QDate> dueOn;
    std::optional<QString> ballInCourt;
    std::optional<QString> discipline;
    std::optional<QString> category;

    /// Sets those that are not empty.
    static DocumentChange ofFilled(const QString& title, const IssuerFacts& facts);

    void applyTo(DocumentDetails& details) const;
};

} // namespace pulldesk
