#include "ui/settings/TeamPane.h"

#include "ui/common/Widgets.h"
#include "ui/settings/TeamDialogs.h"

#include <QLabel>
#include <QPushButton>

namespace pulldesk::ui {
namespace {

// Coming and going changes nothing in the database.
constexpr Duration membersInterval = 2s;

QString describeMember(const Member& member)
{
    QStringList facts{member.isPuller   ? Tr::tr("pulling")
                      : member.isOnline ? Tr::tr("standing by")
                                        : Tr::tr("not running")};
    if (member.isPreferred)
        facts << Tr::tr("preferred");
    if (member.isThisOne)
        facts << Tr::tr("this workstation");
    return u"%1: %2"_s.arg(member.name(), facts.join(u", "));
}

} // namespace

TeamPane::TeamPane(Workspace& workspace)
    : m_workspace(workspace)
    , m_live(workspace.backend(), this)
{
    setLayout(column(
        {makeLabel(tr("Team"), TextStyle::Heading), workspace.backend().isInTeam() ? makeTeam() : makeWaysIn()}));
}

QLayout* TeamPane::makeWaysIn()
{
    return column({makeLabel(tr("These records are on this computer alone. A team shares them in one PostgreSQL "
                                "database, which IT provides, and any member's Pulldesk can do the pulling."),
                             TextStyle::Muted),
                   row({makeOpener(tr("Create a team…"), "createTeam", TeamRequest::Kind::Create),
                        makeOpener(tr("Join a team…"), "joinTeam", TeamRequest::Kind::Join), Stretch()})});
}

QLayout* TeamPane::makeTeam()
{
    QLabel* address =
        makeLabel(m_workspace.backend().teamUrl().toString(QUrl::RemoveQuery), TextStyle::Muted, "teamAddress");
    address->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_members = makeLabel({}, TextStyle::Body, "teamMembers");
    connect(&m_workspace.backend(), &Backend::troubleChanged, this,
            [this](const QString& trouble) { m_members->setVisible(trouble.isEmpty()); });
    m_live.ask([](Desk& desk) { return desk.queries.members(); },
               [this](const QList<Member>& members) { showMembers(members); });
    auto* timer = new QTimer(this);
    timer->callOnTimeout(&m_live, &LiveQuery::refreshNow);
    timer->start(membersInterval);

    return column({address, m_members,
                   row({makeOpener(tr("Change address or password…"), "changeTeamAddress", TeamRequest::Kind::Join),
                        makeOpener(tr("Leave the team…"), "leaveTeam", TeamRequest::Kind::Leave), Stretch()})});
}

QWidget* TeamPane::makeOpener(const QString& text, const char* name, TeamRequest::Kind kind)
{
    QPushButton* button = makeButton(text, name);
    connect(button, &QPushButton::clicked, this, [this, kind] {
        m_workspace.edits().afterSaving([this, kind] { askToChangeTeam(m_workspace, this, {kind}); });
    });
    return button;
}

void TeamPane::showMembers(const QList<Member>& members)
{
    QStringList lines;
    for (const Member& member : members)
        lines << describeMember(member);
    m_members->setText(lines.join(u'\n'));
}

} // namespace pulldesk::ui
