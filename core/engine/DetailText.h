#pragma once

#include "core/domain/Document.h"
#include "core/domain/History.h"

// A document's details as text, in which form the history keeps them.

namespace pulldesk {

class AccountStore;

/// Those that are part of DocumentDetails.
QList<Subject> detailSubjects();

QString textOf(const DocumentDetails& details, Subject subject, AccountStore& accounts);
/// The reverse. It fails for an account that is gone.
Result<void> setFromText(DocumentDetails& details, Subject subject, const QString& text, AccountStore& accounts);

} // namespace pulldesk
