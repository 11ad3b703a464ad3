#pragma once

#include "core/domain/Result.h"
#include "core/domain/Time.h"

#include <QTimeZone>

namespace pulldesk {

/// Which moment a whole day stands for: "since the 3rd" takes it in from its start, and "as of the 3rd" to its end.
enum class DayEdge { Start, End };

Instant edgeOf(QDate day, DayEdge edge, const QTimeZone& zone);

/// ISO 8601, a date, "today", "yesterday", or a duration back from `now`. What names no offset is in `zone`.
Result<Instant> parsePastTime(QStringView text, DayEdge edge, Instant now, const QTimeZone& zone);

} // namespace pulldesk
