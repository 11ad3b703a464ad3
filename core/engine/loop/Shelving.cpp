#include "core/engine/loop/Shelving.h"

namespace pulldesk {
namespace {

ArchiveLayout layoutOf(const LoopContext& context)
{
    const auto names = NameTemplate::parse(context.settings.nameTemplate);
    const auto folders = FolderTemplate::parse(context.settings.folderTemplate);
    return {names ? *names : NameTemplate(), context.archive.root().size(), folders ? *folders : FolderTemplate()};
}

} // namespace

Shelving::Shelving(LoopContext& context, Names names)
    : m_stores(context.stores)
    , m_layout(layoutOf(context))
    , m_names(names)
{
}

Placement Shelving::place(const Document& document, const Publication& publication,
                          const std::optional<Revision>& current)
{
    return m_layout.place(shelfOf(document, Editions::ofNext(document, current, publication)), publication, current,
                          knownPaths(document.id, current ? std::optional(current->id) : std::nullopt));
}

Placement Shelving::placePast(const Publication& publication, const Revision& past)
{
    return m_layout.placePast(shelfOf(m_stores.documents.get(past.document), past.edition), publication, past,
                              m_stores.revisions.current(past.document), knownPaths(publication.document, {}));
}

std::optional<QString> Shelving::refile(const Document& document, const Revision& revision, const Refiling& refiling)
{
    return m_layout.refile(shelfOf(document, revision.edition), revision, refiling,
                           knownPaths(document.id, revision.id));
}

Shelf Shelving::shelfOf(const Document& document, const Edition& edition)
{
    if (!m_projectFolders.contains(document.project))
        m_projectFolders.insert(document.project, m_stores.projects.get(document.project).folder);
    Shelf shelf{.document = document, .projectFolder = m_projectFolders.value(document.project)};
    shelf.document.facts.edition = edition;
    if (document.kind == DocumentKind::VendorFile) {
        const VendorFile file = m_stores.vendorRecords.file(document.id);
        // It comes first, as deep folders are cut. On the share, nothing else tells such a file from a current one.
        shelf.folders = file.isObsolete ? QStringList{obsoleteFolder} + file.folders : file.folders;
    }
    return shelf;
}

KnownPaths Shelving::knownPaths(DocumentId document, std::optional<RevisionId> own)
{
    return {[this, document, own](const QString& key) {
                return m_names == Names::Checked && m_stores.revisions.isTaken(key, document, own);
            },
            [this](const QString& key) {
                std::optional<QString>& example = m_examples[key];
                if (!example)
                    example = m_stores.revisions.anyPathIn(key);
                return example;
            }};
}

} // namespace pulldesk
