#pragma once

#include "core/engine/evidence/Pack.h"
#include "core/engine/evidence/Verify.h"

namespace pulldesk {

/// What the database knows to be lacking in a project, whose documents these are: failures, dismissed ones included,
/// documents that were never pulled or are overdue, and vendors' lists that were not read in full.
QList<Gap> knownGaps(const Queries& queries, const QString& project, const QList<DocumentRow>& documents,
                     const PackOptions& options = {});

/// What the pack may lack if the document's pull fails.
QString consequenceOfFailure(const Document& document, bool hasRevision);

/// What is known today to be left out of a project's lists at the vendors.
QList<Gap> gapsOfCaveats(const Queries& queries, const QString& project, const PackOptions& options);

/// A vendor's list that has never been read to its end.
Gap gapOfUnreadList(const Document& list);

Gap gapOf(const Document& document, const FileFault& fault);

} // namespace pulldesk
