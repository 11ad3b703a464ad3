#pragma once

#include "core/http/AttemptCookies.h"
#include "core/http/Exchange.h"

namespace pulldesk {

class Redactor;

struct FetchOptions
{
    Timeouts timeouts;
    /// What to send to this address besides the request's own headers. It is asked at each hop, so that a token or a
    /// validator goes only where it belongs.
    std::function<Headers(const QUrl&)> headersFor;
    /// Whether the host may be asked now. Unset means always.
    std::function<bool(const Host&)> mayAsk;
    /// Whether a redirect's Retry-After has already been waited out.
    bool redirectWaitServed = false;
    /// The password to give if this address asks for one. Unset or null means none.
    std::function<std::shared_ptr<PasswordGuard>(const QUrl&)> passwordFor;
};

/// How a fetch ended. With none of the last three set, a whole 2xx or 304 reply was delivered.
struct FetchResult
{
    std::optional<ReplyHead> reply; ///< The last one.
    QByteArray errorBody;           ///< The start of the body of a reply that is no success. Not redacted.
    int redirects = 0;
    bool linkRewritten = false; ///< A redirect's address held escapes or dots that QUrl cannot keep as they are.

    std::optional<Failure> failure;
    std::optional<Host> heldHost;         ///< It stopped short of a host that may not be asked.
    std::optional<Duration> redirectWait; ///< It stopped at a redirect that asks to be followed later.
};

/// A request and the redirects it leads to. Do not delete it from one of its own signals.
class Fetch : public QObject
{
    Q_OBJECT

public:
    static constexpr int mostRedirects = 10;

    Fetch(Lane& lane, Clock& clock, Redactor& redactor, ApiRequest request, FetchOptions options,
          QObject* parent = nullptr);

    void start();
    /// After it has finished with a page that leads on: asks for `target` as if the page had been a redirect. The
    /// caller keeps within mostRedirects.
    void goOnTo(const QUrl& target);
    /// What asks the address that it has been led to once more, with the cookies that it has been given.
    ApiRequest lastHop() const;
    void setPaused(bool paused);
    /// Ends it now, with this failure.
    void fail(const Failure& failure);
    /// Ends it without a signal.
    void abort();

signals:
    /// Every reply on the way, redirects and errors included.
    void replied(const pulldesk::ReplyHead& head);
    /// The reply that carries the content: a 2xx.
    void contentStarts(const pulldesk::ReplyHead& head);
    void contentReceived(const QByteArray& data);
    void finished(const pulldesk::FetchResult& result);

private:
    void ask();
    void takeHead(const ReplyHead& head);
    void takeData(const QByteArray& data);
    void exchangeEnded(const std::optional<Failure>& failure);
    void follow(const ReplyHead& redirect);
    void finish();

    Lane& m_lane;
    Clock& m_clock;
    Redactor& m_redactor;
    ApiRequest m_request;
    FetchOptions m_options;
    std::unique_ptr<Timer> m_errorBodyTimer;
    Exchange* m_exchange = nullptr;
    AttemptCookies m_cookies;
    QByteArray m_cookiesSent;
    FetchResult m_result;
    bool m_finished = false;
};

} // namespace pulldesk
