#include "core/engine/team/TeamTime.h"

#include "core/store/Stores.h"

namespace pulldesk {

QTimeZone scheduleZone(Stores& stores, const Clock& clock)
{
    if (!stores.database.team())
        return clock.zone();
    const QTimeZone zone(stores.settings.memo(Memo::ScheduleZone).toUtf8());
    return zone.isValid() ? zone : clock.zone();
}

} // namespace pulldesk
