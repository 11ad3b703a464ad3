#pragma once

#include "core/store/Stores.h"

namespace pulldesk {

/// Writes changes to documents and projects into the history, under the action that is being carried out.
class Journal
{
public:
    /// While it lives, changes belong to its action. Within another scope it does nothing.
    class Scope
    {
    public:
        Scope(Journal& journal, const Action& action);
        ~Scope();
        Q_DISABLE_COPY_MOVE(Scope)

    private:
        Journal& m_journal;
        bool m_isOutermost;
    };

    explicit Journal(Stores& stores);

    // All but changesBetween() belong within a scope and a transaction.

    /// The action is written down when this is first asked, so that one without changes leaves no trace.
    ActionId action();
    void note(const Change& change);
    void noteChanges(const Document& old, const Document& document);
    QList<Change> changesBetween(const Document& old, const Document& document) const;

private:
    Stores& m_stores;
    std::optional<Action> m_action;
};

} // namespace pulldesk
