#pragma once

#include "core/engine/evidence/Exports.h"

// Revisions on their way to somebody else, with a cover list that holds no link and no note.

namespace pulldesk {

/// "New", or "Replaces Rev B".
QString describeNews(const RevisionRow& row);
/// Its document's status if it is the latest stored, and else "Superseded by Rev D".
QString describeStanding(const RevisionRow& row);

/// The list alone, as the other exports are written. `title` says which revisions these are.
Result<ExportReport> exportRevisions(Desk& desk, const QList<RevisionId>& ids, const QString& title,
                                     const QString& path);

/// What can be sent of some revisions.
struct Outgoing
{
    QStringList files;
    QStringList leftOut;   ///< Those whose file is gone or is not what was stored, by name.
    qint64 notCurrent = 0; ///< Among the files.

    /// What a person should know before they send it; empty if all is well.
    QString warning() const;
};

/// Their files where they lie in the archive. It looks at each, so it blocks.
Result<Outgoing> gatherFiles(Desk& desk, const QList<RevisionId>& ids);

/// A zip of the files, each checked against its hash, and of the list, which names what was left out.
Result<Outgoing> writeTransmittal(Desk& desk, const QList<RevisionId>& ids, const QString& title, const QString& path);

} // namespace pulldesk
