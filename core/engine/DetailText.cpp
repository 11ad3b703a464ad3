#include "core/engine/DetailText.h"

#include "core/domain/Host.h"
#include "core/domain/Text.h"
#include "core/schedule/ScheduleText.h"
#include "core/store/AccountStore.h"

namespace pulldesk {
namespace {

/// Calls `visit` with the member that `subject` stands for.
template<typename Details, typename Visit>
auto visitDetail(Details& details, Subject subject, Visit visit)
{
    if (subject == Subject(Aspect::Pin))
        return visit(details.ifMatch);
    if (subject == Subject(Aspect::Pulling))
        return visit(details.pulling);
    if (subject == Subject(Aspect::Presence))
        return visit(details.presence);
    switch (std::get<Field>(subject)) {
    case Field::Url:
        return visit(details.url);
    case Field::Type:
        return visit(details.type);
    case Field::Project:
        return visit(details.project);
    case Field::Number:
        return visit(details.number);
    case Field::Title:
        return visit(details.title);
    case Field::RevisionLabel:
        return visit(details.facts.edition.label);
    case Field::IssuedOn:
        return visit(details.facts.edition.issuedOn);
    case Field::IssuerStatus:
        return visit(details.facts.status);
    case Field::DueOn:
        return visit(details.facts.dueOn);
    case Field::BallInCourt:
        return visit(details.facts.ballInCourt);
    case Field::Discipline:
        return visit(details.facts.discipline);
    case Field::Category:
        return visit(details.facts.category);
    case Field::Account:
        return visit(details.account);
    case Field::Schedule:
        return visit(details.schedule);
    }
    Q_UNREACHABLE();
}

template<typename T>
Result<void> assignParsed(T& member, const Result<T>& parsed)
{
    if (!parsed)
        return parsed.error();
    member = *parsed;
    return {};
}

} // namespace

QList<Subject> detailSubjects()
{
    QList<Subject> subjects;
    for (const Field field : allOf<Field>())
        subjects << field;
    return subjects << Aspect::Pin << Aspect::Pulling << Aspect::Presence;
}

QString textOf(const DocumentDetails& details, Subject subject, AccountStore& accounts)
{
    return visitDetail(details, subject,
                       Overloaded{
                           [](const QString& text) { return text; },
                           [](const QByteArray& pin) { return QString::fromLatin1(pin); },
                           [](const QUrl& url) { return toText(url); },
                           [](QDate date) { return formatDate(date); },
                           [](bool flag) { return flag ? u"true"_s : u"false"_s; },
                           [](DocumentType type) { return keyOf(type); },
                           [](Presence presence) { return keyOf(presence); },
                           [](const Schedule& schedule) { return formatSchedule(schedule); },
                           [&](const std::optional<AccountId>& id) {
                               return id ? accounts.find(*id).value_or(Account{}).name : QString();
                           },
                       });
}

Result<void> setFromText(DocumentDetails& details, Subject subject, const QString& text, AccountStore& accounts)
{
    return visitDetail(
        details, subject,
        Overloaded{
            [&](QString& member) { return assignParsed<QString>(member, text); },
            [&](QByteArray& pin) { return assignParsed<QByteArray>(pin, text.toLatin1()); },
            [&](QUrl& url) { return assignParsed<QUrl>(url, text.isEmpty() ? QUrl() : parseWebUrl(text)); },
            [&](QDate& date) { return assignParsed(date, parseDate(text)); },
            [&](bool& flag) { return assignParsed(flag, parseBool(text)); },
            [&](DocumentType& type) { return assignParsed(type, parseDocumentType(text)); },
            // Before it was added it had none.
            [&](Presence& presence) {
                return assignParsed<Presence>(presence, fromKey<Presence>(text).value_or(Presence::TakenBack));
            },
            [&](Schedule& schedule) { return assignParsed(schedule, parseSchedule(text)); },
            [&](std::optional<AccountId>& id) -> Result<void> {
                const auto account = accounts.findByName(text);
                if (!account && !text.isEmpty())
                    return Error{Tr::tr("There is no account named \"%1\".").arg(text)};
                id = account ? std::optional(account->id) : std::nullopt;
                return {};
            },
        });
}

} // namespace pulldesk
