#pragma once

#include "core/registers/Register.h"

#include <QByteArray>
#include <QMap>
#include <QStringList>

namespace pulldesk::samples {

using Parts = QMap<QByteArray, QByteArray>;

struct SheetXml
{
    QByteArray name;
    QByteArray content; ///< What goes inside <worksheet>.
    QByteArray state = "visible";
};

/// The parts of a workbook. Every sheet has the hyperlink relationships "web", to https://h.test/linked.pdf,
/// "disk" and "relative". Style 1 is 000, style 2 is 0.00, style 3 is the short date and style 4 is struck through.
Parts workbookParts(const QList<SheetXml>& sheets, const QByteArray& sharedStrings = {});

/// The <sheetData> for lines of cells between bars. "B>b.pdf" is the label B on a link to https://h.test/b.pdf.
QByteArray grid(const QByteArray& lines);

QByteArray zipped(const Parts& parts);
QByteArray unzipped(const QByteArray& archive, const char* part);

/// What importing a file gives: a line "row|url|type|project|number|title" for each document, with the account and
/// schedule where there are any, then "row skipped: reason"; or only "refused: reason" or "asked: question".
QStringList imported(const QByteArray& file, const ReadingChoices& choices = {});

/// The reading of a file. A refusal is given as the question "refused: reason".
Register registerIn(const QByteArray& file, const ReadingChoices& choices = {});

} // namespace pulldesk::samples
