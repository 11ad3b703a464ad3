#pragma once

#include "core/domain/Time.h"

class QSettings;

namespace pulldesk::ui {

/// When the person last looked at what came in. Coming back within an hour is the same visit, also after a restart.
class Visits
{
public:
    explicit Visits(QSettings& preferences)
        : m_preferences(preferences)
    {
    }

    /// The end of the visit before the one that would go on, or begin, at `now`. None before the first.
    std::optional<Instant> previous(Instant now) const;
    void arrive(Instant now);
    void leave(Instant now);

private:
    std::optional<Instant> read(QLatin1StringView key) const;

    QSettings& m_preferences;
};

} // namespace pulldesk::ui
