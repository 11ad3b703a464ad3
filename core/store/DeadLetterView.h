#pragma once

#include "core/domain/Extent.h"
#include "core/domain/Views.h"

namespace pulldesk {

class Database;

/// Dead letters as people look at them: filtered, grouped and sorted in SQL, and loaded a page at a time.
class DeadLetterView
{
public:
    explicit DeadLetterView(Database& database)
        : m_db(database)
    {
    }

    QList<DeadLetterId> ids(const DeadLetterFilter& filter, Order<DeadLetterKey> order, Instant now,
                            Extent extent = Extent::Whole);
    /// In the order of `ids`.
    QList<DeadLetterRow> rows(const QList<DeadLetterId>& ids);
    /// The largest first.
    DeadLetterGroupings groups(const DeadLetterFilter& filter, Instant now);
    Recovery recovery(const QList<DeadLetterId>& ids);
    /// Everybody who has had an entry.
    QStringList assignees();

private:
    Database& m_db;
};

} // namespace pulldesk
