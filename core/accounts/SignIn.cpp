#include "core/accounts/SignIn.h"

#include "core/accounts/AccountSecrets.h"
#include "core/accounts/Futures.h"
#include "core/accounts/TokenRequest.h"

#include <QCryptographicHash>
#include <QRandomGenerator>

namespace pulldesk {
namespace {

constexpr auto urlSafeBase64 = QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals;

/// 256 bits as 43 characters, the one length of verifier that every vendor takes.
QByteArray unguessableText()
{
    std::array<quint32, 8> words{};
    QRandomGenerator::system()->generate(words.begin(), words.end());
    return QByteArray(reinterpret_cast<const char*>(words.data()), sizeof(words)).toBase64(urlSafeBase64);
}

} // namespace

SignIn::SignIn(Account account, OAuthServer server, AccountServices services, QObject* parent)
    : QObject(parent)
    , m_account(std::move(account))
    , m_server(std::move(server))
    , m_services(std::move(services))
    , m_lock(m_account, m_services)
    , m_deadline(m_services.clock.makeTimer(
          [this] { fail(tr("The sign-in was not completed within %1.").arg(describeDuration(longestWait))); }))
{
    connect(&m_listener, &RedirectListener::codeReceived, this, &SignIn::takeCode);
    connect(&m_listener, &RedirectListener::denied, this,
            [this](const QString& error, const QString& description) { fail(describeOAuthError(error, description)); });
    connect(&m_lock, &SignInLock::acquired, this, &SignIn::redeem);
    connect(&m_lock, &SignInLock::failed, this, &SignIn::finish);
}

SignIn::~SignIn() = default;

Result<QUrl> SignIn::start()
{
    if (m_stage != Stage::New)
        return Error{tr("This sign-in has already been started.")};
    if (m_account.grant != Grant::Code)
        return Error{tr("The account %1 does not sign in through a browser.").arg(m_account.name)};
    if (m_account.clientId.isEmpty())
        return Error{tr("The account %1 has no client id.").arg(m_account.name)};
    if (!parseWebUrl(toText(m_server.authorizeUrl)) || !parseWebUrl(toText(m_server.tokenUrl)))
        return Error{tr("The account %1 needs http or https addresses for sign-in and tokens.").arg(m_account.name)};

    const QByteArray state = unguessableText();
    if (!needsPastedCode()) {
        if (const auto listening = m_listener.listen(m_server.redirectUri, state); !listening)
            return listening.error();
    }
    if (m_server.pkce)
        m_verifier = unguessableText();
    m_stage = Stage::Waiting;
    m_deadline->start(longestWait);
    checkSecretStore();
    return authorizeUrl(state);
}

bool SignIn::needsPastedCode() const
{
    return m_server.redirectUri == pastedCodeRedirectUri;
}

void SignIn::submitCode(const QString& code)
{
    takeCode(code.trimmed().toUtf8());
}

QUrl SignIn::authorizeUrl(const QByteArray& state) const
{
    Form form{{"response_type", "code"},
              {"client_id", m_account.clientId.toUtf8()},
              {"redirect_uri", m_server.redirectUri.toUtf8()},
              {"scope", m_server.scope.toUtf8()},
              {"state", state}};
    if (m_server.pkce) {
        const QByteArray digest = QCryptographicHash::hash(m_verifier, QCryptographicHash::Sha256);
        form += Form{{"code_challenge", digest.toBase64(urlSafeBase64)}, {"code_challenge_method", "S256"}};
    }
    QUrl url = m_server.authorizeUrl;
    const QString ownQuery = url.query().isEmpty() ? QString() : url.query(QUrl::FullyEncoded) + u'&';
    url.setQuery(ownQuery + QString::fromLatin1(encodeForm(form)));
    return url;
}

// This runs while the person is in the browser, so that they hear early of a store that will not keep the result.
void SignIn::checkSecretStore()
{
    SecretStore& store = *m_services.secrets;
    const QString trial = entryName(m_account, SecretKind::Trial);
    const auto writing = store.write(trial, "trial");
    store.remove(trial);

    whenFinished(writing, this, [this](const Result<void>& written) {
        if (!written)
            return fail(written.error().message);
        whenFinished(readClientSecret(*m_services.secrets, m_account), this, [this](const Result<QByteArray>& secret) {
            if (!secret)
                return fail(secret.error().message);
            m_clientSecret = *secret;
            lockWhenReady();
        });
    });
}

void SignIn::takeCode(const QByteArray& code)
{
    if (m_stage != Stage::Waiting || !m_code.isEmpty())
        return;
    if (code.isEmpty())
        return fail(tr("No code was entered."));
    m_code = code;
    lockWhenReady();
}

void SignIn::lockWhenReady()
{
    if (m_stage != Stage::Waiting || m_code.isEmpty() || !m_clientSecret)
        return;
    m_stage = Stage::Redeeming;
    m_deadline->stop();
    // The person may have been in the browser for minutes.
    m_services.tokenGate->catchUp(this, [this] { m_lock.acquire(); });
}

void SignIn::redeem()
{
    const Form grant{{"grant_type", "authorization_code"},
                     {"code", m_code},
                     {"redirect_uri", m_server.redirectUri.toUtf8()},
                     {"code_verifier", m_verifier}};
    m_request = std::make_unique<TokenRequest>(m_account, m_server, m_services, m_clientSecret.value_or(""), grant);
    connect(m_request.get(), &TokenRequest::finished, this, [this](const TokenRequest::Outcome& outcome) {
        if (outcome)
            save(*outcome);
        else
            finish(outcome.error().failure);
    });
}

void SignIn::save(const TokenSet& tokens)
{
    const auto writing = m_services.secrets->write(entryName(m_account, SecretKind::SignIn), tokens.serialized());
    whenFinished(writing, this, [this](const Result<void>& written) {
        if (written)
            finish(std::nullopt);
        else
            fail(tr("The sign-in could not be saved. %1").arg(written.error().message));
    });
}

void SignIn::fail(const QString& message)
{
    finish(Failure(ErrorKind::SignInRequired, message));
}

void SignIn::finish(const std::optional<Failure>& failure)
{
    if (std::exchange(m_stage, Stage::Done) == Stage::Done)
        return;
    m_deadline->stop();
    m_listener.close();
    m_lock.release();
    QMetaObject::invokeMethod(
        this, [this, failure] { emit finished(failure); }, Qt::QueuedConnection);
}

} // namespace pulldesk
