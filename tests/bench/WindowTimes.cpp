#include "tests/bench/WindowTimes.h"

#include "core/domain/Text.h"

#include <QTextStream>

namespace pulldesk::test {
namespace {

constexpr std::size_t repeats = 5;
constexpr double mostGrowth = 2;

Times medianOf(std::array<Times, repeats> times)
{
    const auto median = [&](Millis Times::*which) {
        std::ranges::sort(times, {}, which);
        return times[repeats / 2].*which;
    };
    return {median(&Times::painted), median(&Times::whole)};
}

Times slowerOf(const Times& one, const Times& other)
{
    return {std::max(one.painted, other.painted), std::max(one.whole, other.whole)};
}

} // namespace

Millis timeOf(const QElapsedTimer& timer)
{
    return std::chrono::nanoseconds(timer.nsecsElapsed());
}

QString describe(Millis time)
{
    return u"%1 ms"_s.arg(qRound(time.count()));
}

void Comparison::include(const Comparison& other)
{
    *this = {slowerOf(large, other.large), slowerOf(small, other.small)};
}

QString describe(const Comparison& times)
{
    return u"%1; %2x the %3 at a tenth of the size"_s.arg(describe(times.large.painted))
        .arg(times.growth(), 0, 'f', 1)
        .arg(describe(times.small.painted));
}

Comparison compare(const std::function<Times()>& onLarge, const std::function<Times()>& onSmall)
{
    std::array<Times, repeats> large{};
    std::array<Times, repeats> small{};
    for (std::size_t round = 0; round < repeats; ++round) {
        large.at(round) = onLarge();
        small.at(round) = onSmall();
    }
    return {medianOf(large), medianOf(small)};
}

void report(const QString& work, const QString& result, const QString& verdict)
{
    QTextStream(stdout) << "| " << work << " | " << result << " | " << verdict << " |" << Qt::endl;
}

void Verdicts::onTime(const QString& work, Millis time, Millis must, const QString& more)
{
    report(work, describe(time) + more, judge(describe(must), time <= must));
}

void Verdicts::onGrowth(const QString& work, const Comparison& times)
{
    report(work, describe(times), judge(u"%1x"_s.arg(mostGrowth), times.growth() <= mostGrowth));
}

QString Verdicts::judge(const QString& must, bool isMet)
{
    m_allMet &= isMet;
    return must + (isMet ? ", met"_L1 : ", missed"_L1);
}

} // namespace pulldesk::test
