#pragma once

#include "core/engine/evidence/Exports.h"
#include "core/engine/evidence/Progress.h"

// Revisions on their way to somebody else, with a cover list that holds no link and no note.

namespace pulldesk {

/// "New", or "Replaces Rev B".
QString describeNews(const RevisionRow& row);
/// Its document's status if it is the latest stored, and else "Superseded by Rev D".
QString describeStanding(const RevisionRow& row);

/// The list alone, as the other exports are written. `title` says which revisions these are.
Result<ExportReport> exportRevisions(Desk& desk, const QList<RevisionId>& ids, const QString& title,
                                     const QString& path);

/// What a person has chosen to send.
struct Selection
{
    QList<RevisionId> revisions;
    QList<DocumentId> documents; ///< Each stands for its current revision, if it has one.
};

/// What can be sent of it.
struct Outgoing
{
    QStringList files;
    QStringList leftOut;     ///< Those whose file is gone or is not what was stored, by name.
    QStringList notReceived; ///< Those that have no file yet.
    qint64 notCurrent = 0;   ///< Among the files, as is the next.
    qint64 payApplications = 0;

    /// What a person should know before they send it; empty if all is well.
    QString warning() const;
};

// These two record what they find wrong with a file, so that its document is no longer Current. They block.

/// The files where they lie in the archive.
Result<Outgoing> gatherFiles(Desk& desk, const Selection& selection);

/// A zip of the files, each checked against its hash, and of the list, which names what was left out.
Result<Outgoing> writeTransmittal(Desk& desk, const Selection& selection, const QString& title, const QString& path,
                                  const Progress& progress = {});

} // namespace pulldesk
