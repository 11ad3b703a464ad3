#include "core/http/Fetch.h"

#include "core/domain/Text.h"
#include "core/http/Lane.h"
#include "core/http/NetworkFailure.h"
#include "core/http/Redactor.h"
#include "core/http/VendorWait.h"

#include <QRegularExpression>

namespace pulldesk {
namespace {

// The status says it all; the body of an error is only worth a moment.
constexpr qsizetype largestErrorBody = qsizetype(32) * 1024;
constexpr Duration longestErrorBody = 1s;

bool isRedirect(int status)
{
    return status == 301 || status == 302 || status == 303 || status == 307 || status == 308;
}

Result<QUrl> redirectTarget(const ReplyHead& redirect)
{
    const QString host = Host(redirect.url).displayName();
    const QByteArray location = redirect.headers.value("Location").trimmed();
    if (location.isEmpty())
        return Error{Tr::tr("%1 redirected without saying where to.").arg(host)};
    // Raw bytes have no known encoding, so they go back as they came.
    QByteArray escaped;
    for (const char byte : location)
        escaped += uchar(byte) < 0x80 ? QByteArray(1, byte) : QByteArray(1, byte).toPercentEncoding();
    const auto target = resolveWebUrl(redirect.url, QString::fromLatin1(escaped));
    if (!target)
        return Error{Tr::tr("%1 redirected to something other than a plain http or https address.").arg(host)};
    if (redirect.url.scheme() == "https"_L1 && target->scheme() != "https"_L1)
        return Error{Tr::tr("%1 redirected from a secure address to an insecure one.").arg(host)};
    return *target;
}

bool isRewrittenByQUrl(const QByteArray& location)
{
    static const QRegularExpression rewritten(uR"(%(?:7[Ee]|2[DEde]|5[Ff]|[a-f][0-9a-fA-F]|[0-9A-F][a-f])|/\.\.?/)"_s);
    return rewritten.match(QString::fromLatin1(location)).hasMatch();
}

} // namespace

Fetch::Fetch(Lane& lane, Clock& clock, Redactor& redactor, ApiRequest request, FetchOptions options, QObject* parent)
    : QObject(parent)
    , m_lane(lane)
    , m_clock(clock)
    , m_redactor(redactor)
    , m_request(std::move(request))
    , m_options(std::move(options))
    , m_errorBodyTimer(clock.makeTimer([this] { exchangeEnded(std::nullopt); }))
{
}

void Fetch::start()
{
    ask();
}

void Fetch::goOnTo(const QUrl& target)
{
    m_finished = false;
    ++m_result.redirects;
    m_request = {.url = target};
    ask();
}

ApiRequest Fetch::lastHop() const
{
    ApiRequest request = m_request;
    if (const QByteArray cookies = m_cookies.headerFor(request.url); !cookies.isEmpty())
        request.headers.add("Cookie", cookies);
    return request;
}

void Fetch::setPaused(bool paused)
{
    if (m_exchange)
        m_exchange->setPaused(paused);
}

void Fetch::fail(const Failure& failure)
{
    m_result.failure = failure;
    finish();
}

void Fetch::ask()
{
    if (const Host host(m_request.url); m_options.mayAsk && !m_options.mayAsk(host)) {
        m_result.heldHost = host;
        return finish();
    }
    m_result.reply.reset();
    m_result.errorBody.clear();

    ApiRequest request = m_request;
    if (m_options.headersFor)
        request.headers.fields += m_options.headersFor(request.url).fields;
    m_cookiesSent = m_cookies.headerFor(request.url);
    if (!m_cookiesSent.isEmpty())
        request.headers.add("Cookie", m_cookiesSent);
    const auto password = m_options.passwordFor ? m_options.passwordFor(request.url) : nullptr;
    m_exchange = new Exchange(m_lane, m_clock, m_redactor, std::move(request), m_options.timeouts, password, this);
    connect(m_exchange, &Exchange::headReceived, this, &Fetch::takeHead);
    connect(m_exchange, &Exchange::dataReceived, this, &Fetch::takeData);
    connect(m_exchange, &Exchange::finished, this, &Fetch::exchangeEnded);
    m_exchange->start();
}

void Fetch::takeHead(const ReplyHead& head)
{
    m_result.reply = head;
    m_cookies.take(head, m_redactor);
    emit replied(head);
    if (m_finished)
        return;
    if (head.isSuccess())
        emit contentStarts(head);
    else
        m_errorBodyTimer->start(longestErrorBody);
}

void Fetch::takeData(const QByteArray& data)
{
    if (m_result.reply->isSuccess()) {
        emit contentReceived(data);
        return;
    }
    m_result.errorBody += data.left(largestErrorBody);
    if (m_result.errorBody.size() >= largestErrorBody)
        exchangeEnded(std::nullopt);
}

void Fetch::exchangeEnded(const std::optional<Failure>& failure)
{
    m_errorBodyTimer->stop();
    std::exchange(m_exchange, nullptr)->abort();

    if (!m_result.reply || m_result.reply->isSuccess()) {
        m_result.failure = failure;
        return finish();
    }
    const ReplyHead head = *m_result.reply;
    if (isRedirect(head.status))
        return follow(head);
    if (head.status != 304)
        m_result.failure = statusFailure(head.status, Host(head.url));
    finish();
}

void Fetch::follow(const ReplyHead& redirect)
{
    // The body of a redirect tends to repeat its signed address.
    m_result.errorBody.clear();
    const auto target = redirectTarget(redirect);
    if (!target)
        return fail({ErrorKind::BadRedirect, target.error().message});
    m_redactor.hideLink(*target);

    const Host from(redirect.url);
    const bool isSameRequest = *target == redirect.url && m_cookies.headerFor(*target) == m_cookiesSent;
    if (isSameRequest || m_result.redirects == mostRedirects) {
        return fail({ErrorKind::BadRedirect, tr("The redirects from %1 go round in a loop, or number more than %2.")
                                                 .arg(from.displayName())
                                                 .arg(mostRedirects)});
    }
    if (m_request.method == Method::Post && redirect.status >= 307 && Host(*target) != from)
        return fail(
            {ErrorKind::BadRedirect, tr("%1 asked for a form to be sent to another host.").arg(from.displayName())});
    if (!m_options.redirectWaitServed) {
        m_result.redirectWait = retryAfter(redirect.headers, m_clock.now());
        if (m_result.redirectWait)
            return finish();
    }

    ++m_result.redirects;
    m_result.linkRewritten = isRewrittenByQUrl(redirect.headers.value("Location"));
    if (Host(*target) != from || redirect.status < 307)
        m_request = {};
    m_request.url = *target;
    ask();
}

void Fetch::abort()
{
    m_finished = true;
    m_errorBodyTimer->stop();
    if (m_exchange)
        std::exchange(m_exchange, nullptr)->abort();
}

void Fetch::finish()
{
    if (m_finished)
        return;
    abort();
    emit finished(m_result);
}

} // namespace pulldesk
