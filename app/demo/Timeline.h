#pragma once

#include "core/domain/Clock.h"

#include <QDate>

namespace pulldesk::demo {

/// For this long after the demo has opened, its register's files come slowly enough to be watched.
inline constexpr Duration slowStart = 1min;

/// The revision, from 1, of a document that keeps changing, when the demo has been open for `age`. The second comes
/// after 25 seconds, the third after 3 minutes, the fourth after 10, and then one more every 24 hours.
int revisionAt(Duration age);

QDate todayOf(const Clock& clock);

} // namespace pulldesk::demo
