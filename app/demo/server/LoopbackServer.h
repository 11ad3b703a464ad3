#pragma once

#include "app/demo/server/HttpMessage.h"

#include <QHash>
#include <QTcpServer>

namespace pulldesk::demo {

/// A small HTTP/1.1 server on 127.0.0.1, with keep-alive, that runs on the thread that owns it.
class LoopbackServer : public QObject
{
    Q_OBJECT

public:
    /// Listens at once, on `port` or on a free one.
    explicit LoopbackServer(Handler handler, quint16 port = 0, QObject* parent = nullptr);

    bool isListening() const { return m_server.isListening(); }
    QUrl url(const QString& target = {}) const;

    /// Sends the rest of every stalled reply, and of those on their way to a stall. A raw one is closed.
    void releaseStalled();

private:
    void acceptConnections();
    Reply answer(Request request);

    Handler m_handler;
    QTcpServer m_server;
    QHash<QByteArray, int> m_timesAsked;
};

/// Answers as a correct origin does: If-Match, If-None-Match, Range and If-Range included. No ETag if it is empty.
/// `etag` is as on the wire, with its quotes.
Reply serveFile(const Request& request, const QByteArray& content, const QByteArray& etag,
                const QByteArray& contentType = "application/pdf");

} // namespace pulldesk::demo
