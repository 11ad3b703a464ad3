#pragma once

#include "core/store/SqlValue.h"

#include <QHash>

namespace pulldesk {

/// Writes that are yet to be sent. One that concerns a single document overtakes those of other documents, to join the
/// same statement of theirs. Each document's own keep their order, and nothing overtakes a write of any other kind.
class WaitingWrites
{
public:
    struct Group
    {
        QString sql;
        QList<QVariantList> runs; ///< The values for each time that it is to run.
    };

    void add(const QString& sql, const QVariantList& values, std::optional<DocumentId> document);
    const QList<Group>& groups() const { return m_groups; }

private:
    QList<Group> m_groups;
    qsizetype m_firstOpen = 0;
    QHash<DocumentId, qsizetype> m_firstOpenFor;
};

} // namespace pulldesk
