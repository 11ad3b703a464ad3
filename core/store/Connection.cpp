#include "core/store/Connection.h"

#include <QUuid>

namespace pulldesk {

Connection::Connection(const QString& driver)
    : m_handle(QSqlDatabase::addDatabase(driver, QUuid::createUuid().toString()))
{
}

Connection::~Connection()
{
    const QString name = m_handle.connectionName();
    m_handle = {};
    QSqlDatabase::removeDatabase(name);
}

} // namespace pulldesk
