#include "core/retry/ProbeChoice.h"

namespace pulldesk {

std::optional<ProbeChoice> chooseProbe(const Hold& incident, const ProbeCandidates& candidates)
{
    const auto& queued = candidates.leastTried;
    // A host that asks for less load gets no request that is not needed anyway, and its waits are no fault of a pull.
    if (incident.isVendorWait())
        return queued ? std::optional(ProbeChoice{.probe = Probe::Free}) : std::nullopt;
    if (candidates.working == 0)
        return queued ? std::optional(ProbeChoice{.probe = Probe::Charged}) : std::nullopt;

    // In case every document that once worked is broken itself, some probes go to one that has never worked. However
    // long the outage, they cost its pull one attempt at most.
    constexpr int newProbeEvery = 4;
    if (incident.probes % newProbeEvery == newProbeEvery - 1 && queued && !queued->hasWorked)
        return ProbeChoice{.probe = queued->attemptsCharged == 0 ? Probe::Charged : Probe::Free};
    return ProbeChoice{incident.probes % candidates.working, Probe::Free};
}

int probeStep(int probes, int leastAttempts, qint64 queuedPulls)
{
    constexpr qint64 pullsPerStep = 5;
    return int(std::clamp<qint64>(leastAttempts + queuedPulls / pullsPerStep, 1, probes + 1));
}

} // namespace pulldesk
