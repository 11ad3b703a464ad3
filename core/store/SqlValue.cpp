#include "core/store/SqlValue.h"

#include "core/domain/IssuerFacts.h"
#include "core/domain/Text.h"
#include "core/schedule/ScheduleText.h"

namespace pulldesk {

void refuseStoredValue(const QVariant& value)
{
    throw StoreError(Tr::tr("The database holds a value that Pulldesk never writes: \"%1\".").arg(value.toString()),
                     true);
}

// Qt would bind a null string or byte array as NULL.
QVariant toSql(const QString& text)
{
    return text.isNull() ? u""_s : text;
}

QVariant toSql(const QStringList& texts)
{
    return texts;
}

QVariant toSql(const QByteArray& bytes)
{
    return bytes.isNull() ? ""_ba : bytes;
}

QVariant toSql(const QUrl& url)
{
    return toSql(toText(url));
}

QVariant toSql(const Schedule& schedule)
{
    return formatSchedule(schedule);
}

QVariant toSql(const Host& host)
{
    return toSql(host.toString());
}

QVariant toSql(const HoldScope& scope)
{
    return toSql(scope.toString());
}

QVariant toSql(ErrorCode code)
{
    return code.toString();
}

QVariant toSql(Duration duration)
{
    return qint64(duration.count());
}

QVariant toSql(Instant instant)
{
    return toSql(instant.time_since_epoch());
}

void fromSql(const QVariant& value, QVariant& any)
{
    any = value;
}

void fromSql(const QVariant& value, QString& text)
{
    text = value.toString();
}

void fromSql(const QVariant& value, QByteArray& bytes)
{
    bytes = value.toByteArray();
}

void fromSql(const QVariant& value, QUrl& url)
{
    url = QUrl(value.toString());
}

void fromSql(const QVariant& value, Schedule& schedule)
{
    const auto parsed = parseSchedule(value.toString());
    if (!parsed)
        refuseStoredValue(value);
    schedule = *parsed;
}

void fromSql(const QVariant& value, Host& host)
{
    host = Host::fromString(value.toString());
}

void fromSql(const QVariant& value, HoldScope& scope)
{
    scope = HoldScope(value.toString());
}

void fromSql(const QVariant& value, ErrorCode& code)
{
    const auto parsed = ErrorCode::parse(value.toString());
    if (!parsed)
        refuseStoredValue(value);
    code = *parsed;
}

void fromSql(const QVariant& value, Duration& duration)
{
    duration = Duration(value.toLongLong());
}

void fromSql(const QVariant& value, Instant& instant)
{
    instant = Instant(Duration(value.toLongLong()));
}

QVariant toSql(QDate date)
{
    return toSql(formatDate(date));
}

void fromSql(const QVariant& value, QDate& date)
{
    date = QDate::fromString(value.toString(), Qt::ISODate);
}

} // namespace pulldesk
