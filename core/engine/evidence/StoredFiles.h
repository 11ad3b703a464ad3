#pragma once

#include "core/engine/evidence/Verify.h"

// Reading the archive from outside the engine, which may be moving its files at the same time.

namespace pulldesk {

/// Takes the pieces of a file until it returns false. An `offset` of 0 starts the file, perhaps anew.
using PieceTaker = std::function<bool(qint64 offset, const QByteArray& piece)>;

/// Reads a revision's file, wherever a newer revision has moved it, and says what is wrong with it, if anything. Only
/// without a fault were the pieces its content. Once `take` has returned false, the result means nothing. The error
/// is for an archive that is not there.
Result<std::optional<FileFault>> readStoredFile(const Desk& desk, const ArchiveFolder& archive, Revision revision,
                                                const PieceTaker& take);

/// A current revision with its file's new condition, if reading it has shown what the database does not know.
std::optional<Revision> withNewCondition(const Desk& desk, Revision revision, const std::optional<FileFault>& fault);

/// The revision as the database has it now.
Revision refreshed(const Desk& desk, const Revision& revision);

/// Whether an engine may be renaming the document's files, or was cut short while it did.
bool isBeingPublished(const Desk& desk, DocumentId document);

/// `path` relative to `folder`, if it is that folder or lies in it. Links are followed, and neither need exist.
std::optional<QString> pathWithin(const QString& folder, const QString& path);

/// Refuses the path of a stored revision.
Result<void> checkNotStored(const Desk& desk, const QString& path);

} // namespace pulldesk
