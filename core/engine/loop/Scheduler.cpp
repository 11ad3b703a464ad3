#include "core/engine/loop/Scheduler.h"

#include "core/domain/Text.h"
#include "core/engine/Log.h"
#include "core/engine/team/TeamTime.h"
#include "core/retry/NextStep.h"
#include "core/schedule/NextRun.h"

namespace pulldesk {
namespace {

constexpr Duration leastClockChange = 2s;
constexpr Duration zoneCheckInterval = 30s;
constexpr int runsPerTurn = 2000;

} // namespace

Scheduler::Scheduler(LoopContext& context)
    : m_context(context)
    , m_clockOffset(clockOffset())
{
}

Duration Scheduler::clockOffset() const
{
    return m_context.now().time_since_epoch() - m_context.clock.uptime();
}

bool Scheduler::hasClockChanged() const
{
    return std::chrono::abs(clockOffset() - m_clockOffset) >= leastClockChange;
}

void Scheduler::recover()
{
    followZone();
    mendFutureTimes();

    const Instant now = m_context.now();
    if (m_context.stores.attempts.latestStart() >= now + leastClockChange)
        m_context.stores.pulls.boundWaits(now, longestVendorWait);
    for (Hold& hold : m_context.holds.all()) {
        if (hold.since >= now + leastClockChange && hold.until) {
            hold.until = now + (*hold.until - hold.since);
            hold.since = now;
            m_context.holds.raise(hold);
        }
    }
}

void Scheduler::mendFutureTimes()
{
    Stores& stores = m_context.stores;
    const Instant now = m_context.now();
    for (const Schedule& schedule : stores.documents.schedulesInUse()) {
        const Instant next = nextRun(schedule, now, now, m_zone).value_or(now);
        // A time of day stays unless it would skip a whole other one: a small correction must not repeat a daily run.
        const bool isInterval = std::holds_alternative<Every>(schedule);
        const Instant latest =
            isInterval ? next + leastClockChange : nextRun(schedule, next, next, m_zone).value_or(next);
        stores.documents.bringRunsForward(schedule, latest, isInterval ? now : next);
    }
    stores.pulls.boundQueueTimes(now);
    stores.pulls.keepVendorWaits(now);
    stores.watches.distrustPassesAfter(now);
    m_context.deadLetters.restartWaitsBegunAfter(now + leastClockChange, now);
}

std::optional<Duration> Scheduler::followClock()
{
    if (m_context.clock.uptime() >= m_zoneCheckAt)
        followZone();
    const Duration offset = clockOffset();
    const Duration change = offset - std::exchange(m_clockOffset, offset);
    if (std::chrono::abs(change) < leastClockChange)
        return std::nullopt;

    // Waits and intervals are lengths of real time; times of day follow the new clock.
    qCInfo(lcEngine) << "The clock was set by" << toSeconds(change) << "s";
    m_context.stores.pulls.shiftDeadlines(change);
    m_context.stores.holds.shiftDeadlines(change);
    m_context.holds.reload();
    for (const ScheduledRun& run : m_context.stores.documents.runsAfter({})) {
        if (std::holds_alternative<Every>(run.schedule))
            m_context.stores.documents.setNextRun(run.document, run.at + change);
    }
    mendFutureTimes();
    return change;
}

void Scheduler::followZone()
{
    m_zone = scheduleZone(m_context.stores, m_context.clock);
    m_zoneCheckAt = m_context.clock.uptime() + zoneCheckInterval;
    const QString name = QString::fromUtf8(m_zone.id());
    const QString known = m_context.stores.settings.memo(Memo::ScheduleZone);
    if (known == name)
        return;
    m_context.stores.settings.setMemo(Memo::ScheduleZone, name);
    for (const ScheduledRun& run : m_context.stores.documents.runsAfter(m_context.now())) {
        if (std::holds_alternative<TimesOfDay>(run.schedule))
            m_context.stores.documents.setNextRun(run.document, firstRun(run.schedule, m_context.now(), m_zone));
    }
}

void Scheduler::queueDueRuns()
{
    const Instant now = m_context.now();
    QList<DocumentId> documents;
    for (const ScheduledRun& run : m_context.stores.documents.runsDue(now, runsPerTurn)) {
        documents << run.document;
        m_context.stores.documents.passRun(run.document, nextRun(run.schedule, run.at, now, m_zone));
    }
    if (!documents.isEmpty())
        m_context.stores.pulls.enqueue(documents, Priority::Scheduled, now);
}

} // namespace pulldesk
