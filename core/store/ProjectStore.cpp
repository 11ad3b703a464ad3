#include "core/store/ProjectStore.h"

#include "core/store/RowMappers.h"
#include "core/store/SearchText.h"

namespace pulldesk {

QStringList ProjectStore::names()
{
    return m_db
        .query(u"SELECT DISTINCT project FROM documents WHERE id NOT IN "_s + removedDocuments + " ORDER BY project"_L1)
        .all<QString>();
}

Result<QStringList> ProjectStore::spellingsOf(const QString& project)
{
    QStringList spellings = m_db.query(u"SELECT DISTINCT project FROM documents ORDER BY project"_s).all<QString>();
    spellings.removeIf([&](const QString& name) { return name.compare(project, Qt::CaseInsensitive) != 0; });
    if (spellings.isEmpty())
        return Error{Tr::tr("There is no project named \"%1\".").arg(project)};
    return spellings;
}

QList<Project> ProjectStore::all()
{
    QList<Project> projects;
    auto rows = m_db.query(u"SELECT project, count(*) FILTER (WHERE "_s + realDocument
                           + ") FROM documents d WHERE id NOT IN "_L1 + removedDocuments
                           + " GROUP BY project ORDER BY project"_L1);
    while (rows.next()) {
        QString name;
        rows.read(name);
        rows.read(projects.emplace_back(get(name)).documents);
    }
    return projects;
}

Project ProjectStore::get(const QString& name)
{
    Project project{name};
    if (auto rows = m_db.query(u"SELECT folder, closed FROM projects WHERE name = ?"_s, name); rows.next())
        rows.read(project.folder, project.closed);
    for (auto rows = m_db.query(u"SELECT role, address FROM contacts WHERE project = ?"_s, name); rows.next();) {
        QString role;
        rows.read(role);
        rows.read(project.contacts[role]);
    }
    return project;
}

bool ProjectStore::isClosed(const QString& name)
{
    return m_db.query(u"SELECT 1 FROM projects WHERE name = ? AND closed"_s, name).next();
}

void ProjectStore::save(const Project& project)
{
    m_db.execute(upsert(u"projects"_s, u"name"_s, u"folder, closed"_s), project.name, project.folder, project.closed);
    m_db.execute(u"DELETE FROM contacts WHERE project = ?"_s, project.name);
    for (auto contact = project.contacts.cbegin(); contact != project.contacts.cend(); ++contact)
        m_db.execute(u"INSERT INTO contacts (project, role, address) VALUES (?, ?, ?)"_s, project.name, contact.key(),
                     contact.value());
}

QList<DocumentId> ProjectStore::documentsOf(const QString& name)
{
    return m_db.query(u"SELECT id FROM documents WHERE project = ? ORDER BY id"_s, name).all<DocumentId>();
}

QList<DocumentId> ProjectStore::withFindings(const QList<DocumentId>& documents)
{
    return m_db
        .query(u"SELECT value FROM json_each(?) UNION SELECT id FROM documents WHERE listing_id"_s + inList
                   + " ORDER BY 1"_L1,
               documents, documents)
        .all<DocumentId>();
}

void ProjectStore::moveDocuments(const QList<DocumentId>& documents, const QString& project)
{
    m_db.execute(
        u"UPDATE documents SET project = ?, search_text = ? || substr(search_text, instr(search_text, char(10))) "
        "WHERE id"_s
            + inList,
        project, searchable(project), documents);
    m_db.execute(u"UPDATE watches SET project_name = ? WHERE id IN (SELECT watch_id FROM listings WHERE document_id"_s
                     + inList + u')',
                 project, documents);
}

} // namespace pulldesk
