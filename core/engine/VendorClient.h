#pragma once

#include "core/engine/AccountSession.h"
#include "core/http/Fetch.h"
#include "core/http/Redactor.h"
#include "core/http/RequestGate.h"

namespace pulldesk {

/// Why a request brought no reply to go on with.
struct Setback
{
    Failure failure; ///< Means nothing where `wire` stopped short, at a held host or a redirect.
    std::optional<Duration> vendorWait;
    bool renewsToken = false; ///< The token was rejected, and the next request for one gets another.
    FetchResult wire;
};

/// The failure for an exception that said `what`.
Failure unexpectedFailure(const QString& what);

/// The one way in which a request goes out in an account's name: with its token, to its own hosts only, and through a
/// gate. One request at a time. No callback comes after abort(), and none may destroy the client.
class VendorClient : public QObject
{
    Q_OBJECT

public:
    template<typename T>
    using Callback = std::function<void(const Result<T, Setback>&)>;
    using Expects = std::function<bool(int status)>;
    using HeadersFor = std::function<Headers(const QUrl&)>;

    struct Terms
    {
        Timeouts timeouts;
        bool redirectWaitServed = false;
        /// How long until a call is tried again after its try `number`, if it is. Unset means never.
        std::function<std::optional<Duration>(const Setback&, int number)> retryIn;
    };

    /// `session` is null for a document without an account. All four must outlive the client.
    VendorClient(Lane& lane, Clock& clock, AccountSession* session, RequestGate& gate, Terms terms);
    ~VendorClient() override;

    /// Gets the token that the following requests carry. A call does so itself if there is none yet.
    void authorize(const Callback<void>& done);
    /// Ends with a 2xx reply, or one that is expected.
    void call(const ApiRequest& request, const Expects& expects, const Callback<ApiReply>& done);

    /// Makes the conversation's calls, and ends with its first step that is no request.
    template<typename Step>
    void run(Conversation<Step>& conversation, const std::type_identity_t<Callback<Step>>& done)
    {
        proceed<Step>(
            conversation, [&] { return conversation.first(); }, done);
    }

    /// For content that is streamed. The fetch is not yet started; `extraHeaders` is asked at each hop.
    Fetch* makeFetch(const ApiRequest& request, const HeadersFor& extraHeaders);
    /// The same on another lane, while that runs. The caller aborts it, and tells the gate of its replies.
    Fetch* makeFetchBeside(Lane& lane, const ApiRequest& request, const HeadersFor& extraHeaders);
    /// None if the fetch brought its content. Call it once, as a 401 has the token renewed.
    std::optional<Setback> judge(const FetchResult& result);

    void abort();

    /// Knows the token and the signed links that this client has met.
    Redactor& redactor() { return m_redactor; }

signals:
    /// For each try of a call, before its callback.
    void callEnded(const pulldesk::FetchResult& result, const pulldesk::ApiReply& reply);

private:
    struct Call
    {
        ApiRequest request;
        Expects expects;
        Callback<ApiReply> done;
        int number = 1;
    };

    template<typename Step>
    void proceed(Conversation<Step>& conversation, const std::function<Step()>& nextStep, const Callback<Step>& done)
    {
        Step step;
        try {
            step = nextStep();
        } catch (const std::exception& error) {
            return done(Setback{unexpectedFailure(QString::fromUtf8(error.what()))});
        }
        const auto* request = std::get_if<ApiRequest>(&step);
        if (!request)
            return done(step);
        const auto take = [this, &conversation, done](const Result<ApiReply, Setback>& reply) {
            if (!reply)
                return done(reply.error());
            proceed<Step>(
                conversation, [&] { return conversation.next(*reply); }, done);
        };
        call(
            *request, [&conversation](int status) { return conversation.expects(status); }, take);
    }

    void attempt(const Call& call);
    void send(const Call& call);
    void retryOrFail(Call call, const Setback& setback);
    FetchOptions fetchOptions(const HeadersFor& extraHeaders);
    void closeRequest();

    Lane& m_lane;
    Clock& m_clock;
    AccountSession* m_session;
    RequestGate& m_gate;
    Terms m_terms;
    Redactor m_redactor;
    QByteArray m_token;
    QObject* m_request = nullptr;
    std::function<void()> m_abortRequest;
    std::unique_ptr<Timer> m_retryTimer;
    bool m_aborted = false;
};

} // namespace pulldesk
