#include "core/engine/Journal.h"

#include "core/engine/DetailText.h"

namespace pulldesk {

Journal::Scope::Scope(Journal& journal, const Action& action)
    : m_journal(journal)
    , m_isOutermost(!journal.m_action)
{
    if (m_isOutermost)
        m_journal.m_action = action;
}

Journal::Scope::~Scope()
{
    if (m_isOutermost)
        m_journal.m_action.reset();
}

Journal::Journal(Stores& stores)
    : m_stores(stores)
{
}

ActionId Journal::action()
{
    Action& open = m_action.value();
    if (open.id == ActionId())
        open.id = m_stores.history.add(open);
    return open.id;
}

void Journal::note(const Change& change)
{
    m_stores.history.add(action(), change);
}

void Journal::noteChanges(const Document& old, const Document& document)
{
    for (const Change& change : changesBetween(old, document))
        note(change);
}

QList<Change> Journal::changesBetween(const Document& old, const Document& document) const
{
    static const QList<Subject> subjects = detailSubjects();
    QList<Change> changes;
    if (DocumentDetails(old) == DocumentDetails(document))
        return changes;
    for (const Subject subject : subjects) {
        // A suspension follows from another change, and ends when that is undone.
        if (subject == Subject(Aspect::Pulling) && old.suspended != document.suspended)
            continue;
        const Change change{document.id, subject, textOf(old, subject, m_stores.accounts),
                            textOf(document, subject, m_stores.accounts)};
        if (change.from != change.to)
            changes << change;
    }
    return changes;
}

} // namespace pulldesk
