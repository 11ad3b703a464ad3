#include "core/retry/NextStep.h"

namespace pulldesk {

bool isTransient(ErrorCode code)
{
    constexpr std::array transientStatuses{408, 429, 500, 502, 503, 504, 520, 521, 522, 523, 524};
    switch (code.kind) {
    case ErrorKind::Http:
        return std::ranges::count(transientStatuses, code.httpStatus) > 0;
    case ErrorKind::ConnectTimeout:
    case ErrorKind::ReadTimeout:
    case ErrorKind::ConnectionFailed:
    case ErrorKind::Truncated:
    case ErrorKind::ChecksumMismatch:
    case ErrorKind::Interrupted:
        return true;
    case ErrorKind::TlsFailed:
    case ErrorKind::UnexpectedContent:
    case ErrorKind::BadRedirect:
    case ErrorKind::TooLarge:
    case ErrorKind::SignInRequired:
    case ErrorKind::StorageFailed:
    case ErrorKind::InternalError:
    case ErrorKind::Finding:
        return false;
    }
    Q_UNREACHABLE();
}

Duration honouredWait(const RetryPolicy& policy, Duration asked)
{
    return std::min(asked, policy->longWait == LongWait::Cap ? policy->maxBackoff : longestVendorWait);
}

NextStep nextStep(const RetryPolicy& policy, const FailedAttempt& attempt, double random)
{
    const bool mayRetry = attempt.number < policy->maxAttempts;
    if (!attempt.isTransient()) {
        if (attempt.repairable && mayRetry)
            return {.retry = Wait{0ms, WaitReason::Repair}};
        return {};
    }

    const Wait wait = attempt.vendorWait ? Wait{honouredWait(policy, *attempt.vendorWait), WaitReason::Vendor}
                                         : Wait{policy.backoff(attempt.number, random), WaitReason::Backoff};
    const bool holdsHost = attempt.code == ErrorCode::http(429)
                           || (attempt.vendorWait && attempt.code == ErrorCode::http(503))
                           || wait.length > policy->maxBackoff;
    NextStep step;
    if (mayRetry)
        step.retry = wait;
    if (holdsHost)
        step.hostWait = wait.length;
    else if (attempt.vendorWait)
        step.documentWait = wait.length;
    return step;
}

} // namespace pulldesk
