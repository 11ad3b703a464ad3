#pragma once

#include "core/domain/Time.h"

namespace pulldesk {

/// Finds out how many connections a download is worth, from what they bring. It only reckons.
///
/// One connection is watched for a moment, and then all are tried. They stay while each brings nearly what the one
/// did. Otherwise the one is measured again, at leisure, and only as many return as the gain accounts for.
class SplitGauge
{
public:
    /// What has happened since the last one.
    struct Reading
    {
        Duration period{};
        Duration heldUp{}; ///< The part of it in which the disk kept the network waiting.
        qint64 bytes = 0;
        int connections = 1;
        qint64 bytesLeft = 0;
    };

    explicit SplitGauge(int most);

    void note(const Reading& reading);
    int wanted() const { return m_wanted; }

private:
    enum class Phase { Watching, Trying, Checking, Settled };

    struct Window
    {
        Duration length{};
        Duration heldUp{};
        Duration connectionTime{};
        qint64 bytes = 0;

        double bytesPerSecond() const { return double(bytes) / toSeconds(length); }
    };

    void watch(double secondsLeft);
    void judgeTrial(double secondsLeft);
    void settle();
    void enter(Phase phase, int wanted);

    int m_most;
    int m_wanted = 1;
    Phase m_phase = Phase::Watching;
    Window m_window;
    Duration m_silence{};
    double m_speedAlone = 0;
    double m_speedTogether = 0;
};

} // namespace pulldesk
