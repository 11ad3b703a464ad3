#pragma once

#include <QDate>
#include <QString>

namespace pulldesk {

/// What the issuer calls one revision. Either part may be unknown.
struct Edition
{
    QString label; ///< "C", "P01".
    QDate issuedOn;

    bool isEmpty() const { return label.isEmpty() && !issuedOn.isValid(); }

    friend bool operator==(const Edition&, const Edition&) = default;
};

/// What a register or a vendor says about a document. What it does not say is empty.
struct IssuerFacts
{
    Edition edition; ///< Of the latest revision, which may not have arrived yet.
    QString status;
    QDate dueOn;
    QString ballInCourt;
    QString discipline;
    QString category; ///< The issuer's own word for its kind: "Addendum", "ASI".

    friend bool operator==(const IssuerFacts&, const IssuerFacts&) = default;
};

} // namespace pulldesk
