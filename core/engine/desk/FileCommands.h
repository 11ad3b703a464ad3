#pragma once

#include "core/engine/desk/DeskContext.h"

namespace pulldesk {

/// Files that did not come by a pull. Each is copied into the archive's working folder, so these block; an engine then
/// stores it.
class FileCommands
{
public:
    explicit FileCommands(DeskContext& context);

    /// A revision that came by mail or on a stick. It also ends the document's dead letter. Without an edition it is
    /// the revision that the document is waiting for, if there is one.
    Result<void> supply(DocumentId id, const QString& path, const Edition& edition = {});
    /// The file that the content check refused for this dead letter.
    Result<void> accept(const DeadLetter& letter, const QString& path);

private:
    Result<void> handOver(const Document& document, const QString& path,
                          const std::function<void(Publication&, bool wasPulling)>& complete);

    DeskContext& m_context;
    Stores& m_stores;
};

} // namespace pulldesk
