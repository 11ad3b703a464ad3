#include "ui/alerts/AlertsPane.h"

#include "core/engine/alerts/AlertSetup.h"
#include "core/engine/alerts/StatusPage.h"
#include "ui/alerts/AlertDialogs.h"
#include "ui/common/CellModel.h"
#include "ui/common/RowTable.h"
#include "ui/common/Widgets.h"

#include <QBoxLayout>
#include <QDir>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>

namespace pulldesk::ui {
namespace {

constexpr int mostAlertsInSight = 4;

CellView healthCell(const Alert& alert, Instant now)
{
    const QString waiting = counted(alert.waiting, Tr::tr("%1 message waits"), Tr::tr("%1 messages wait"));
    if (!alert.problem.isEmpty())
        return {alert.waiting > 0 ? Tr::tr("Failing: %1").arg(waiting) : Tr::tr("Failing"), alert.problem, "error",
                Tone::Bad};
    if (!alert.sentAt)
        return {Tr::tr("Nothing sent yet"), alert.waiting > 0 ? waiting : QString(), "info", Tone::Muted};
    return {Tr::tr("Works"), Tr::tr("Last sent: %1").arg(describeTime(*alert.sentAt, now)), "tick", Tone::Good};
}

QPushButton* makeNamedButton(const QString& text, const char* name, const QString& accessibleName)
{
    QPushButton* button = makeButton(text, name);
    button->setAccessibleName(accessibleName);
    return button;
}

DeskAccess commandsOf(Backend& backend)
{
    return {[&backend](const DeskAccess::Job& job, QObject* context, const DeskAccess::Done& done) {
        backend.run(job, context, done);
    }};
}

} // namespace

AlertsPane::AlertsPane(Workspace& workspace, QWidget* parent)
    : QWidget(parent)
    , m_backend(workspace.backend())
    , m_setup(new AlertSetup(m_backend.folder(), m_backend.clock(), commandsOf(m_backend), this))
    , m_model(new CellModel({{tr("Alert"), 40}, {tr("Health"), 60}}, this))
    , m_table(new RowTable(m_model, workspace.preferences(), "alerts", tr("Alerts")))
    , m_test(makeNamedButton(tr("Test"), "testAlert", tr("Test the alert")))
    , m_remove(makeNamedButton(tr("Remove…"), "removeAlert", tr("Remove the alert")))
    , m_heartbeat(makeLabel({}, TextStyle::Body, "heartbeat"))
    , m_testHeartbeat(makeNamedButton(tr("Test"), "testHeartbeat", tr("Test the heartbeat")))
    , m_outcome(makeLabel({}, TextStyle::Body, "alertOutcome"))
    , m_live(m_backend, this)
{
    m_table->setSelectionMode(RowTable::SingleSelection);
    QPushButton* add = makeNamedButton(tr("Add an alert…"), "addAlert", tr("Add an alert"));
    QPushButton* setHeartbeat = makeNamedButton(tr("Set…"), "setHeartbeat", tr("Set the heartbeat's address"));
    QHBoxLayout* heartbeat = row({m_heartbeat, setHeartbeat, m_testHeartbeat});
    heartbeat->setStretch(0, 1);
    QPushButton* statusPage = makeButton(tr("Open the status page"), "statusPage");
    statusPage->setToolTip(tr("For people who only see the archive's share"));
    QHBoxLayout* buttons = row({add, m_test, m_remove, m_outcome, statusPage});
    buttons->setStretch(3, 1);
    QLabel* about = makeLabel(tr("Tell people who are elsewhere, in Teams or Slack, of dead letters, arrivals, "
                                 "incidents and notices. A run's failures are one message."),
                              TextStyle::Muted);
    setLayout(padded(
        column({makeLabel(tr("Alerts"), TextStyle::Heading), about, m_table, buttons, heartbeat, Stretch()}), 0, 0));
    say({});
    showStored({}, {});

    connect(m_table, &RowTable::selectedIdsChanged, this, &AlertsPane::updateButtons);
    connect(add, &QPushButton::clicked, this, &AlertsPane::add);
    connect(m_test, &QPushButton::clicked, this, &AlertsPane::test);
    connect(m_remove, &QPushButton::clicked, this, &AlertsPane::remove);
    connect(setHeartbeat, &QPushButton::clicked, this,
            [this] { askForHeartbeat(this, m_backend, m_heartbeatUrl, [this] { say(tr("Saved.")); }); });
    connect(statusPage, &QPushButton::clicked, this, [this, &workspace] {
        m_backend.read([](Desk& desk) { return StatusPage::pathIn(desk.queries.archive()); }, this,
                       [&workspace](const QString& path) {
                           if (!openLink(QUrl::fromLocalFile(path)))
                               emit workspace.toastRequested(
                                   {tr("%1 cannot be opened. It is written once the archive holds a file.")
                                        .arg(QDir::toNativeSeparators(path)),
                                    Tone::Warning});
                       });
    });
    connect(m_testHeartbeat, &QPushButton::clicked, this, &AlertsPane::testHeartbeat);
    m_live.ask([](Desk& desk) { return std::pair(desk.alerts.all(), desk.alerts.heartbeatUrl()); },
               [this](const std::pair<QList<Alert>, QString>& stored) { showStored(stored.first, stored.second); });
}

void AlertsPane::showStored(const QList<Alert>& alerts, const QString& heartbeatUrl)
{
    m_alerts = alerts;
    m_heartbeatUrl = heartbeatUrl;
    QList<CellRow> rows;
    for (const Alert& alert : alerts) {
        const QString format = formatName(alert.format);
        const QString detail = alert.variable.isEmpty() ? format : tr("%1, from %2").arg(format, alert.variable);
        rows << CellRow{alert.id.value, {{alert.name, detail}, healthCell(alert, m_backend.now())}};
    }
    m_model->setRows(rows);
    m_table->setVisible(!alerts.isEmpty());
    m_table->setFixedHeight(m_table->horizontalHeader()->sizeHint().height() + 2 * m_table->frameWidth()
                            + std::min(int(rows.size()), mostAlertsInSight)
                                  * m_table->verticalHeader()->defaultSectionSize());
    if (m_toSelect && m_model->ids().contains(m_toSelect->value))
        m_table->select(std::exchange(m_toSelect, std::nullopt)->value);
    else if (!selected() && !alerts.isEmpty())
        m_table->select(alerts.first().id.value);

    m_heartbeat->setText(heartbeatUrl.isEmpty() ? tr("Heartbeat: none. A monitor can tell you when Pulldesk stops.")
                                                : tr("Heartbeat: to %1").arg(Host(QUrl(heartbeatUrl)).displayName()));
    updateButtons();
}

std::optional<Alert> AlertsPane::selected() const
{
    const auto found = std::ranges::find(m_alerts, AlertId{m_table->selectedIds().value(0)}, &Alert::id);
    return found == m_alerts.end() ? std::nullopt : std::optional(*found);
}

// They stay enabled during a test, so as to keep the keyboard's focus.
void AlertsPane::updateButtons()
{
    m_test->setEnabled(selected().has_value());
    m_remove->setEnabled(selected().has_value());
    m_testHeartbeat->setEnabled(!m_heartbeatUrl.isEmpty());
}

void AlertsPane::add()
{
    askToAddAlert(this, *m_setup, [this](const Alert& added) {
        m_toSelect = added.id;
        m_live.refreshNow();
        say(tr("Added \"%1\". Press Test to send it a message.").arg(added.name));
    });
}

void AlertsPane::test()
{
    const auto alert = selected();
    if (!alert || std::exchange(m_isTesting, true))
        return;
    say(tr("Sending a test message to \"%1\"…").arg(alert->name));
    m_setup->test(alert->name, [this, name = alert->name](const Result<Alert>& tested) {
        m_isTesting = false;
        const QString problem = tested ? tested->problem : tested.error().message;
        if (problem.isEmpty())
            say(tr("\"%1\" has accepted the test message. Look for it there.").arg(name));
        else
            say(tr("The test of \"%1\" failed. %2").arg(name, problem), true);
    });
}

void AlertsPane::remove()
{
    if (const auto alert = selected())
        askToRemoveAlert(this, *m_setup, *alert,
                         [this](const Alert& gone) { say(tr("Removed \"%1\".").arg(gone.name)); });
}

void AlertsPane::testHeartbeat()
{
    if (std::exchange(m_isTesting, true))
        return;
    say(tr("Calling the monitor…"));
    m_setup->testHeartbeat(QUrl(m_heartbeatUrl), [this](const Result<void>& answered) {
        m_isTesting = false;
        if (answered)
            say(tr("The monitor has answered."));
        else
            say(tr("The test of the heartbeat failed. %1").arg(answered.error().message), true);
    });
}

void AlertsPane::say(const QString& text, bool isFailure)
{
    m_outcome->setText(text);

    setTextStyle(m_outcome, isFailure ? TextStyle::Error : TextStyle::Body);
}

} // namespace pulldesk::ui
