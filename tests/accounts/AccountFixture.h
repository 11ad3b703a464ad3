#pragma once

#include "core/accounts/AccountSecrets.h"
#include "core/accounts/Futures.h"
#include "core/accounts/SignIn.h"
#include "core/accounts/TokenSource.h"
#include "core/domain/Host.h"
#include "tests/accounts/TokenEndpoint.h"
#include "tests/support/FakeClock.h"
#include "tests/support/LoopbackGate.h"

#include <QProcess>
#include <QTemporaryDir>
#include <QTest>

#define VERIFY_CONTAINS(text, part)                                                                                    \
    do {                                                                                                               \
        const QString& wholeText = (text);                                                                             \
        QVERIFY2(wholeText.contains(part), qPrintable(wholeText));                                                     \
    } while (false)

namespace pulldesk::test {

/// Runs the event loop until `condition` holds, and fails the test if it never does.
bool eventually(const std::function<bool()>& condition);

template<typename T>
Result<T> await(const QFuture<Result<T>>& future)
{
    eventually([&] { return future.isFinished(); });
    return outcomeOf(future);
}

/// Empty for a success.
QString problemOf(const QFuture<Result<void>>& future);
/// The entry, or the words of the error.
QString entryOf(SecretStore& store, const QString& name);

/// The answer to one request for a token.
class Answer
{
public:
    explicit Answer(TokenSource& source, const QByteArray& rejected = {});

    bool hasCome() const { return m_result.has_value(); }
    /// These wait for it. The text is the token, or "code: message".
    QString text() const;
    std::optional<Duration> vendorWait() const;

private:
    QObject m_context;
    std::optional<TokenResult> m_result;
};

QString tokenOf(TokenSource& source, const QByteArray& rejected = {});

/// How a sign-in ends.
class Ending
{
public:
    explicit Ending(SignIn& signIn);

    /// Waits for it: "signed in", or "code: message".
    QString text() const;

private:
    QObject m_context;
    QStringList m_texts;
};

/// Opens the address as a browser does, following redirects.
demo::Reply browse(const QUrl& url);

/// One on which nothing listens.
quint16 freePort();

/// Starts OtherProcess.cpp, which lists the arguments.
void startOtherProcess(QProcess& process, const QStringList& arguments);
QByteArray finalOutputOf(QProcess& process);

/// The real file store, on a disk that can fill up.
class FillingStore final : public SecretStore
{
public:
    explicit FillingStore(const QString& dataDir);

    QFuture<Result<QByteArray>> read(const QString& name) override;
    QFuture<Result<void>> write(const QString& name, const QByteArray& secret) override;
    QFuture<Result<void>> remove(const QString& name) override { return m_file->remove(name); }

    std::optional<int> writesLeft;
    int reads = 0;

private:
    std::shared_ptr<SecretStore> m_file;
};

/// An account, a token endpoint for it, and an empty data folder.
struct AccountFixture
{
    explicit AccountFixture(Grant grant = Grant::Code);

    AccountServices services()
    {
        return {clock, store, {QNetworkProxy::NoProxy}, dir.filePath(u"locks"_s), std::make_shared<LoopbackGate>()};
    }
    TokenSource source() { return {account, server, services()}; }
    SignIn signIn() { return {account, server, services()}; }

    /// As if a person had just signed in, and got "access-0" for an hour and the endpoint's live refresh token.
    void storeSignIn();
    TokenSet storedSignIn() const;

    QTemporaryDir dir;
    FakeClock clock;
    std::shared_ptr<FillingStore> store;
    TokenEndpoint endpoint;
    Account account;
    OAuthServer server;
};

} // namespace pulldesk::test
