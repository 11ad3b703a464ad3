#pragma once

#include "tests/support/EngineFixture.h"

namespace pulldesk::test {

/// An engine, and registers of drawings whose files its site serves.
class RegisterFixture : public EngineFixture
{
public:
    /// With a link to "/A-101_B.pdf", which holds pdf() of that path. Without a label it has no link.
    RegisterRow sheet(const QByteArray& number, const QByteArray& label, const QByteArray& extension = ".pdf");
    ImportReport importRows(const QList<RegisterRow>& rows);
    /// Imports them, and pulls everything.
    ImportReport take(const QList<RegisterRow>& rows);
    void pullAll();
    /// Stores `content` by hand.
    void supply(DocumentId id, const QByteArray& content, const QString& label = {});

    /// Each tracked document as "A-101 B current".
    QStringList documents() const;
    /// Oldest first, with "-" for none: "A B -".
    QString labels(DocumentId id) const;
    /// Whether the archive holds each revision's file, and no other.
    bool agrees();
};

} // namespace pulldesk::test
