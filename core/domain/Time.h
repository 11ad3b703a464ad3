#pragma once

#include "core/domain/Result.h"

#include <QDateTime>

#include <chrono>

namespace pulldesk {

using namespace std::chrono_literals;

using Duration = std::chrono::milliseconds;
using Instant = std::chrono::sys_time<Duration>;

/// In UTC.
QDateTime toDateTime(Instant instant);
Instant toInstant(const QDateTime& dateTime);

/// ISO 8601 in UTC, with milliseconds.
QString toIsoString(Instant instant);

QDate dayOf(Instant instant, const QTimeZone& zone);
/// "2026-03-31 14:00".
QString formatMinute(Instant instant, const QTimeZone& zone);

/// The earliest of those that are set.
std::optional<Instant> earliest(std::initializer_list<std::optional<Instant>> times);

double toSeconds(Duration duration);

/// Seconds ("0.5") or a number with a unit ("250ms", "90s", "15m", "2h", "1d"); ten years at most.
Result<Duration> parseDuration(QStringView text);

/// The shortest exact form that parseDuration() reads.
QString formatDuration(Duration duration);

/// For people, rounded to two units: "0.4 s", "1 min 30 s", "2 days".
QString describeDuration(Duration duration);

} // namespace pulldesk
