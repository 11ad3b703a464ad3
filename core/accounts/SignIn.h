#pragma once

#include "core/accounts/RedirectListener.h"
#include "core/accounts/SignInLock.h"

namespace pulldesk {

class TokenRequest;
struct TokenSet;

/// One sign-in by a person in their browser: OAuth's authorization code grant. Lives on the thread that made it.
/// Destroying it calls the sign-in off; an earlier sign-in stays as it is unless this one succeeds.
class SignIn : public QObject
{
    Q_OBJECT

public:
    static constexpr Duration longestWait = 10min;

    SignIn(Account account, OAuthServer server, AccountServices services, QObject* parent = nullptr);
    ~SignIn() override;

    /// The address to open in the browser. Unless it is an error, finished() follows.
    Result<QUrl> start();

    /// Whether the vendor shows the person a code, instead of sending the browser back here.
    bool needsPastedCode() const;
    void submitCode(const QString& code);

signals:
    /// Emitted once, from the event loop. Without a failure, the tokens are in the secret store.
    void finished(const std::optional<pulldesk::Failure>& failure);

private:
    enum class Stage { New, Waiting, Redeeming, Done };

    QUrl authorizeUrl(const QByteArray& state) const;
    void checkSecretStore();
    void takeCode(const QByteArray& code);
    void lockWhenReady();
    void redeem();
    void save(const TokenSet& tokens);
    void fail(const QString& message);
    void finish(const std::optional<Failure>& failure);

    Account m_account;
    OAuthServer m_server;
    AccountServices m_services;
    RedirectListener m_listener;
    SignInLock m_lock;
    std::unique_ptr<Timer> m_deadline;
    std::unique_ptr<TokenRequest> m_request;
    Stage m_stage = Stage::New;
    QByteArray m_verifier;
    QByteArray m_code;
    std::optional<QByteArray> m_clientSecret; ///< Set once the secret store is known to work.
};

} // namespace pulldesk
