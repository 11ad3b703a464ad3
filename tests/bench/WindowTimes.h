#pragma once

#include <QElapsedTimer>
#include <QString>

#include <chrono>
#include <functional>

namespace pulldesk::test {

using Millis = std::chrono::duration<double, std::milli>;

Millis timeOf(const QElapsedTimer& timer);
QString describe(Millis time);

/// From an action until the first rows of its answer are painted, and until all on the page is.
struct Times
{
    Millis painted{};
    Millis whole{};
};

/// The same work on a history, and on one of a tenth of its size.
struct Comparison
{
    Times large;
    Times small;

    double growth() const { return large.painted / small.painted; }
    /// Keeps the slowest of each.
    void include(const Comparison& other);
};

QString describe(const Comparison& times);

/// Medians of five. The two take turns, as the machine's speed drifts.
Comparison compare(const std::function<Times()>& onLarge, const std::function<Times()>& onSmall);

/// Prints a row of the table.
void report(const QString& work, const QString& result, const QString& verdict = {});

/// Reports results against their musts.
class Verdicts
{
public:
    bool areAllMet() const { return m_allMet; }

    void onTime(const QString& work, Millis time, Millis must, const QString& more = {});
    void onGrowth(const QString& work, const Comparison& times);

private:
    QString judge(const QString& must, bool isMet);

    bool m_allMet = true;
};

} // namespace pulldesk::test
