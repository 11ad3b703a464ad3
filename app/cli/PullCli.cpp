#include "app/cli/Command.h"
#include "app/cli/JsonRecords.h"
#include "app/cli/PullWaiter.h"
#include "app/common/Demo.h"

namespace pulldesk::cli {
namespace {

void showHolds(Invocation& call, const QList<Hold>& holds)
{
    call.output().table(jsonArray(holds, holdJson),
                        {{"scope", Tr::tr("On hold")}, {"until", Tr::tr("Until")}, {"reason", Tr::tr("Reason")}});
}

void showNotices(Invocation& call, const QList<Notice>& notices)
{
    call.output().table(jsonArray(notices, noticeJson), {{"since", Tr::tr("Since")}, {"message", Tr::tr("Notice")}});
    if (notices.isEmpty())
        return;
    if (!call.has("mark-read"))
        return call.output().say(Tr::tr("To remove these notices: pulldesk-cli status --mark-read"));
    QList<NoticeKind> kinds;
    for (const Notice& notice : notices)
        kinds << notice.kind;
    require(call.desk().queue.markRead(kinds));
}

void showTally(Invocation& call, const Tally& tally)
{
    call.output().result(tallyJson(tally), Tr::tr("%L1 stored, %L2 unchanged, %L3 failed, %L4 waiting.")
                                               .arg(tally.stored)
                                               .arg(tally.unchanged)
                                               .arg(tally.failed)
                                               .arg(tally.waiting));
    if (tally.waiting > 0)
        showHolds(call, call.desk().queries.status().holds);
}

void pullNow(Invocation& call)
{
    const Duration patience = call.value("max-wait", parseDuration).value_or(PullWaiter::usualPatience);
    const auto project = call.text("project");
    const auto ids = call.ids<DocumentId>();
    if (project && !ids.isEmpty())
        throw Refusal{Tr::tr("Give either ids or --project.")};
    QueueCommands& queue = call.desk().queue;
    const auto documents = require(project         ? queue.pullProject(*project)
                                   : ids.isEmpty() ? queue.pullEverything()
                                                   : queue.pull(ids));

    new PullWaiter(call, documents, Duty::ManualPulls, patience, [&call](const Tally& tally) {
        showTally(call, tally);
        if (tally.failed > 0)
            call.output().say(Tr::tr("To see why: pulldesk-cli dead-letters --state all"));
        call.finish(tally.waiting > 0  ? ExitStatus::StillWaiting
                    : tally.failed > 0 ? ExitStatus::NeedsPerson
                                       : ExitStatus::Done);
    });
}

void runEngine(Invocation& call)
{
    const auto length = call.value("for", parseDuration);
    // A team's server may come up later than this machine, and the engine waits for it.
    if (call.folder().isInTeam())
        call.prepare();
    else
        call.desk();
    auto* engine = new Engine(call.folder(), call.clock(), {.isPreferred = call.has("preferred")}, &call);

    QObject::connect(new StopRequests(&call), &StopRequests::stopRequested, engine, &Engine::stop);
    if (length) {
        auto* deadline = new QTimer(engine);
        deadline->setTimerType(Qt::PreciseTimer);
        deadline->callOnTimeout(engine, [engine, &call, end = call.clock().uptime() + *length, deadline] {
            const Duration left = end - call.clock().uptime();
            left > 0ms ? deadline->start(std::min<Duration>(left, 1min)) : engine->stop();
        });
        deadline->setSingleShot(true);
        deadline->start(0ms);
    }
    QObject::connect(engine, &Engine::troubled, &call, [&call](const QString& message, bool damaged) {
        call.output().warn(message);
        if (damaged)
            call.finish(ExitStatus::Refused);
    });
    QObject::connect(engine, &Engine::recovered, &call,
                     [&call] { call.output().say(Tr::tr("The database works again.")); });
    QObject::connect(engine, &Engine::stopped, &call, [&call, engine] {
        call.guard([&] {
            const Status status = call.desk().queries.status();
            Tally tally = engine->tally();
            tally.waiting = status.queued + status.waiting;
            showTally(call, tally);
            call.finish();
        });
    });
    require(engine->start());
    if (!call.status())
        call.output().say(Tr::tr("Running. Press Ctrl+C to stop."));
}

void runDemo(Invocation& call)
{
    const std::shared_ptr demo = require(Demo::start(call.text("data-dir").value_or(QString()), call.clock()));
    call.useFolder(demo->folder(), demo);
    const Queries& queries = call.desk().queries;
    call.output().say(Tr::tr("Demo: pulling %L1 projects from made-up vendors on this computer. They throttle, stall "
                             "and fail on purpose, so this takes about 45 seconds.")
                          .arg(queries.projects().size()));
    new PullWaiter(call, demo->documents(), Duty::ManualPulls, 1min, [&call, &queries](const Tally& tally) {
        showTally(call, tally);
        call.output().say({});
        call.output().table(jsonArray(queries.deadLetterRows(queries.deadLetterIds({})), deadLetterJson),
                            {{"name", Tr::tr("Dead letter")},
                             {"document_type", Tr::tr("Type")},
                             {"attempt_count", Tr::tr("Attempts")},
                             {"error_code", Tr::tr("Code")},
                             {"cause", Tr::tr("Cause")}});
        call.finish();
    });
}

void showStatus(Invocation& call)
{
    const Queries& queries = call.desk().queries;
    const auto [status, puller] = queries.atOnce([&] { return queries.status(); }, [&] { return queries.puller(); });
    call.output().result({{u"queued"_s, status.queued},
                          {u"running"_s, status.running},
                          {u"waiting"_s, status.waiting},
                          {u"open_dead_letters"_s, status.openDeadLetters},
                          {u"open_findings"_s, status.openFindings},
                          {u"holds"_s, jsonArray(status.holds, holdJson)},
                          {u"notices"_s, jsonArray(status.notices, noticeJson)},
                          {u"puller"_s, puller ? memberJson(*puller) : QJsonValue()}},
                         Tr::tr("%L1 running, %L2 queued, %L3 waiting. Open dead letters: %L4.")
                             .arg(status.running)
                             .arg(status.queued)
                             .arg(status.waiting)
                             .arg(status.openDeadLetters));
    if (call.folder().isInTeam())
        call.output().say(describePuller(puller) + u'.');
    showHolds(call, status.holds);
    showNotices(call, status.notices);
    call.finish();
}

void pauseAll(Invocation& call)
{
    require(call.desk().queue.pause());
    call.output().result({{u"paused"_s, true}}, Tr::tr("All pulls are paused until: pulldesk-cli resume all"));
    call.finish();
}

void resumeHolds(Invocation& call)
{
    std::optional<HoldScope> scope;
    if (!call.arguments().isEmpty()) {
        const QString text = call.arguments().first();
        const auto url = parseWebUrl(text);
        scope = url ? HoldScope::of(Host(*url)) : HoldScope(text);
    }
    const qint64 count = require(call.desk().queue.resume(scope));
    call.output().result({{u"resumed"_s, count}}, counted(count, Tr::tr("Ended %1 hold."), Tr::tr("Ended %1 holds.")));
    call.finish();
}

void cancelPulls(Invocation& call)
{
    const qint64 count = require(call.desk().queue.cancel(call.ids<DocumentId>()));
    call.output().result({{u"cancelled"_s, count}},
                         counted(count, Tr::tr("Cancelled %1 pull."), Tr::tr("Cancelled %1 pulls.")));
    call.finish();
}

} // namespace

QList<Command> pullCommands()
{
    return {
        {u"pull"_s,
         u"[ID...]"_s,
         0,
         Command::many,
         Tr::tr("Pull now, everything by default, and wait for the result."),
         {option("project", "NAME", Tr::tr("Only this project.")),
          option("max-wait", "DURATION", Tr::tr("Give up waiting after so long without progress (15m)."))},
         pullNow},
        {u"run"_s,
         {},
         0,
         0,
         Tr::tr("Run the queue and the schedules, until stopped."),
         {option("for", "DURATION", Tr::tr("Stop after so long.")),
          option("preferred", "", Tr::tr("In a team: pull here whenever this runs, and let the others stand by."))},
         runEngine},
        {u"demo"_s, {}, 0, 0, Tr::tr("Pull from a made-up vendor on this computer, in a scratch folder."), {}, runDemo},
        {u"status"_s,
         {},
         0,
         0,
         Tr::tr("Show what is going on, with holds and notices."),
         {option("mark-read", "", Tr::tr("Remove the notices once they are shown."))},
         showStatus},
        {u"pause"_s, {}, 0, 0, Tr::tr("Hold all pulls."), {}, pauseAll},
        {u"resume"_s,
         u"[SCOPE]"_s,
         0,
         1,
         Tr::tr("End one hold, as status names it, or else every hold."),
         {},
         resumeHolds},
        {u"cancel"_s, u"ID..."_s, 1, Command::many, Tr::tr("Call off the pulls of these documents."), {}, cancelPulls},
    };
}

} // namespace pulldesk::cli
