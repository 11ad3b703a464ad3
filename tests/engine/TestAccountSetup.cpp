#include "core/accounts/AccountSecrets.h"
#include "core/engine/account/AccountSetup.h"
#include "tests/engine/VendorFaults.h"
#include "tests/engine/WatchFixture.h"

#include <QSignalSpy>
#include <QTimer>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// A person who sets accounts up beside a fixture's engine, and waits for each answer.
class Setter : public QObject
{
public:
    explicit Setter(EngineFixture& fixture)
        : setup(fixture.folder, fixture.clock, DeskAccess::direct(fixture.desk))
    {
    }

    AccountSetup setup;

    Result<Account, SaveRefusal> save(const AccountEntry& entry)
    {
        return await<Result<Account, SaveRefusal>>([&](const auto& done) { setup.save(entry, this, done); });
    }

    TestReport test(const Account& account)
    {
        return must(await<Result<TestReport>>([&](const auto& done) { setup.test(account, {}, this, done); }));
    }

    /// Asks in one of the three ways, and returns what went wrong.
    QString problemWith(const QString& question, const Account& account, const QString& project)
    {
        if (question == u"test")
            return test(account).message;
        if (question == u"projects")
            return problemOf(await<Result<QList<VendorProject>>>(
                [&](const auto& done) { setup.listProjects(account, this, done); }));
        return problemOf(await<Result<Preview>>([&](const auto& done) {
            setup.preview(account, {{project, DocumentType::Rfi}}, this,
                          [done](qsizetype, const Result<Preview>& preview) { done(preview); });
        }));
    }

private:
    template<typename T>
    static QString problemOf(const Result<T>& result)
    {
        return result ? QString() : result.error().message;
    }

    template<typename T, typename Ask>
    T await(Ask ask)
    {
        std::optional<T> answer;
        ask([&](const T& result) { answer = result; });
        waitUntil([&] { return answer.has_value(); });
        return answer.value();
    }
};

Account siteAccount(EngineFixture& f, Setter& person)
{
    return must(person.save({{.name = u"Portal"_s, .baseUrl = f.site.url("/")}, "a-token"}));
}

/// Its API is `site`, and its token endpoint is on `otherSite`.
Account serviceAccount(EngineFixture& f, Setter& person)
{
    const Account account{.name = u"Service"_s,
                          .grant = Grant::ClientCredentials,
                          .baseUrl = f.site.url("/"),
                          .tokenUrl = f.otherSite.url("/token"),
                          .clientId = u"client"_s};
    f.otherSite.put("/token", R"({"access_token":"fresh"})");
    return must(person.save({account, "a-secret"}));
}

DocumentId addWith(EngineFixture& f, const Account& account)
{
    f.site.put("/a.pdf", pdf("a"));
    return must(f.desk.documents.add({.url = f.site.url("/a.pdf"), .type = DocumentType::Rfi, .account = account.id}))
        .document.id;
}

void addQuestions()
{
    QTest::addColumn<QString>("question");
    for (const char* question : {"test", "projects", "preview"})
        QTest::newRow(question) << QString::fromLatin1(question);
}

} // namespace

/// The requests that belong to no pull, and the holds.
class TestAccountSetup : public QObject
{
    Q_OBJECT

private slots:
    void waitThatAQuestionMeetsHoldsEveryone_data() { addQuestions(); }
    void waitThatAQuestionMeetsHoldsEveryone()
    {
        QFETCH(QString, question);
        WatchFixture f(AccountKind::Procore, DocumentType::Rfi);
        QVERIFY(f.check());
        const Account account = f.queries.accounts().first();
        f.vendor->setFault([](const demo::Request&) { return retryAfter(429, 1h); });
        const qsizetype before = f.vendor->requests().size();

        QVERIFY(Setter(f).problemWith(question, account, f.project.id).contains("429"_L1));
        QCOMPARE(f.holdCauses(), u"throttled"_s);
        f.vendor->setFault({});
        QVERIFY(Setter(f).problemWith(question, account, f.project.id).contains("on hold"_L1));
        f.pull({f.listing});
        f.advance(59min);
        QCOMPARE(f.vendor->requests().size(), before + 1);

        QVERIFY(f.drain());
        QCOMPARE(Setter(f).problemWith(question, account, f.project.id), QString());
    }

    void spentQuotaEndsAQuestionBeforeARefusal()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::Rfi);
        QVERIFY(f.check());
        f.vendor->setQuota(1, 1h);
        QVERIFY(Setter(f).problemWith(u"preview"_s, f.queries.accounts().first(), f.project.id).contains("quota"_L1));
        QCOMPARE(f.vendor->callsThrottled(), 0);
        QCOMPARE(f.holdCauses(), u"quota"_s);
    }

    void holdRaisedBetweenTwoCallsStopsTheSecond()
    {
        WatchFixture f(AccountKind::Autodesk, DocumentType::Rfi);
        QVERIFY(f.check());
        const Account account = f.queries.accounts().first();
        const qsizetype before = f.vendor->requests().size();
        f.vendor->setFault([&](const demo::Request&) {
            const Instant now = f.clock.now();
            must(f.desk.accounts.noteWait(
                {HoldScope::of(Host(account.baseUrl)), HoldCause::Throttled, {}, now, now + 1h}));
            return std::nullopt;
        });
        QVERIFY(Setter(f).test(account).message.contains("on hold"_L1));
        QCOMPARE(f.vendor->requests().size(), before + 1);
    }

    void shortWaitIsWaitedOut()
    {
        EngineFixture f;
        Setter person(f);
        const Account account = siteAccount(f, person);
        f.site.script("/", {retryAfter(429, 5s), {200}});
        std::optional<TestReport> report;
        person.setup.test(account, {}, &person, [&](const Result<TestReport>& result) { report = must(result); });
        // The clock moves only while the first refusal is all that the site has seen.
        QTimer passing;
        passing.callOnTimeout([&] {
            if (f.site.count("/") == 1)
                f.clock.advance(500ms);
        });
        passing.start(10ms);
        waitUntil([&] { return report.has_value(); });
        QVERIFY(!report.value().failedStep);
        QVERIFY(f.site.times("/").at(1) - f.site.times("/").at(0) >= 5s);
    }

    void outageIsObeyedUntilAPersonResumes()
    {
        EngineFixture f;
        Setter person(f);
        const Account account = siteAccount(f, person);
        f.setPolicy({.baseDelay = 60s});
        f.site.failWith(500);
        f.pull(f.addMany("/a", 3));
        QCOMPARE(f.holdCauses(), u"outage"_s);
        f.site.heal();
        QVERIFY(person.test(account).message.contains("seems to be down"_L1));
        QCOMPARE(f.site.count("/"), 0);
        must(f.desk.queue.resume({}));
        QVERIFY(!person.test(account).failedStep);
    }

    void waitThatCannotBeWrittenIsStillObeyed()
    {
        EngineFixture f;
        Setter person(f);
        const Account account = siteAccount(f, person);
        const QSignalSpy warnings(&person.setup, &AccountSetup::warned);
        auto failing = std::make_unique<FailingWrites>(f.folder, u"INSERT ON holds"_s, "FAIL");
        f.site.script("/", {retryAfter(503, 1h)});

        QCOMPARE(person.test(account).failedStep, TestStep::Connection);
        QCOMPARE(f.holdCauses(), QString());
        QCOMPARE(warnings.size(), 1);
        QVERIFY(person.test(account).message.contains("on hold"_L1));
        QCOMPARE(f.site.requests().size(), 1);

        failing.reset();
        f.advance(1s);
        QCOMPARE(f.holdCauses(), u"throttled"_s);
    }

    void unsavedWaitIsSharedWithinTheProcess_data()
    {
        QTest::addColumn<bool>("metByPull");
        QTest::newRow("met by a test") << false;
        QTest::newRow("met by a pull") << true;
    }
    void unsavedWaitIsSharedWithinTheProcess()
    {
        QFETCH(bool, metByPull);
        EngineFixture f;
        Setter person(f);
        person.setup.shareUnsavedWaits(*f.engine);
        const Account account = siteAccount(f, person);
        const DocumentId id = addWith(f, account);
        // The fixture takes any trouble for a failure of the test.
        disconnect(f.engine.get(), &Engine::troubled, nullptr, nullptr);
        const QSignalSpy troubles(f.engine.get(), &Engine::troubled);
        auto failing = std::make_unique<FailingWrites>(f.folder, u"INSERT ON holds"_s, "FAIL");
        f.site.setFault([](const demo::Request&) { return retryAfter(429, 1h); });

        if (!metByPull)
            person.test(account);
        must(f.desk.queue.pull({id}));
        f.engine->wake();
        waitUntil([&] { return !troubles.isEmpty(); });
        QVERIFY(person.test(account).message.contains("on hold"_L1));
        QCOMPARE(f.site.requests().size(), 1);
    }

    void waitOfATokenEndpointHoldsItsHost_data()
    {
        QTest::addColumn<bool>("metByPull");
        QTest::newRow("met by a test") << false;
        QTest::newRow("met by a pull") << true;
    }
    void waitOfATokenEndpointHoldsItsHost()
    {
        QFETCH(bool, metByPull);
        EngineFixture f;
        Setter person(f);
        const Account account = serviceAccount(f, person);
        const DocumentId id = addWith(f, account);
        f.otherSite.script("/token", {retryAfter(429, 1h)});
        if (metByPull)
            f.pull({id});
        else
            QCOMPARE(person.test(account).failedStep, TestStep::Connection);
        QCOMPARE(std::ranges::count(f.holds(), HoldScope::of(Host(account.tokenUrl)), &Hold::scope), 1);

        QVERIFY(person.test(account).message.contains("on hold"_L1));
        f.pull({id});
        f.restart();
        f.advance(59min);
        QCOMPARE(f.otherSite.requests().size(), 1);
        QVERIFY(f.drain());
        QCOMPARE(f.history(id), metByPull ? u"1 http_429, 2 stored"_s : u"1 stored"_s);
    }

    void holdSpendsNoRefreshTokenAndOpensNoBrowser()
    {
        WatchFixture f(AccountKind::Autodesk, DocumentType::Rfi);
        QVERIFY(f.check());
        const Account account = f.queries.accounts().first();
        const Instant now = f.clock.now();
        must(
            f.desk.accounts.noteWait({HoldScope::of(Host(account.authUrl)), HoldCause::Throttled, {}, now, now + 30h}));
        const qsizetype before = f.vendor->requests().size();
        // By then the access token has ended, and the sign-in is due to be kept alive.
        f.advance(25h);

        Setter person(f);
        QVERIFY(person.test(account).message.contains("on hold"_L1));
        QString refusal;
        person.setup.signIn(
            account, {}, &person, [](const Result<SignInPrompt>&) { QFAIL("The person was sent to the browser."); },
            [&](const Result<void>& signedIn) { refusal = signedIn.error().message; });
        waitUntil([&] { return refusal.contains("on hold"_L1); });
        QCOMPARE(f.vendor->requests().size(), before);

        QVERIFY(f.nextRun());
        QVERIFY(!person.test(account).failedStep);
    }

    void refusedAccountKeepsItsSecret()
    {
        WatchFixture f(AccountKind::Procore, DocumentType::Rfi);
        QVERIFY(f.check());
        Account moved = f.queries.accounts().first();
        moved.baseUrl = f.site.url();
        const auto saved = Setter(f).save({moved, "another-secret"});
        QVERIFY(!saved && saved.error().message.contains("watches"_L1));
        const auto store = makeSecretStore(SecretStorage::File, f.folder.path());
        QCOMPARE(must(readClientSecret(*store, moved).result()), ScriptedVendor::clientSecret().toLatin1());
    }
};

QTEST_GUILESS_MAIN(TestAccountSetup)
#include "TestAccountSetup.moc"
