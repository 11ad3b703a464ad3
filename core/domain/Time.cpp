#include "core/domain/Time.h"

#include "core/domain/Text.h"

#include <QLocale>
#include <QRegularExpression>
#include <QTimeZone>

#include <array>
#include <cmath>

namespace pulldesk {
namespace {

struct TimeUnit
{
    QStringView suffix;
    Duration length;
};

constexpr std::array timeUnits{TimeUnit{u"d", 24h}, TimeUnit{u"h", 1h}, TimeUnit{u"m", 1min}, TimeUnit{u"s", 1s},
                               TimeUnit{u"ms", 1ms}};
constexpr Duration longestDuration = std::chrono::days(3660);

QString twoUnits(const QString& major, qint64 minorCount, const QString& minorForm)
{
    return minorCount == 0 ? major : major + u' ' + minorForm.arg(minorCount);
}

} // namespace

QDateTime toDateTime(Instant instant)
{
    // Going by way of local time would ask the system for its zone each time.
    static const QDateTime epoch = QDateTime::fromMSecsSinceEpoch(0).toUTC();
    return epoch.addMSecs(instant.time_since_epoch().count());
}

Instant toInstant(const QDateTime& dateTime)
{
    return Instant(Duration(dateTime.toMSecsSinceEpoch()));
}

QString toIsoString(Instant instant)
{
    return toDateTime(instant).toString(Qt::ISODateWithMs);
}

QDate dayOf(Instant instant, const QTimeZone& zone)
{
    return toDateTime(instant).toTimeZone(zone).date();
}

QString formatMinute(Instant instant, const QTimeZone& zone)
{
    return toDateTime(instant).toTimeZone(zone).toString(u"yyyy-MM-dd HH:mm");
}

std::optional<Instant> earliest(std::initializer_list<std::optional<Instant>> times)
{
    std::optional<Instant> first;
    for (const auto& time : times) {
        if (time && (!first || time < first))
            first = time;
    }
    return first;
}

double toSeconds(Duration duration)
{
    return std::chrono::duration<double>(duration).count();
}

Result<Duration> parseDuration(QStringView text)
{
    static const QRegularExpression pattern(uR"(^(\d+(?:\.\d*)?|\.\d+)\s*(ms|s|m|h|d)?$)"_s);
    const auto match = pattern.match(text.trimmed().toString().toLower());
    if (!match.hasMatch()) {
        return Error{Tr::tr("\"%1\" is not a duration. Write seconds (0.5) or a number with a unit: 90s, 15m, 2h, 1d.")
                         .arg(text)};
    }
    const auto* unit = std::ranges::find(timeUnits, match.capturedView(2), &TimeUnit::suffix);
    const Duration length = unit == timeUnits.end() ? 1s : unit->length;
    const double milliseconds = match.captured(1).toDouble() * double(length.count());
    if (milliseconds > double(longestDuration.count()))
        return Error{Tr::tr("\"%1\" is too long: a duration is ten years at most.").arg(text)};
    return Duration(std::llround(milliseconds));
}

QString formatDuration(Duration duration)
{
    for (const TimeUnit& unit : timeUnits) {
        if (unit.length >= 1s && duration >= unit.length && duration % unit.length == 0ms)
            return QString::number(duration / unit.length) + unit.suffix.toString();
    }
    return QString::number(toSeconds(duration), 'f', QLocale::FloatingPointShortest) + u's';
}

QString describeDuration(Duration duration)
{
    using std::chrono::round;
    if (duration > 0ms && duration < 100ms)
        return Tr::tr("%1 ms").arg(duration.count());
    if (duration < 9950ms) {
        const double tenths = std::round(toSeconds(std::max(duration, 0ms)) * 10) / 10;
        return Tr::tr("%1 s").arg(QLocale().toString(tenths, 'f', QLocale::FloatingPointShortest));
    }
    const auto seconds = round<std::chrono::seconds>(duration);
    if (seconds < 1min)
        return Tr::tr("%1 s").arg(seconds.count());
    if (seconds < 1h)
        return twoUnits(Tr::tr("%1 min").arg(seconds / 1min), (seconds % 1min).count(), Tr::tr("%1 s"));
    if (const auto minutes = round<std::chrono::minutes>(duration); minutes < 24h)
        return twoUnits(Tr::tr("%1 h").arg(minutes / 1h), (minutes % 1h).count(), Tr::tr("%1 min"));
    const auto hours = round<std::chrono::hours>(duration);
    return twoUnits(counted(hours / 24h, Tr::tr("%1 day"), Tr::tr("%1 days")), (hours % 24h).count(), Tr::tr("%1 h"));
}

} // namespace pulldesk
