#pragma once

#include "core/registers/Layout.h"

#include <QSet>

namespace pulldesk {

/// "Folder", in the languages of the headings.
bool isFolderWord(QStringView text);

/// Whether the text is what a list of files calls its rows: "Item", "File", "Folder".
bool isFileOrFolderWord(QStringView text);

/// Whether the text only says that there is nothing yet: "TBC", "n/a", "-".
bool isPlaceholder(QStringView text);

/// Whether a row begins as totals and footers do: "Total", "Page 1 of 2", "Signed:".
bool isFooter(const Row& row);

enum class UnlinkedRow {
    Expected,
    Unnumbered, ///< Describes a document, but nothing would tell it again.
    NoDocument, ///< A section heading, total, footer or stray cell.
};

/// Tells expected documents from the other rows without a link, by how the sheet's sure documents are numbered.
class UnlinkedRows
{
public:
    UnlinkedRows(const Sheet& sheet, const Layout& layout);

    /// `isDetached`: a blank row lies between this row and the last document.
    UnlinkedRow classify(const Row& row, QStringView number, bool isDetached) const;

private:
    qsizetype detailsIn(const Row& row) const;

    const Layout& m_layout;
    QSet<QString> m_shapes; ///< "A-9" for A-101.
};

} // namespace pulldesk
