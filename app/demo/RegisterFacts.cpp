#include "app/demo/RegisterFacts.h"

using namespace Qt::StringLiterals;

namespace pulldesk::demo {
namespace {

enum class Ball { Nobody, Reviewer, Contractor };

/// How far a document has come. Days count from today.
struct Stage
{
    QStringView status;
    QStringView label;
    int issuedIn = 0;
    std::optional<int> dueIn;
    Ball ball = Ball::Nobody;
};

constexpr QStringView architect = u"Architect";
constexpr QStringView structuralEngineer = u"Structural engineer";
constexpr QStringView servicesEngineer = u"MEP engineer";
constexpr QStringView civilEngineer = u"Civil engineer";
constexpr QStringView contractor = u"General contractor";

struct DisciplineWords
{
    QStringView name;
    QStringView reviewer;
};

DisciplineWords wordsOf(Discipline discipline)
{
    switch (discipline) {
    case Discipline::Civil:
        return {u"Civil", civilEngineer};
    case Discipline::Architectural:
        return {u"Architectural", architect};
    case Discipline::Structural:
        return {u"Structural", structuralEngineer};
    case Discipline::Mechanical:
        return {u"Mechanical", servicesEngineer};
    case Discipline::Plumbing:
        return {u"Plumbing", servicesEngineer};
    case Discipline::Electrical:
        return {u"Electrical", servicesEngineer};
    case Discipline::General:
        break;
    }
    return {{}, architect};
}

/// A project's documents of one type take these in turn.
QList<Stage> stagesOf(DocumentType type)
{
    switch (type) {
    case DocumentType::Rfi:
        return {{u"Closed", {}, -45, -31},
                {u"Open", {}, -20, -6, Ball::Reviewer},
                {u"Open", {}, -9, 5, Ball::Reviewer},
                {u"Closed", {}, -30, -16},
                {u"Open", {}, -4, 10, Ball::Contractor}};
    case DocumentType::Submittal:
        return {{u"Approved", u"1", -40, -19},
                {u"In review", u"0", -24, -3, Ball::Reviewer},
                {u"Approved as noted", u"0", -35, -14},
                {u"Revise and resubmit", u"0", -14, 7, Ball::Contractor},
                {u"In review", u"2", -8, 13, Ball::Reviewer}};
    case DocumentType::DrawingSet:
    case DocumentType::Specification:
        return {{u"For construction", u"B", -38}, {u"For construction", u"C", -12}, {u"For review", u"A", -26}};
    case DocumentType::ChangeOrder:
    case DocumentType::PayApp:
        return {{u"Approved", {}, -62}, {u"Approved", {}, -32}, {u"In review", {}, -2, 12, Ball::Reviewer}};
    case DocumentType::Takeoff:
    case DocumentType::Other:
        break;
    }
    return {{u"For record", {}, -21}};
}

} // namespace

IssuerFacts factsOf(const CatalogueEntry& entry, QDate today)
{
    const DisciplineWords words = wordsOf(entry.discipline);
    IssuerFacts facts{.discipline = words.name.toString()};
    if (!entry.hasLink()) {
        facts.dueOn = today.addDays(entry.quirk == Quirk::Overdue ? -4 - entry.position : 14 + entry.position);
        facts.ballInCourt = contractor.toString();
        return facts;
    }
    const QList<Stage> stages = stagesOf(entry.type);
    const Stage& stage = stages.at(entry.position % stages.size());
    facts.edition = {stage.label.toString(), today.addDays(stage.issuedIn)};
    facts.status = stage.status.toString();
    facts.dueOn = stage.dueIn ? today.addDays(*stage.dueIn) : QDate();
    if (stage.ball != Ball::Nobody)
        facts.ballInCourt = (stage.ball == Ball::Reviewer ? words.reviewer : contractor).toString();
    return facts;
}

QMap<QString, QString> contactsOf(const QString& project)
{
    const QString job = project.section(u' ', 0, 0).toLower();
    QMap<QString, QString> contacts;
    for (const QStringView role :
         {QStringView(u"Project admin"), architect, structuralEngineer, servicesEngineer, civilEngineer, contractor}) {
        const QString mailbox = role.toString().toLower().replace(u' ', u'-');
        contacts.insert(role.toString(), u"%1.%2@example.com"_s.arg(job, mailbox));
    }
    return contacts;
}

} // namespace pulldesk::demo
