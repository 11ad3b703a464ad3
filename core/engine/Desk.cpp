#include "core/engine/Desk.h"

#include "core/domain/Text.h"

#include <QDir>

namespace pulldesk {

Desk::Desk(const DataFolder& folder, const Clock& clock, const QString& actor)
    : m_context{folder, clock, actor}
{
    m_context.stores.database.setCache(Database::Cache::Large);
}

void Desk::spareMemory()
{
    m_context.stores.database.setCache(Database::Cache::Small);
}

bool Desk::catchUpSearch()
{
    SearchIndex& index = m_context.stores.searchIndex;
    if (!index.isBehind())
        return true;
    index.catchUp();
    return !index.isBehind();
}

QString Desk::currentUser()
{
    for (const QString& name :
         {qEnvironmentVariable("USERNAME"), qEnvironmentVariable("USER"), QDir::home().dirName()}) {
        if (!name.isEmpty())
            return singleLine(name);
    }
    return Tr::tr("someone");
}

} // namespace pulldesk
