#include "core/engine/account/DeskGate.h"

#include "core/engine/Desk.h"
#include "core/engine/VendorHold.h"

#include <QPointer>

namespace pulldesk {
namespace {

constexpr Duration pauseAfterFailedWrite = 1s;

struct StoredTerms
{
    RetryPolicy policy;
    QList<Hold> holds;
};

} // namespace

DeskGate::DeskGate(Clock& clock, DeskAccess desk)
    : m_clock(clock)
    , m_desk(std::move(desk))
    , m_writeTimer(clock.makeTimer([this] { writeAgain(); }))
{
}

void DeskGate::catchUp(QObject* context, const std::function<void()>& next)
{
    const auto read = [](Desk& desk) {
        return StoredTerms{desk.settings.policies()[DocumentType::Other], desk.queries.holds()};
    };
    m_desk.ask<StoredTerms>(read, this, [this, context = QPointer(context), next](const Result<StoredTerms>& terms) {
        // Where the database cannot be read, the holds that were last seen still count.
        if (terms) {
            m_policy = terms->policy;
            m_stored = terms->holds;
        }
        if (context)
            next();
    });
}

std::optional<Hold> DeskGate::holdOn(const Host& host) const
{
    return holdAgainst(host, m_stored + m_unwritten, m_clock.now());
}

Failure DeskGate::heldFailure(const Host& host) const
{
    const Instant now = m_clock.now();
    const Hold hold = holdOn(host).value_or(Hold());
    const Duration left = std::chrono::ceil<std::chrono::seconds>(hold.until.value_or(now) - now);
    const QString advice = tr("%1 is on hold, so nothing was sent. Try again in %2, or resume the host.")
                               .arg(host.displayName(), describeDuration(left));
    return {ErrorCode::http(429), QString(advice + u' ' + hold.reason).trimmed()};
}

void DeskGate::noteReply(const ReplyHead& head)
{
    if (const auto hold = holdAskedBy(head, m_policy, m_clock.now()))
        raise(*hold);
}

void DeskGate::raise(const Hold& hold)
{
    m_unwritten << hold;
    write(hold, true);
}

void DeskGate::write(const Hold& hold, bool isFirstTry)
{
    const auto conclude = [this, hold, isFirstTry](const Result<void>& written) {
        if (written) {
            m_unwritten.removeOne(hold);
            m_stored << hold;
            return;
        }
        m_writeTimer->start(pauseAfterFailedWrite);
        if (isFirstTry)
            emit writeFailed(hold, written.error().message);
    };
    m_desk.post([hold](Desk& desk) { return desk.accounts.noteWait(hold); }, this, conclude);
}

void DeskGate::writeAgain()
{
    m_unwritten.removeIf([now = m_clock.now()](const Hold& hold) { return hold.until <= now; });
    const QList<Hold> holds = m_unwritten;
    for (const Hold& hold : holds)
        write(hold, false);
}

} // namespace pulldesk
