#include "core/engine/AccountProbe.h"

#include "core/domain/Text.h"
#include "core/http/ApiCall.h"
#include "core/http/VendorWait.h"
#include "core/retry/NextStep.h"

namespace pulldesk {
namespace {

// A person is waiting.
constexpr int mostTries = 3;
constexpr Duration longestRetryWait = 15s;
constexpr Duration longestSilence = 60s;

} // namespace

QString displayName(TestStep step)
{
    switch (step) {
    case TestStep::Proxy:
        return Tr::tr("Proxy");
    case TestStep::Connection:
        return Tr::tr("Connection");
    case TestStep::Certificate:
        return Tr::tr("Certificate");
    case TestStep::SignIn:
        return Tr::tr("Sign-in");
    case TestStep::Permission:
        return Tr::tr("Permission");
    case TestStep::Archive:
        return Tr::tr("Archive folder");
    }
    Q_UNREACHABLE();
}

AccountProbe::AccountProbe(const Account& account, const QList<DocumentType>& types, const AccountServices& services,
                           RetryPolicy policy, QList<Hold> holds, QObject* parent)
    : QObject(parent)
    , m_clock(services.clock)
    , m_policy(policy)
    , m_holds(std::move(holds))
    , m_session(account, types, services)
    , m_lane(services.network)
    , m_calls(std::make_unique<QObject>())
{
}

AccountProbe::~AccountProbe() = default;

void AccountProbe::send(const Call& call)
{
    m_session.requestToken(this, [this, call](const TokenResult& token) {
        if (!token)
            return call.done(token.error().failure);
        m_redactor.hide(*token);
        const auto mayAsk = [this](const Host& host) {
            return std::ranges::none_of(m_holds, [&](const Hold& hold) {
                return hold.scope == HoldScope::of(host) && hold.isVendorWait() && hold.until > m_clock.now();
            });
        };
        const FetchOptions options{
            {m_policy->timeouts.connect, std::min(m_policy->timeouts.read, longestSilence)},
            [this, token = *token](const QUrl& url) { return m_session.credentialsFor(url, token); },
            mayAsk,
            true};
        auto* apiCall = new ApiCall(m_lane, m_clock, m_redactor, call.request, options, m_calls.get());
        // Queued, so that a callback may destroy the probe.
        connect(
            apiCall, &ApiCall::finished, this,
            [this, apiCall, call, token = *token](const FetchResult& result, const ApiReply& reply) {
                apiCall->deleteLater();
                settle(call, token, result, reply);
            },
            Qt::QueuedConnection);
        apiCall->start();
    });
}

void AccountProbe::settle(Call call, const QByteArray& token, const FetchResult& result, const ApiReply& reply)
{
    if (result.heldHost) {
        return call.done(Failure(
            ErrorCode::http(429),
            tr("%1 has asked Pulldesk to wait. Try again when its hold ends.").arg(result.heldHost->displayName())));
    }
    if (!result.failure || (result.failure->code.kind == ErrorKind::Http && call.expects(reply.status)))
        return call.done(reply);

    const bool renews = reply.status == 401 && !std::exchange(call.tokenRenewed, true) && m_session.reject(token);
    const auto wait = reply.status == 0 ? std::nullopt : vendorWait(reply.headers, reply.status == 429, m_clock.now());
    const auto retry = nextStep(m_policy, {result.failure->code, call.number, wait, renews}, 0).retry;
    const bool worthWaiting = retry && retry->length <= longestRetryWait && reply.status != 0;
    if (!worthWaiting || ++call.number > mostTries)
        return call.done(m_session.explain(*result.failure, reply, m_redactor));
    m_retryTimer = m_clock.makeTimer([this, call] { send(call); });
    m_retryTimer->start(retry->length);
}

void AccountProbe::projects(const Callback<QList<VendorProject>>& done)
{
    if (const Connector* connector = m_session.connector()) {
        const std::shared_ptr conversation = connector->projects();
        return follow(conversation, conversation->first(), done);
    }
    askBaseUrl([done](const Result<ApiReply, Failure>& reply) {
        done(reply ? Result<QList<VendorProject>, Failure>(QList<VendorProject>()) : reply.error());
    });
}

// A plain server has no projects, and need not have a page at its base URL; it must only not refuse the token.
void AccountProbe::askBaseUrl(const Callback<ApiReply>& done)
{
    send({{m_session.account().baseUrl}, [](int status) { return status != 403 && isForConnector(status); }, done});
}

void AccountProbe::follow(const std::shared_ptr<Conversation<ProjectsStep>>& conversation, const ProjectsStep& step,
                          const Callback<QList<VendorProject>>& done)
{
    const auto ask = [&](const ApiRequest& request) {
        send({request, [conversation](int status) { return conversation->expects(status); },
              [this, conversation, done](const Result<ApiReply, Failure>& reply) {
                  follow(conversation, reply ? conversation->next(*reply) : ProjectsStep(reply.error()), done);
              }});
    };
    std::visit(
        Overloaded{ask, [&](const QList<VendorProject>& projects) { done(projects); },
                   [&](const Failure& failure) { done(Failure(failure.code, m_redactor.text(failure.message))); }},
        step);
}

TestStep AccountProbe::stepOf(const Failure& failure) const
{
    const ErrorKind kind = failure.code.kind;
    const bool unreachable = kind == ErrorKind::ConnectionFailed || kind == ErrorKind::ConnectTimeout;
    if (failure.code == ErrorCode::http(407)
        || (unreachable && m_lane.setup().proxy.type() == QNetworkProxy::HttpProxy))
        return TestStep::Proxy;
    if (kind == ErrorKind::TlsFailed)
        return TestStep::Certificate;
    if (kind == ErrorKind::SignInRequired || kind == ErrorKind::StorageFailed || failure.code == ErrorCode::http(401))
        return TestStep::SignIn;
    return kind == ErrorKind::Http && !isTransient(failure.code) ? TestStep::Permission : TestStep::Connection;
}

void AccountProbe::test(const ArchiveFolder& archive, const std::function<void(const TestReport&)>& done)
{
    const auto fail = [this, done](const Failure& failure) { done({stepOf(failure), failure.message}); };
    const auto endWithArchive = [this, archive, done](const TestReport& report) {
        m_workers.run([archive] { return archive.check(); }, this,
                      [done, report](const StorageResult& sound) {
                          done(sound ? report : TestReport{TestStep::Archive, sound.error().message, report.projects});
                      });
    };
    if (!m_session.connector()) {
        return askBaseUrl([=](const Result<ApiReply, Failure>& reply) {
            if (!reply)
                return fail(reply.error());
            const QString doubt = tr("The server answers, but has no page at the base URL (HTTP %1). Only a pull will "
                                     "show whether it takes this account.");
            endWithArchive({.message = reply->status >= 400 ? doubt.arg(reply->status) : QString()});
        });
    }
    projects([=](const Result<QList<VendorProject>, Failure>& projects) {
        if (!projects)
            return fail(projects.error());
        if (projects->isEmpty())
            return done({TestStep::Permission, tr("The account sees no project. Ask an admin to add it to yours.")});
        endWithArchive({.projects = *projects});
    });
}

void AccountProbe::preview(const ListingScope& scope, const Callback<Preview>& done)
{
    ListingScope fresh = scope;
    fresh.knownMarker = [](const QString&) { return QString(); };
    readOn(fresh, {}, {}, 1, done);
}

void AccountProbe::readOn(const ListingScope& scope, const QByteArray& cursor, Preview preview, int calls,
                          const Callback<Preview>& done)
{
    const auto read = [=, this](const Result<ApiReply, Failure>& reply) mutable {
        const auto page = reply ? m_session.connector()->readList(scope, cursor, *reply) : reply.error();
        if (!page)
            return done(Failure(page.error().code, m_redactor.text(page.error().message)));
        for (const ListedRecord& record : page->records)
            preview.files += record.files;
        preview.complete = !page->cursor;
        if (page->cursor && calls < callsPerPreview)
            readOn(scope, *page->cursor, preview, calls + 1, done);
        else
            done(preview);
    };
    send({m_session.connector()->listRequest(scope, cursor), isForConnector, read});
}

} // namespace pulldesk
