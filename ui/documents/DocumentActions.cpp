#include "ui/documents/DocumentActions.h"

#include "ui/chase/ChaseDialog.h"
#include "ui/common/FormDialog.h"
#include "ui/documents/DocumentDialogs.h"
#include "ui/documents/DocumentReport.h"
#include "ui/documents/ProjectDialog.h"
#include "ui/documents/RevisionDialogs.h"

#include <QClipboard>
#include <QGuiApplication>

namespace pulldesk::ui {

DocumentActions::DocumentActions(Workspace& workspace, QWidget* page, RowTable* table)
    : QObject(page)
    , m_workspace(workspace)
    , m_page(page)
    , m_pull(makeAction(this, "pullNow", "pull", tr("Pull now"), Qt::Key_P))
    , m_pullProject(makeAction(this, "pullProject", "try-now", tr("Pull this project now")))
    , m_edit(makeAction(this, "edit", "edit", tr("Edit…"), Qt::Key_F2))
    , m_send(new SendActions(workspace, table))
    , m_openAtVendor(makeAction(this, "openDocumentAtVendor", "external", openAtVendorText({})))
    , m_chase(makeAction(this, "chaseDocuments", "mail", tr("Chase…"), Qt::Key_M))
    , m_openFolder(makeAction(this, "openFolder", "folder", tr("Open its folder")))
    , m_showLetter(makeAction(this, "showLetter", "dead-letters", tr("Show its dead letter")))
    , m_copyLink(makeAction(this, "copyLink", "link", tr("Copy its link")))
    , m_stop(makeAction(this, "stopPulling", "stop", tr("Stop pulling")))
    , m_resume(makeAction(this, "resumePulling", "resume", tr("Resume pulling")))
    , m_editProject(makeAction(this, "editProject", "folder", tr("Edit its project…")))
    , m_addFile(makeAction(this, "addFile", "attach", tr("Add a file…")))
    , m_correctLabel(makeAction(this, "correctLabel", "edit", tr("Correct the label…")))
    , m_merge(makeAction(this, "merge", "copy", tr("Merge the two…")))
    , m_remove(makeAction(this, "removeDocuments", "trash", tr("Remove"), QKeySequence::Delete))
    , m_bringBack(makeAction(this, "bringBack", "restore", tr("Bring back")))
{
    connect(m_pull, &QAction::triggered, this,
            [this] { m_workspace.pull([ids = m_target.ids](Desk& desk) { return desk.queue.pull(ids); }); });
    connect(m_pullProject, &QAction::triggered, this, [this] {
        m_workspace.pull([project = m_target.project.value()](Desk& desk) { return desk.queue.pullProject(project); });
    });
    connect(m_edit, &QAction::triggered, this, &DocumentActions::edit);
    connect(m_openAtVendor, &QAction::triggered, this,
            [this] { m_workspace.open(m_target.only.value().row.document.webPage); });
    connect(m_chase, &QAction::triggered, this, [this] {
        askToChase(m_workspace, m_page,
                   [ids = m_target.ids](const Queries& queries) { return draftChases(queries, {}, ids); });
    });
    connect(m_openFolder, &QAction::triggered, this,
            [this] { m_workspace.open(currentFile().adjusted(QUrl::RemoveFilename)); });
    connect(m_showLetter, &QAction::triggered, this, [this] {
        const Document& document = m_target.only.value().row.document;
        emit m_workspace.deadLettersRequested(
            {.state = std::nullopt, .project = document.project, .type = document.type, .text = document.name()});
    });
    connect(m_copyLink, &QAction::triggered, this,
            [this] { // A vendor's file has only an address in its API, which no browser opens.
                const Document& document = m_target.only.value().row.document;
                QGuiApplication::clipboard()->setText(
                    toText(document.webPage.isEmpty() ? document.url : document.webPage));
            });
    connect(m_stop, &QAction::triggered, this, [this] { setPulling(false); });
    connect(m_resume, &QAction::triggered, this, [this] { setPulling(true); });
    connect(m_editProject, &QAction::triggered, this,
            [this] { askToEditProject(m_workspace, m_page, m_target.project.value()); });
    connect(m_addFile, &QAction::triggered, this, [this] {
        chooseFile(m_page, tr("Add a file"), {}, [this, id = m_target.ids.first()](const QString& path) {
            askToSupplyFile(m_workspace, m_page, id, path);
        });
    });
    connect(m_correctLabel, &QAction::triggered, this,
            [this] { askToCorrectLabel(m_workspace, m_page, m_target.only.value().row); });
    connect(m_merge, &QAction::triggered, this, [this] { askToMerge(m_workspace, m_page, m_target.ids); });
    connect(m_remove, &QAction::triggered, this, [this] { setRemoved(true); });
    connect(m_bringBack, &QAction::triggered, this, [this] { setRemoved(false); });
    setTarget({});
}

QList<QAction*> DocumentActions::all() const
{
    return {m_pull,
            m_pullProject,
            nullptr,
            m_send->openAction(),
            m_send->copyAction(),
            m_send->zipAction(),
            m_openFolder,
            nullptr,
            m_openAtVendor,
            m_copyLink,
            m_showLetter,
            m_chase,
            nullptr,
            m_edit,
            m_editProject,
            m_addFile,
            m_correctLabel,
            m_merge,
            nullptr,
            m_stop,
            m_resume,
            m_remove,
            m_bringBack};
}

QLayout* DocumentActions::makeButtons()
{
    return row({primaryButtonFor(m_pull, "pull"), buttonFor(m_pullProject), buttonFor(m_edit),
                buttonFor(m_send->openAction()),
                menuButton("moreActions", "more", tr("More"),
                           {m_send->copyAction(), m_send->zipAction(), m_openFolder, m_openAtVendor, m_copyLink,
                            m_showLetter, m_chase, m_editProject, m_addFile, m_correctLabel, m_merge, m_stop, m_resume,
                            m_remove, m_bringBack}),
                Stretch()},
               6);
}

void DocumentActions::setTarget(const DocumentTarget& target)
{
    m_target = target;
    const DocumentRow* only = target.only ? &target.only->row : nullptr;
    const bool any = !target.ids.isEmpty() && !target.areRemoved;
    const bool hasLink = only && !only->document.url.isEmpty();
    m_pull->setEnabled(any && (!only || hasLink));
    m_pull->setIconText(target.ids.size() > 1 ? tr("Pull %L1 now").arg(target.ids.size()) : tr("Pull now"));
    m_pullProject->setEnabled(target.project.has_value());
    m_edit->setEnabled(only ? isEditable(only->document.kind) : target.ids.size() > 1);
    m_send->setTarget({{.documents = target.ids},
                       only && !only->revision ? 0 : target.ids.size(),
                       datedName(tr("Documents"), m_workspace.backend().now())});
    m_openAtVendor->setEnabled(only && !only->document.webPage.isEmpty());
    m_openAtVendor->setText(openAtVendorText(only ? only->vendor : std::nullopt));
    m_chase->setEnabled(any && (!only || isOwed(*only) || only->deadLetter));
    m_openFolder->setEnabled(only && only->revision);
    m_showLetter->setEnabled(only && (only->deadLetter || !only->finding.isEmpty()));
    m_copyLink->setEnabled(hasLink && (!only->vendor || !only->document.webPage.isEmpty()));
    m_editProject->setEnabled(target.project.has_value());
    m_addFile->setEnabled(any && only);
    m_correctLabel->setEnabled(any && only && only->revision && isEditable(only->document.kind)
                               && only->standing != Standing::NewLink);
    m_merge->setEnabled(any && target.ids.size() == 2);
    m_remove->setEnabled(any);
    m_bringBack->setEnabled(target.areRemoved && !target.ids.isEmpty());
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

void DocumentActions::setRemoved(bool removed)
{
    m_workspace.act([ids = m_target.ids,
                     removed](Desk& desk) { return removed ? desk.removal.remove(ids) : desk.removal.bringBack(ids); },
                    [this, removed](qint64 count) {
                        const QString documents = counted(count, tr("%1 document"), tr("%1 documents"));
                        m_workspace.announceUndoable(
                            (removed ? tr("Removed %1. The files stay.") : tr("Brought %1 back.")).arg(documents));
                    });
}

} // namespace pulldesk::ui
