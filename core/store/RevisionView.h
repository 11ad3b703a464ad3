#pragma once

#include "core/domain/Extent.h"
#include "core/domain/Views.h"

namespace pulldesk {

class Database;

/// Revisions as people look at them: what came in, and what was held at a time.
class RevisionView
{
public:
    explicit RevisionView(Database& database)
        : m_db(database)
    {
    }

    QList<RevisionId> ids(const RevisionFilter& filter, Order<RevisionKey> order, Extent extent = Extent::Whole);
    /// These two keep the order of `ids`.
    QList<Revision> revisions(const QList<RevisionId>& ids);
    QList<RevisionRow> rows(const QList<RevisionId>& ids, Instant now);
    /// The current revisions of those that have one, in the order of `documents`.
    QList<RevisionId> currentOf(const QList<DocumentId>& documents);
    News count(const RevisionFilter& filter);

private:
    Database& m_db;
};

} // namespace pulldesk
