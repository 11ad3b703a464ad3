#pragma once

#include <QVariant>

class QSqlDriver;

namespace pulldesk {

/// A value as PostgreSQL reads it within a statement.
struct PostgresLiteral
{
    enum class Type : char { Null, Boolean, Number, Text, Bytes };

    static PostgresLiteral of(const QVariant& value, const QSqlDriver& driver);
    /// The values are of one type, or null. If all are null, so is the array.
    static PostgresLiteral arrayOf(const QVariantList& values, const QSqlDriver& driver);

    bool isNull() const { return type == Type::Null; }
    QString typeName() const;

    Type type = Type::Null;
    bool isArray = false;
    QString text = QStringLiteral("NULL");
};

} // namespace pulldesk
