#pragma once

#include <QStringList>

// The stores and the schema are written once, in SQLite's dialect. All that PostgreSQL says otherwise is here.

namespace pulldesk {

/// A statement of a store, or one that makes a table or a trigger. Its parameters stay as they are.
QString toPostgres(QString sql);

/// Makes an INSERT, UPDATE or DELETE run once for each element of arrays, which take the place of its parameters. Those
/// that are `alwaysNull` drop out, as a null has no type.
QString overArrays(const QString& sql, const QList<bool>& alwaysNull);

/// For a statement that makes an index; empty if a team does without it. `rowId` is the column with which SQLite
/// silently ends each of the table's.
QString indexForPostgres(const QString& sql, const QString& rowId);

/// They make those of SQLite's functions that the stores use.
QStringList postgresFunctions();

/// Whether a column of this name holds TRUE or FALSE, which SQLite keeps as numbers.
bool isFlag(const QString& column);

/// PostgreSQL's text has no room for a zero character, or for half of a pair of surrogates.
QString storableText(QString text);

} // namespace pulldesk
