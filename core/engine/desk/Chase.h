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
    QList<DocumentId> expected;
    std::optional<Instant> chasedAt; ///< The last time, once all of its documents have been chased.

    qsizetype size() const { return letters.size() + expected.size(); }
};

/// For each project, one letter for its dead letters, and one for the expected documents that each party owes.
QList<Chase> draftChases(const Queries& queries, const QList<DeadLetterId>& letters, const QList<DocumentId>& expected);

/// The same for all that is worth chasing: overdue expected documents, and open dead letters that a sender can mend.
QList<Chase> draftDueChases(const Queries& queries);

} // namespace pulldesk
