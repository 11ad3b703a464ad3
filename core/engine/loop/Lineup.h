#pragma once

#include "core/engine/transfer/TransferResult.h"

namespace pulldesk {

/// Attempts that are recorded ahead of their slot. Where a host gives small files as fast as they are asked for, a
/// turn for each would cost more than the file, so one turn records many and each takes over the slot of the last.
class Lineup
{
public:
    static constexpr qsizetype length = 64;
    /// There a turn costs some twenty round trips.
    static constexpr qsizetype lengthInTeam = 4 * length;
    /// Of a quick attempt, and between two moves of a line. In it, a pull shows as running and cannot be overtaken.
    static constexpr Duration longestWait = 250ms;

    explicit Lineup(int leastStreak)
        : m_leastStreak(leastStreak)
    {
    }

    void note(const TransferResult& result);
    QList<Host> briskHosts() const;
    bool isBrisk(const Host& host) const { return m_streaks.value(host) >= m_leastStreak; }

    qsizetype count(const Host& host) const { return m_lines.value(host).plans.size(); }
    bool isEmpty() const { return m_lines.isEmpty(); }
    /// `uptime` is when they were committed.
    void add(const QList<TransferPlan>& plans, Duration uptime);
    /// Those of them that are still in line need no look of their own at the disk.
    void markUndisturbed(const QSet<AttemptId>& attempts);
    std::optional<TransferPlan> takeNext(const Host& host, Duration uptime);
    /// Whether some line has not moved for longestWait.
    bool isStuck(Duration uptime) const;
    /// All of them, as attempts that were stopped before they sent anything. Every host has to prove brisk again.
    QList<TransferResult> dissolve();

private:
    struct Line
    {
        QList<TransferPlan> plans;
        Duration movedAt{};
    };

    int m_leastStreak;
    QHash<Host, int> m_streaks;
    QHash<Host, Line> m_lines;
};

} // namespace pulldesk
