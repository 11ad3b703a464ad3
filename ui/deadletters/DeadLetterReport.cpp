#include "ui/deadletters/DeadLetterReport.h"

#include "core/domain/Cause.h"
#include "core/http/SignedLinks.h"
#include "ui/common/Choices.h"

#include <QSysInfo>

namespace pulldesk::ui {
namespace {

void addNotes(Report& report, QList<DeadLetterEvent> events)
{
    events.removeIf([](const DeadLetterEvent& event) { return event.action != DeadLetterAction::Noted; });
    if (!events.isEmpty())
        report.heading(Tr::tr("Notes"));
    for (auto event = events.crbegin(); event != events.crend(); ++event)
        report.entry(Tone::Accent, event->note, {event->actor + u" · "_s + describeTimeInFull(event->at)});
}

/// The latest first. Failure after failure for one reason is one entry.
void addHistory(Report& report, const QList<DeadLetterEvent>& events, Audience audience)
{
    report.heading(Tr::tr("History"));
    for (auto event = events.crbegin(); event != events.crend();) {
        const auto end = std::find_if(event + 1, events.crend(), [&](const DeadLetterEvent& each) {
            return each.action != DeadLetterAction::FailedAgain || each.action != event->action
                   || each.errorCode != event->errorCode;
        });
        const bool byPerson = !event->actor.isEmpty();
        const bool repeatsException =
            event->action == DeadLetterAction::Opened || event->action == DeadLetterAction::FailedAgain;
        const QString what = end - event > 1 ? Tr::tr("%1, %L2 times").arg(displayName(event->action)).arg(end - event)
                             : byPerson      ? Tr::tr("%1, by %2").arg(displayName(event->action), event->actor)
                                             : displayName(event->action);
        const QString note = repeatsException              ? causeOf(event->errorCode, event->obstacle).title
                             : audience == Audience::Owner ? event->note
                                                           : QString();
        if (event->action != DeadLetterAction::Noted)
            report.entry(byPerson ? Tone::Accent : Tone::Muted, what, {describeTimeInFull(event->at), note});
        event = end;
    }
}

void addLastReply(Report& report, const QList<Attempt>& attempts)
{
    const auto last = std::find_if(attempts.crbegin(), attempts.crend(),
                                   [](const Attempt& attempt) { return attempt.outcome == Outcome::Failed; });
    if (last == attempts.crend())
        return;
    if (!last->bodyStart.isEmpty()) {
        report.heading(Tr::tr("Start of the vendor's answer"));
        report.code(last->bodyStart);
    }
    if (!last->headers.isEmpty()) {
        report.heading(Tr::tr("Response headers"));
        report.code(last->headers);
    }
}

} // namespace

QUrl fileOf(const DeadLetterDetail& detail)
{
    return detail.revision ? QUrl::fromLocalFile(ArchiveFolder(detail.archiveRoot).absolute(detail.revision->path))
                           : QUrl();
}

Report describeDeadLetter(const DeadLetterDetail& detail, Audience audience)
{
    const DeadLetter& letter = detail.row.letter;
    Document document = detail.row.document;
    // Also for its name, which without a title is the end of its link.
    if (audience == Audience::Support)
        document.url = redactedLink(document.url);
    const Cause cause = causeOf(letter, folderName(document.type));

    Report report;
    report.title(document.name(), projectName(document.project) + u" · "_s + displayName(document.type));
    report.heading(cause.title);
    report.paragraph(letter.failure.message);
    if (letter.finding && detail.revision)
        report.link(Tr::tr("Open %1").arg(detail.revision->path.section(u'/', -1)), fileOf(detail));
    if (letter.finding && detail.revision && !detail.revision->current)
        report.paragraph(Tr::tr("That is %1, which has been superseded.").arg(displayName(*detail.revision)),
                         Tone::Warning);
    report.heading(Tr::tr("What to do"));
    report.paragraph(cause.remedy);
    if (audience == Audience::Owner)
        addNotes(report, detail.events);

    report.heading(Tr::tr("Details"));
    if (audience == Audience::Owner)
        report.fact(Tr::tr("Assigned to"), letter.assignee);
    report.fact(Tr::tr("State"), letter.snoozedUntil
                                     ? Tr::tr("Snoozed until %1").arg(describeTimeInFull(*letter.snoozedUntil))
                                     : displayName(letter.state));
    report.fact(letter.finding ? Tr::tr("First raised") : Tr::tr("First failed"),
                describeTimeInFull(letter.firstFailedAt));
    if (letter.failureCount > 1 && !letter.finding) {
        report.fact(
            Tr::tr("Last failed"),
            Tr::tr("%1 (%L2 failures in all)").arg(describeTimeInFull(letter.failedAt)).arg(letter.failureCount));
    }
    report.fact(Tr::tr("Code"), letter.code());
    report.fact(Tr::tr("Account"), detail.row.account);
    report.fact(Tr::tr("URL"), toText(document.url));
    if (audience == Audience::Support)
        report.fact(Tr::tr("Program"), u"Pulldesk " PULLDESK_VERSION ", Qt %1, %2"_s.arg(
                                           QLatin1StringView(qVersion()), QSysInfo::prettyProductName()));
    if (!document.webPage.isEmpty())
        report.link(Tr::tr("Open the record at the vendor"), document.webPage);

    addHistory(report, detail.events, audience);
    if (!detail.attempts.isEmpty())
        report.heading(Tr::tr("Attempts"));
    report.attempts(detail.attempts);
    addLastReply(report, detail.attempts);
    return report;
}

} // namespace pulldesk::ui
