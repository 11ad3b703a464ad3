#include "core/store/PostgresLiteral.h"

#include "core/domain/Text.h"
#include "core/store/Dialect.h"
#include "core/store/SqlValue.h"

#include <QSqlDriver>
#include <QSqlField>

namespace pulldesk {
namespace {

using LiteralType = PostgresLiteral::Type;

LiteralType typeOf(const QVariant& value)
{
    if (value.isNull())
        return LiteralType::Null;
    switch (value.typeId()) {
    case QMetaType::Bool:
        return LiteralType::Boolean;
    case QMetaType::QString:
        return LiteralType::Text;
    case QMetaType::QByteArray:
        return LiteralType::Bytes;
    default:
        return LiteralType::Number;
    }
}

QString escapedText(const QString& text, const QSqlDriver& driver)
{
    QSqlField field({}, QMetaType::fromType<QString>());
    field.setValue(toSql(storableText(text)));
    return driver.formatValue(field);
}

QString hexOf(const QVariant& bytes)
{
    return R"(\x)"_L1 + QString::fromLatin1(bytes.toByteArray().toHex());
}

QString elementOf(const QVariant& value)
{
    switch (typeOf(value)) {
    case LiteralType::Null:
        return u"NULL"_s;
    case LiteralType::Text:
        return u'"' + value.toString().replace(u'\\', R"(\\)"_L1).replace(u'"', R"(\")"_L1) + u'"';
    case LiteralType::Bytes:
        return u'\\' + hexOf(value);
    default:
        return value.toString();
    }
}

PostgresLiteral arrayWith(LiteralType type, const QString& elements, const QSqlDriver& driver)
{
    PostgresLiteral array{type, true, escapedText(u'{' + elements + u'}', driver)};
    array.text += "::"_L1 + array.typeName();
    return array;
}

} // namespace

PostgresLiteral PostgresLiteral::of(const QVariant& value, const QSqlDriver& driver)
{
    if (value.metaType() == QMetaType::fromType<IdList>())
        return arrayWith(Type::Number, value.value<IdList>().numbers, driver);
    if (value.typeId() == QMetaType::QStringList) {
        QStringList elements;
        for (const QString& text : value.toStringList())
            elements << elementOf(toSql(text));
        return arrayWith(Type::Text, elements.join(u','), driver);
    }
    switch (const Type type = typeOf(value)) {
    case Type::Null:
        return {};
    case Type::Text:
        return {type, false, escapedText(value.toString(), driver)};
    case Type::Bytes:
        return {type, false, u'\'' + hexOf(value) + "'::bytea"_L1};
    default:
        return {type, false, value.toString()};
    }
}

PostgresLiteral PostgresLiteral::arrayOf(const QVariantList& values, const QSqlDriver& driver)
{
    const auto typed = std::ranges::find(values, false, &QVariant::isNull);
    if (typed == values.end())
        return {};
    QStringList elements;
    for (const QVariant& value : values)
        elements << elementOf(value);
    return arrayWith(typeOf(*typed), elements.join(u','), driver);
}

QString PostgresLiteral::typeName() const
{
    constexpr std::array names{"unknown"_L1, "boolean"_L1, "bigint"_L1, "text"_L1, "bytea"_L1};
    return names.at(std::size_t(type)) + QString(isArray ? u"[]"_s : QString());
}

} // namespace pulldesk
