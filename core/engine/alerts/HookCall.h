#pragma once

#include "core/accounts/AccountServices.h"
#include "core/domain/Alert.h"
#include "core/domain/Api.h"
#include "core/http/Lane.h"
#include "core/http/Redactor.h"

#include <QObject>

namespace pulldesk {

class Exchange;
struct ReplyHead;

struct HookOutcome
{
    QString problem;              ///< Empty for a success. It names no part of the address.
    std::optional<Duration> wait; ///< What the receiver has asked for.
    bool blamesMessage = false;   ///< The receiver may take another.
};

/// As parseWebUrl(), but the error does not quote the address.
Result<QUrl> parseHookUrl(const QString& text);

/// One request to a webhook or a monitor. It follows no redirect, and goes by nothing but the reply's head. It finishes
/// once, unless it is destroyed first. Do not delete it from its own signal.
class HookCall : public QObject
{
    Q_OBJECT

public:
    static constexpr Duration timeLimit = 60s;
    static constexpr Duration longestWait = 24h;

    explicit HookCall(const AccountServices& services, QObject* parent = nullptr);
    ~HookCall() override;

    /// `dataDir` has the secret store, where that is a file.
    void post(const Alert& alert, const Message& message, const QString& dataDir);
    void ping(const QUrl& url);
    /// It fails if it has not finished by then.
    void limitTo(Duration length);

    const std::optional<HookOutcome>& outcome() const { return m_outcome; }

signals:
    void finished(const pulldesk::HookOutcome& outcome);

private:
    void send(const ApiRequest& request);
    void takeHead(const ReplyHead& head);
    /// With the answer, if one has come, and otherwise with this problem.
    void end(QString problem);
    void finish(const HookOutcome& outcome);

    Clock& m_clock;
    Lane m_lane;
    Redactor m_redactor;
    Host m_host;
    Duration m_endsAt;
    std::unique_ptr<Timer> m_timer;
    std::unique_ptr<Exchange> m_exchange;
    std::optional<HookOutcome> m_answer; ///< From the head. It stands, whatever becomes of the body.
    std::optional<HookOutcome> m_outcome;
};

} // namespace pulldesk
