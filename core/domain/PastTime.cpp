#include "core/domain/PastTime.h"

#include "core/domain/Text.h"

#include <QRegularExpression>

namespace pulldesk {

Instant edgeOf(QDate day, DayEdge edge, const QTimeZone& zone)
{
    return toInstant(edge == DayEdge::Start ? day.startOfDay(zone) : day.endOfDay(zone));
}

Result<Instant> parsePastTime(QStringView text, DayEdge edge, Instant now, const QTimeZone& zone)
{
    // As seconds, "2026" and "20260303" would be read without complaint, and wrongly.
    static const QRegularExpression bareDate(uR"(\A(?:19|20)\d\d(?:\d{4})?\z)"_s);
    const QString given = text.trimmed().toString().toUpper();
    const QDate today = dayOf(now, zone);
    if (given == "TODAY"_L1 || given == "YESTERDAY"_L1)
        return edgeOf(given == "TODAY"_L1 ? today : today.addDays(-1), edge, zone);
    if (const QDate day = QDate::fromString(given, Qt::ISODate); day.isValid() && day.toString(Qt::ISODate) == given)
        return edgeOf(day, edge, zone);
    if (QDateTime time = QDateTime::fromString(given, Qt::ISODateWithMs); time.isValid()) {
        if (time.timeSpec() == Qt::LocalTime)
            time.setTimeZone(zone);
        return toInstant(time);
    }
    if (const auto back = parseDuration(text); back && !given.contains(bareDate))
        return now - *back;
    return Error{Tr::tr("\"%1\" is not a time. Write 2026-03-31, 2026-03-31T14:00, yesterday, or how long ago: 2h, 7d.")
                     .arg(text)};
}

} // namespace pulldesk
