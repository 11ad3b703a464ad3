#pragma once

#include "core/engine/desk/DeskContext.h"

namespace pulldesk {

struct Undone
{
    Action action;
    std::optional<ActionId> undo; ///< Undoing that does the action again.
    qint64 removed = 0;           ///< Documents that it had added.
    qint64 restored = 0;          ///< Documents that have their details back.
    qint64 kept = 0;              ///< Documents with a detail that stays, as it has been changed again since.

    QString summary() const;
};

/// Taking an action of the history back.
class UndoCommands
{
public:
    explicit UndoCommands(DeskContext& context);

    /// It works in slices: after a kill, undoing again does the rest. Files stay, and an engine moves them back.
    Result<Undone> undo(ActionId id);

private:
    Result<void> revert(const Action& action, const QList<Change>& run, Undone& undone);
    Result<void> undoMerge(const Action& action, const QList<Change>& changes, Undone& undone);
    void markUndone(const Action& action);

    DeskContext& m_context;
    Stores& m_stores;
};

} // namespace pulldesk
