#include "core/http/Lane.h"

#include "core/domain/Text.h"
#include "core/http/Proxies.h"
#include "core/http/Relay.h"

#include <QNetworkAccessManager>

namespace pulldesk {
namespace {

// Below the five seconds after which common servers close: a request that crosses their close costs an attempt.
constexpr Duration longestIdle = 3s;
constexpr std::size_t mostIdleLanes = 32;

} // namespace

Lane::Lane(NetworkSetup setup)
    : m_setup(std::move(setup))
{
}

Lane::~Lane()
{
    reset();
}

QNetworkAccessManager& Lane::manager()
{
    if (!m_manager)
        m_manager = new QNetworkAccessManager;
    return *m_manager;
}

const QSslConfiguration& Lane::tls()
{
    if (!m_tls) {
        m_tls = QSslConfiguration::defaultConfiguration();
        if (!m_setup.extraAuthorities.isEmpty())
            m_tls->addCaCertificates(m_setup.extraAuthorities);
    }
    return *m_tls;
}

std::optional<Route> Lane::routeTo(const Host& host)
{
    if (!hasMet(host))
        return std::nullopt;
    const Route route = m_routes.value(host);
    if (!route.relay || route.relay->isOpen())
        return route;
    reset();
    return std::nullopt;
}

Result<Route> Lane::addRoute(const Host& host, const QNetworkProxy& way, QTcpSocket* socket)
{
    Route route{.way = way, .isForwarded = isHttpProxy(way) && host.toString().startsWith("http:"_L1)};
    if (socket) {
        route.relay = new Relay(route.isForwarded ? Relay::Mode::Forward : Relay::Mode::Tunnel, &manager());
        route.relay->keep(socket);
        if (!route.relay->isListening())
            return Error{Tr::tr("This computer does not let Pulldesk open a port on 127.0.0.1, for its own use.")};
    }
    m_routes.insert(host, route);
    route.isNew = true;
    return route;
}

void Lane::reset()
{
    // Later, as this may be called from a signal of one of its replies.
    if (m_manager)
        std::exchange(m_manager, nullptr)->deleteLater();
    m_routes.clear();
}

LanePool::LanePool(Clock& clock)
    : m_clock(clock)
    , m_closeTimer(clock.makeTimer([this] { closeStale(); }))
{
}

void LanePool::configure(const NetworkSetup& setup)
{
    if (std::exchange(m_setup, setup) != setup)
        m_idle.clear();
}

std::unique_ptr<Lane> LanePool::take(const Host& host)
{
    closeStale();
    const auto found =
        std::find_if(m_idle.rbegin(), m_idle.rend(), [&](const IdleLane& idle) { return idle.lane->hasMet(host); });
    if (found == m_idle.rend())
        return std::make_unique<Lane>(m_setup);
    auto lane = std::move(found->lane);
    m_idle.erase(std::next(found).base());
    return lane;
}

void LanePool::giveBack(std::unique_ptr<Lane> lane)
{
    if (lane->setup() != m_setup)
        return;
    if (m_idle.size() == mostIdleLanes)
        m_idle.erase(m_idle.begin());
    m_idle.push_back({std::move(lane), m_clock.uptime()});
    if (!m_closeTimer->isActive())
        m_closeTimer->start(longestIdle);
}

void LanePool::closeStale()
{
    const Duration now = m_clock.uptime();
    std::erase_if(m_idle, [&](const IdleLane& idle) { return now - idle.since >= longestIdle; });
    if (!m_idle.empty() && !m_closeTimer->isActive())
        m_closeTimer->start(longestIdle);
}

} // namespace pulldesk
