#pragma once

#include "core/domain/Clock.h"
#include "core/domain/Host.h"
#include "core/http/NetworkSetup.h"

#include <QHash>
#include <QSslConfiguration>

#include <memory>
#include <vector>

class QNetworkAccessManager;
class QTcpSocket;

namespace pulldesk {

class Relay;

/// How a lane's requests reach a host.
struct Route
{
    QNetworkProxy way{QNetworkProxy::NoProxy};
    Relay* relay = nullptr;   ///< Null where Qt makes the connection. It lives as long as the lane's manager.
    bool isForwarded = false; ///< The proxy reads each request, and may ask it for a sign-in.
    bool isNew = false;
};

/// A QNetworkAccessManager that carries one request at a time. After an exchange that did not end cleanly, Qt may
/// hand the next request a stalled connection or the last one's body, so such a manager is never used again.
class Lane
{
public:
    explicit Lane(NetworkSetup setup);
    ~Lane();
    Q_DISABLE_COPY_MOVE(Lane)

    const NetworkSetup& setup() const { return m_setup; }
    QNetworkAccessManager& manager();
    const QSslConfiguration& tls();

    /// Whether an exchange with `host` has ended cleanly here, so that its connection may still be open.
    bool hasMet(const Host& host) const { return m_routes.contains(host); }
    /// That of the last exchange with `host`, unless its connection is known to be closed.
    std::optional<Route> routeTo(const Host& host);
    /// Takes the socket, if there is one. Fails if no relay can be opened for it.
    Result<Route> addRoute(const Host& host, const QNetworkProxy& way, QTcpSocket* socket);
    /// Drops the manager and its connections.
    void reset();

private:
    NetworkSetup m_setup;
    QNetworkAccessManager* m_manager = nullptr;
    QHash<Host, Route> m_routes;
    std::optional<QSslConfiguration> m_tls;
};

/// Keeps idle lanes for a moment, for their open connections.
class LanePool
{
public:
    explicit LanePool(Clock& clock);

    void configure(const NetworkSetup& setup);
    const NetworkSetup& setup() const { return m_setup; }

    std::unique_ptr<Lane> take(const Host& host);
    void giveBack(std::unique_ptr<Lane> lane);

private:
    struct IdleLane
    {
        std::unique_ptr<Lane> lane;
        Duration since;
    };

    void closeStale();

    Clock& m_clock;
    NetworkSetup m_setup;
    std::vector<IdleLane> m_idle;
    std::unique_ptr<Timer> m_closeTimer;
};

} // namespace pulldesk
