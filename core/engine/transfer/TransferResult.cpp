#include "core/engine/transfer/TransferResult.h"

namespace pulldesk {

FailedAttempt ending::Failed::describe(const TransferPlan& plan) const
{
    const bool repairable =
        (repair == Repair::Token && !plan.pull.tokenRenewed) || (repair == Repair::Link && !plan.pull.linkRenewed);
    return {failure.code, plan.attempt.number, vendorWait, repairable, resumed};
}

NextStep ending::Failed::nextStep(const TransferPlan& plan) const
{
    NextStep step = pulldesk::nextStep(plan.policy, describe(plan), plan.draw);
    // A segment's refusal is followed by another attempt whatever its status, so any wait in it counts.
    if (ofExtraSegment && vendorWait && !step.hostWait)
        step.documentWait = honouredWait(plan.policy, *vendorWait);
    return step;
}

} // namespace pulldesk
