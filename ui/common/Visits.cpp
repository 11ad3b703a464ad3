#include "ui/common/Visits.h"

#include "core/domain/Text.h"

#include <QSettings>

namespace pulldesk::ui {
namespace {

constexpr auto lastLookKey = "overview/lastLook"_L1;
constexpr auto previousVisitKey = "overview/previousVisit"_L1;
constexpr Duration breakBetweenVisits = 1h;

} // namespace

std::optional<Instant> Visits::read(QLatin1StringView key) const
{
    const QDateTime time = m_preferences.value(key).toDateTime();
    return time.isValid() ? std::optional(toInstant(time)) : std::nullopt;
}

std::optional<Instant> Visits::previous(Instant now) const
{
    const auto lastLook = read(lastLookKey);
    return lastLook && now - *lastLook > breakBetweenVisits ? lastLook : read(previousVisitKey);
}

void Visits::arrive(Instant now)
{
    if (const auto before = previous(now))
        m_preferences.setValue(previousVisitKey, toDateTime(*before));
    leave(now);
}

void Visits::leave(Instant now)
{
    m_preferences.setValue(lastLookKey, toDateTime(now));
}

} // namespace pulldesk::ui
