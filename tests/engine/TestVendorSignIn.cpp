#include "core/engine/Workers.h"
#include "tests/engine/VendorFaults.h"
#include "tests/engine/WatchFixture.h"
#include "tests/support/SlowSignIn.h"
#include "tests/support/VendorTables.h"

#include <QSignalSpy>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

bool isForToken(const demo::Request& request)
{
    return request.path().endsWith("/token");
}

} // namespace

/// A running engine whose token is rejected, revoked or replaced.
class TestVendorSignIn : public QObject
{
    Q_OBJECT

private slots:
    void newSignInReachesARunningEngine()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::Rfi);
        const auto lastToken = [&] { return f.vendor->requests().last().headers.value("Authorization"); };
        f.vendor->setFault(refusing(403, endingIn("/rfis")));
        QVERIFY(f.check());
        const QByteArray refused = lastToken();
        f.signIn();
        QVERIFY(f.check());
        QVERIFY(lastToken().startsWith("Bearer ") && lastToken() != refused);
    }

    void stopOutwaitsARefresh_data()
    {
        QTest::addColumn<bool>("sessionDropped");
        QTest::newRow("of a session in use") << false;
        QTest::newRow("of a session that a change of settings has dropped") << true;
    }
    void stopOutwaitsARefresh()
    {
        QFETCH(bool, sessionDropped);
        EngineFixture f;
        const Account account = signInAt(f.site, f.desk);
        must(f.desk.documents.add({.url = f.site.url("/a.pdf"), .account = account.id}));
        must(f.desk.queue.pullEverything());
        f.engine->wake();
        waitUntil([&] { return f.site.count("/token") == 1; });
        if (sessionDropped) {
            const QSignalSpy changed(f.engine.get(), &Engine::changed);
            must(f.desk.accounts.noteSignedIn(account.id));
            f.engine->wake();
            waitUntil([&] { return !changed.isEmpty(); });
        }

        std::optional<QByteArray> tokenAtStop;
        connect(f.engine.get(), &Engine::stopped, this, [&] { tokenAtStop = storedRefreshToken(f.folder, account); });
        f.engine->stop();
        QCoreApplication::processEvents();
        f.clock.advance(stopBudget + 1s);
        f.site.heal();
        waitUntil([&] { return tokenAtStop.has_value(); });
        QCOMPARE(tokenAtStop.value_or(QByteArray()), "successor"_ba);
    }

    void rejectedTokenIsRenewedOnce_data() { addEveryVendor(); }
    void rejectedTokenIsRenewedOnce()
    {
        QFETCH(AccountKind, kind);
        WatchFixture f(kind, DocumentType::Rfi);
        const auto renewals = [&] { return std::ranges::count_if(f.vendor->requests(), isForToken) - 1; };
        f.vendor->setFault([&](const demo::Request& request) {
            if (isDownload(request) && f.vendor->downloadsServed() == 0)
                f.vendor->expireTokens();
            return std::nullopt;
        });
        QVERIFY(f.check());
        QVERIFY(f.check());
        QCOMPARE(renewals(), 1);
        QCOMPARE(f.count(Health::Current), f.expectedFiles());

        f.vendor->setFault(refusing(401, std::not_fn(isForToken)));
        QVERIFY(f.check());
        QCOMPARE(renewals(), 2);
        QVERIFY(f.history(f.listing).endsWith("listed, 1 http_401, 2 http_401"_L1));
    }

    void deadSignInIsOneLetterAndOneHold_data() { addEveryVendor(); }
    void deadSignInIsOneLetterAndOneHold()
    {
        QFETCH(AccountKind, kind);
        WatchFixture f(kind, DocumentType::Rfi);
        QVERIFY(f.check());
        for (const QString& file : f.archiveFiles())
            QVERIFY(QFile::remove(f.archivePath(file)));
        f.vendor->revokeSignIn();
        f.pull(f.queries.documentIds({}));
        f.pull({f.listing});

        for (int start = 0; start < 3; ++start) {
            QCOMPARE(f.failures(), u"open sign_in_required"_s);
            QCOMPARE(f.holdCauses(), u"sign_in"_s);
            const qsizetype requests = f.vendor->requests().size();
            f.advance(24h);
            QCOMPARE(f.vendor->requests().size(), requests);
            f.restart();
        }

        f.signIn();
        QVERIFY(f.drain());
        QCOMPARE(f.failures(), u"resolved sign_in_required"_s);
        QCOMPARE(f.holdCauses(), QString());
        QCOMPARE(f.archiveFiles().size(), f.expectedFiles());
    }

    void probeThatMeetsADeadSignInSaysSo()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::Rfi);
        f.vendor->setFault(refusing(500, isDownload));
        f.pull({f.listing});
        QCOMPARE(f.holdCauses(), u"outage"_s);

        f.vendor->revokeSignIn();
        f.advance(2h);
        QCOMPARE(f.failures(), u"open sign_in_required"_s);
        QCOMPARE(f.holdCauses(), u"sign_in, outage"_s);

        f.vendor->setFault({});
        f.signIn();
        QVERIFY(f.drain());
        QCOMPARE(f.count(Health::Current), f.expectedFiles());
    }
};

QTEST_GUILESS_MAIN(TestVendorSignIn)
#include "TestVendorSignIn.moc"
