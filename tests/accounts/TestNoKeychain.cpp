#include "tests/accounts/AccountFixture.h"

using namespace pulldesk;
using namespace pulldesk::test;

class TestNoKeychain : public QObject
{
    Q_OBJECT

    QByteArray m_privateBus = qgetenv("DBUS_SESSION_BUS_ADDRESS");

private slots:
    void initTestCase()
    {
        QVERIFY2(qEnvironmentVariableIsSet("PULLDESK_PRIVATE_BUS"), "Run this through ctest or private-bus.sh.");
    }

    void saysSoAndNamesTheWayOut_data()
    {
        QTest::addColumn<QByteArray>("bus");
        QTest::newRow("no bus") << QByteArray();
        QTest::newRow("a bus that has gone") << "unix:path=" + QDir::home().filePath(u"gone"_s).toUtf8();
        QTest::newRow("a bus without a keyring") << m_privateBus;
    }

    void saysSoAndNamesTheWayOut()
    {
        QFETCH(QByteArray, bus);
        qputenv("DBUS_SESSION_BUS_ADDRESS", bus);
        AccountFixture f;
        AccountServices services = f.services();
        services.secrets = makeSecretStore(SecretStorage::Keychain, f.dir.path());
        SecretStore& keychain = *services.secrets;
        const QString wayOut =
            u"choose that in Settings, under Limits and secrets, or run `config secret-store file`"_s;

        QCOMPARE(keychain.read(u"one"_s).isFinished(), bus.isEmpty());
        VERIFY_CONTAINS(entryOf(keychain, u"one"_s), wayOut);
        VERIFY_CONTAINS(problemOf(saveToken(keychain, f.account, "token-1")), wayOut);
        VERIFY_CONTAINS(problemOf(forgetSecrets(keychain, f.account)), wayOut);
        QVERIFY(QDir(f.dir.path()).isEmpty());
        QVERIFY(QDir(QDir::home().filePath(u"config"_s)).isEmpty());

        SignIn signIn(f.account, f.server, services);
        const Ending ending(signIn);
        QVERIFY(signIn.start());
        signIn.submitCode(u"one"_s);
        VERIFY_CONTAINS(ending.text(), wayOut);
        QCOMPARE(f.endpoint.requests.size(), 0);
    }

    void isNotNeededForSecretsInTheEnvironment()
    {
        qunsetenv("DBUS_SESSION_BUS_ADDRESS");
        qputenv("PULLDESK_TEST_SECRET", "secret-1");
        AccountFixture f(Grant::ClientCredentials);
        f.account.clientSecretEnv = u"PULLDESK_TEST_SECRET"_s;
        AccountServices services = f.services();
        services.secrets = makeSecretStore(SecretStorage::Keychain, f.dir.path());

        TokenSource source(f.account, f.server, services);
        QCOMPARE(tokenOf(source), u"access-1");
        QCOMPARE(problemOf(forgetSecrets(*services.secrets, f.account)), QString());
    }
};

QTEST_GUILESS_MAIN(TestNoKeychain)
#include "TestNoKeychain.moc"
