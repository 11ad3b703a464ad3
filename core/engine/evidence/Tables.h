#pragma once

#include "core/engine/desk/Queries.h"
#include "core/registers/Table.h"

// What the exports and the closeout pack put in their rows and columns.

namespace pulldesk {

/// People read "Change order"; programs read "CHANGE_ORDER".
enum class Audience { People, Programs };

/// The cell that says where a revision's file is.
using FileOf = std::function<Value(const Revision&)>;

Table registerTable(const QList<DocumentRow>& rows, Audience audience, const FileOf& fileOf);
Table deadLetterTable(const Queries& queries, const QList<DeadLetterId>& ids, Audience audience);
/// Of `events`, it takes those of these documents.
Table historyTable(const Queries& queries, const QList<DocumentId>& ids, const QList<DeadLetterEvent>& events,
                   Audience audience, const FileOf& fileOf);

Value dateCell(QDate date);

/// The number of columns, if none has this key.
qsizetype indexOfColumn(const Table& table, const QString& key);

/// Each dead letter's latest dismissal, whether or not it was undone.
QHash<DeadLetterId, Signature> latestDismissals(const Queries& queries);

/// How a revision came: "Pulled", "Supplied by hand".
QString describeSource(RevisionSource source);

} // namespace pulldesk
