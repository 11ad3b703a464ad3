#pragma once

#include "core/domain/Result.h"
#include "core/domain/Time.h"

#include <QDate>
#include <QList>
#include <QTimeZone>

#include <variant>

namespace pulldesk {

/// A file on disk, by its absolute path, or by one relative to the folder of the table.
struct FileLink
{
    QString path;
};

using Value = std::variant<std::monostate, QString, qint64, bool, Instant, FileLink, QDate>;

/// Whether a workbook's column goes on paper. One that does not, such as a link or a hash, is still in the file: past
/// the print area, or folded away if a printed column follows it.
enum class Printed { Yes, No };

struct Column
{
    QString key;   ///< For JSON.
    QString title; ///< For people.
    Printed printed = Printed::Yes;
};

struct Table
{
    QString name;
    QList<Column> columns;
    QList<QList<Value>> rows; ///< A short row ends in empty cells.
    QString title;            ///< At the head of each printed page; empty for the name.
};

/// Writes .xlsx, .csv or .json, as the extension says. The file appears whole or not at all, and no text becomes a
/// formula or keeps a control code. Spreadsheets show times in `zone`; JSON has them in UTC.
Result<void> writeTable(const Table& table, const QString& path, const QTimeZone& zone);

} // namespace pulldesk
