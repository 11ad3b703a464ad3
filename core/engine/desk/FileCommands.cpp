#include "core/engine/desk/FileCommands.h"

#include "core/domain/Text.h"
#include "core/engine/desk/SettingCommands.h"

#include <QFile>

namespace pulldesk {

FileCommands::FileCommands(DeskContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

Result<void> FileCommands::supply(DocumentId id, const QString& path, const Edition& edition)
{
    const auto document = m_stores.documents.find(id);
    if (!document || !isFile(document->kind))
        return Error{Tr::tr("There is no document %1.").arg(id.value)};
    if (document->presence != Presence::Tracked)
        return Error{Tr::tr("\"%1\" was removed. Bring it back first.").arg(document->name())};
    if (const auto current = m_stores.revisions.current(id); current && isEarlier(edition, current->edition)) {
        return Error{Tr::tr("That revision is earlier than the stored one, %1, and would take its place. If the stored "
                            "label or date is wrong, correct it first.")
                         .arg(displayName(*current))};
    }

    const auto scope = m_context.record(ActionKind::File, Tr::tr("Add a file to %1").arg(document->name()));
    return handOver(*document, path, [&](Publication& publication, bool /*wasPulling*/) {
        publication.source = RevisionSource::ByHand;
        if (!edition.isEmpty())
            publication.edition = Edition{singleLine(edition.label), edition.issuedOn};
        m_context.journal.note({id, Aspect::File, {}, publication.fileName});
        if (const auto letter = m_stores.deadLetters.live(id)) {
            // The file stands for the version that failed, and not for one that has been listed since.
            publication.marker = letter->marker;
            m_stores.deadLetters.record({letter->id}, DeadLetterAction::SuppliedByHand,
                                        m_context.sign(publication.fileName));
        } else if (document->kind == DocumentKind::VendorFile) {
            publication.marker = m_stores.vendorRecords.file(id).storedMarker;
        }
    });
}

Result<void> FileCommands::accept(const DeadLetter& letter, const QString& path)
{
    return handOver(m_stores.documents.get(letter.document), path, [&](Publication& publication, bool wasPulling) {
        publication.source = RevisionSource::Accepted;
        publication.fileName = letter.refusedName;
        publication.marker = letter.marker;
        // A later pull, even one that was called off, may have met a newer file.
        if (!wasPulling && m_stores.attempts.history(letter.document, 1).value(0).errorCode == letter.failure.code)
            publication.checkedAt = letter.failedAt;
        m_stores.deadLetters.record({letter.id}, DeadLetterAction::Accepted, m_context.sign(publication.fileName));
    });
}

Result<void> FileCommands::handOver(const Document& document, const QString& path,
                                    const std::function<void(Publication&, bool wasPulling)>& complete)
{
    const auto letterOf = [&] { return m_stores.deadLetters.live(document.id).value_or(DeadLetter{}).id; };
    const DeadLetterId letter = letterOf();
    const ArchiveFolder archive = SettingCommands(m_context).ensureArchive();
    if (const auto sound = archive.check(); !sound)
        return Error{sound.error().message};
    if (auto ours = archive.checkKeeper(); !ours)
        return ours;
    auto publication = archive.takeIn(path, m_stores.settings.load().maxFileSize);
    if (!publication)
        return publication.error();
    publication->document = document.id;
    publication->dueAt = m_context.now();

    auto handed = m_context.change([&]() -> Result<void> {
        const bool wasPulling = !m_stores.pulls.cancel({document.id}).isEmpty();
        if ((letter != DeadLetterId() && letterOf() != letter) || m_stores.pulls.find(document.id))
            return Error{Tr::tr("Another file of this document has just arrived. Look at that first.")};
        complete(*publication, wasPulling);
        m_stores.documents.clearOutcomes({document.id});
        m_stores.pulls.enqueue({document.id}, Priority::Urgent, m_context.now());
        Pull pull = m_stores.pulls.find(document.id).value();
        pull.state = PullState::Publishing;
        pull.waitReason.reset();
        m_stores.pulls.save(pull);
        m_stores.revisions.savePublication(*publication);
        return {};
    });
    if (!handed)
        QFile::remove(archive.workingPath(publication->workingName));
    return handed;
}

} // namespace pulldesk
