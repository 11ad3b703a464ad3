#include "ui/deadletters/FollowUpActions.h"

#include "ui/chase/ChaseDialog.h"
#include "ui/common/FormDialog.h"
#include "ui/deadletters/DeadLetterReport.h"

#include <QClipboard>
#include <QGuiApplication>

namespace pulldesk::ui {

FollowUpActions::FollowUpActions(Workspace& workspace, QWidget* page)
    : QObject(page)
    , m_workspace(workspace)
    , m_page(page)
    , m_open(makeAction(this, "openDocument", "file", tr("View the document"), Qt::Key_V))
    , m_chase(makeAction(this, "chaseLetters", "mail", tr("Chase…"), Qt::Key_M))
    , m_assign(makeAction(this, "assign", "accounts", tr("Assign…"), Qt::Key_G))
    , m_note(makeAction(this, "note", "note", tr("Add a note…"), Qt::Key_N))
    , m_copy(makeAction(this, "copyForSupport", "copy", tr("Copy for support"), Qt::Key_C))
{
    connect(m_open, &QAction::triggered, this, [this] { m_workspace.open(fileOf(m_target.only.value())); });
    connect(m_chase, &QAction::triggered, this, [this] {
        askToChase(m_workspace, m_page,
                   [ids = m_target.ids](const Queries& queries) { return draftChases(queries, ids, {}); });
    });
    connect(m_assign, &QAction::triggered, this, [this] {
        m_workspace.backend().read(
            [](Desk& desk) { return std::pair(desk.queries.assignees(), desk.queries.latestEvent()); }, this,
            [this](const std::pair<QStringList, EventId>& known) {
                assign(known.first, {.assignments = known.second});
            });
    });
    connect(m_note, &QAction::triggered, this, &FollowUpActions::addNote);
    connect(m_copy, &QAction::triggered, this, &FollowUpActions::copyForSupport);
}

void FollowUpActions::setTarget(const TriageTarget& target)
{
    m_target = target;
    for (QAction* action : {m_chase, m_assign, m_note})
        action->setEnabled(!target.ids.isEmpty());
    m_open->setEnabled(target.only && target.only->revision);
    m_copy->setEnabled(target.only.has_value());
}

void FollowUpActions::assign(const QStringList& names, const Seen& seen)
{
    auto* dialog = new FormDialog(
        m_page, tr("Assign %1").arg(m_target.name()),
        tr("What is assigned to \"%1\" shows under Mine. An empty name gives it to nobody.").arg(Desk::currentUser()),
        tr("Assign"));
    QComboBox* name = makeCombo("name");
    name->setEditable(true);
    name->setInsertPolicy(QComboBox::NoInsert);
    QStringList offered = QStringList{Desk::currentUser()} + names;
    offered.removeDuplicates();
    name->addItems(offered);
    name->lineEdit()->selectAll();
    dialog->form()->addRow(tr("&Name"), name);
    connect(name->lineEdit(), &QLineEdit::returnPressed, dialog->submitButton(), &QPushButton::click);
    connect(dialog, &FormDialog::submitted, this, [this, dialog, name, seen, target = m_target] {
        const QString to = singleLine(name->currentText());
        dialog->submit(
            m_workspace.backend(),
            [ids = target.ids, seen, to](Desk& desk) { return desk.triage.asSeen(seen).assign(ids, to); },
            [this, to, what = target.name()](const Triaged& triaged) {
                emit m_workspace.toastRequested(
                    toastFor(triaged, {tr("Assigned %1 to %2.").arg(what, to.isEmpty() ? tr("nobody") : to)}));
            });
    });
    dialog->open();
}

void FollowUpActions::addNote()
{
    auto* dialog =
        new FormDialog(m_page, tr("Add a note to %1").arg(m_target.name()),
                       tr("It goes in the history with your name, and cannot be changed later."), tr("Add note"));
    QLineEdit* text = makeField("noteText", tr("Asked the architect to publish it again"));
    dialog->form()->addRow(tr("&Note"), text);
    text->setFocus();
    connect(dialog, &FormDialog::submitted, this, [this, dialog, text, ids = m_target.ids] {
        dialog->submit(
            m_workspace.backend(), [ids, note = text->text()](Desk& desk) { return desk.triage.note(ids, note); },
            [this](const Triaged&) { emit m_workspace.toastRequested({tr("Added the note.")}); });
    });
    dialog->open();
}

void FollowUpActions::copyForSupport()
{
    QGuiApplication::clipboard()->setText(describeDeadLetter(m_target.only.value(), Audience::Support).plainText());
    emit m_workspace.toastRequested({tr("Copied, without notes, tokens or signed links.")});
}

} // namespace pulldesk::ui
