#pragma once

#include "app/demo/server/HttpMessage.h"

#include <QElapsedTimer>
#include <QTcpSocket>
#include <QTimer>

namespace pulldesk::demo {

/// Answers the requests on one socket, in turn. A child of the socket: both go when the socket closes.
/// A request's head may take 64 KiB and its body 64 MiB, which must come with a Content-Length.
class ServerConnection : public QObject
{
    Q_OBJECT

public:
    ServerConnection(QTcpSocket* socket, Handler handler);

    /// Takes the stall out of the reply that is being sent.
    void release();

private:
    enum class Ending { KeepAlive, Close, Stall };

    struct Outgoing
    {
        QByteArray body;
        qsizetype sent = 0;
        qsizetype stopAt = 0;
        qint64 bytesPerSecond = 0;
        Ending atStop = Ending::KeepAlive;
        Ending whenWhole = Ending::KeepAlive;
    };

    void readRequest();
    void refuse(int status, const QByteArray& reason);
    void startReply(const Request& request, const Reply& reply);
    void sendMore();

    QTcpSocket* m_socket;
    Handler m_handler;
    QByteArray m_received;
    std::optional<Outgoing> m_outgoing;
    QElapsedTimer m_sendingFor;
    QTimer m_pace;
};

} // namespace pulldesk::demo
