#pragma once

#include "core/domain/Extent.h"
#include "core/domain/RecordEntry.h"
#include "core/domain/Views.h"

namespace pulldesk {

class Database;

/// One row for each record, from a vendor or a register, however many files it has.
class LogView
{
public:
    explicit LogView(Database& database)
        : m_db(database)
    {
    }

    QList<RecordId> ids(const RecordFilter& filter, Order<RecordKey> order, QDate today, Extent extent = Extent::Whole);
    /// In the order of `ids`.
    QList<RecordEntry> entries(const QList<RecordId>& ids);
    /// The issuers' statuses that are in use for a type.
    QStringList statuses(DocumentType type);

private:
    Database& m_db;
};

} // namespace pulldesk
