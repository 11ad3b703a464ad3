#pragma once

#include "core/engine/Desk.h"
#include "core/engine/evidence/Tables.h"

// Each of these writes .xlsx, .csv or .json, as the extension says. Spreadsheets get words for people; JSON
// gets the keys and codes of the command line. A stored document is never written over.

namespace pulldesk {

struct AccountReport;

struct ExportReport
{
    qint64 rows = 0;
    qint64 signedLinks = 0; ///< Different links in the file that may carry a signature.
};

/// What to tell a person who has written so many such links to a file. Empty for none.
QString signedLinksWarning(qint64 signedLinks);

FileOf fileInArchive(const Desk& desk);
Result<ExportReport> writeExport(const Desk& desk, Table table, const QString& path);

/// The documents with their current revisions, in the order given. The file imports back unchanged.
Result<ExportReport> exportRegister(Desk& desk, const QList<DocumentId>& ids, const QString& path);

Result<ExportReport> exportDeadLetters(Desk& desk, const QList<DeadLetterId>& ids, const QString& path);

/// The revisions, attempts and dead-letter events of the documents, oldest first.
Result<ExportReport> exportHistory(Desk& desk, const QList<DocumentId>& ids, const QString& path);

/// Always JSON, whatever the name.
Result<void> exportAccountReport(const Desk& desk, const AccountReport& report, const QString& path);

} // namespace pulldesk
