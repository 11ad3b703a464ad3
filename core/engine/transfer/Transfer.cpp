#include "core/engine/transfer/Transfer.h"

#include "core/domain/Text.h"
#include "core/http/NetworkFailure.h"
#include "core/http/NetworkSetup.h"
#include "core/http/ReplyHeaders.h"
#include "core/http/VendorWait.h"
#include "core/retry/NextStep.h"

namespace pulldesk {
namespace {

std::optional<Duration> waitAskedBy(const ReplyHead& head, Instant now)
{
    return vendorWait(head.headers, head.status == 429, now);
}

bool isThrottling(const ReplyHead& head, Instant now)
{
    return head.status == 429 || (head.status == 503 && waitAskedBy(head, now));
}

} // namespace

Transfer::Transfer(TransferPlan plan, TransferServices services)
    : m_result{.plan = std::move(plan)}
    , m_services(std::move(services))
    , m_client(*m_services.lane, m_services.clock, m_services.session.get(), *this,
               {m_result.plan.policy->timeouts, m_result.plan.pull.redirectWaitServed})
{
    connect(&m_client, &VendorClient::callEnded, this, [this](const FetchResult& result, const ApiReply& reply) {
        attempt().bytes += reply.body.size();
        attempt().bodyStart = redactor().bodyStart(result.errorBody);
    });
}

void Transfer::start()
{
    m_startedAt = clock().uptime();
    step([this] { run(); });
}

void Transfer::release(const Ending& /*ending*/, const std::function<void()>& done)
{
    done();
}

void Transfer::step(const std::function<void()>& action)
{
    if (m_ending)
        return;
    try {
        action();
    } catch (const std::exception& error) {
        failUnexpectedly(QString::fromUtf8(error.what()));
    }
}

void Transfer::failUnexpectedly(const QString& what)
{
    fail(unexpectedFailure(what));
}

const Connector& Transfer::connector() const
{
    if (!m_services.session || !m_services.session->connector())
        throw std::runtime_error(tr("the document's account has been removed").toStdString());
    return *m_services.session->connector();
}

template<typename T>
VendorClient::Callback<T> Transfer::orEnd(const std::function<void(const T&)>& next)
{
    return [this, next](const Result<T, Setback>& result) {
        step([&] {
            if (result)
                next(*result);
            else
                end(endingFor(result.error(), false));
        });
    };
}

void Transfer::authorize(const std::function<void()>& next)
{
    m_client.authorize([this, next](const Result<void, Setback>& authorized) {
        step([&] {
            if (authorized)
                next();
            else
                end(endingFor(authorized.error(), false));
        });
    });
}

void Transfer::call(const ApiRequest& request, const std::function<bool(int)>& expects, const OnReply& next)
{
    m_client.call(request, expects, orEnd(next));
}

void Transfer::locate(Conversation<LocateStep>& conversation, const std::function<void(const LocateStep&)>& next)
{
    m_client.run(conversation, orEnd(next));
}

Fetch* Transfer::makeFetch(const ApiRequest& request, const std::function<Headers(const QUrl&)>& extraHeaders)
{
    return m_client.makeFetch(request, extraHeaders);
}

Fetch* Transfer::makeSegmentFetch(Lane& lane, const ApiRequest& request,
                                  const std::function<Headers(const QUrl&)>& extraHeaders)
{
    m_result.wasSplit = true;
    return m_client.makeFetchBeside(lane, request, extraHeaders);
}

void Transfer::noteSegmentReply(const ReplyHead& head, bool isExtra)
{
    if (!isExtra)
        return noteReply(head);
    const auto wait = head.status >= 400 ? waitAskedBy(head, clock().now()) : std::nullopt;
    if (!wait && head.status != 429)
        return noteLoad(head);
    noteReply(head);
    end(ending::Failed{
        .failure = statusFailure(head.status, Host(head.url)), .vendorWait = wait, .ofExtraSegment = true});
}

bool Transfer::mayAsk(const Host& host)
{
    if (!m_services.mayAsk(host))
        return false;
    m_result.sentRequest = true;
    return true;
}

void Transfer::noteReply(const ReplyHead& head)
{
    m_lastReply = head;
    // The steps of a sign-in ask one address again.
    if (!m_asked.endsWith(head.url))
        m_asked << head.url;
    m_result.answeredBy = Host(head.url);
    noteLoad(head);
}

void Transfer::noteLoad(const ReplyHead& head)
{
    const Instant now = clock().now();
    if (isThrottling(head, now)) {
        emit throttled(Host(head.url));
    } else if (auto quota = statedQuota(head.headers, now)) {
        quota->resetsAt = now + honouredWait(plan().policy, quota->resetsAt - now);
        emit quotaStated(Host(head.url), *quota);
    }
}

std::optional<Ending> Transfer::troubleWith(const FetchResult& result, bool viaSignedLink)
{
    const auto setback = m_client.judge(result);
    return setback ? std::optional(endingFor(*setback, viaSignedLink)) : std::nullopt;
}

Refused Transfer::refused(const ReplyHead& head, const QByteArray& body) const
{
    using Asker = Refused::Asker;
    const Document& document = plan().document;
    const Asker asker = document.kind != DocumentKind::Url ? Asker::Vendor
                        : document.account                 ? Asker::Account
                                                           : Asker::Anyone;
    const Instant now = clock().now();
    return {m_asked.mid(0, m_asked.lastIndexOf(head.url) + 1),
            {head.status, head.headers, body},
            asker,
            parseHttpDate(head.headers.value("Date"), now).value_or(now)};
}

Ending Transfer::endingFor(const Setback& setback, bool viaSignedLink)
{
    using Until = ending::Deferred::Until;
    using Repair = ending::Failed::Repair;
    const FetchResult& result = setback.wire;
    if (result.heldHost)
        return ending::Deferred{.until = Until::HostIsFree, .host = *result.heldHost};
    if (result.redirectWait)
        return ending::Deferred{Until::RedirectMayBeFollowed, honouredWait(plan().policy, *result.redirectWait)};

    ending::Failed failed{setback.failure, setback.vendorWait, setback.renewsToken ? Repair::Token : Repair::None};
    if (result.failure && !result.reply)
        m_lastReply.reset();
    if (!result.reply || failed.failure.code.kind != ErrorKind::Http)
        return failed;

    const ReplyHead& reply = *result.reply;
    attempt().bodyStart = redactor().bodyStart(result.errorBody);
    failed.failure = explained(failed.failure, refused(reply, result.errorBody));
    const Obstacle obstacle = failed.failure.obstacle;
    const bool newLinkMayHelp = obstacle == Obstacle::None || obstacle == Obstacle::ExpiredLink;
    const bool redirectedToStorage =
        result.redirects > 0 && (reply.url.hasQuery() || Host(reply.url) != plan().pull.host);
    if (reply.status == 403 && newLinkMayHelp && (viaSignedLink || redirectedToStorage)) {
        failed.repair = Repair::Link;
        if (result.linkRewritten) {
            failed.failure.message += u' '
                                      + tr("A likely cause: the signed link holds escapes such as %7E or %2E, which "
                                           "Pulldesk cannot send as they are.");
        }
    }
    return failed;
}

void Transfer::end(const Ending& ending)
{
    if (std::exchange(m_ending, true))
        return;
    m_result.ending = ending;
    m_client.abort();
    // A stop while the refusal's text was being read must not lose the vendor's wait.
    if (std::holds_alternative<ending::Stopped>(ending) && m_lastReply && isThrottling(*m_lastReply, clock().now())) {
        m_result.ending = ending::Failed{statusFailure(m_lastReply->status, Host(m_lastReply->url)),
                                         waitAskedBy(*m_lastReply, clock().now())};
    }

    if (m_lastReply)
        attempt().statusCode = m_lastReply->status;
    if (auto* failed = std::get_if<ending::Failed>(&m_result.ending)) {
        failed->failure.message = singleLine(redactor().text(failed->failure.message));
        if (failed->failure.obstacle == Obstacle::ProxySignIn) {
            attempt().statusCode = failed->failure.code.httpStatus;
            m_result.sentRequest = m_result.answeredBy.has_value();
        }
        if (m_lastReply)
            attempt().headers = redactor().headers(m_lastReply->headers);
    }
    attempt().duration = clock().uptime() - m_startedAt;
    release(m_result.ending, [this] {
        m_finished = true;
        emit finished();
    });
}

} // namespace pulldesk
