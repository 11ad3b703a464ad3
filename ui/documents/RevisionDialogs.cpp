#include "ui/documents/RevisionDialogs.h"

#include "ui/documents/DetailFields.h"

#include <QFileInfo>
#include <QRadioButton>

namespace pulldesk::ui {
namespace {

void announceSupplied(Workspace& workspace, const Document& document)
{
    emit workspace.toastRequested({Tr::tr("Storing the file…"), Tone::Accent});
    workspace.awaitPulls({document.id}, [&workspace, name = document.name()](const Tally& tally) {
        emit workspace.toastRequested(
            tally.failed > 0 ? Toast{Tr::tr("The file could not be stored. Its dead letter says why."), Tone::Bad}
                             : Toast{Tr::tr("The file is stored as the latest revision of %1.").arg(name)});
    });
}

void openSupplyDialog(Workspace& workspace, QWidget* parent, const DocumentRow& row, const QString& path)
{
    const Document& document = row.document;
    const QString what = Tr::tr("%1 is copied to the archive, as the latest revision of %2.")
                             .arg(singleLine(QFileInfo(path).fileName()), document.name());
    auto* dialog = new FormDialog(
        parent, Tr::tr("Add a file"),
        row.revision ? what + u' ' + Tr::tr("%1 moves to Superseded.").arg(displayName(*row.revision)) : what,
        Tr::tr("Store"));
    const bool isAwaited = !row.revision || row.revision->edition != document.facts.edition;
    const EditionFields fields(dialog->form(), isAwaited ? document.facts.edition : Edition());
    dialog->setMinimumWidth(520);

    QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, dialog, fields, document, path] {
        const auto edition = fields.edition();
        if (!edition)
            return dialog->showError(edition.error().message);
        dialog->submit(
            workspace.backend(),
            [id = document.id, path, edition = *edition](Desk& desk) { return desk.files.supply(id, path, edition); },
            [&workspace, document] { announceSupplied(workspace, document); }, Backend::Work::Files);
    });
    dialog->open();
}

QString describeForMerge(const DocumentRow& row)
{
    const Document& document = row.document;
    QStringList parts{document.name(), describeLabel(document.facts.edition.label), projectName(document.project),
                      document.url.isEmpty() ? Tr::tr("no link") : singleLine(document.url.fileName()), sourceOf(row)};
    parts.removeAll(QString());
    return parts.join(u" · ").left(120).replace(u'&', u"&&"_s);
}

void openMergeDialog(Workspace& workspace, QWidget* parent, const QList<DocumentRow>& rows)
{
    auto* dialog = new FormDialog(
        parent, Tr::tr("Merge two documents"),
        Tr::tr("Choose the one to keep. It gets the other's revisions and history. Where labels or dates show which "
               "revision is the later, that one is current; otherwise the kept one's is."),
        Tr::tr("Merge"));
    auto* first = new QRadioButton(describeForMerge(rows.first()));
    auto* second = new QRadioButton(describeForMerge(rows.last()));
    first->setObjectName(u"keepFirst"_s);
    second->setObjectName(u"keepSecond"_s);
    (rows.last().document.kind == DocumentKind::VendorFile ? second : first)->setChecked(true);
    dialog->form()->addRow(first);
    dialog->form()->addRow(second);
    dialog->setMinimumWidth(600);

    QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, dialog, first, rows] {
        const Document keep = rows.at(first->isChecked() ? 0 : 1).document;
        dialog->submit(
            workspace.backend(),
            [keep = keep.id, other = rows.at(first->isChecked() ? 1 : 0).document.id](Desk& desk) {
                return desk.removal.merge(keep, other);
            },
            [&workspace, name = keep.name()] { workspace.announceUndoable(Tr::tr("Merged into %1.").arg(name)); });
    });
    dialog->open();
}

} // namespace

void askToSupplyFile(Workspace& workspace, QWidget* parent, DocumentId document, const QString& path)
{
    workspace.backend().read([document](Desk& desk) { return desk.queries.documentRows({document}); }, parent,
                             [&workspace, parent, path](const QList<DocumentRow>& rows) {
                                 openSupplyDialog(workspace, parent, rows.at(0), path);
                             });
}

void askToCorrectLabel(Workspace& workspace, QWidget* parent, const DocumentRow& row)
{
    auto* dialog = new FormDialog(
        parent, Tr::tr("Correct the label"),
        Tr::tr("The stored file of %1 is filed as %2. Look at its title block, and say which revision it is.")
            .arg(row.document.name(), displayName(row.revision.value())),
        Tr::tr("Save"));
    const EditionFields fields(dialog->form(), row.document.facts.edition);
    dialog->setMinimumWidth(520);
    QObject::connect(dialog, &FormDialog::submitted, dialog, [&workspace, dialog, fields, id = row.document.id] {
        const auto edition = fields.edition();
        if (!edition)
            return dialog->showError(edition.error().message);
        dialog->submit(
            workspace.backend(),
            [id, edition = *edition](Desk& desk) {
                return desk.documents.edit({id}, {.revisionLabel = edition.label, .issuedOn = edition.issuedOn});
            },
            [&workspace] { emit workspace.toastRequested({Tr::tr("Saved the label.")}); });
    });
    dialog->open();
}

void askToMerge(Workspace& workspace, QWidget* parent, const QList<DocumentId>& both)
{
    workspace.backend().read(
        [both](Desk& desk) { return desk.queries.documentRows(both); }, parent,
        [&workspace, parent](const QList<DocumentRow>& rows) { openMergeDialog(workspace, parent, rows); });
}

} // namespace pulldesk::ui
