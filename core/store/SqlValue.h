#pragma once

#include "core/domain/Failure.h"
#include "core/domain/Hold.h"
#include "core/domain/Schedule.h"

#include <QVariant>

#include <stdexcept>

// How values are bound to statements and read back. Times are milliseconds, dates ISO 8601; enums are their keys.

namespace pulldesk {

/// A fault of the database itself. It unwinds the open transaction, and is caught where a command or a turn of the
/// engine began. Refusals that a person can cause are Results instead.
class StoreError : public std::runtime_error
{
public:
    StoreError(const QString& message, bool damaged, bool busy = false)
        : std::runtime_error(message.toStdString())
        , m_damaged(damaged)
        , m_busy(busy)
    {
    }

    QString message() const { return QString::fromUtf8(what()); }
    bool isDamage() const { return m_damaged; }
    /// Another connection kept the write lock for too long.
    bool isBusy() const { return m_busy; }

private:
    bool m_damaged;
    bool m_busy;
};

[[noreturn]] void refuseStoredValue(const QVariant& value);

/// Any number of ids as one parameter, for `IN (SELECT value FROM json_each(?))`.
struct IdList
{
    QString numbers; ///< With commas between them.

    friend bool operator==(const IdList&, const IdList&) = default;
};

QVariant toSql(const QString& text);
/// For the same use as an IdList.
QVariant toSql(const QStringList& texts);
QVariant toSql(const QByteArray& bytes);
QVariant toSql(const QUrl& url);
QVariant toSql(const Schedule& schedule);
QVariant toSql(const Host& host);
QVariant toSql(const HoldScope& scope);
QVariant toSql(ErrorCode code);
QVariant toSql(Duration duration);
QVariant toSql(Instant instant);
QVariant toSql(QDate date);

void fromSql(const QVariant& value, QVariant& any);
void fromSql(const QVariant& value, QString& text);
void fromSql(const QVariant& value, QByteArray& bytes);
void fromSql(const QVariant& value, QUrl& url);
void fromSql(const QVariant& value, Schedule& schedule);
void fromSql(const QVariant& value, Host& host);
void fromSql(const QVariant& value, HoldScope& scope);
void fromSql(const QVariant& value, ErrorCode& code);
void fromSql(const QVariant& value, Duration& duration);
void fromSql(const QVariant& value, Instant& instant);
void fromSql(const QVariant& value, QDate& date);

template<typename T>
concept Number = std::integral<T> ||(std::is_enum_v<T> && !Keyed<T>);

template<Number T>
QVariant toSql(T number)
{
    if constexpr (std::is_same_v<T, bool>)
        return number;
    else
        return qint64(number);
}

template<Number T>
void fromSql(const QVariant& value, T& number)
{
    number = T(value.toLongLong());
}

template<Keyed E>
QVariant toSql(E value)
{
    return keyOf(value);
}

template<Keyed E>
void fromSql(const QVariant& value, E& choice)
{
    const auto found = fromKey<E>(value.toString());
    if (!found)
        refuseStoredValue(value);
    choice = *found;
}

template<typename Tag>
QVariant toSql(Id<Tag> id)
{
    return id.value;
}

template<typename Tag>
void fromSql(const QVariant& value, Id<Tag>& id)
{
    id.value = value.toLongLong();
}

template<typename Tag>
QVariant toSql(const QList<Id<Tag>>& ids)
{
    QByteArray numbers;
    for (const Id<Tag> id : ids)
        numbers.append(QByteArray::number(id.value)).append(',');
    numbers.chop(1);
    return QVariant::fromValue(IdList{QString::fromLatin1(numbers)});
}

template<typename T>
QVariant toSql(const std::optional<T>& value)
{
    return value ? toSql(*value) : QVariant();
}

template<typename T>
void fromSql(const QVariant& value, std::optional<T>& maybe)
{
    if (value.isNull())
        maybe.reset();
    else
        fromSql(value, maybe.emplace());
}

template<typename... Values>
QVariantList sqlValues(const Values&... values)
{
    return {toSql(values)...};
}

} // namespace pulldesk
