#include "core/registers/ReadingChoices.h"

#include "core/domain/Text.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pulldesk {

QString toText(const ReadingChoices& choices)
{
    QJsonObject columns;
    for (const auto& [field, heading] : choices.columns.asKeyValueRange())
        columns.insert(keyOf(field), heading);
    QJsonObject object{{u"sheets"_s, QJsonArray::fromStringList(choices.sheets)}, {u"columns"_s, columns}};
    if (choices.dateOrder)
        object.insert(u"date_order"_s, keyOf(*choices.dateOrder));
    return QString::fromUtf8(QJsonDocument(object).toJson(QJsonDocument::Compact));
}

ReadingChoices choicesFromText(const QString& text)
{
    const QJsonObject object = QJsonDocument::fromJson(text.toUtf8()).object();
    ReadingChoices choices{.sheets = object[u"sheets"].toVariant().toStringList(),
                           .dateOrder = fromKey<DateOrder>(object[u"date_order"].toString())};
    for (const Field field : allOf<Field>()) {
        if (const QJsonValue heading = object[u"columns"][keyOf(field)]; heading.isString())
            choices.columns.insert(field, heading.toString());
    }
    return choices;
}

} // namespace pulldesk
