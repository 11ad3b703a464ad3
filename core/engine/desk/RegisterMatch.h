#pragma once

#include "core/domain/RegisterRow.h"
#include "core/store/DocumentStore.h"
#include "core/store/HistoryStore.h"

namespace pulldesk {

/// What a row of a register turns out to be.
struct RowMatch
{
    enum class Kind {
        New,
        Known,   ///< It gives `document` its details, and perhaps a new link.
        Listed,  ///< `document` stands for it already, and takes no details from it.
        Repeat,  ///< Of the row at the index `earlierRow`.
        Old,     ///< It has a link or a revision that `document` has left behind.
        Removed, ///< A person has removed `document`.
    };

    Kind kind = Kind::New;
    std::optional<DocumentId> document; ///< For a new row: one whose adding was undone, and that had its link.
    qsizetype earlierRow = 0;
    bool isDoubtful = false; ///< Another row or document has its number, and may be the same document.
    std::optional<DocumentId> namesake;
    QList<DocumentId> formats; ///< For a listed row: the files of its number and title, which all await its revision.
    bool keepsEdition = false; ///< Its label is that of bytes which its link no longer serves.
};

/// A match for each row, in time that grows with their number and no faster. The rows have the project and the type
/// that a new document would get.
QList<RowMatch> matchRegister(const QList<RegisterRow>& rows, const QList<KnownDocument>& documents,
                              const QList<FormerLink>& formerLinks);

} // namespace pulldesk
