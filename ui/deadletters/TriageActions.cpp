#include "ui/deadletters/TriageActions.h"

#include "core/domain/TriageAction.h"
#include "ui/deadletters/TimeChoice.h"

#include <QCheckBox>

namespace pulldesk::ui {
namespace {

Toast outcomeToast(const Recovery& recovery, qint64 requeued)
{
    QString text = Tr::tr("%L1 recovered, %L2 failed again").arg(recovery.recovered).arg(recovery.failedAgain);
    if (const qint64 untried = requeued - recovery.recovered - recovery.failedAgain; untried > 0)
        text += Tr::tr(", %L1 called off").arg(untried);
    return {text, recovery.recovered == requeued ? Tone::Good : Tone::Warning};
}

/// For entries in any mix of states, what some of them may allow.
QList<TriageAction> actionsFor(const TriageTarget& target)
{
    if (target.ids.isEmpty())
        return {};
    if (target.only)
        return allowedActions(target.only->row.letter, target.only->row.document.kind);
    QList<TriageAction> actions;
    for (const DeadLetterState state : target.state ? QList{*target.state} : allOf<DeadLetterState>()) {
        for (const Origin origin : target.origin ? QList{*target.origin} : allOf<Origin>())
            actions += allowedActions(state, origin);
    }
    return actions;
}

} // namespace

TriageActions::TriageActions(Workspace& workspace, QWidget* page)
    : QObject(page)
    , m_workspace(workspace)
    , m_page(page)
    , m_requeue(makeAction(this, "requeue", "requeue", tr("Re-enqueue"), Qt::Key_R))
    , m_requeueLater(makeAction(this, "requeueLater", "later", tr("Re-enqueue later…"), Qt::Key_L))
    , m_snooze(makeAction(this, "snooze", "snooze", tr("Snooze…"), Qt::Key_S))
    , m_dismiss(makeAction(this, "dismiss", "dismiss", tr("Dismiss…"), Qt::Key_D))
    , m_restore(makeAction(this, "restore", "restore", tr("Reopen"), Qt::Key_O))
    , m_resolve(makeAction(this, "resolveFinding", "check", tr("Resolve a finding…"), Qt::Key_E))
    , m_correctUrl(makeAction(this, "correctUrl", "link", tr("Correct the URL…"), Qt::Key_U))
    , m_accept(makeAction(this, "acceptFile", "accept", tr("Accept the file as it is…"), Qt::Key_A))
    , m_supply(makeAction(this, "supplyFile", "attach", tr("Resolve with a file…"), Qt::Key_F))
    , m_followUp(workspace, page)
{
    connect(m_requeue, &QAction::triggered, this, &TriageActions::requeue);
    connect(m_requeueLater, &QAction::triggered, this, &TriageActions::requeueLater);
    connect(m_snooze, &QAction::triggered, this, &TriageActions::snooze);
    connect(m_dismiss, &QAction::triggered, this, &TriageActions::dismiss);
    connect(m_restore, &QAction::triggered, this, &TriageActions::restore);
    connect(m_resolve, &QAction::triggered, this, &TriageActions::resolve);
    connect(m_correctUrl, &QAction::triggered, this, &TriageActions::correctUrl);
    connect(m_accept, &QAction::triggered, this, &TriageActions::acceptFile);
    connect(m_supply, &QAction::triggered, this, &TriageActions::supplyFile);

    setTarget({});
}

QList<QAction*> TriageActions::all() const
{
    return QList<QAction*>{m_requeue, m_requeueLater, m_correctUrl, nullptr,  m_snooze,  m_dismiss,
                           m_restore, nullptr,        m_accept,     m_supply, m_resolve, nullptr}
           + m_followUp.all();
}

QLayout* TriageActions::makeButtons()
{
    m_pullButtons = makePanel("clear", row({primaryButtonFor(m_requeue, "requeue"), buttonFor(m_requeueLater)}, 6));
    m_findingButtons =
        makePanel("clear", row({primaryButtonFor(m_resolve, "check"), buttonFor(m_followUp.openAction())}, 6));
    m_findingButtons->hide();
    QToolButton* more = menuButton("moreActions", "more", tr("More"),
                                   QList{m_correctUrl, m_accept, m_supply, m_resolve, m_restore} + m_followUp.all());
    return row({m_pullButtons, m_findingButtons, buttonFor(m_snooze), buttonFor(m_dismiss),
                buttonFor(m_followUp.chaseAction()), more, Stretch()},
               6);
}

void TriageActions::setTarget(const TriageTarget& target)
{
    m_target = target;
    const QList<TriageAction> allowed = actionsFor(target);
    m_requeue->setEnabled(allowed.contains(TriageAction::Requeue));
    m_requeueLater->setEnabled(allowed.contains(TriageAction::Requeue));
    m_snooze->setEnabled(allowed.contains(TriageAction::Snooze));
    m_dismiss->setEnabled(allowed.contains(TriageAction::Dismiss));
    m_restore->setEnabled(allowed.contains(TriageAction::Restore));
    m_correctUrl->setEnabled(allowed.contains(TriageAction::CorrectUrl));
    m_accept->setEnabled(allowed.contains(TriageAction::Accept));
    m_supply->setEnabled(allowed.contains(TriageAction::SupplyFile));
    m_resolve->setEnabled(allowed.contains(TriageAction::Resolve));
    m_followUp.setTarget(target);
    if (m_pullButtons) {
        m_pullButtons->setVisible(target.origin != Origin::Finding);
        m_findingButtons->setVisible(target.origin == Origin::Finding);
    }

    const QString number = QLocale().toString(target.ids.size());
    const QString count = target.ids.isEmpty()                           ? QString()
                          : target.isWholeGroup && target.ids.size() > 1 ? tr("all %1").arg(number)
                                                                         : number;
    m_requeue->setIconText(tr("Re-enqueue %1").arg(count).trimmed());
    m_requeueLater->setIconText(tr("Later…"));
    m_resolve->setIconText(tr("Resolve %1").arg(count).trimmed() + u'…');
    m_snooze->setIconText(tr("Snooze %1").arg(count).trimmed() + u'…');
    m_dismiss->setIconText(tr("Dismiss %1").arg(count).trimmed() + u'…');
}

void TriageActions::announceRequeue(const Triaged& triaged)
{
    emit dealtWith();
    emit m_workspace.toastRequested(
        toastFor(triaged, {tr("Re-enqueued %1…").arg(TriageTarget().name(triaged.letters.size())), Tone::Accent}));
    // The outcome would take the place of the word that a colleague was first.
    if (!triaged.forestalled.isEmpty())
        return;
    m_workspace.awaitPulls(triaged.documents, [this, letters = triaged.letters](const Tally&) {
        m_workspace.backend().read([letters](Desk& desk) { return desk.queries.recovery(letters); }, this,
                                   [this, count = letters.size()](const Recovery& recovery) {
                                       emit m_workspace.toastRequested(outcomeToast(recovery, count));
                                   });
    });
}

void TriageActions::announceUndoable(const QString& sentence, const QString& name, const Triaged& triaged)
{
    const QString what = m_target.name(triaged.letters.size());
    emit dealtWith();
    emit m_workspace.toastRequested(toastFor(
        triaged, {sentence.arg(what), Tone::Good, tr("Undo"), [this, triaged] { undo(triaged); }, name.arg(what)}));
}

void TriageActions::announceStoring(const Triaged& triaged)
{
    emit dealtWith();
    m_workspace.awaitPulls(triaged.documents, [this](const Tally& tally) {
        emit m_workspace.toastRequested(
            tally.failed == 0 ? Toast{tr("The file is stored, and its dead letter resolved.")}
                              : Toast{tr("The file could not be stored; its dead letter says why."), Tone::Bad});
    });
}

void TriageActions::requeue()
{
    const auto command = [ids = m_target.ids, seen = m_target.seen()](Desk& desk) {
        return desk.triage.asSeen(seen).requeue(ids);
    };
    const auto announce = [this](const Triaged& triaged) { announceRequeue(triaged); };
    if (!m_target.isEveryGroup)
        return m_workspace.act(command, announce);
    // A re-enqueue cannot be undone, and one stray key would do it.
    auto* dialog =
        new FormDialog(m_page, tr("Re-enqueue %1?").arg(m_target.name()),
                       m_target.state ? tr("That is all that the table shows, whatever the cause.")
                                      : tr("That is all that the table shows, snoozed and dismissed ones too."),
                       tr("Re-enqueue"));
    connect(dialog, &FormDialog::submitted, this,
            [this, dialog, command, announce] { dialog->submit(m_workspace.backend(), command, announce); });
    dialog->open();
}

void TriageActions::requeueLater()
{
    auto* dialog =
        new FormDialog(m_page, tr("Re-enqueue %1 later").arg(m_target.name()),
                       tr("Pulldesk tries again by itself, with a fresh set of attempts."), tr("Re-enqueue"));
    auto* when = new TimeChoice(m_workspace.backend().clock(), TimeChoice::Horizon::Hours);
    dialog->form()->addRow(tr("&When"), when);
    connect(dialog, &FormDialog::submitted, this, [this, dialog, when, ids = m_target.ids, seen = m_target.seen()] {
        const Instant time = when->time();
        const Instant now = m_workspace.backend().now();
        if (time <= now)
            return dialog->showError(tr("That time has passed."));
        dialog->submit(
            m_workspace.backend(),
            [ids, seen, after = time - now](Desk& desk) { return desk.triage.asSeen(seen).requeue(ids, after); },
            [this, time, now](const Triaged& triaged) {
                emit dealtWith();
                emit m_workspace.toastRequested(toastFor(
                    triaged, {tr("Re-enqueued %1 for %2.")
                                  .arg(TriageTarget().name(triaged.letters.size()), describeTime(time, now))}));
            });
    });
    dialog->open();
}

void TriageActions::snooze()
{
    auto* dialog =
        new FormDialog(m_page, tr("Snooze %1").arg(m_target.name()),
                       tr("What is snoozed leaves this list until then. Its schedule goes on."), tr("Snooze"));
    auto* until = new TimeChoice(m_workspace.backend().clock(), TimeChoice::Horizon::Days);
    dialog->form()->addRow(tr("&Until"), until);
    connect(dialog, &FormDialog::submitted, this, [this, dialog, until, ids = m_target.ids, seen = m_target.seen()] {
        dialog->submit(
            m_workspace.backend(),
            [ids, seen, time = until->time()](Desk& desk) { return desk.triage.asSeen(seen).snooze(ids, time); },
            [this](const Triaged& triaged) { announceUndoable(tr("Snoozed %1."), tr("Snooze %1"), triaged); });
    });
    dialog->open();
}

void TriageActions::dismiss()
{
    auto* dialog = new FormDialog(m_page, tr("Dismiss %1").arg(m_target.name()),
                                  tr("The same failure will not come back to this list, but still counts as a gap."),
                                  tr("Dismiss"));
    QComboBox* reason = makeCombo("reason");
    reason->setEditable(true);
    reason->setInsertPolicy(QComboBox::NoInsert);
    reason->addItems({tr("Withdrawn by its author"), tr("Replaced by another document"),
                      tr("Not needed on this project"), tr("Received another way")});
    reason->setCurrentIndex(-1);
    reason->lineEdit()->setPlaceholderText(tr("Type a reason, or pick one"));
    auto* stop = new QCheckBox(tr("Also &stop pulling"));
    stop->setObjectName(u"stopPulling"_s);
    dialog->form()->addRow(tr("&Reason"), reason);
    dialog->form()->addRow(QString(), stop);
    reason->setFocus();
    // The list keeps Return to itself when it has completed the text.
    connect(reason->lineEdit(), &QLineEdit::returnPressed, dialog->submitButton(), &QPushButton::click);
    connect(
        dialog, &FormDialog::submitted, this, [this, dialog, reason, stop, ids = m_target.ids, seen = m_target.seen()] {
            dialog->submit(
                m_workspace.backend(),
                [ids, seen, text = reason->currentText(), stops = stop->isChecked()](Desk& desk) {
                    return desk.triage.asSeen(seen).dismiss(ids, text, stops);
                },
                [this](const Triaged& triaged) { announceUndoable(tr("Dismissed %1."), tr("Dismiss %1"), triaged); });
        });
    dialog->open();
}

void TriageActions::restore()
{
    m_workspace.act(
        [ids = m_target.ids, seen = m_target.seen()](Desk& desk) { return desk.triage.asSeen(seen).restore(ids); },
        [this](const Triaged& triaged) {
            emit m_workspace.toastRequested(
                toastFor(triaged, {tr("Reopened %1.").arg(m_target.name(triaged.letters.size()))}));
            emit dealtWith();
        });
}

void TriageActions::undo(const Triaged& action)
{
    m_workspace.act([action](Desk& desk) { return desk.triage.undo(action); },
                    [this](const Triaged& triaged) {
                        emit m_workspace.toastRequested(
                            toastFor(triaged, {tr("Put back %1.").arg(TriageTarget().name(triaged.letters.size()))}));
                    });
}

void TriageActions::resolve()
{
    auto* dialog = new FormDialog(
        m_page, m_target.origin ? tr("Resolve %1").arg(m_target.name()) : tr("Resolve the findings among these"),
        tr("It goes in the history with your name. A failed pull stays open until its file has come."), tr("Resolve"));
    QLineEdit* text = makeField("noteText", tr("Checked against the original"));
    dialog->form()->addRow(tr("&Note"), text);
    connect(dialog, &FormDialog::submitted, this, [this, dialog, text, ids = m_target.ids, seen = m_target.seen()] {
        dialog->submit(
            m_workspace.backend(),
            [ids, seen, note = text->text()](Desk& desk) {
                return desk.triage.asSeen(seen).resolveFindings(ids, note);
            },
            [this](const Triaged& triaged) {
                emit dealtWith();
                emit m_workspace.toastRequested(toastFor(
                    triaged,
                    {counted(triaged.letters.size(), tr("Resolved %1 finding."), tr("Resolved %1 findings."))}));
            });
    });
    dialog->open();
}

void TriageActions::correctUrl()
{
    const DeadLetterRow row = m_target.only.value().row;
    auto* dialog = new FormDialog(m_page, tr("Correct the URL"), row.document.name(), tr("Save and re-enqueue"));
    QLineEdit* address = makeField("url");
    address->setText(toText(row.document.url));
    address->selectAll();
    dialog->form()->addRow(tr("&URL"), address);
    dialog->setMinimumWidth(640);
    address->setFocus();
    connect(dialog, &FormDialog::submitted, this, [this, dialog, address, id = row.letter.id, seen = m_target.seen()] {
        const auto url = parseWebUrl(address->text());
        if (!url)
            return dialog->showError(url.error().message);
        dialog->submit(
            m_workspace.backend(),
            [id, seen, url = *url](Desk& desk) { return desk.triage.asSeen(seen).correctUrl(id, url); },
            [this](const Triaged& triaged) { announceRequeue(triaged); });
    });
    dialog->open();
}

void TriageActions::acceptFile()
{
    const DeadLetter letter = m_target.only.value().row.letter;
    auto* dialog = new FormDialog(m_page, tr("Accept the file as it is?"),
                                  tr("It becomes the document's current revision, marked as accepted by a person."),
                                  tr("Accept file"));
    dialog->form()->addRow(tr("File"), makeLabel(singleLine(letter.refusedName)));
    dialog->form()->addRow(tr("Refused because"), makeLabel(letter.failure.message));
    if (letter.failure.obstacle != Obstacle::None) {
        dialog->form()->addRow(QString(), makeLabel(tr("This is a web page that stands before the document, not the "
                                                       "document itself."),
                                                    TextStyle::Error));
    }
    connect(dialog, &FormDialog::submitted, this, [this, dialog, id = letter.id, seen = m_target.seen()] {
        dialog->submit(
            m_workspace.backend(), [id, seen](Desk& desk) { return desk.triage.asSeen(seen).acceptRefused(id); },
            [this](const Triaged& triaged) { announceStoring(triaged); }, Backend::Work::Files);
    });
    dialog->open();
}

void TriageActions::supplyFile()
{
    chooseFile(m_page, tr("Choose the file that you fetched by hand"), {},
               [this, id = m_target.ids.first(), seen = m_target.seen()](const QString& path) {
                   m_workspace.act(
                       [id, seen, path](Desk& desk) { return desk.triage.asSeen(seen).resolveWith(id, path); },
                       [this](const Triaged& triaged) { announceStoring(triaged); }, Backend::Work::Files);
               });
}

} // namespace pulldesk::ui
