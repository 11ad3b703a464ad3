#pragma once

#include "core/engine/Journal.h"

namespace pulldesk {

/// The one owner of which bytes bear which label. A document has the edition that its issuer last named, and each
/// revision that of its own bytes. Where the two differ, the document is behind. Call it within a transaction,
/// and a scope of the journal.
class Editions
{
public:
    Editions(Stores& stores, Journal& journal);

    /// That of the publication, once it is a revision.
    static Edition ofNext(const Document& document, const std::optional<Revision>& current,
                          const Publication& publication);

    /// A register has named the document's edition. Stored bytes take it only if they have no other label.
    void noteNamed(const Document& document);
    /// A person says that the stored bytes are the document's edition.
    void noteVouched(const Document& document);
    /// The document's source has served the stored bytes, or has listed their version.
    void noteServed(const Document& document, const Revision& current);
    /// Before another revision is stored in its place.
    void noteSuperseding(const std::optional<Revision>& current);
    /// After a revision has been stored.
    void noteStored(const Document& document, const Revision& revision);

    void relabel(const Revision& revision, const Edition& edition, const std::optional<Edition>& former = {});
    void compare(const Document& document);

private:
    void takeOver(const Document& document, const Revision& current);

    Stores& m_stores;
    Journal& m_journal;
};

} // namespace pulldesk
