#include "core/engine/loop/Lineup.h"

namespace pulldesk {

void Lineup::note(const TransferResult& result)
{
    const TransferPlan& plan = result.plan;
    // A vendor's files come by way of its API, whose calls are too dear to hurry.
    if (result.isFileDone() && plan.document.kind == DocumentKind::Url && plan.attempt.duration < longestWait)
        m_streaks.insert(plan.pull.host, std::min(m_streaks.value(plan.pull.host) + 1, m_leastStreak));
    else
        m_streaks.remove(plan.pull.host);
}

QList<Host> Lineup::briskHosts() const
{
    return m_streaks.keys(m_leastStreak);
}

void Lineup::add(const QList<TransferPlan>& plans, Duration uptime)
{
    for (const TransferPlan& plan : plans) {
        Line& line = m_lines[plan.pull.host];
        if (line.plans.isEmpty())
            line.movedAt = uptime;
        line.plans << plan;
    }
}

void Lineup::markUndisturbed(const QSet<AttemptId>& attempts)
{
    for (Line& line : m_lines) {
        for (TransferPlan& plan : line.plans)
            plan.isUndisturbed |= attempts.contains(plan.attempt.id);
    }
}

std::optional<TransferPlan> Lineup::takeNext(const Host& host, Duration uptime)
{
    const auto line = m_lines.find(host);
    if (line == m_lines.end())
        return std::nullopt;
    TransferPlan plan = line->plans.takeFirst();
    line->movedAt = uptime;
    if (line->plans.isEmpty())
        m_lines.erase(line);
    return plan;
}

bool Lineup::isStuck(Duration uptime) const
{
    return std::any_of(m_lines.cbegin(), m_lines.cend(),
                       [uptime](const Line& line) { return uptime - line.movedAt > longestWait; });
}

QList<TransferResult> Lineup::dissolve()
{
    QList<TransferResult> results;
    for (const Line& line : std::exchange(m_lines, {})) {
        for (const TransferPlan& plan : line.plans)
            results << TransferResult{plan, ending::Stopped{}};
    }
    m_streaks.clear();
    return results;
}

} // namespace pulldesk
