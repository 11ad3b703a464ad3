#pragma once

#include "core/registers/Columns.h"
#include "core/registers/ReadingChoices.h"

namespace pulldesk {

/// Where the details of one sheet's documents are. Columns count from 0.
struct Layout
{
    std::optional<qsizetype> headerRow; ///< An index into Sheet::rows, not a row number.
    QMap<Field, qsizetype> columns;
    QList<Field> chosen;            ///< Those whose column a person chose.
    QMap<qsizetype, QString> names; ///< Of every column that is not empty.

    QList<qsizetype> issueColumns; ///< A column of links for each issue, the oldest first, labelled with revisions.
    QMap<DocumentType, qsizetype> numberColumns; ///< Where rows of a type have a number column of their own.
    qsizetype sectionColumn = -1;                ///< The specification section within which the numbers count.
    QList<qsizetype> folderColumns;              ///< Those that say whether a row is a folder.
    QMap<Field, DateOrder> dateOrders;

    bool isOwnExport = false;
    bool hasLinkHeading = false;  ///< Text in the column of links is then meant as a link.
    bool hasClearNumbers = false; ///< Enough to list expected documents without any link.
    qsizetype entries = 0;

    QStringList remarks;
    QString question;

    /// -1, which is a blank cell in any row, for a field without a column.
    qsizetype column(Field field) const { return columns.value(field, -1); }
    bool uses(qsizetype column) const;
    /// Keeps the first question.
    void ask(const QString& text);
};

/// Where two columns have one heading and other cells: asks which to take, or for a fact of the issuer remarks on it.
void compareNamesakes(Field field, const ColumnProfile& taken, const ColumnProfile& rival, Layout& layout);

/// Takes the columns that a person chose where the sheet has them, and finds the others.
Layout layOut(const Sheet& sheet, const ReadingChoices& choices);

} // namespace pulldesk
