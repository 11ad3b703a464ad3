#pragma once

#include "core/domain/Extent.h"
#include "core/domain/Views.h"

namespace pulldesk {

class Database;

/// The documents that share all of the first five.
struct Cohort
{
    QString project;
    DocumentType type = DocumentType::Other;
    std::optional<AccountId> account;
    DocumentKind kind = DocumentKind::Url;
    Health health = Health::NotChecked;
    qint64 count = 0;
    std::optional<Instant> oldestCheck;
    std::optional<Instant> latestCheck;
    DocumentId example;
};

/// Documents as people look at them: filtered and sorted in SQL, and loaded a page at a time.
class DocumentView
{
public:
    explicit DocumentView(Database& database)
        : m_db(database)
    {
    }

    QList<DocumentId> ids(const DocumentFilter& filter, Order<DocumentKey> order, Instant now,
                          Extent extent = Extent::Whole);
    /// Those whose number is `text` come first, then those whose number begins with it.
    QList<DocumentId> bestMatches(const QString& text, qsizetype most, Instant now);
    /// In the order of `ids`.
    QList<DocumentRow> rows(const QList<DocumentId>& ids, Instant now);
    QList<Cohort> cohorts(Instant now);
    QList<Coverage> coverage(const QList<Cohort>& cohorts);
    bool isEmpty();
    /// Time alone changes no status without changing this.
    std::optional<Instant> lastLapse(Instant now);

private:
    QList<DocumentRow> rowsWithoutWaits(const QList<DocumentId>& ids, Instant now);

    Database& m_db;
};

} // namespace pulldesk
