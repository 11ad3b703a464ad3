#pragma once

#include "core/engine/desk/DeskContext.h"

namespace pulldesk {

/// What to change of a project; what is unset stays.
struct ProjectChange
{
    std::optional<QString> name; ///< That of another project merges the two.
    std::optional<QString> folder;
    std::optional<bool> closed;
    QMap<QString, QString> contacts; ///< An empty address removes its role.
};

/// Each command is one transaction. Where files are to move, an engine moves them afterwards.
class ProjectCommands
{
public:
    explicit ProjectCommands(DeskContext& context);

    /// The case of the name does not matter.
    Result<Project> find(const QString& name);
    /// The present name for each former one, case-folded. Registers and vendors may go on using those.
    QHash<QString, QString> todaysNames();

    /// A sentence on the numbers that are in the project twice, as after a merge; empty if none is.
    QString describeNamesakes(const QString& name);

    Result<Project> edit(const QString& name, const ProjectChange& change);
    /// Takes back what edit() did. Within a transaction, and a scope of the journal.
    Result<void> revert(const QList<Change>& changes);

private:
    Result<Project> apply(Project project, const ProjectChange& change);
    Project rename(const Project& project, const QString& name);
    void part(const Change& merge, const QList<Change>& changes);
    void moveDocuments(const QList<DocumentId>& documents, const QString& project);
    void followClosing(const QList<DocumentId>& documents, bool closed);

    DeskContext& m_context;
    Stores& m_stores;
};

} // namespace pulldesk
