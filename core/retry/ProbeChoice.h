#pragma once

#include "core/domain/Hold.h"
#include "core/domain/Pull.h"

namespace pulldesk {

/// What a held host can be tested with.
struct ProbeCandidates
{
    struct Queued
    {
        int attemptsCharged = 0;
        bool hasWorked = false;
    };

    std::optional<Queued> leastTried; ///< A random one of the queued pulls with the fewest attempts.
    qsizetype working = 0;            ///< How many documents are at hand whose last pull succeeded.
};

struct ProbeChoice
{
    std::optional<qsizetype> working; ///< The working document to check again; none for the least tried pull.
    Probe probe = Probe::Free;

    friend bool operator==(const ProbeChoice&, const ProbeChoice&) = default;
};

/// After so many probes, the working documents are to be picked at random. The likeliest may all be broken, as a whole
/// folder can be, and would then hold a healthy host for ever.
constexpr int likelyProbes = 2;

/// The next probe of an incident. None if there is nothing to probe with.
std::optional<ProbeChoice> chooseProbe(const Hold& incident, const ProbeCandidates& candidates);

/// Which step of the backoff comes before the next probe that is charged. It grows with each probe, but with few
/// pulls queued it stays near their own count, so that a few broken documents reach dead letters promptly.
int probeStep(int probes, int leastAttempts, qint64 queuedPulls);

} // namespace pulldesk
