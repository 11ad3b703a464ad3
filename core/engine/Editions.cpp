#include "core/engine/Editions.h"

#include "core/archive/NameTemplate.h"

namespace pulldesk {
namespace {

/// Then the document's edition is that of the file behind the link, and not of the stored one.
bool awaitsNewLink(const Document& document, const Revision& current)
{
    return current.outdated && !document.lastCheckedAt;
}

} // namespace

Editions::Editions(Stores& stores, Journal& journal)
    : m_stores(stores)
    , m_journal(journal)
{
}

Edition Editions::ofNext(const Document& document, const std::optional<Revision>& current,
                         const Publication& publication)
{
    const Edition& named = document.facts.edition;
    if (publication.edition)
        return *publication.edition;
    if (!current || awaitsNewLink(document, *current))
        return named;
    const Edition stored = current->formerEdition.value_or(current->edition);
    // Other bytes at the same link are not the revision that is stored, and nobody has said what they are.
    const bool isNews = named.label.isEmpty() ? named != stored : !isSameLabel(named.label, stored.label);
    return isNews ? named : Edition();
}

void Editions::noteNamed(const Document& document)
{
    const auto current = m_stores.revisions.current(document.id);
    if (current
        && (current->edition.label.isEmpty() || isSameLabel(current->edition.label, document.facts.edition.label)))
        takeOver(document, *current);
    compare(document);
}

void Editions::noteVouched(const Document& document)
{
    if (const auto current = m_stores.revisions.current(document.id))
        takeOver(document, *current);
    compare(document);
}

void Editions::takeOver(const Document& document, const Revision& current)
{
    if (awaitsNewLink(document, current))
        return;
    // Only a check can show that the label was meant for the stored bytes, and not for new ones at the same link.
    const bool isFirm = document.kind == DocumentKind::Unlinked || current.unconfirmed;
    relabel(current, document.facts.edition,
            isFirm ? std::nullopt : std::optional(current.formerEdition.value_or(current.edition)));
}

void Editions::noteServed(const Document& document, const Revision& current)
{
    const bool takesEdition = document.kind == DocumentKind::VendorFile || awaitsNewLink(document, current);
    const Edition& named = document.facts.edition;
    // The stored bytes under a new link and a new label are most likely the old sheet, uploaded again.
    const bool mayBeNamed = document.kind == DocumentKind::VendorFile || current.edition.label.isEmpty()
                            || isSameLabel(current.edition.label, named.label);
    relabel(current, takesEdition && mayBeNamed && !named.isEmpty() ? named : current.edition);
    if (takesEdition && named.isEmpty())
        noteStored(document, current);
    else if (takesEdition)
        compare(document);
}

void Editions::noteSuperseding(const std::optional<Revision>& current)
{
    if (current && current->formerEdition)
        m_stores.revisions.setEdition(current->id, *current->formerEdition);
}

void Editions::noteStored(const Document& document, const Revision& revision)
{
    const Edition& named = document.facts.edition;
    if (document.kind == DocumentKind::VendorFile || (named.isEmpty() && revision.edition.isEmpty()))
        return;
    // A file by hand may be an earlier one than that which the document is waiting for.
    if (named == revision.edition || isEarlier(revision.edition, named))
        return compare(document);
    const Document old = m_stores.documents.get(document.id);
    Document updated = old;
    updated.facts.edition = revision.edition;
    m_stores.documents.update(updated);
    m_journal.noteChanges(old, updated);
    compare(updated);
}

void Editions::relabel(const Revision& revision, const Edition& edition, const std::optional<Edition>& former)
{
    const auto doubt = former == edition ? std::nullopt : former;
    if (revision.edition != edition || revision.formerEdition != doubt)
        m_stores.revisions.setEdition(revision.id, edition, doubt);
    if (revision.edition.label != edition.label)
        m_journal.note({revision.document, Aspect::StoredLabel, revision.edition.label, edition.label});
    if (revision.edition == edition)
        return;
    if (const auto names = NameTemplate::parse(m_stores.settings.load().nameTemplate); names && names->showsEdition())
        m_stores.refilings.request({revision.document}, RefilingStore::Naming::Renew);
}

void Editions::compare(const Document& document)
{
    const auto current = m_stores.revisions.current(document.id);
    if (!current)
        return;
    // A vendor's list tells of new versions by its markers.
    m_stores.revisions.setOutranked(document.id, isEditable(document.kind)
                                                     && haveOtherLabels(document.facts.edition, current->edition));
}

} // namespace pulldesk
