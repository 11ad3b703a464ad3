#include "core/engine/loop/HostNews.h"

#include "core/domain/Text.h"

namespace pulldesk {

void HostNews::note(const TransferResult& result)
{
    const Host& host = result.plan.pull.host;
    m_hosts.noteRecorded(result.plan.document.id);
    const auto* failed = std::get_if<ending::Failed>(&result.ending);
    if (!failed) {
        const bool succeeded = result.isFileDone() || std::holds_alternative<ending::PageRead>(result.ending)
                               || std::holds_alternative<ending::PastSettled>(result.ending);
        if (succeeded && result.sentRequest)
            m_hosts.noteSuccess(host);
        else if (result.answeredBy && result.plan.attempt.statusCode < 400)
            m_hosts.noteAnswer(host);
        return;
    }

    const FailedAttempt attempt = failed->describe(result.plan);
    const QList<AskedWait> waits = waitsAskedIn(result);
    for (const AskedWait& wait : waits)
        obey(wait);
    // A server may drop one connection for another.
    if (failed->ofExtraSegment || (result.wasSplit && attempt.isTransient()))
        m_hosts.avoidSegments(host, failed->vendorWait.value_or(0ms));
    if (!waits.isEmpty() && !waits.first().document) {
        m_hosts.noteToldToWait(result);
    } else if (attempt.isTransient() && !failed->ofExtraSegment) {
        m_hosts.noteTransientFailure(result, failed->failure);
    } else if (result.sentRequest) {
        m_hosts.noteAnswer(host);
    } else if (result.plan.pull.probe >= Probe::Free && failed->failure.code.kind != ErrorKind::SignInRequired) {
        // It spends no attempt, so nothing else would keep it from being repeated at once.
        m_hosts.noteTransientFailure(result, failed->failure);
    }
}

QList<AskedWait> HostNews::waitsAskedIn(const TransferResult& result) const
{
    const TransferPlan& plan = result.plan;
    const auto* failed = std::get_if<ending::Failed>(&result.ending);
    const NextStep step = failed ? failed->nextStep(plan) : NextStep();
    const Instant now = m_context.now();
    if (step.documentWait)
        return {{plan.pull.host, plan.document.id, now + *step.documentWait}};
    if (!step.hostWait)
        return {};
    // Where a storage host refuses, asking the API for more links to it would be load for nothing.
    const Host refuser = result.answeredBy.value_or(plan.pull.host);
    const QString reason = Tr::tr("%1 asked Pulldesk to slow down (HTTP %2).")
                               .arg(refuser.displayName())
                               .arg(failed->failure.code.httpStatus);
    return {{refuser, {}, now + *step.hostWait, reason}, {plan.pull.host, {}, now + *step.hostWait, reason}};
}

void HostNews::obey(const AskedWait& wait)
{
    if (!wait.document)
        return m_hosts.holdFor(wait.host, wait.until - m_context.now(), wait.reason);
    m_context.stores.pulls.holdBack(*wait.document, wait.until);
}

} // namespace pulldesk
