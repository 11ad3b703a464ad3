#include "core/http/Transmission.h"

#include "core/domain/Text.h"
#include "core/http/NetworkFailure.h"
#include "core/http/Relay.h"
#include "core/http/ReplyHeaders.h"

#include <QAuthenticator>
#include <QNetworkAccessManager>
#include <QNetworkReply>
#include <QSslConfiguration>
#include <QSslSocket>

namespace pulldesk {
namespace {

constexpr qint64 readBufferSize = qint64(512) * 1024;

/// Qt rewinds a request's body before it sends it again, so a body that refuses is a second guard for a POST.
/// Later versions of Qt drop a body that is empty, so it starts behind a byte that is never sent.
class OneShotBody final : public QIODevice
{
public:
    explicit OneShotBody(const QByteArray& content)
        : m_content(' ' + content)
    {
        QIODevice::open(ReadOnly | Unbuffered);
        QIODevice::seek(1);
    }

    bool seek(qint64 /*position*/) override { return false; }
    qint64 size() const override { return m_content.size(); }

protected:
    qint64 readData(char* data, qint64 most) override
    {
        const qint64 count = std::min(most, m_content.size() - pos());
        std::copy_n(m_content.constData() + pos(), count, data);
        return count;
    }
    qint64 writeData(const char* /*data*/, qint64 /*size*/) override { return -1; }

private:
    QByteArray m_content;
};

/// Windows asks whether a certificate has been revoked within the handshake, and waits 15 s for each silent address.
Duration revocationAllowance()
{
    return QSslSocket::activeBackend() == "schannel"_L1 ? 45s : 0s;
}

std::optional<Failure> checkHeaders(const ReplyHead& head)
{
    const QString host = Host(head.url).displayName();
    // Qt drops every header if one is malformed or they pass its own limits, and reads on without length or coding.
    if (head.headers.fields.isEmpty() && head.isSuccess() && head.status != 204) {
        return Failure(
            ErrorKind::UnexpectedContent,
            Tr::tr("The headers from %1 could not be read: they are missing, malformed, too long or too many.")
                .arg(host));
    }
    qsizetype bytes = 0;
    for (const auto& [name, value] : head.headers.fields)
        bytes += name.size() + value.size();
    if (bytes <= Transmission::largestHeaders)
        return std::nullopt;
    return Failure(ErrorKind::TooLarge,
                   Tr::tr("%1 sent more than %2 of headers.").arg(host, describeSize(Transmission::largestHeaders)));
}

} // namespace

Transmission::Transmission(Lane& lane, Route route, Clock& clock, ApiRequest request, Timeouts timeouts,
                           SignInsByQt signIns, QObject* parent)
    : QObject(parent)
    , m_lane(lane)
    , m_route(std::move(route))
    , m_clock(clock)
    , m_request(std::move(request))
    , m_host(m_request.url)
    , m_timeouts(timeouts)
    , m_signIns(std::move(signIns))
    , m_timer(clock.makeTimer([this] { timedOut(); }))
{
}

Transmission::~Transmission()
{
    abort();
}

void Transmission::start()
{
    m_startedAt = m_clock.uptime();
    const bool needsHandshake = m_route.isNew && m_request.url.scheme() == "https"_L1;
    if (needsHandshake)
        m_timeouts.connect += revocationAllowance();
    enter(needsHandshake ? Phase::Connecting : Phase::AwaitingHead);

    QNetworkAccessManager& manager = m_lane.manager();
    // The credentials are left out, as they are given only when they are asked for.
    manager.setProxy(m_route.relay ? m_route.relay->asProxy()
                                   : QNetworkProxy(m_route.way.type(), m_route.way.hostName(), m_route.way.port()));
    if (m_request.method == Method::Get) {
        m_reply = manager.get(networkRequest());
    } else if (m_signIns.count() > 0) {
        m_reply = manager.post(networkRequest(), m_request.body);
    } else {
        auto* body = new OneShotBody(m_request.body);
        m_reply = manager.sendCustomRequest(networkRequest(), "POST", body);
        body->setParent(m_reply);
    }

    // In a tunnel, Qt can leave a reply's last bytes unread once a bound has been reached, so there the relay holds
    // back. Otherwise a GET is on its way already, and Qt would buffer all that comes before the bound is set. A POST
    // starts one turn of the event loop later, and forgets a bound that is set before that.
    QNetworkReply* reply = m_reply;
    if (!m_route.relay && m_request.method == Method::Get) {
        reply->setReadBufferSize(readBufferSize);
    } else if (!m_route.relay) {
        QMetaObject::invokeMethod(
            reply, [reply] { reply->setReadBufferSize(readBufferSize); }, Qt::QueuedConnection);
    }

    watchSending();
    watchSignIns();
    connect(reply, &QNetworkReply::sslErrors, this,
            [this](const QList<QSslError>& errors) { m_certificateProblem = errors.value(0).errorString(); });
    connect(reply, &QNetworkReply::metaDataChanged, this, &Transmission::readHead);
    connect(reply, &QNetworkReply::readyRead, this, [this] {
        if (!m_paused)
            readBody();
    });
    connect(reply, &QNetworkReply::finished, this, &Transmission::replyFinished);
}

QNetworkRequest Transmission::networkRequest() const
{
    QNetworkRequest request(m_request.url);
    // HTTP/2 ignores the read buffer's bound, and reports a stream that ends early as a success.
    request.setAttribute(QNetworkRequest::Http2AllowedAttribute, false);
    request.setAttribute(QNetworkRequest::RedirectPolicyAttribute, QNetworkRequest::ManualRedirectPolicy);
    request.setAttribute(QNetworkRequest::CookieLoadControlAttribute, QNetworkRequest::Manual);
    request.setAttribute(QNetworkRequest::CookieSaveControlAttribute, QNetworkRequest::Manual);
    // Otherwise Windows would offer the logon to any server that asks.
    if (m_signIns.count() == 0)
        request.setAttribute(QNetworkRequest::AuthenticationReuseAttribute, QNetworkRequest::Manual);

    request.setRawHeader("User-Agent", "Pulldesk/" PULLDESK_VERSION);
    request.setRawHeader("Accept", "*/*");
    request.setRawHeader("Accept-Encoding", "identity");
    // Only no-cache binds every cache, but some servers answer it with the whole file where they would say 304.
    request.setRawHeader("Cache-Control", m_route.way.type() == QNetworkProxy::NoProxy ? "max-age=0" : "no-cache");
    for (const auto& [name, value] : m_request.headers.fields)
        request.setRawHeader(name, value);
    if (m_request.method == Method::Post)
        request.setHeader(QNetworkRequest::ContentLengthHeader, m_request.body.size());

    if (m_request.url.scheme() == "https"_L1)
        request.setSslConfiguration(m_lane.tls());
    return request;
}

// When a connection drops, Qt silently sends the request again, up to three times. For that it needs a new connection,
// and that is where it is stopped: at the relay, or else in the signal that ends the TLS handshake, which Qt waits for.
void Transmission::watchSending()
{
    connect(m_reply, &QNetworkReply::requestSent, this, &Transmission::countSend);
    connect(m_reply, &QNetworkReply::encrypted, this, [this] {
        if (m_route.relay || admitConnection())
            enter(Phase::AwaitingHead);
    });
    if (m_route.relay) {
        m_passedBefore = m_route.relay->requestsPassed();
        connect(m_route.relay, &Relay::connectionWanted, this, [this] {
            if (m_phase != Phase::Done && admitConnection() && !m_route.relay->attach())
                emit connectionNeeded();
        });
    } else if (m_route.isForwarded) {
        connect(m_reply, &QNetworkReply::socketStartedConnecting, this, &Transmission::admitConnection);
    }
}

// To a relay that forwards, Qt sends a request before it has a connection for it.
int Transmission::requestsSent() const
{
    return m_route.relay && m_route.isForwarded ? m_route.relay->requestsPassed() - m_passedBefore : m_sends;
}

bool Transmission::admitConnection()
{
    // Whoever asks for a sign-in may close the connection after asking.
    const bool isFirst = !std::exchange(m_hasConnected, true) && requestsSent() == 0;
    if (isFirst || (std::exchange(m_wasChallenged, false) && requestsSent() < 2 * m_signIns.count()))
        return true;
    finish(m_phase == Phase::Reading ? cutOff()
                                     : networkFailure(QNetworkReply::RemoteHostClosedError, m_host, m_route.way));
    return false;
}

// Qt answers a refused Kerberos ticket with another, without end or signal.
void Transmission::countSend()
{
    // A sign-in has two steps, and the proxy's starts again if the server's has the connection closed.
    const int mostSends = m_signIns.count() == 2 ? 7 : 3;
    ++m_sends;
    if (requestsSent() > mostSends)
        endAsChallenged(m_signIns.server ? Challenger::Server : Challenger::Proxy);
}

// Qt asks once for each sign-in. If it asks again, what it was given has been refused.
void Transmission::watchSignIns()
{
    if (m_signIns.count() == 0)
        return;
    const auto answerer = [this](Challenger challenger, std::optional<Credentials> credentials) {
        return [this, challenger, credentials, answered = false](const auto&, QAuthenticator* authenticator) mutable {
            // Left alone, Basic and Digest end with their reply. Only they have a realm.
            if (m_phase == Phase::Done || (!credentials && !authenticator->realm().isEmpty()))
                return;
            if (!credentials || std::exchange(answered, true))
                return endAsChallenged(challenger);
            m_wasChallenged = true;
            if (!credentials->user.isEmpty()) {
                authenticator->setUser(credentials->user);
                authenticator->setPassword(credentials->password);
            }
        };
    };
    const QNetworkAccessManager* manager = m_reply->manager();
    connect(manager, &QNetworkAccessManager::authenticationRequired, this,
            answerer(Challenger::Server, m_signIns.server));
    connect(manager, &QNetworkAccessManager::proxyAuthenticationRequired, this,
            answerer(Challenger::Proxy, m_signIns.proxy));
}

// Qt keeps the replies within a sign-in to itself, so this stands in for the last.
void Transmission::endAsChallenged(Challenger challenger)
{
    const bool isServer = challenger == Challenger::Server;
    ReplyHead head{m_request.url, isServer ? 401 : 407};
    head.headers.add(isServer ? "WWW-Authenticate" : "Proxy-Authenticate", "NTLM");
    emit headReceived(head);
    if (m_phase == Phase::Done)
        return;
    m_lane.reset();
    finish(std::nullopt);
}

void Transmission::enter(Phase phase)
{
    m_phase = phase;

    m_lastDataAt = m_paceSince = m_clock.uptime();
    m_receivedAtPaceStart = m_received;
    m_timer->start(phase == Phase::Connecting ? m_timeouts.connect : m_timeouts.read);
}

void Transmission::setPaused(bool paused)
{
    if (std::exchange(m_paused, paused) == paused || m_phase != Phase::Reading)
        return;
    if (m_route.relay)
        m_route.relay->setPaused(paused);
    if (paused) {
        m_timer->stop();
    } else {
        enter(Phase::Reading);
        readBody();
    }
}

void Transmission::readHead()
{
    const int status = m_reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt();
    if (m_phase == Phase::Reading || status == 0)
        return;
    const ReplyHead head{m_request.url, status, {m_reply->rawHeaderPairs()}};

    if (const auto failure = checkHeaders(head))
        return finish(failure);
    if (head.isSuccess() && status != 204 && head.headers.value("Transfer-Encoding").isEmpty()) {
        const auto length = contentLength(head.headers);
        if (!length)
            return finish(Failure(ErrorKind::Truncated, length.error().message));
        m_statedLength = *length;
    }
    // Qt takes a 103 for the whole reply, and would give the real one to the next request.
    m_staysOpen = status >= 200 && !head.headers.value("Connection").toLower().contains("close");
    enter(Phase::Reading);
    emit headReceived(head);
}

void Transmission::readBody()
{
    if (m_phase != Phase::Reading)
        return;
    // readAll() would grow its buffer in small steps. Only a read for more than there is makes Qt fetch more.
    const QByteArray data = m_reply->read(m_reply->bytesAvailable() + 1);
    if (data.isEmpty())
        return;
    m_received += data.size();
    if (m_route.relay)
        m_route.relay->noteDelivered(data.size());
    m_lastDataAt = m_clock.uptime();
    emit dataReceived(data);
    if (m_phase != Phase::Reading || m_reply->isFinished())
        return;
    if (const auto failure = checkPace())
        finish(failure);
}

std::optional<Failure> Transmission::checkPace()
{
    if (m_lastDataAt - m_startedAt > longestTransfer) {
        return Failure(ErrorKind::ReadTimeout,
                       tr("The transfer had not ended after %1.").arg(describeDuration(longestTransfer)));
    }
    const Duration period = m_lastDataAt - m_paceSince;
    if (period < 2 * m_timeouts.read)
        return std::nullopt;
    const qint64 bytes = m_received - std::exchange(m_receivedAtPaceStart, m_received);
    m_paceSince = m_lastDataAt;
    if (double(bytes) >= toSeconds(period) * leastBytesPerSecond)
        return std::nullopt;
    return Failure(ErrorKind::ReadTimeout,
                   tr("%1 sent only %2 in %3, too slowly ever to finish.")
                       .arg(m_host.displayName(), describeSize(bytes), describeDuration(period)));
}

std::optional<Failure> Transmission::checkLength() const
{
    if (!m_statedLength || *m_statedLength == m_received)
        return std::nullopt;
    return Failure(
        ErrorKind::Truncated,
        tr("The transfer was cut off after %1 of %2.").arg(describeSize(m_received), describeSize(*m_statedLength)));
}

Failure Transmission::cutOff() const
{
    return {ErrorKind::Truncated, tr("The transfer was cut off after %1.").arg(describeSize(m_received))};
}

void Transmission::replyFinished()
{
    readHead();
    readBody();
    if (m_phase == Phase::Done)
        return;
    const QNetworkReply::NetworkError error = m_reply->error();
    if (m_phase != Phase::Reading)
        return finish(networkFailure(error, m_host, m_route.way, m_certificateProblem));
    if (const auto failure = checkLength())
        return finish(failure);
    if (!isStatusError(error) && error != QNetworkReply::NoError)
        return finish(cutOff());
    // Qt may end a 401 or 407 with its body unread, and would begin a sign-in again without asking.
    const bool isClean = error == QNetworkReply::NoError || error == QNetworkReply::ContentNotFoundError;
    if (!m_staysOpen || !isClean || m_signIns.count() > 0)
        m_lane.reset();
    finish(std::nullopt);
}

void Transmission::timedOut()
{
    if (m_phase == Phase::Connecting)
        return finish(connectTimeout(m_host, m_route.way, m_timeouts.connect));
    // Restarting the timer for each piece of data would cost more than asking here.
    if (const Duration silence = m_clock.uptime() - m_lastDataAt; silence < m_timeouts.read)
        return m_timer->start(m_timeouts.read - silence);
    finish(Failure(ErrorKind::ReadTimeout,
                   tr("%1 sent nothing for %2.").arg(m_host.displayName(), describeDuration(m_timeouts.read))));
}

void Transmission::finish(const std::optional<Failure>& failure)
{
    if (failure)
        m_lane.reset();
    m_phase = Phase::Done;
    releaseReply();
    emit finished(failure);
}

void Transmission::abort()
{
    if (std::exchange(m_phase, Phase::Done) == Phase::Done)
        return;
    releaseReply();
    m_lane.reset();
}

void Transmission::releaseReply()
{
    m_timer->stop();
    if (QNetworkReply* reply = std::exchange(m_reply, nullptr)) {
        if (m_route.relay)
            m_route.relay->setPaused(false);
        reply->disconnect(this);
        if (!reply->isFinished())
            reply->abort();
        reply->deleteLater();
    }
}

} // namespace pulldesk
