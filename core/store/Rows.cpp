#include "core/store/Rows.h"

#include "core/store/SqliteConnection.h"

#include <QSqlError>
#include <QSqlQuery>

namespace pulldesk {

Rows::~Rows()
{
    // An unfinished statement would keep its snapshot of the database.
    if (m_query)
        m_query->finish();
}

bool Rows::next()
{
    m_column = 0;
    if (!m_query)
        return ++m_row < m_table.size();
    if (m_query->next())
        return true;
    // A server's rows have all arrived by now, so only SQLite can fail here.
    if (m_query->lastError().isValid())
        throw sqliteError(m_query->lastError());
    return false;
}

qint64 Rows::changed() const
{
    return m_query->numRowsAffected();
}

QVariant Rows::takeColumn()
{
    return m_query ? m_query->value(m_column++) : m_table.at(m_row).at(m_column++);
}

} // namespace pulldesk
