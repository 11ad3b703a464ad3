#pragma once

#include "core/engine/AccountSession.h"
#include "core/engine/Connectivity.h"
#include "core/engine/loop/TokenGate.h"
#include "core/http/Lane.h"

namespace pulldesk {

/// The lanes and account sessions that transfers use, kept in step with the settings.
class Sessions : public QObject
{
public:
    explicit Sessions(LoopContext& context);
    ~Sessions() override { m_tokenGate->close(); }

    void reload(const QList<Hold>& endedByOthers);
    /// False while the proxy password is being read.
    bool isReady() const { return m_services.has_value(); }

    /// Only while it is ready.
    const AccountServices& services() const { return m_services.value(); }
    LanePool& lanes() { return m_lanes; }
    /// Null for no account.
    std::shared_ptr<AccountSession> of(std::optional<AccountId> account);

    /// Refreshes the sign-ins that would lapse from disuse. Does nothing most of the time.
    void keepAlive();

private:
    LoopContext& m_context;
    std::shared_ptr<TokenGate> m_tokenGate;
    std::optional<Connectivity> m_connectivity;
    std::optional<AccountServices> m_services;
    LanePool m_lanes;
    QHash<AccountId, std::shared_ptr<AccountSession>> m_sessions;
    QHash<AccountId, qint64> m_signIns; ///< As each session began.
    Duration m_keepAliveAt{};
};

} // namespace pulldesk
