#include "core/http/Relay.h"

#include "core/domain/Text.h"

#include <QUuid>

namespace pulldesk {
namespace {

constexpr qint64 bufferSize = qint64(256) * 1024;
constexpr qint64 mostInFlight = 3 * bufferSize;
// Framing never comes out of the manager, so what seems to be in flight is written off after a while.
constexpr std::chrono::milliseconds patienceWithManager(20);
constexpr qint64 bytesPerFramingByte = 128;

bool isConnected(const std::unique_ptr<QTcpSocket>& socket)
{
    return socket && socket->state() == QAbstractSocket::ConnectedState;
}

/// As much as `to` has room for; after the last byte, the close. True if bytes were passed on.
bool passOn(QTcpSocket& from, QTcpSocket& to)
{
    if (to.state() != QAbstractSocket::ConnectedState) {
        if (from.isOpen())
            from.skip(from.bytesAvailable());
        return false;
    }
    const bool passes = from.bytesAvailable() > 0 && to.bytesToWrite() < bufferSize;
    if (passes)
        to.write(from.read(from.bytesAvailable()));
    if (from.state() == QAbstractSocket::UnconnectedState && from.bytesAvailable() == 0)
        to.disconnectFromHost();
    return passes;
}

} // namespace

Relay::Relay(Mode mode, QObject* parent)
    : QObject(parent)
    , m_mode(mode)
    , m_key(QUuid::createUuid().toByteArray(QUuid::Id128))
{
    connect(&m_listener, &QTcpServer::newConnection, this, [this] {
        while (QTcpSocket* caller = m_listener.nextPendingConnection()) {
            caller->setReadBufferSize(bufferSize);
            connect(caller, &QTcpSocket::readyRead, this, [this, caller] { greet(caller); });
            connect(caller, &QTcpSocket::disconnected, this, [caller] { caller->deleteLater(); });
        }
    });
    m_listener.listen(QHostAddress::LocalHost);
    m_patience.setSingleShot(true);
    connect(&m_patience, &QTimer::timeout, this, [this] { noteDelivered(bufferSize); });
}

Relay::~Relay()
{
    // A socket that is destroyed still emits signals.
    for (QTcpSocket* socket : findChildren<QTcpSocket*>() + m_listener.findChildren<QTcpSocket*>())
        socket->disconnect(this);
}

QNetworkProxy Relay::asProxy() const
{
    QNetworkProxy proxy(QNetworkProxy::HttpProxy, u"127.0.0.1"_s, m_listener.serverPort());
    if (m_mode == Mode::Tunnel) {
        proxy.setCapabilities(QNetworkProxy::TunnelingCapability | QNetworkProxy::HostNameLookupCapability);
        proxy.setRawHeader("Relay-Key", m_key);
    }
    return proxy;
}

bool Relay::isOpen() const
{
    return isConnected(m_far);
}

// Any program on this computer can connect. A tunnel may be signed in, so it takes the key; a proxy asks for itself.
void Relay::greet(QTcpSocket* caller)
{
    const QByteArray received = caller->peek(bufferSize);
    const qsizetype end = received.indexOf("\r\n\r\n");
    if (end < 0)
        return;
    if (!received.contains(m_mode == Mode::Tunnel ? m_key : "Pulldesk/"_ba))
        return caller->abort();
    if (m_mode == Mode::Tunnel)
        caller->skip(end + 4);
    caller->disconnect(this);
    m_caller.reset(caller);
    // Later, so that it follows whatever Qt has already reported of the connection before.
    QMetaObject::invokeMethod(this, &Relay::connectionWanted, Qt::QueuedConnection);
}

void Relay::keep(QTcpSocket* socket)
{
    socket->setParent(this);
    m_kept.reset(socket);
}

bool Relay::attach()
{
    if (!m_caller)
        return true;
    if (!isConnected(m_kept))
        return false;
    if (m_near) {
        m_near->disconnect(this);
        m_far->disconnect(this);
    }
    m_near = std::move(m_caller);
    m_far = std::move(m_kept);
    m_awaitsReply = false;
    for (QTcpSocket* socket : {m_near.get(), m_far.get()}) {
        socket->setReadBufferSize(bufferSize);
        socket->setSocketOption(QAbstractSocket::LowDelayOption, 1);
        connect(socket, &QTcpSocket::readyRead, this, &Relay::pump);
        connect(socket, &QTcpSocket::bytesWritten, this, &Relay::pump);
        connect(socket, &QTcpSocket::disconnected, this, &Relay::pump, Qt::QueuedConnection);
    }
    if (m_mode == Mode::Tunnel)
        m_near->write("HTTP/1.1 200 OK\r\n\r\n");
    pump();
    return true;
}

void Relay::setPaused(bool paused)
{
    if (std::exchange(m_paused, paused) && m_near)
        QMetaObject::invokeMethod(this, &Relay::pump, Qt::QueuedConnection);
}

void Relay::noteDelivered(qint64 bytes)
{
    const bool wasAhead = m_inFlight >= mostInFlight;
    m_inFlight = std::max<qint64>(m_inFlight - bytes - bytes / bytesPerFramingByte, 0);
    if (wasAhead) {
        m_patience.stop();
        QMetaObject::invokeMethod(this, &Relay::pump, Qt::QueuedConnection);
    }
}

void Relay::pump()
{
    if (passOn(*m_near, *m_far) && !std::exchange(m_awaitsReply, true)) {
        ++m_requestsPassed;
        m_inFlight = 0;
    }
    if (m_paused)
        return;
    const qint64 waiting = m_far->bytesAvailable();
    if (m_inFlight >= mostInFlight) {
        if (!m_patience.isActive())
            m_patience.start(patienceWithManager);
    } else if (passOn(*m_far, *m_near)) {
        m_inFlight += waiting;
        m_awaitsReply = false;
    }
}

} // namespace pulldesk
