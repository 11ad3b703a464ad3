#include "core/engine/alerts/HookCall.h"

#include "core/accounts/AccountSecrets.h"
#include "core/accounts/Futures.h"
#include "core/domain/Text.h"
#include "core/engine/alerts/Formats.h"
#include "core/http/Exchange.h"
#include "core/http/NetworkFailure.h"
#include "core/http/VendorWait.h"

namespace pulldesk {
namespace {

bool blamesMessage(int status)
{
    return status == 400 || status == 413 || status == 422;
}

QString adviceOnHook(int status)
{
    if (status >= 300 && status < 400)
        return Tr::tr("A redirect is not followed: give the address that it leads to.");
    if (status == 401 || status == 403)
        return Tr::tr("The address may be incomplete, or ask for a sign-in.");
    if (status == 404 || status == 410)
        return Tr::tr("The address may be wrong, or have been deleted there.");
    return blamesMessage(status) ? Tr::tr("It may expect another format, or be switched off.") : QString();
}

} // namespace

Result<QUrl> parseHookUrl(const QString& text)
{
    if (const auto url = parseWebUrl(text))
        return *url;
    if (text.trimmed().isEmpty())
        return Error{Tr::tr("The address is empty.")};
    return Error{Tr::tr("The address must be one web address that starts with https:// or http://, without a user name "
                        "or password.")};
}

HookCall::HookCall(const AccountServices& services, QObject* parent)
    : QObject(parent)
    , m_clock(services.clock)
    , m_lane(services.network)
    , m_endsAt(m_clock.uptime() + timeLimit)
    , m_timer(m_clock.makeTimer([this] { end(tr("No answer came in time.")); }))
{
    m_timer->start(timeLimit);
}

HookCall::~HookCall() = default;

void HookCall::post(const Alert& alert, const Message& message, const QString& dataDir)
{
    ApiRequest request{.method = Method::Post, .body = webhookBody(alert.format, message)};
    request.headers.add("Content-Type", "application/json");
    request.headers.add("Idempotency-Key", message.uuid.toLatin1());

    const auto secrets = alert.variable.isEmpty() ? makeSecretStore(alert.secretStorage, dataDir) : nullptr;
    const auto address =
        secrets ? secrets->read(alert.secretKey) : finishedFuture(secretFromEnvironment(alert.variable));
    whenFinished(address, this, [this, secrets, request](const Result<QByteArray>& secret) {
        if (!secret)
            return end(secret.error().message);
        if (secret->isEmpty())
            return end(tr("Its address is not in this computer's secret store. Remove the alert, and add it again."));
        const auto url = parseHookUrl(QString::fromUtf8(*secret));
        if (!url)
            return end(url.error().message);
        send({*url, request.method, request.headers, request.body});
    });
}

void HookCall::ping(const QUrl& url)
{
    send({.url = url});
}

void HookCall::limitTo(Duration length)
{
    m_endsAt = std::min(m_endsAt, m_clock.uptime() + length);
    if (!m_outcome)
        m_timer->start(m_endsAt - m_clock.uptime());
}

void HookCall::send(const ApiRequest& request)
{
    if (m_outcome)
        return;
    m_host = Host(request.url);
    m_redactor.hideLink(request.url);
    m_exchange = std::make_unique<Exchange>(m_lane, m_clock, m_redactor, request, Timeouts{});
    connect(m_exchange.get(), &Exchange::headReceived, this, &HookCall::takeHead);
    connect(m_exchange.get(), &Exchange::finished, this, [this](const std::optional<Failure>& failure) {
        end(failure ? failure->message : tr("No proper answer came."));
    });
    m_exchange->start();
}

void HookCall::takeHead(const ReplyHead& head)
{
    // Qt complains if a reply is aborted from within its head, so the body gets a moment.
    limitTo(1s);
    m_answer.emplace();
    if (head.isSuccess())
        return;
    const auto wait = retryAfter(head.headers, m_clock.now());
    const QString status = statusFailure(head.status, m_host).message.replace(m_host.displayName(), tr("the server"));
    m_answer = {.problem = (status + u' ' + adviceOnHook(head.status)).trimmed(),
                .wait = wait ? std::optional(std::min(*wait, longestWait)) : std::nullopt,
                .blamesMessage = blamesMessage(head.status)};
}

void HookCall::end(QString problem)
{
    if (m_answer)
        return finish(*m_answer);
    // Some services give each webhook a host name of its own, which is then the whole secret.
    if (const QString host = m_host.displayName(); !host.isEmpty()) {
        problem.replace(Tr::tr("The name %1").arg(host), tr("The server's name"));
        problem.replace(host, problem.startsWith(host) ? tr("The server") : tr("the server"));
    }
    finish({.problem = m_redactor.text(problem)});
}

void HookCall::finish(const HookOutcome& outcome)
{
    if (m_outcome)
        return;
    m_outcome = outcome;
    m_timer->stop();
    if (m_exchange)
        m_exchange->abort();
    emit finished(outcome);
}

} // namespace pulldesk
