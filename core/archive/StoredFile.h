#pragma once

#include "core/archive/ArchiveFolder.h"
#include "core/archive/FileSystem.h"

namespace pulldesk {

// Whether a current revision's file is still what was stored. These functions block.

/// Goes by size and time alone, so the condition has no stamp where only hashing can tell.
FileCondition glanceAt(const ArchiveFolder& archive, const Revision& revision);
/// Hashes the file if its size or time has changed. `earlier` are the document's other revisions.
FileCondition examine(const ArchiveFolder& archive, const Revision& revision, const QList<Revision>& earlier);
/// Glances at each, and returns those whose condition is new, with it.
QList<Revision> survey(const ArchiveFolder& archive, const QList<Revision>& revisions);
/// The same for the current ones of `all`, in a folder that is new to us. As that may be an old copy, a file that
/// could be an earlier revision is hashed, and so is one that was not intact.
QList<Revision> surveyNewFolder(const ArchiveFolder& archive, const QList<Revision>& all);

} // namespace pulldesk
