#include "tests/accounts/AccountFixture.h"

#include <QCryptographicHash>
#include <QTcpSocket>

#include <list>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// A sign-in that has been started, seen from the vendor's side.
struct Started
{
    explicit Started(AccountFixture& f)
        : signIn(f.signIn())
        , ending(signIn)
    {
        const auto address = signIn.start();
        QVERIFY2(address, address ? "" : qPrintable(address.error().message));
        query = decodeForm(address->query(QUrl::FullyEncoded).toLatin1());
    }

    QUrl redirect(const QByteArray& fields) const
    {
        return QUrl::fromEncoded(query["redirect_uri"] + '?' + fields + "&state=" + query["state"]);
    }

    SignIn signIn;
    Ending ending;
    Fields query;
};

bool canListen(const QHostAddress& address, const QString& redirectUri)
{
    return QTcpServer().listen(address, quint16(QUrl(redirectUri).port()));
}

} // namespace

class TestSignIn : public QObject
{
    Q_OBJECT

private slots:
    void signsInWithPkce()
    {
        AccountFixture f;
        f.server.authorizeUrl.setQuery(u"tenant=a%26b"_s);
        f.account.clientId = u"id+1&2"_s;
        const Started s(f);
        QVERIFY(!s.signIn.needsPastedCode());

        const demo::Reply page = browse(s.redirect("code=c%2Bd%26e"));
        QCOMPARE(page.status, 200);
        QVERIFY(page.body.contains("close this page"));
        QCOMPARE(s.ending.text(), u"signed in");

        const QByteArray verifier = f.endpoint.form(0)["code_verifier"];
        QCOMPARE(verifier.size(), 43);
        QCOMPARE(f.endpoint.form(0), (Fields{{"grant_type", "authorization_code"},
                                             {"code", "c+d&e"},
                                             {"redirect_uri", f.server.redirectUri.toUtf8()},
                                             {"code_verifier", verifier},
                                             {"client_id", "id+1&2"}}));
        const QByteArray challenge = QCryptographicHash::hash(verifier, QCryptographicHash::Sha256)
                                         .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
        QCOMPARE(s.query, (Fields{{"tenant", "a&b"},
                                  {"response_type", "code"},
                                  {"client_id", "id+1&2"},
                                  {"redirect_uri", f.server.redirectUri.toUtf8()},
                                  {"scope", "data:read offline_access"},
                                  {"state", s.query["state"]},
                                  {"code_challenge", challenge},
                                  {"code_challenge_method", "S256"}}));
        QCOMPARE(f.storedSignIn().refreshToken, "refresh-1");
        QCOMPARE(entryOf(*f.store, entryName(f.account, SecretKind::Trial)), QString());

        const Started next(f);
        QVERIFY(next.query["state"] != s.query["state"]);
        QVERIFY(next.query["code_challenge"] != challenge);
    }

    void takesAPastedCode()
    {
        AccountFixture f;
        f.server.redirectUri = u"urn:ietf:wg:oauth:2.0:oob"_s;
        f.server.pkce = false;
        saveClientSecret(*f.store, f.account, "secret-1");
        Started s(f);
        QVERIFY(s.signIn.needsPastedCode());
        QVERIFY(!s.query.contains("code_challenge"));

        s.signIn.submitCode(u" pasted\n"_s);
        s.signIn.submitCode(u"twice"_s);
        QCOMPARE(s.ending.text(), u"signed in");
        QCOMPARE(f.endpoint.requests.size(), 1);
        QCOMPARE(f.endpoint.form(0), (Fields{{"grant_type", "authorization_code"},
                                             {"code", "pasted"},
                                             {"redirect_uri", "urn:ietf:wg:oauth:2.0:oob"},
                                             {"client_id", "client-1"},
                                             {"client_secret", "secret-1"}}));
    }

    void outlastsStrayRequests()
    {
        AccountFixture f;
        const Started s(f);
        const QUrl callback(f.server.redirectUri);
        std::list<QTcpSocket> strays;
        const auto connectAndSend = [&](const QByteArray& bytes) -> QTcpSocket& {
            QTcpSocket& socket = strays.emplace_back();
            socket.connectToHost(QHostAddress::LocalHost, quint16(callback.port()));
            eventually([&] { return socket.state() == QAbstractSocket::ConnectedState; });
            socket.write(bytes);
            return socket;
        };
        for (int i = 0; i < RedirectListener::mostConnections + 5; ++i)
            connectAndSend({});
        connectAndSend("\r\n\r\n");
        connectAndSend(QByteArray(2 * RedirectListener::largestRequest, 'x'));

        QCOMPARE(browse(callback.resolved(QUrl(u"/favicon.ico"_s))).status, 404);
        QCOMPARE(browse(QUrl(f.server.redirectUri + "?code=stale&state=other"_L1)).status, 400);
        QCOMPARE(browse(QUrl(f.server.redirectUri + "?error=access_denied"_L1)).status, 400);
        QCOMPARE(browse(s.redirect("code=")).status, 400);

        QTcpSocket& slow = connectAndSend("GET /callback?code=ri");
        QCOMPARE(browse(callback).status, 400);
        slow.write("ght&state=" + s.query["state"] + " HTTP/1.1\r\n\r\n");
        QCOMPARE(s.ending.text(), u"signed in");
        QCOMPARE(f.endpoint.requests.size(), 1);
        QCOMPARE(f.endpoint.form(0)["code"], "right");
    }

    void endsOnADenialAndKeepsTheEarlierSignIn()
    {
        AccountFixture f;
        f.storeSignIn();
        const Started s(f);
        const demo::Reply page = browse(s.redirect("error=access_denied&error_description=%3Cb%3ENo%0Athanks+anyway"));
        QVERIFY(page.body.contains("not signed in"));
        QVERIFY(!page.body.contains("<b>"));
        QCOMPARE(s.ending.text(),
                 u"sign_in_required: Access was denied. The vendor said: access_denied: <b>No thanks anyway");
        QCOMPARE(f.endpoint.requests.size(), 0);
        QCOMPARE(f.storedSignIn().refreshToken, "refresh-0");
    }

    void reportsARefusedCodeWithoutIt()
    {
        AccountFixture f;
        f.endpoint.refuseNext({.status = 400, .body = R"({"error":"invalid_grant","error_description":"No c0de-1"})"});
        const Started s(f);
        browse(s.redirect("code=c0de-1"));
        VERIFY_CONTAINS(s.ending.text(), u"invalid_grant: No [hidden]");
        QCOMPARE(f.storedSignIn().accessToken, QByteArray());
    }

    void listensOnBothAddressesOfLocalhost_data()
    {
        QTest::addColumn<QString>("address");
        QTest::newRow("IPv4") << u"127.0.0.1"_s;
        QTest::newRow("IPv6") << u"::1"_s;
    }

    void listensOnBothAddressesOfLocalhost()
    {
        QFETCH(QString, address);
        AccountFixture f;
        const quint16 port = freePort();
        f.server.redirectUri = u"http://localhost:%1"_s.arg(port);
        QTcpServer otherProgram;
        if (!otherProgram.listen(QHostAddress(address), port))
            QSKIP("This computer lacks that loopback address.");

        const auto refused = f.signIn().start();
        QVERIFY(!refused);
        VERIFY_CONTAINS(refused.error().message, u"Port %1 is in use"_s.arg(port));
        otherProgram.close();

        const Started s(f);
        QUrl redirect = s.redirect("code=one");
        redirect.setHost(address);
        QCOMPARE(browse(redirect).status, 200);
        QCOMPARE(s.ending.text(), u"signed in");
    }

    void refusesARedirectThatLeadsElsewhere_data()
    {
        QTest::addColumn<QString>("uri");
        for (const char* uri : {"", "http://app.example:8080/", "https://localhost:8080/", "http://localhost:0/"})
            QTest::addRow("'%s'", uri) << QString::fromLatin1(uri);
    }

    void refusesARedirectThatLeadsElsewhere()
    {
        QFETCH(QString, uri);
        AccountFixture f;
        f.server.redirectUri = uri;
        const auto address = f.signIn().start();
        QVERIFY(!address);
        VERIFY_CONTAINS(address.error().message, u"does not lead to this computer");
    }

    void waitsTenMinutes()
    {
        AccountFixture f;
        const Started s(f);
        f.clock.advance(10min - 1ms);
        QVERIFY(!canListen(QHostAddress::LocalHost, f.server.redirectUri));
        f.clock.advance(1ms);
        VERIFY_CONTAINS(s.ending.text(), u"not completed within 10 min");
        QVERIFY(canListen(QHostAddress::LocalHost, f.server.redirectUri));
    }

    void spendsNoCodeWithoutAWorkingStore()
    {
        AccountFixture f;
        f.store->writesLeft = 0;
        Started s(f);
        s.signIn.submitCode(u"one"_s);
        QCOMPARE(s.ending.text(), u"sign_in_required: The disk is full.");
        QCOMPARE(f.endpoint.requests.size(), 0);
    }

    void isNotOverwrittenByARefreshUnderWay()
    {
        AccountFixture f;
        f.storeSignIn();
        f.endpoint.stallNextReply();
        TokenSource source = f.source();
        const Answer refreshed(source, "access-0");
        eventually([&] { return !f.endpoint.requests.isEmpty(); });

        const Started s(f);
        QCOMPARE(browse(s.redirect("code=one")).status, 200);
        QVERIFY(f.storedSignIn().refreshSpent);
        QCOMPARE(f.endpoint.requests.size(), 1);
        f.endpoint.release();
        QCOMPARE(refreshed.text(), u"access-1");
        QCOMPARE(s.ending.text(), u"signed in");
        QCOMPARE(f.storedSignIn().refreshToken, "refresh-2");
    }

    void mayBeDestroyedWhenItFinishes()
    {
        AccountFixture f;
        auto signIn = std::make_unique<SignIn>(f.account, f.server, f.services());
        connect(signIn.get(), &SignIn::finished, this, [&] { signIn.reset(); });
        QVERIFY(signIn->start());
        signIn->submitCode(u"one"_s);
        eventually([&] { return !signIn; });
        QCOMPARE(f.storedSignIn().accessToken, "access-1");
    }
};

QTEST_GUILESS_MAIN(TestSignIn)
#include "TestSignIn.moc"
