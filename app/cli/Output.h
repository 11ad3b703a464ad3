#pragma once

#include "core/domain/Text.h"

#include <QJsonArray>
#include <QJsonObject>
#include <functional>

namespace pulldesk::cli {

/// A field of a JSON record, and its heading in a table for people.
struct Heading
{
    const char* key;
    QString title;
};

/// A field of a record that is too long to be built as a whole.
struct LongList
{
    QString key;
    qsizetype size = 0;
    std::function<QJsonObject(qsizetype)> item;

    QJsonArray toArray() const;
};

/// Standard output, which gets either one JSON value or text for people; and standard error.
class Output
{
public:
    enum class Format { Text, Json };

    explicit Output(Format format);

    /// Each of these is a command's result.
    void result(const QJsonObject& record, const QString& forPeople);
    void result(const QJsonObject& record, const QList<LongList>& lists, const QString& forPeople);
    void list(const QJsonArray& records, const QList<Heading>& columns, const QString& ifEmpty);

    /// Only for people.
    void say(const QString& text);
    void table(const QJsonArray& records, const QList<Heading>& columns);

    /// These go to standard error, in either format.
    void warn(const QString& message);
    void prompt(const QString& text);
    /// One line that is written over, and only where a person is watching. Empty text removes it.
    void progress(const QString& text);

private:
    Format m_format;
    bool m_showsProgress;
    qsizetype m_progressWidth = 0;
};

template<typename Items, typename ToJson>
QJsonArray jsonArray(const Items& items, ToJson toJson)
{
    QJsonArray array;
    for (const auto& item : items)
        array << toJson(item);
    return array;
}

} // namespace pulldesk::cli
