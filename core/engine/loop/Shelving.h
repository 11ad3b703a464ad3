#pragma once

#include "core/archive/ArchiveLayout.h"
#include "core/engine/loop/Context.h"

namespace pulldesk {

/// Chooses paths for one batch of files, from the settings and what the database knows of the archive.
class Shelving
{
public:
    enum class Names { Checked, PresumedFree };

    explicit Shelving(LoopContext& context, Names names = Names::Checked);

    Placement place(const Document& document, const Publication& publication, const std::optional<Revision>& current);
    Placement placePast(const Publication& publication, const Revision& past);
    std::optional<QString> refile(const Document& document, const Revision& revision, const Refiling& refiling);

private:
    Shelf shelfOf(const Document& document, const Edition& edition);
    KnownPaths knownPaths(DocumentId document, std::optional<RevisionId> own);

    Stores& m_stores;
    ArchiveLayout m_layout;
    Names m_names;
    QHash<QString, QString> m_projectFolders;
    QHash<QString, std::optional<QString>> m_examples;
};

} // namespace pulldesk
