#pragma once

#include "core/domain/Keys.h"
#include "core/domain/Result.h"

namespace pulldesk {

enum class DocumentType { Rfi, Submittal, ChangeOrder, PayApp, DrawingSet, Takeoff, Specification, Other };

constexpr auto keysOf(DocumentType)
{
    return std::array{"RFI",         "SUBMITTAL", "CHANGE_ORDER",  "PAY_APP",
                      "DRAWING_SET", "TAKEOFF",   "SPECIFICATION", "OTHER"};
}

/// "Change order".
QString displayName(DocumentType type);

/// "Change Orders". Never translated, as it is part of stored paths.
QString folderName(DocumentType type);

/// Reads a type as people write it: "CHANGE_ORDER", "Change Order", "CO", "Drawings".
Result<DocumentType> parseDocumentType(QStringView text);

/// For the lists that programs read, in which a type keeps its place: new ones come last.
QList<DocumentType> typesInStableOrder();

} // namespace pulldesk
