#pragma once

#include "core/engine/desk/Queries.h"

// Letters that ask for missing documents. They leave the office, so they hold no note, no link and nothing that a
// server said, and each names the documents of one project only.

namespace pulldesk {

struct Chase
{
    Project project;
    QString party; ///< Who has the ball, where the register says so.
    QString role;  ///< Of the project's contact that fits best; empty if none does.
    QString subject;
    QString body;
    QList<DeadLetterId> letters;
    QList<DocumentId> documents;     ///< Those that are owed, or whose record is.
    qsizetype size = 0;              ///< Of its list.
    std::optional<Instant> chasedAt; ///< The last time, once all of its documents have been chased.
};

/// Whether its issuer has yet to send it, or the revision that a register names.
bool isOwed(const DocumentRow& row);

/// For each project, one letter for its dead letters, and one for what each party owes. A document that has failed
/// counts as its dead letter, and one that lacks nothing is passed over.
QList<Chase> draftChases(const Queries& queries, QList<DeadLetterId> letters, const QList<DocumentId>& documents);

/// One letter to each party that has the ball of some of these records, where they are open.
QList<Chase> draftRecordChases(const Queries& queries, const QList<RecordId>& records, const ClosedStatuses& closed);

/// The same for all that is worth chasing: overdue expected documents, and open dead letters that a sender can mend.
QList<Chase> draftDueChases(const Queries& queries);

} // namespace pulldesk
