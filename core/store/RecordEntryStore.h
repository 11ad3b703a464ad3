#pragma once

#include "core/domain/Listing.h"
#include "core/domain/RecordEntry.h"
#include "core/domain/Views.h"

namespace pulldesk {

class Database;

/// Vendors' records as people look at them. An entry stays when its record leaves the list.
class RecordEntryStore
{
public:
    explicit RecordEntryStore(Database& database)
        : m_db(database)
    {
    }

    /// Of an unchanged record, only the entry that it stands under is taken.
    void save(DocumentId listing, const ListedRecord& record);

private:
    Database& m_db;
};

} // namespace pulldesk
