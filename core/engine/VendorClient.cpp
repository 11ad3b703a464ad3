#include "core/engine/VendorClient.h"

#include "core/domain/Text.h"
#include "core/http/ApiCall.h"
#include "core/http/VendorWait.h"

namespace pulldesk {

Failure unexpectedFailure(const QString& what)
{
    return {ErrorKind::InternalError, Tr::tr("Something unexpected went wrong: %1").arg(what)};
}

VendorClient::VendorClient(Lane& lane, Clock& clock, AccountSession* session, RequestGate& gate, Terms terms)
    : m_lane(lane)
    , m_clock(clock)
    , m_session(session)
    , m_gate(gate)
    , m_terms(std::move(terms))
{
}

VendorClient::~VendorClient()
{
    // Requests use the redactor, which would be gone before QObject deletes its children.
    closeRequest();
    qDeleteAll(findChildren<ApiCall*>(Qt::FindDirectChildrenOnly));
    qDeleteAll(findChildren<Fetch*>(Qt::FindDirectChildrenOnly));
}

void VendorClient::authorize(const Callback<void>& done)
{
    if (!m_session)
        return done({});
    m_session->requestToken(this, [this, done](const TokenResult& token) {
        if (m_aborted)
            return;
        if (!token) {
            const TokenFailure& problem = token.error();
            return done(Setback{
                .failure = problem.failure, .vendorWait = problem.vendorWait, .wire = {.heldHost = problem.heldHost}});
        }
        m_token = *token;
        m_redactor.hide(m_token);
        done({});
    });
}

void VendorClient::call(const ApiRequest& request, const Expects& expects, const Callback<ApiReply>& done)
{
    attempt({request, expects, done});
}

void VendorClient::attempt(const Call& call)
{
    m_gate.catchUp(this, [this, call] {
        if (m_aborted)
            return;
        if (!m_token.isEmpty())
            return send(call);
        authorize([this, call](const Result<void, Setback>& authorized) {
            if (authorized)
                send(call);
            else
                retryOrFail(call, authorized.error());
        });
    });
}

void VendorClient::send(const Call& call)
{
    closeRequest();
    auto* request = new ApiCall(m_lane, m_clock, m_redactor, call.request, fetchOptions({}), this);
    m_request = request;
    m_abortRequest = [request] { request->abort(); };
    connect(request, &ApiCall::replied, this, [this](const ReplyHead& head) { m_gate.noteReply(head); });
    connect(request, &ApiCall::finished, this, [this, call](const FetchResult& result, const ApiReply& reply) {
        emit callEnded(result, reply);
        const bool expected = result.reply && result.failure && result.failure->code.kind == ErrorKind::Http
                              && call.expects(reply.status);
        if (const auto setback = expected ? std::nullopt : judge(result))
            retryOrFail(call, *setback);
        else
            call.done(reply);
    });
    request->start();
}

void VendorClient::retryOrFail(Call call, const Setback& setback)
{
    const auto wait = m_terms.retryIn ? m_terms.retryIn(setback, call.number) : std::nullopt;
    if (!wait)
        return call.done(setback);
    ++call.number;
    m_retryTimer = m_clock.makeTimer([this, call] { attempt(call); });
    m_retryTimer->start(*wait);
}

Fetch* VendorClient::makeFetch(const ApiRequest& request, const HeadersFor& extraHeaders)
{
    closeRequest();
    auto* fetch = new Fetch(m_lane, m_clock, m_redactor, request, fetchOptions(extraHeaders), this);
    m_request = fetch;
    m_abortRequest = [fetch] { fetch->abort(); };
    connect(fetch, &Fetch::replied, this, [this](const ReplyHead& head) { m_gate.noteReply(head); });
    return fetch;
}

Fetch* VendorClient::makeFetchBeside(Lane& lane, const ApiRequest& request, const HeadersFor& extraHeaders)
{
    return new Fetch(lane, m_clock, m_redactor, request, fetchOptions(extraHeaders), this);
}

FetchOptions VendorClient::fetchOptions(const HeadersFor& extraHeaders)
{
    const auto headersFor = [this, extraHeaders](const QUrl& url) {
        Headers headers = extraHeaders ? extraHeaders(url) : Headers();
        if (m_session)
            headers.fields += m_session->credentialsFor(url, m_token).fields;
        return headers;
    };
    return {
        .timeouts = m_terms.timeouts,
        .headersFor = headersFor,
        .mayAsk = [this](const Host& host) { return m_gate.mayAsk(host); },
        .redirectWaitServed = m_terms.redirectWaitServed,
        .passwordFor = [this](const QUrl& url) { return m_session ? m_session->passwordFor(url, m_token) : nullptr; }};
}

std::optional<Setback> VendorClient::judge(const FetchResult& result)
{
    if (!result.failure && !result.heldHost && !result.redirectWait)
        return std::nullopt;
    Setback setback{.failure = result.failure.value_or(Failure()), .wire = result};
    if (setback.failure.code.kind != ErrorKind::Http || !result.reply)
        return setback;

    const ReplyHead& reply = *result.reply;
    setback.vendorWait = vendorWait(reply.headers, reply.status == 429, m_clock.now());
    if (!m_session)
        return setback;
    try {
        setback.failure =
            m_session->explain(setback.failure, {reply.status, reply.headers, result.errorBody}, m_redactor);
    } catch (const std::exception& error) {
        return Setback{unexpectedFailure(QString::fromUtf8(error.what()))};
    }
    setback.renewsToken = reply.status == 401 && m_session->ownsHost(reply.url) && m_session->reject(m_token);
    if (setback.renewsToken)
        m_token.clear();
    return setback;
}

void VendorClient::abort()
{
    m_aborted = true;
    m_retryTimer.reset();
    closeRequest();
}

void VendorClient::closeRequest()
{
    if (!m_request)
        return;
    std::exchange(m_abortRequest, {})();
    std::exchange(m_request, nullptr)->deleteLater();
}

} // namespace pulldesk
