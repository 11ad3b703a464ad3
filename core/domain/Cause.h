#pragma once

#include "core/domain/DeadLetter.h"

namespace pulldesk {

struct DeadLetterGroup;

/// A failure as a document controller would put it.
struct Cause
{
    QString title;  ///< "Access denied".
    QString remedy; ///< What to do, and who can do it.
};

/// An obstacle decides alone, whatever the code. `subject` is what the failing documents are, if they are all alike:
/// "Submittals".
Cause causeOf(ErrorCode code, Obstacle obstacle, const QString& subject = {});
Cause causeOf(const Failure& failure, const QString& subject = {});
/// A finding's is "Finding: low confidence".
Cause causeOf(const DeadLetter& letter, const QString& subject = {});
/// For a group by cause.
Cause causeOf(const DeadLetterGroup& group);

/// What to ask of the document's sender, in a letter. Empty where the trouble is not theirs to mend.
QString requestToSender(const Failure& failure);

} // namespace pulldesk
