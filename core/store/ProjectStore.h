#pragma once

#include "core/domain/Ids.h"
#include "core/domain/Project.h"
#include "core/domain/Result.h"

namespace pulldesk {

class Database;

/// A project is the documents that bear its name. It has a row of its own once a person has said more of it.
class ProjectStore
{
public:
    explicit ProjectStore(Database& database)
        : m_db(database)
    {
    }

    /// Not those whose documents are all removed.
    QStringList names();
    /// The projects that differ from this name in case at most. They share a folder in the archive.
    Result<QStringList> spellingsOf(const QString& project);
    QList<Project> all();
    /// Without its count of documents.
    Project get(const QString& name);
    bool isClosed(const QString& name);
    void save(const Project& project);

    /// With its lists, and what is removed.
    QList<DocumentId> documentsOf(const QString& name);
    /// These, and all that those among them which are lists have found.
    QList<DocumentId> withFindings(const QList<DocumentId>& documents);
    /// A watch takes the name of its lists.
    void moveDocuments(const QList<DocumentId>& documents, const QString& project);

private:
    Database& m_db;
};

} // namespace pulldesk
