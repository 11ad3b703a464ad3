#pragma once

#include <QNetworkProxy>
#include <QTcpServer>
#include <QTcpSocket>
#include <QTimer>

namespace pulldesk {

/// Lets a QNetworkAccessManager use a connection that we have made. The manager takes no socket, so it is given this
/// as its proxy, on loopback, and gets a connection only when one is attached. So it can neither send a request again
/// nor sign in at a proxy unseen.
class Relay : public QObject
{
    Q_OBJECT

public:
    enum class Mode {
        Tunnel,  ///< The far end is the host, and the manager asks for it with CONNECT.
        Forward, ///< The far end is a proxy, and takes the manager's requests as they are.
    };

    Relay(Mode mode, QObject* parent);
    ~Relay() override;

    bool isListening() const { return m_listener.isListening(); }
    QNetworkProxy asProxy() const;
    /// Whether the far end of the connection in use has not closed it.
    bool isOpen() const;
    /// In Forward mode, how many requests have gone on to the proxy.
    int requestsPassed() const { return m_requestsPassed; }

    /// Takes the socket, for the manager's next connection.
    void keep(QTcpSocket* socket);
    /// After connectionWanted(): gives the manager the socket that was kept. False if there is no open one.
    bool attach();
    /// While paused, nothing more is taken from the far end.
    void setPaused(bool paused);
    /// So much of a body has come out of the manager. The relay keeps only a little ahead of that, as the manager takes
    /// all that it is given.
    void noteDelivered(qint64 bytes);

signals:
    void connectionWanted();

private:
    void greet(QTcpSocket* caller);
    void pump();

    Mode m_mode;
    QByteArray m_key;
    QTcpServer m_listener;
    std::unique_ptr<QTcpSocket> m_caller;
    std::unique_ptr<QTcpSocket> m_kept;
    std::unique_ptr<QTcpSocket> m_near;
    std::unique_ptr<QTcpSocket> m_far;
    int m_requestsPassed = 0;
    qint64 m_inFlight = 0;
    QTimer m_patience;
    bool m_awaitsReply = false;
    bool m_paused = false;
};

} // namespace pulldesk
