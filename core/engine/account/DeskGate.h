#pragma once

#include "core/domain/Clock.h"
#include "core/domain/Hold.h"
#include "core/engine/account/DeskAccess.h"
#include "core/http/RequestGate.h"
#include "core/retry/RetryPolicy.h"

#include <QObject>

namespace pulldesk {

/// The gate of the requests that a person waits for. Holds are read and written through a desk, so they are shared
/// with the engine in whichever process it runs. A wait is obeyed from its reply on, written down or not.
class DeskGate final : public QObject, public RequestGate
{
    Q_OBJECT

public:
    DeskGate(Clock& clock, DeskAccess desk);

    void catchUp(QObject* context, const std::function<void()>& next) override;
    bool mayAsk(const Host& host) override { return !holdOn(host); }
    void noteReply(const ReplyHead& head) override;
    /// Obeys the hold from now on, and writes it down.
    void raise(const Hold& hold);

    /// These are as of the last catchUp().
    std::optional<Hold> holdOn(const Host& host) const;
    const RetryPolicy& policy() const { return m_policy; }
    /// Tells a person why nothing was sent to the host, and until when.
    Failure heldFailure(const Host& host) const;

signals:
    /// A wait could not be written down. Writing is tried again for as long as the wait lasts.
    void writeFailed(const pulldesk::Hold& hold, const QString& cause);

private:
    void write(const Hold& hold, bool isFirstTry);
    void writeAgain();

    Clock& m_clock;
    DeskAccess m_desk;
    RetryPolicy m_policy;
    QList<Hold> m_stored;
    QList<Hold> m_unwritten;
    std::unique_ptr<Timer> m_writeTimer;
};

} // namespace pulldesk
