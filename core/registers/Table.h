#pragma once

#include "core/domain/Result.h"
#include "core/domain/Time.h"

#include <QList>
#include <QTimeZone>

#include <variant>

namespace pulldesk {

/// A file on disk, by its absolute path, or by one relative to the folder of the table.
struct FileLink
{
    QString path;
};

using Value = std::variant<std::monostate, QString, qint64, bool, Instant, FileLink>;

struct Column
{
    QString key;   ///< For JSON.
    QString title; ///< For people.
};

struct Table
{
    QString name;
    QList<Column> columns;
    QList<QList<Value>> rows; ///< A short row ends in empty cells.
};

/// Writes .xlsx, .csv or .json, as the extension says. The file appears whole or not at all, and no text becomes a
/// formula or keeps a control code. Spreadsheets show times in `zone`; JSON has them in UTC.
Result<void> writeTable(const Table& table, const QString& path, const QTimeZone& zone);

} // namespace pulldesk
