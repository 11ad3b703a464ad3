#pragma once

#include "core/domain/Document.h"
#include "core/domain/Openness.h"

namespace pulldesk {

/// In a log, a document that belongs to no vendor's record is a record by itself, under its own id negated.
using RecordId = Id<struct RecordTag>;

/// An RFI, a submittal, a change order or a pay application at a vendor, whatever files it has.
struct RecordEntry
{
    RecordId id;
    QString project;
    QString account; ///< Its name. Empty once it is removed.
    DocumentType type = DocumentType::Other;
    QString number;
    QString title;
    IssuerFacts facts;
    QUrl webPage;
    bool listed = true;               ///< False once the vendor's list no longer has it.
    QString caveat;                   ///< What is missing of it, and why.
    std::optional<Instant> checkedAt; ///< When its list was last read to its end.
    QList<DocumentId> files;
    bool isExpected = false; ///< A document by itself that has no file yet.
    bool isFollowed = true; ///< False once its project is closed or its watch has ended, as its facts then stand still.

    QString name() const { return (number + u' ' + title).trimmed(); }
    bool isOpen(const ClosedStatuses& closed) const
    {
        return listed && isFollowed && (hasWorkflow(type) ? !closed.contains(facts.status) : isExpected);
    }
    /// Zero unless it is open, and was due before `today`.
    qint64 daysOverdue(const ClosedStatuses& closed, QDate today) const
    {
        return isOpen(closed) ? std::max<qint64>(0, facts.dueOn.daysTo(today)) : 0;
    }
};

enum class Progression { Any, Open, Overdue };

struct RecordFilter
{
    std::optional<QString> project;
    std::optional<DocumentType> type;
    QString text;               ///< Every word must occur in the number, title or the issuer's facts.
    bool withDocuments = false; ///< Also those that are records by themselves.
    Progression progression = Progression::Any;
    ClosedStatuses closed;

    friend bool operator==(const RecordFilter&, const RecordFilter&) = default;
};

enum class RecordKey {
    Name,
    Title,
    Project,
    Label,
    Status,
    IssuedOn,
    DueOn,
    BallInCourt,
    Discipline,
    Category,
    Account,
    Files
};

} // namespace pulldesk
