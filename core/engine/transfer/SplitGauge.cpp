#include "core/engine/transfer/SplitGauge.h"

#include <algorithm>
#include <cmath>

namespace pulldesk {
namespace {

constexpr Duration measuringTime = 1500ms;
/// The first look takes this share of the time that the download would take alone, and measuringTime at most.
constexpr double watchedShare = 0.01;
constexpr Duration shortestWorthSplitting = 1s;
/// A host that has fallen silent is in trouble, and not capped.
constexpr Duration longestLull = 1s;
/// In bytes a second: a gigabit line is full.
constexpr double uncappedSpeed = 100e6;
/// A connection that brings less than this share of what one brought alone is taking it from the others.
constexpr double fairYield = 0.75;
constexpr Duration verdictLifetime = 1min;

} // namespace

SplitGauge::SplitGauge(int most)
    : m_most(most)
{
}

void SplitGauge::note(const Reading& reading)
{
    m_silence = reading.bytes > 0 ? 0ms : m_silence + reading.period;
    // A trial needs company, which a busy host may have no slot for.
    if (reading.period <= 0ms || (m_phase == Phase::Trying && reading.connections < 2))
        return;
    m_window.length += reading.period;
    m_window.heldUp += reading.heldUp;
    m_window.connectionTime += reading.period * reading.connections;
    m_window.bytes += reading.bytes;
    const double secondsLeft = double(reading.bytesLeft) / std::max(m_window.bytesPerSecond(), 1.0);

    if (m_phase == Phase::Watching)
        watch(secondsLeft);
    else if (m_phase == Phase::Trying && m_window.length >= measuringTime)
        judgeTrial(secondsLeft);
    else if (m_phase == Phase::Checking && m_window.length >= measuringTime)
        settle();
    else if (m_phase == Phase::Settled && m_window.length >= verdictLifetime)
        enter(Phase::Watching, 1);
}

void SplitGauge::watch(double secondsLeft)
{
    const bool hasSeenEnough =
        m_window.length >= measuringTime || toSeconds(m_window.length) >= secondsLeft * watchedShare;
    const bool isLineTheLimit = m_window.heldUp < m_window.length / 4 && m_window.bytesPerSecond() < uncappedSpeed;
    const bool isFlowing = m_window.bytes > 0 && m_silence < longestLull;
    if (hasSeenEnough && isLineTheLimit && isFlowing && secondsLeft >= toSeconds(shortestWorthSplitting)) {
        m_speedAlone = m_window.bytesPerSecond();
        enter(Phase::Trying, m_most);
    } else if (m_window.length >= 2 * measuringTime) {
        m_window = {};
    }
}

void SplitGauge::judgeTrial(double secondsLeft)
{
    const double speedOfEach = double(m_window.bytes) / toSeconds(m_window.connectionTime);
    m_speedTogether = m_window.bytesPerSecond();
    // Where there is a clear gain, a check forgoes it for a while, which only a long download can afford.
    const Duration worthChecking = m_speedTogether < 2 * m_speedAlone ? measuringTime : 10 * measuringTime;
    if (speedOfEach >= fairYield * m_speedAlone || secondsLeft < toSeconds(worthChecking))
        return enter(Phase::Trying, m_most);
    enter(Phase::Checking, 1);
}

void SplitGauge::settle()
{
    m_speedAlone = m_window.bytesPerSecond();
    const double gain = m_window.bytes > 0 ? m_speedTogether / m_speedAlone : 1;
    const int worth = int(std::clamp(std::floor(gain + fairYield), 1.0, double(m_most)));
    enter(worth == m_most ? Phase::Trying : Phase::Settled, worth);
}

void SplitGauge::enter(Phase phase, int wanted)
{
    m_phase = phase;
    m_wanted = wanted;
    m_window = {};
}

} // namespace pulldesk
