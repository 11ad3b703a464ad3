#include "core/engine/desk/ProjectCommands.h"

#include "core/archive/FileExtension.h"
#include "core/archive/FolderTemplate.h"
#include "core/domain/Text.h"
#include "core/engine/desk/DocumentCommands.h"
#include "core/engine/desk/QueueCommands.h"

namespace pulldesk {
namespace {

constexpr qsizetype longestProjectDetail = 1000;

QString contactText(const QString& role, const QString& address)
{
    return address.isEmpty() ? QString() : role + u'=' + address;
}

QString summaryOf(const Project& project, const ProjectChange& change)
{
    if (change.name && *change.name != project.name)
        return Tr::tr("Rename project %1 to %2").arg(project.name, *change.name);
    if (change.closed && *change.closed != project.closed)
        return (project.closed ? Tr::tr("Reopen project %1") : Tr::tr("Close project %1")).arg(project.name);
    return Tr::tr("Edit project %1").arg(project.name);
}

} // namespace

ProjectCommands::ProjectCommands(DeskContext& context)
    : m_context(context)
    , m_stores(context.stores)
{
}

Result<Project> ProjectCommands::find(const QString& name)
{
    const QList<Project> projects = m_stores.projects.all();
    for (const Qt::CaseSensitivity sensitivity : {Qt::CaseSensitive, Qt::CaseInsensitive}) {
        for (const Project& project : projects) {
            if (project.name.compare(singleLine(name), sensitivity) == 0)
                return project;
        }
    }
    return Error{Tr::tr("There is no project named \"%1\".").arg(name)};
}

QHash<QString, QString> ProjectCommands::todaysNames()
{
    QHash<QString, QString> names = m_stores.history.renamedProjects();
    // Documents without a project are not all the renamed one's.
    names.remove(QString());
    for (const QString& inUse : names.isEmpty() ? QStringList() : m_stores.projects.names())
        names.remove(inUse);
    QHash<QString, QString> folded;
    for (auto name = names.cbegin(); name != names.cend(); ++name)
        folded.insert(name.key().toCaseFolded(), name.value());
    return folded;
}

QString ProjectCommands::describeNamesakes(const QString& name)
{
    constexpr qsizetype mostNumbersNamed = 5;
    QHash<QString, int> counts;
    QStringList numbers;
    for (const Document& document :
         m_stores.documents.find(m_stores.documentView.ids({.project = name}, {}, m_context.now()))) {
        const QString key =
            QStringList{keyOf(document.type), document.number, extensionOf(document.url.fileName())}.join(u'\n');
        if (isEditable(document.kind) && !document.number.isEmpty() && ++counts[key.toCaseFolded()] == 2)
            numbers << document.number;
    }
    if (numbers.isEmpty())
        return {};
    const QString list =
        numbers.mid(0, mostNumbersNamed).join(u", ") + (numbers.size() > mostNumbersNamed ? u", …"_s : QString());
    return counted(numbers.size(), Tr::tr("%1 number is there twice."), Tr::tr("%1 numbers are there twice.")) + u' '
           + Tr::tr("Merge the two where they are one document, or both stay current: %1").arg(list);
}

Result<Project> ProjectCommands::edit(const QString& name, const ProjectChange& change)
{
    const auto edited = m_context.change([&]() -> Result<Project> {
        auto project = find(name);
        // A rename that a kill cut short is asked for again, and has only its files left to move.
        if (const QString today = todaysNames().value(name.toCaseFolded());
            !project && change.name && today == *change.name)
            project = find(today);
        if (!project)
            return project;
        const auto scope = m_context.record(ActionKind::Project, summaryOf(*project, change));
        return apply(*project, change);
    });
    return edited ? find(edited->name) : edited;
}

Result<Project> ProjectCommands::apply(Project project, const ProjectChange& change)
{
    if (const QString name = singleLine(change.name.value_or(project.name)); name != project.name) {
        if (name.isEmpty() || name.size() > longestProjectDetail)
            return Error{Tr::tr("A project's name must have from 1 to %1 characters.").arg(longestProjectDetail)};
        project = rename(project, name);
    }
    const auto note = [&](Aspect aspect, const QString& from, const QString& to) {
        if (from != to)
            m_context.journal.note({{}, aspect, from, to, project.name});
        return from != to;
    };

    const auto folder = parseFolders(change.folder.value_or(project.folder));
    if (!folder)
        return folder.error();
    if (note(Aspect::ProjectFolder, std::exchange(project.folder, *folder), *folder))
        m_stores.refilings.request(m_stores.projects.documentsOf(project.name));

    for (auto contact = change.contacts.cbegin(); contact != change.contacts.cend(); ++contact) {
        const QString role = singleLine(contact.key());
        const QString address = singleLine(contact.value());
        if (role.isEmpty() || role.contains(u'=') || role.size() + address.size() > longestProjectDetail)
            return Error{Tr::tr("A contact needs a role without \"=\", and can have %1 characters at most.")
                             .arg(longestProjectDetail)};
        note(Aspect::ProjectContact, contactText(role, project.contacts.take(role)), contactText(role, address));
        if (!address.isEmpty())
            project.contacts.insert(role, address);
    }

    const bool wasClosed = std::exchange(project.closed, change.closed.value_or(project.closed));
    m_stores.projects.save(project);
    if (note(Aspect::ProjectClosed, QVariant(wasClosed).toString(), QVariant(project.closed).toString()))
        followClosing(m_stores.projects.documentsOf(project.name), project.closed);
    return project;
}

// The row under the old name stays, for an undo to find.
Project ProjectCommands::rename(const Project& project, const QString& name)
{
    const auto existing = find(name);
    const bool merges = existing && existing->name != project.name;
    Project renamed = merges ? *existing : project;
    if (!merges)
        renamed.name = name;
    for (auto contact = project.contacts.cbegin(); contact != project.contacts.cend(); ++contact)
        renamed.contacts.insert(contact.key(), renamed.contacts.value(contact.key(), contact.value()));
    m_stores.projects.save(renamed);
    m_context.journal.note(
        {{}, merges ? Aspect::ProjectMerge : Aspect::ProjectName, project.name, renamed.name, renamed.name});
    moveDocuments(m_stores.projects.documentsOf(project.name), renamed.name);
    return renamed;
}

void ProjectCommands::moveDocuments(const QList<DocumentId>& documents, const QString& project)
{
    m_stores.history.addProjectChanges(m_context.journal.action(), documents, project);
    m_stores.projects.moveDocuments(documents, project);
    m_stores.refilings.request(documents);
    followClosing(documents, m_stores.projects.isClosed(project));
}

void ProjectCommands::followClosing(const QList<DocumentId>& documents, bool closed)
{
    if (!closed)
        return DocumentCommands(m_context).setPulling(m_stores.documents.suspendedAmong(documents), true);
    m_stores.documents.suspend(documents);
    QueueCommands(m_context).cancelWithin(documents);
}

Result<void> ProjectCommands::revert(const QList<Change>& changes)
{
    for (auto change = changes.crbegin(); change != changes.crend(); ++change) {
        if (change->document)
            continue;
        const auto project = find(change->project);
        if (!project)
            return Error{
                Tr::tr("The project \"%1\" has been renamed or emptied since. Undo that first.").arg(change->project)};
        ProjectChange back;
        switch (std::get<Aspect>(change->subject)) {
        case Aspect::ProjectMerge:
            part(*change, changes);
            continue;
        case Aspect::ProjectName:
            if (change->from.isEmpty()) {
                part(*change, changes);
                continue;
            }
            back.name = change->from;
            break;
        case Aspect::ProjectFolder:
            back.folder = change->from;
            break;
        case Aspect::ProjectClosed:
            back.closed = QVariant(change->from).toBool();
            break;
        default:
            back.contacts.insert((change->from.isEmpty() ? change->to : change->from).section(u'=', 0, 0),
                                 change->from.section(u'=', 1));
        }
        if (const auto applied = apply(*project, back); !applied)
            return applied.error();
    }
    return {};
}

// Only the documents that came with the merge go back, with what their lists have found since.
void ProjectCommands::part(const Change& merge, const QList<Change>& changes)
{
    const QList<DocumentId> present = m_stores.projects.documentsOf(merge.to);
    QList<DocumentId> documents;
    for (const Change& change : changes) {
        if (change.document && std::ranges::binary_search(present, *change.document))
            documents << *change.document;
    }
    m_context.journal.note({{}, Aspect::ProjectMerge, merge.to, merge.from, merge.from});
    moveDocuments(m_stores.projects.withFindings(documents), merge.from);
}

} // namespace pulldesk
