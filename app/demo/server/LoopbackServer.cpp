#include "app/demo/server/LoopbackServer.h"

#include "app/demo/server/ServerConnection.h"

#include <QNetworkProxy>

using namespace Qt::StringLiterals;

namespace pulldesk::demo {

LoopbackServer::LoopbackServer(Handler handler, quint16 port, QObject* parent)
    : QObject(parent)
    , m_handler(std::move(handler))
    , m_server(this)
{
    connect(&m_server, &QTcpServer::newConnection, this, &LoopbackServer::acceptConnections);
    m_server.setProxy(QNetworkProxy::NoProxy);
    m_server.listen(QHostAddress::LocalHost, port);
}

QUrl LoopbackServer::url(const QString& target) const
{
    return QUrl(u"http://127.0.0.1:"_s + QString::number(m_server.serverPort()) + target);
}

void LoopbackServer::releaseStalled()
{
    const auto connections = m_server.findChildren<ServerConnection*>();
    for (ServerConnection* connection : connections)
        connection->release();
}

void LoopbackServer::acceptConnections()
{
    while (QTcpSocket* socket = m_server.nextPendingConnection())
        new ServerConnection(socket, [this](const Request& request) { return answer(request); });
}

Reply LoopbackServer::answer(Request request)
{
    request.nth = ++m_timesAsked[request.target];
    return m_handler(request);
}

} // namespace pulldesk::demo
