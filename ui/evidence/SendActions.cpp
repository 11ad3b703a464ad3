#include "ui/evidence/SendActions.h"

#include "ui/common/FormDialog.h"
#include "ui/common/RowTable.h"
#include "ui/evidence/ProgressLine.h"

#include <QClipboard>
#include <QDrag>
#include <QFileInfo>
#include <QGuiApplication>
#include <QMimeData>

namespace pulldesk::ui {
namespace {

constexpr qsizetype mostOpened = 20;

QMimeData* mimeDataOf(const Outgoing& outgoing)
{
    QList<QUrl> urls;
    for (const QString& file : outgoing.files)
        urls << QUrl::fromLocalFile(file);
    auto* data = new QMimeData;
    data->setUrls(urls);
    return data;
}

} // namespace

SendActions::SendActions(Workspace& workspace, RowTable* table)
    : QObject(table)
    , m_workspace(workspace)
    , m_table(table)
    , m_open(makeAction(this, "openFile", "file", tr("Open file")))
    , m_copy(makeAction(this, "copyFiles", "copy", tr("Copy files"), Qt::CTRL | Qt::SHIFT | Qt::Key_C))
    , m_zip(makeAction(this, "zipFiles", "export", tr("Zip with a cover list…"), Qt::Key_Z))
{
    table->setDragEnabled(true);
    connect(table, &RowTable::dragRequested, this, &SendActions::drag);
    connect(table, &RowTable::activated, m_open, &QAction::trigger);
    connect(m_open, &QAction::triggered, this, &SendActions::open);
    connect(m_copy, &QAction::triggered, this, &SendActions::copy);
    connect(m_zip, &QAction::triggered, this, &SendActions::zip);
    setTarget({});
}

void SendActions::setTarget(const SendTarget& target)
{
    m_target = target;
    for (QAction* action : {m_copy, m_zip})
        action->setEnabled(target.count > 0);
    const bool several = target.count > 1;
    m_open->setEnabled(target.count > 0 && target.count <= mostOpened);
    m_open->setToolTip(tr("Open the files, %1 at most").arg(mostOpened));
    m_open->setText(several && m_open->isEnabled() ? tr("Open %L1 files").arg(target.count) : tr("Open file"));
    m_copy->setText(several ? tr("Copy %L1 files").arg(target.count) : tr("Copy file"));
    m_zip->setIconText(several ? tr("Zip %L1 files…").arg(target.count) : tr("Zip…"));
}

void SendActions::withFiles(const std::function<void(const Outgoing&)>& use)
{
    m_workspace.act([selection = m_target.selection](Desk& desk) { return gatherFiles(desk, selection); },
                    [self = QPointer(this), use](const Outgoing& outgoing) {
                        if (self && outgoing.files.isEmpty())
                            self->announce(tr("There is no file to send."), outgoing, {.tone = Tone::Warning});
                        else if (self)
                            use(outgoing);
                    },
                    Backend::Work::Files);
}

void SendActions::announce(const QString& sentence, const Outgoing& outgoing, Toast toast)
{
    toast.text = (sentence + u' ' + outgoing.warning()).trimmed();
    if (!outgoing.warning().isEmpty())
        toast.tone = Tone::Warning;
    if (!toast.text.isEmpty())
        emit m_workspace.toastRequested(toast);
}

// A file that somebody has edited is opened too, as that is how to see what they did.
void SendActions::open()
{
    m_workspace.backend().read(
        [selection = m_target.selection](Desk& desk) {
            QList<QUrl> files;
            for (const Revision& revision :
                 desk.queries.revisionsOf(selection.revisions + desk.queries.currentRevisionIds(selection.documents)))
                files << QUrl::fromLocalFile(desk.queries.archive().absolute(revision.path));
            return files;
        },
        this,
        [this](const QList<QUrl>& files) {
            if (files.isEmpty())
                emit m_workspace.toastRequested({tr("No file has been stored yet."), Tone::Warning});
            for (const QUrl& file : files)
                m_workspace.open(file);
        });
}

void SendActions::copy()
{
    withFiles([this](const Outgoing& outgoing) {
        QGuiApplication::clipboard()->setMimeData(mimeDataOf(outgoing));
        announce(counted(outgoing.files.size(), tr("Copied %1 file, to paste into a mail or a folder."),
                         tr("Copied %1 files, to paste into a mail or a folder.")),
                 outgoing);
    });
}

void SendActions::drag()
{
    if (m_target.count == 0)
        return;
    withFiles([this](const Outgoing& outgoing) {
        if (!QGuiApplication::mouseButtons().testFlag(Qt::LeftButton))
            return;
        announce({}, outgoing);
        auto* dragged = new QDrag(m_table);
        dragged->setMimeData(mimeDataOf(outgoing));
        dragged->setPixmap(themedIcon("documents", Tone::Accent).pixmap(32));
        // Never a move, which would take the files out of the archive.
        dragged->exec(Qt::CopyAction);
    });
}

void SendActions::zip()
{
    const auto write = [this, target = m_target](const QString& path) {
        auto* dialog = new FormDialog(m_table, tr("Zipping"), QDir::toNativeSeparators(path), {});
        auto* line = new ProgressLine(tr("Checked %L1 of %L2 files"));
        dialog->form()->addRow(line);
        dialog->submitButton()->hide();
        dialog->allowCancellingWork();
        connect(dialog, &FormDialog::refused, line, &ProgressLine::finish);
        const Progress progress = line->start();
        dialog->open();
        dialog->submit(
            m_workspace.backend(),
            [target, path, progress](Desk& desk) {
                return writeTransmittal(desk, target.selection, target.title, path, progress);
            },
            [this, path](const Outgoing& outgoing) {
                const QFileInfo zip(path);
                announce(counted(outgoing.files.size(), tr("Wrote %1 file and a cover list to %2."),
                                 tr("Wrote %1 files and a cover list to %2."))
                             .arg(zip.fileName()),
                         outgoing, {.actionText = tr("Open its folder"), .action = [this, zip] {
                                        m_workspace.open(QUrl::fromLocalFile(zip.path()));
                                    }});
            },
            Backend::Work::Files);
    };
    chooseNewFile(m_table, tr("Zip the files with a cover list"), m_target.title, {tr("Zip file (*.zip)")}, write);
}

} // namespace pulldesk::ui
