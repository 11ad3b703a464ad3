#include "core/store/HoldStore.h"

#include "core/store/RowMappers.h"

namespace pulldesk {
namespace {

constexpr auto selectHolds = "SELECT scope, cause, reason, since, until, probes, bytes_needed FROM holds "_L1;

} // namespace

static void readFrom(Rows& rows, Hold& hold)
{
    rows.read(hold.scope, hold.cause, hold.reason, hold.since, hold.until, hold.probes, hold.bytesNeeded);
}

QList<Hold> HoldStore::all()
{
    return m_db.query(selectHolds + u"ORDER BY scope"_s).all<Hold>();
}

std::optional<Hold> HoldStore::find(const HoldScope& scope)
{
    return m_db.query(selectHolds + u"WHERE scope = ?"_s, scope).first<Hold>();
}

void HoldStore::save(const Hold& hold)
{
    m_db.execute(upsert(u"holds"_s, u"scope"_s, u"cause, reason, since, until, probes, bytes_needed"_s), hold.scope,
                 hold.cause, hold.reason, hold.since, hold.until, hold.probes, hold.bytesNeeded);
}

bool HoldStore::remove(const HoldScope& scope)
{
    return m_db.query(u"DELETE FROM holds WHERE scope = ?"_s, scope).changed() > 0;
}

void HoldStore::shiftDeadlines(Duration offset)
{
    m_db.execute(u"UPDATE holds SET since = since + ?, until = until + ?"_s, offset, offset);
}

} // namespace pulldesk
