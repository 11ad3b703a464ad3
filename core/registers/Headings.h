#pragma once

#include "core/domain/DocumentType.h"
#include "core/domain/Field.h"
#include "core/registers/Workbook.h"

#include <QStringList>

namespace pulldesk {

/// How far a heading alone can be trusted.
enum class Certainty {
    Sure,  ///< "Document no.", "Title", "Issue date".
    Plain, ///< Says the field, but not of what: "Number".
    Weak,  ///< Often means something else: "No.", "Description", "Date".
    Loose, ///< Only the cells can tell: "Drawing", "ID", "Folder link".
};

/// What a column's heading says that the column holds.
struct Heading
{
    Field field = Field::Url;
    qsizetype rank = 0; ///< Of two headings for one field, the lower is the likelier.
    Certainty certainty = Certainty::Sure;
    std::optional<DocumentType> subject; ///< The kind of document that it names, as "RFI no." does.

    bool isLoose() const { return certainty == Certainty::Loose; }
    /// Whether the words are unlikely in a document's own row, as "Plan" and "Issued" are not.
    bool marksHeader() const;
};

bool isIssuerFact(Field field);

/// A heading on one line, cut to a length that can be shown.
QString headingText(const Cell& cell);

/// The words of a heading run together, without case, accents, punctuation and remarks in brackets.
QString headingKey(QStringView text);

std::optional<Heading> recognizeHeading(QStringView text);

/// Whether a cell ends in a colon, as "Project:" does in a title block.
bool isLabel(const Cell& cell);

/// The document type that a cell of any length names.
std::optional<DocumentType> typeNamedBy(QStringView text);

/// How much a row looks like a header: the number of fields that it names. A row that shows a web address is no header,
/// and neither is a title such as "Project: Depot Street", which names one field that is not the URL.
qsizetype headerScore(const QStringList& texts);

} // namespace pulldesk
