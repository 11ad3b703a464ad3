#include "ui/documents/DocumentActions.h"

#include "ui/documents/DocumentDialogs.h"
#include "ui/documents/DocumentReport.h"

#include <QClipboard>
#include <QGuiApplication>

namespace pulldesk::ui {

DocumentActions::DocumentActions(Workspace& workspace, QWidget* page)
    : QObject(page)
    , m_workspace(workspace)
    , m_page(page)
    , m_pull(makeAction(this, "pullNow", "pull", tr("Pull now"), Qt::Key_P))
    , m_pullProject(makeAction(this, "pullProject", "try-now", tr("Pull this project now")))
    , m_edit(makeAction(this, "edit", "edit", tr("Edit…"), Qt::Key_F2))
    , m_openFile(makeAction(this, "openFile", "file", tr("Open file")))
    , m_openFolder(makeAction(this, "openFolder", "folder", tr("Open its folder")))
    , m_showLetter(makeAction(this, "showLetter", "dead-letters", tr("Show its dead letter")))
    , m_copyLink(makeAction(this, "copyLink", "link", tr("Copy its link")))
    , m_stop(makeAction(this, "stopPulling", "stop", tr("Stop pulling")))
    , m_resume(makeAction(this, "resumePulling", "resume", tr("Resume pulling")))
{
    connect(m_pull, &QAction::triggered, this,
            [this] { m_workspace.pull([ids = m_target.ids](Desk& desk) { return desk.queue.pull(ids); }); });
    connect(m_pullProject, &QAction::triggered, this, [this] {
        m_workspace.pull([project = m_target.project.value()](Desk& desk) { return desk.queue.pullProject(project); });
    });
    connect(m_edit, &QAction::triggered, this, &DocumentActions::edit);
    connect(m_openFile, &QAction::triggered, this, [this] { m_workspace.open(currentFile()); });
    connect(m_openFolder, &QAction::triggered, this,
            [this] { m_workspace.open(currentFile().adjusted(QUrl::RemoveFilename)); });
    connect(m_showLetter, &QAction::triggered, this, [this] {
        const Document& document = m_target.only.value().row.document;
        emit m_workspace.deadLettersRequested(
            {.state = std::nullopt, .project = document.project, .type = document.type, .text = document.name()});
    });
    connect(m_copyLink, &QAction::triggered, this,
            [this] { QGuiApplication::clipboard()->setText(toText(m_target.only.value().row.document.url)); });
    connect(m_stop, &QAction::triggered, this, [this] { setPulling(false); });
    connect(m_resume, &QAction::triggered, this, [this] { setPulling(true); });
    setTarget({});
}

QList<QAction*> DocumentActions::all() const
{
    return {m_pull,     m_pullProject, nullptr, m_openFile, m_openFolder, m_showLetter,
            m_copyLink, nullptr,       m_edit,  m_stop,     m_resume};
}

QLayout* DocumentActions::makeButtons()
{
    return row(
        {primaryButtonFor(m_pull, "pull"), buttonFor(m_pullProject), buttonFor(m_edit), buttonFor(m_openFile),
         menuButton("moreActions", "more", tr("More"), {m_openFolder, m_showLetter, m_copyLink, m_stop, m_resume}),
         Stretch()},
        6);
}

void DocumentActions::setTarget(const DocumentTarget& target)
{
    m_target = target;
    const DocumentRow* only = target.only ? &target.only->row : nullptr;
    const bool any = !target.ids.isEmpty();
    m_pull->setEnabled(any);
    m_pull->setIconText(target.ids.size() > 1 ? tr("Pull %L1 now").arg(target.ids.size()) : tr("Pull now"));
    m_pullProject->setEnabled(target.project.has_value());
    m_edit->setEnabled(only ? only->document.kind == DocumentKind::Url : target.ids.size() > 1);
    m_openFile->setEnabled(only && only->revision);
    m_openFolder->setEnabled(only && only->revision);
    m_showLetter->setEnabled(only && only->deadLetter);
    m_copyLink->setEnabled(only != nullptr);
    m_stop->setEnabled(any && (!only || only->document.pulling));
    m_resume->setEnabled(any && (!only || !only->document.pulling));
}

QUrl DocumentActions::currentFile() const
{
    const DocumentDetail& detail = m_target.only.value();
    return fileOf(detail, detail.row.revision.value());
}

void DocumentActions::edit()
{
    if (m_target.only)
        askToEditDocument(m_workspace, m_page, m_target.only->row.document);
    else
        askToEditDocuments(m_workspace, m_page, m_target.ids);
}

void DocumentActions::setPulling(bool pulling)
{
    m_workspace.act(
        [ids = m_target.ids, pulling](Desk& desk) { return desk.documents.edit(ids, {.pulling = pulling}); },
        [this, pulling](const QList<Document>& documents) {
            const QString count = counted(documents.size(), tr("%1 document"), tr("%1 documents"));
            emit m_workspace.toastRequested(
                {(pulling ? tr("Pulling %1 again.") : tr("Stopped pulling %1. The files stay.")).arg(count)});
        });
}

} // namespace pulldesk::ui
