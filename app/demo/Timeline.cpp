#include "app/demo/Timeline.h"

#include <QDateTime>

#include <algorithm>
#include <array>

namespace pulldesk::demo {

int revisionAt(Duration age)
{
    constexpr std::array<Duration, 3> revisedAfter{25s, 3min, 10min};
    return int(1 + std::ranges::count_if(revisedAfter, [age](Duration due) { return due <= age; }) + age / 24h);
}

QDate todayOf(const Clock& clock)
{
    return dayOf(clock.now(), clock.zone());
}

} // namespace pulldesk::demo
