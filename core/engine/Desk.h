#pragma once

#include "core/engine/desk/AccountCommands.h"
#include "core/engine/desk/AlertCommands.h"
#include "core/engine/desk/DocumentCommands.h"
#include "core/engine/desk/FileCommands.h"
#include "core/engine/desk/ImportCommands.h"
#include "core/engine/desk/ProjectCommands.h"
#include "core/engine/desk/Queries.h"
#include "core/engine/desk/QueueCommands.h"
#include "core/engine/desk/RemovalCommands.h"
#include "core/engine/desk/SettingCommands.h"
#include "core/engine/desk/TriageCommands.h"
#include "core/engine/desk/UndoCommands.h"
#include "core/engine/desk/WatchCommands.h"

namespace pulldesk {

/// The commands and queries that the window and the command line share, on a connection of their own. They work
/// whether an engine runs or not, and in whichever process. Use it on the thread that made it; everything blocks, and
/// throws StoreError if the database itself fails.
class Desk
{
    DeskContext m_context;

public:
    /// `folder` must have been prepared.
    Desk(const DataFolder& folder, const Clock& clock, const QString& actor = currentUser());
    Q_DISABLE_COPY_MOVE(Desk)
    ~Desk() = default;

    /// The name that this computer knows the person by.
    static QString currentUser();

    const DataFolder& folder() const { return m_context.folder; }
    QTimeZone zone() const { return m_context.clock.zone(); }

    /// While the result lives, what the commands change is one entry of the history.
    [[nodiscard]] Journal::Scope record(ActionKind kind, const QString& summary)
    {
        return m_context.record(kind, summary);
    }

    /// Runs several commands as one: if `commands` refuses, none of them has changed anything. No other writer
    /// gets a turn meanwhile, so keep them few.
    template<typename Commands>
    auto together(Commands commands)
    {
        return m_context.change(commands);
    }

    /// Runs commands for any number of things, as DeskContext::changeInSlices() describes.
    template<typename T, typename Step>
    Result<void> inSlices(const QList<T>& items, Step step)
    {
        return m_context.changeInSlices(items, step);
    }

    /// Takes a short step towards a search index that is up to date, and returns whether it is.
    bool catchUpSearch();
    /// For a desk that has given its commands, and now only waits for them.
    void spareMemory();

    Queries queries{m_context};
    AccountCommands accounts{m_context};
    AlertCommands alerts{m_context};
    DocumentCommands documents{m_context};
    FileCommands files{m_context};
    ImportCommands imports{m_context};
    ProjectCommands projects{m_context};
    QueueCommands queue{m_context};
    RemovalCommands removal{m_context};
    SettingCommands settings{m_context};
    TriageCommands triage{m_context};
    UndoCommands history{m_context};
    WatchCommands watches{m_context};
};

} // namespace pulldesk
