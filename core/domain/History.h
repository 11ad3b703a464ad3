#pragma once

#include "core/domain/Field.h"
#include "core/domain/Ids.h"
#include "core/domain/Time.h"

#include <variant>

namespace pulldesk {

/// What can change of a document or a project, besides a document's fields.
enum class Aspect {
    Pin,
    Pulling,
    Presence,    ///< From nothing for a document that is added.
    StoredLabel, ///< That of its current revision.
    File,        ///< A file that came by hand.
    MergedWith,  ///< To the id of the document that was merged into it.
    Revision,    ///< From the id of a revision that it gave up in a merge.
    ProjectName,
    ProjectMerge,
    ProjectFolder,
    ProjectClosed,
    ProjectContact, ///< As ROLE=ADDRESS.
    Chased,         ///< To the address that was written to.
};

constexpr auto keysOf(Aspect)
{
    return std::array{"if_match", "pulling",     "presence", "stored_label", "file",    "merged_with", "revision",
                      "name",     "merged_into", "folder",   "closed",       "contact", "chased"};
}

using Subject = std::variant<Field, Aspect>;

QString keyOfSubject(Subject subject);
QString displayName(Subject subject);

/// Of one document, or else of the project.
struct Change
{
    std::optional<DocumentId> document;
    Subject subject;
    QString from;
    QString to;
    QString project;

    /// "Title: Plan → Section".
    QString describe() const;
};

enum class ActionKind { Add, Edit, Import, Remove, BringBack, Merge, File, Project, Undo, Source, Chase };

constexpr auto keysOf(ActionKind)
{
    return std::array{"add",  "edit",    "import", "remove", "unremove", "merge",
                      "file", "project", "undo",   "source", "chase"};
}

/// One thing that was done, with any number of changes. It is undone as a whole.
struct Action
{
    ActionKind kind = ActionKind::Edit;
    QString summary; ///< "Import week 12.xlsx".
    Instant at;
    QString actor; ///< Empty for what a document's source has changed.
    std::optional<ActionId> undoes;
    ActionId id;
    RevisionId latestRevision; ///< At the time.
    bool undone = false;

    /// Why it cannot be undone; empty if it can.
    QString obstacleToUndo() const;

    friend bool operator==(const Action&, const Action&) = default;
};

struct HistoryEntry
{
    Action action;
    Change change;
    QString document; ///< Its name today.
};

} // namespace pulldesk
