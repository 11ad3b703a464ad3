#include "ui/documents/ProjectDialog.h"

#include "ui/common/FormDialog.h"

#include <QCheckBox>
#include <QDir>
#include <QPlainTextEdit>

namespace pulldesk::ui {
namespace {

struct ProjectSurroundings
{
    Project project;
    QStringList others;
    FolderTemplate folders;
};

class ProjectDialog : public FormDialog
{
public:
    ProjectDialog(Workspace& workspace, QWidget* parent, ProjectSurroundings around)
        : FormDialog(parent, Tr::tr("Edit project"),
                     Tr::tr("With another name or folder, its stored files move too. Nothing is downloaded again."),
                     Tr::tr("Save"))
        , m_workspace(workspace)
        , m_around(std::move(around))
        , m_name(makeProjectCombo(m_around.others, m_around.project.name))
        , m_folder(makeField("folder"))
        , m_outcome(makeLabel({}, TextStyle::Muted, "outcome"))
        , m_contacts(new QPlainTextEdit)
        , m_closed(new QCheckBox(Tr::tr("C&losed: no longer pulled")))
    {
        const Project& project = m_around.project;
        m_folder->setText(QDir::toNativeSeparators(project.folder));
        m_contacts->setObjectName(u"contacts"_s);
        m_contacts->setPlaceholderText(Tr::tr("One on a line, as in: Architect = drawings@example.com"));
        m_contacts->setTabChangesFocus(true);
        m_contacts->setFixedHeight(4 * m_contacts->fontMetrics().height() + 16);
        for (auto contact = project.contacts.cbegin(); contact != project.contacts.cend(); ++contact)
            m_contacts->appendPlainText(contact.key() + " = "_L1 + contact.value());
        m_closed->setObjectName(u"closed"_s);
        m_closed->setChecked(project.closed);
        form()->addRow(Tr::tr("&Name"), m_name);
        form()->addRow(Tr::tr("&Folder"), m_folder);
        form()->addRow(QString(), m_outcome);
        form()->addRow(Tr::tr("&Contacts"), m_contacts);
        form()->addRow(QString(), m_closed);
        setMinimumWidth(560);

        connect(m_name, &QComboBox::currentTextChanged, this, &ProjectDialog::showOutcome);
        connect(m_folder, &QLineEdit::textChanged, this, &ProjectDialog::showOutcome);
        connect(this, &FormDialog::submitted, this, &ProjectDialog::save);
        showOutcome();
    }

private:
    QString name() const { return singleLine(m_name->currentText()); }
    bool merges() const
    {
        return m_around.others.contains(name(), Qt::CaseInsensitive) && name() != m_around.project.name;
    }

    void showOutcome()
    {
        for (QWidget* own : std::initializer_list<QWidget*>{m_folder, m_contacts, m_closed})
            own->setEnabled(!merges());
        submitButton()->setText(merges() ? Tr::tr("Merge") : Tr::tr("Save"));
        m_folder->setPlaceholderText(projectFolderOf(name()));
        const auto folder = parseFolders(m_folder->text());
        setTextStyle(m_outcome, folder || merges() ? TextStyle::Muted : TextStyle::Error);
        if (merges())
            return m_outcome->setText(
                Tr::tr("\"%1\" exists, so this project's documents and files join it.").arg(name()));
        if (!folder)
            return m_outcome->setText(folder.error().message);
        const QStringList path =
            m_around.folders.foldersFor({.type = DocumentType::DrawingSet, .project = name()}, *folder);
        m_outcome->setText(Tr::tr("Its drawings go to %1").arg(path.join(QDir::separator())));
    }

    Result<ProjectChange> change() const
    {
        if (merges())
            return ProjectChange{.name = name()};
        ProjectChange wanted{name(), m_folder->text(), m_closed->isChecked()};
        for (const QString& role : m_around.project.contacts.keys())
            wanted.contacts.insert(role, {});
        for (const QString& line : m_contacts->toPlainText().split(u'\n')) {
            if (line.contains(u'='))
                wanted.contacts.insert(singleLine(line.section(u'=', 0, 0)), line.section(u'=', 1));
            else if (!line.trimmed().isEmpty())
                return Error{Tr::tr("Write \"%1\" as a role, \"=\" and an address.").arg(singleLine(line))};
        }
        return wanted;
    }

    void save()
    {
        const auto wanted = change();
        if (!wanted)
            return showError(wanted.error().message);
        const auto command = [old = m_around.project.name, wanted = *wanted,
                              merging = merges()](Desk& desk) -> Result<Toast> {
            const auto saved = desk.projects.edit(old, wanted);
            if (!saved)
                return saved.error();
            const QString namesakes = merging ? desk.projects.describeNamesakes(saved->name) : QString();
            return namesakes.isEmpty() ? Toast{Tr::tr("Saved the project \"%1\".").arg(projectName(saved->name))}
                                       : Toast{Tr::tr("The projects are merged. %1").arg(namesakes), Tone::Warning};
        };
        submit(m_workspace.backend(), command,
               [&workspace = m_workspace](const Toast& toast) { emit workspace.toastRequested(toast); });
    }

    Workspace& m_workspace;
    ProjectSurroundings m_around;
    QComboBox* m_name;
    QLineEdit* m_folder;
    QLabel* m_outcome;
    QPlainTextEdit* m_contacts;
    QCheckBox* m_closed;
};

} // namespace

void askToEditProject(Workspace& workspace, QWidget* parent, const QString& project)
{
    const auto load = [project](Desk& desk) -> Result<ProjectSurroundings> {
        const auto found = desk.projects.find(project);
        const auto folders = FolderTemplate::parse(desk.settings.current().folderTemplate);
        if (!found || !folders)
            return found ? folders.error() : found.error();
        QStringList others = desk.queries.projects();
        others.removeOne(found->name);
        return ProjectSurroundings{*found, others, *folders};
    };
    workspace.act(load, [&workspace, parent](const ProjectSurroundings& around) {
        (new ProjectDialog(workspace, parent, around))->open();
    });
}

} // namespace pulldesk::ui
