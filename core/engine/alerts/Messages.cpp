#include "core/engine/alerts/Messages.h"

#include "core/domain/Cause.h"
#include "core/domain/Text.h"
#include "core/engine/evidence/PackRedaction.h"
#include "core/http/Redactor.h"
#include "core/http/SignedLinks.h"

#include <QJsonObject>
#include <QUuid>

namespace pulldesk {
namespace {

constexpr qsizetype mostCausesNamed = 5;

Message makeMessage(MessageKind kind, qint64 count, Instant now, const QString& title, const QString& text)
{
    return {.uuid = QUuid::createUuid().toString(QUuid::WithoutBraces),
            .kind = kind,
            .count = count,
            .at = now,
            .title = title,
            .text = publicText(text)};
}

QString itemText(const QString& text)
{
    return publicText(text, longestItemText);
}

/// `remark` ends the line for people, so that a long name does not push it out.
QJsonObject documentItem(const Document& document, const QString& remark)
{
    // A document without a title is named after its link.
    const QString name = itemText(redactedPath(document, document.name()));
    const QString project = itemText(document.project);
    const QString subject = publicText(project.isEmpty() ? name : Tr::tr("%1: %2").arg(project, name), 150);
    return {{u"text"_s, itemText(Tr::tr("%1 (%2)").arg(subject, remark))},
            {u"document_id"_s, document.id.value},
            {u"document_type"_s, keyOf(document.type)},
            {u"project"_s, project},
            {u"number"_s, itemText(document.number)},
            {u"name"_s, name}};
}

QJsonObject holdItem(const HoldScope& scope, HoldCause cause, Instant since, const QString& text)
{
    return {{u"text"_s, itemText(text)},
            {u"scope"_s, itemText(scope.toString())},
            {u"cause"_s, keyOf(cause)},
            {u"since"_s, toIsoString(since)}};
}

QString describeRecovery(const Incident& incident)
{
    switch (incident.cause) {
    case HoldCause::Offline:
        return Tr::tr("This computer is online again.");
    case HoldCause::SignIn:
        return Tr::tr("The account %1 is no longer held.").arg(incident.scope.toString().section(u':', 1));
    case HoldCause::Archive:
    case HoldCause::ArchiveInUse:
        return Tr::tr("The archive can be written again.");
    case HoldCause::ProxySignIn:
        return Tr::tr("The proxy no longer refuses the sign-in.");
    default:
        return Tr::tr("%1 answers again.").arg(Host::fromString(incident.scope.toString()).displayName());
    }
}

} // namespace

QString publicText(const QString& text, qsizetype longest)
{
    const QString line = Redactor().text(withRedactedLinks(singleLine(text)));
    if (line.size() <= longest)
        return line;
    const qsizetype end = longest - 1;
    return line.first(line.at(end).isLowSurrogate() ? end - 1 : end) + u'…';
}

Message deadLettersMessage(const QList<DeadLetterGroup>& causes, const QList<DeadLetterRow>& first, Instant now)
{
    qint64 count = 0;
    QStringList named;
    for (const DeadLetterGroup& group : causes) {
        count += group.count;
        if (named.size() < mostCausesNamed)
            named << Tr::tr("%1 (%L2)").arg(causeOf(group).title).arg(group.count);
    }
    if (causes.size() > named.size())
        named << Tr::tr("and other causes");
    const QString opened = counted(count, Tr::tr("%1 dead letter opened"), Tr::tr("%1 dead letters opened"));
    Message message = makeMessage(MessageKind::DeadLetters, count, now, Tr::tr("Pulls have failed"),
                                  Tr::tr("%1: %2.").arg(opened, named.join(u", ")));
    for (const DeadLetterRow& row : first) {
        const QString cause = causeOf(row.letter.failure).title;
        QJsonObject item = documentItem(row.document, cause);
        item[u"id"] = row.letter.id.value;
        item[u"error_code"] = row.letter.failure.code.toString();
        item[u"cause"] = cause;
        message.items << item;
    }
    return message;
}

Message arrivalsMessage(News news, const QList<Arrival>& first, Instant now)
{
    const qint64 count = news.added + news.superseded;
    QStringList parts;
    if (news.added > 0)
        parts << Tr::tr("%L1 new").arg(news.added);
    if (news.superseded > 0)
        parts << Tr::tr("%L1 revised").arg(news.superseded);
    const QString stored = counted(count, Tr::tr("%1 file stored"), Tr::tr("%1 files stored"));
    Message message = makeMessage(MessageKind::Arrivals, count, now, Tr::tr("Files have arrived"),
                                  Tr::tr("%1: %2.").arg(stored, parts.join(u", ")));
    for (const Arrival& arrival : first) {
        QJsonObject item = documentItem(arrival.document, displayName(arrival.revision));
        item[u"id"] = arrival.revision.id.value;
        item[u"sequence"] = arrival.revision.sequence;
        item[u"revision_label"] = itemText(arrival.revision.edition.label);
        message.items << item;
    }
    return message;
}

Message incidentMessage(const QList<Hold>& holds, Instant now)
{
    QStringList reasons;
    QJsonArray items;
    for (const Hold& hold : holds.mid(0, mostMessageItems)) {
        reasons << hold.reason;
        items << holdItem(hold.scope, hold.cause, hold.since, hold.reason);
    }
    const bool needsPerson = std::ranges::any_of(holds, &Hold::needsPerson);
    Message message =
        makeMessage(MessageKind::Incident, holds.size(), now,
                    needsPerson ? Tr::tr("Pulldesk needs you") : Tr::tr("Pulls are on hold"), reasons.join(u' '));
    message.items = items;
    return message;
}

Message recoveredMessage(const QList<Incident>& incidents, Instant now)
{
    QStringList sentences;
    QJsonArray items;
    for (const Incident& incident : incidents.mid(0, mostMessageItems)) {
        sentences << describeRecovery(incident);
        items << holdItem(incident.scope, incident.cause, incident.since, sentences.constLast());
    }
    Message message =
        makeMessage(MessageKind::Recovered, incidents.size(), now, Tr::tr("Pulls go on"), sentences.join(u' '));
    message.items = items;
    return message;
}

Message noticeMessage(const Notice& notice, Instant now)
{
    Message message = makeMessage(MessageKind::Notice, 1, now, Tr::tr("Pulldesk has a notice"), notice.message);
    message.items << QJsonObject{{u"text"_s, itemText(notice.message)},
                                 {u"kind"_s, keyOf(notice.kind)},
                                 {u"since"_s, toIsoString(notice.since)}};
    return message;
}

Message testMessage(Instant now)
{
    Message message = makeMessage(MessageKind::Notice, 1, now, Tr::tr("A test from Pulldesk"),
                                  Tr::tr("This is a test. Dead letters, arrivals and incidents will be told here."));
    message.items << QJsonObject{{u"text"_s, message.text}, {u"kind"_s, u"test"_s}, {u"since"_s, toIsoString(now)}};
    return message;
}

} // namespace pulldesk
