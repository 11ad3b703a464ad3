#include "core/store/WaitingWrites.h"

namespace pulldesk {

void WaitingWrites::add(const QString& sql, const QVariantList& values, std::optional<DocumentId> document)
{
    qsizetype& firstOpen = document ? m_firstOpenFor[*document] : m_firstOpen;
    qsizetype place = document ? std::max(firstOpen, m_firstOpen) : m_groups.size();
    while (place < m_groups.size() && m_groups.at(place).sql != sql)
        ++place;
    if (place == m_groups.size())
        m_groups << Group{sql, {}};
    m_groups[place].runs << values;
    firstOpen = place + 1;
}

} // namespace pulldesk
