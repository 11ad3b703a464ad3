#include "core/vendors/Vendors.h"
#include "tests/support/VendorTables.h"
#include "tests/ui/WindowFixture.h"

#include <QAbstractButton>
#include <QClipboard>
#include <QGuiApplication>
#include <QLineEdit>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

const QList usualTypes{DocumentType::Rfi, DocumentType::Submittal, DocumentType::DrawingSet};

/// How many sign-ins asked Autodesk for the permission to write.
qsizetype signInsToWrite(WindowFixture& scene)
{
    return std::ranges::count_if(scene.vendors.vendor(AccountKind::Autodesk).requests(),
                                 [](const demo::Request& request) {
                                     return QUrl::fromPercentEncoding(request.target).contains("data:write"_L1);
                                 });
}

/// Up to the step of the projects, with one ticked.
void signInAndTickAProject(WindowFixture& scene, AccountKind kind, qsizetype project = 0)
{
    Person& person = scene.person;
    person.click("addAccount");
    person.click(qPrintable(keyOf(kind)));
    person.click("submit");
    person.find("clientId");
    person.click("submit");
    person.click("signIn");
    person.awaitText("status", u"The account works"_s);
    person.click("submit");
    person.clickRow("vendorProjects", scene.vendors.vendor(kind).projects().at(project).name);
}

void finish(WindowFixture& scene)
{
    scene.person.awaitText("stepTitle", u"Schedule"_s);
    scene.person.click("submit");
    scene.awaitIdle();
}

qsizetype expectedFiles(WindowFixture& scene, AccountKind kind, const QList<DocumentType>& types)
{
    const ScriptedVendor& vendor = scene.vendors.vendor(kind);
    qsizetype count = 0;
    for (const DocumentType type : types)
        count += vendor.expectedFileCount(vendor.projects().first().id, type);
    return count;
}

} // namespace

class TestAccountsPage : public QObject
{
    Q_OBJECT

private slots:
    void wizardEndsInStoredFiles_data() { addEveryVendor(); }

    void wizardEndsInStoredFiles()
    {
        QFETCH(AccountKind, kind);
        WindowFixture scene;
        signInAndTickAProject(scene, kind);
        scene.person.click("submit");
        awaitOrAbort([&] { return scene.person.rows("firstPull").filter(u".pdf"_s).size() == 3; });
        QVERIFY(scene.desk.queries.watches().isEmpty());
        finish(scene);
        QCOMPARE(scene.desk.queries.revisions().size(), expectedFiles(scene, kind, usualTypes));
        QCOMPARE(scene.vendors.vendor(kind).violations(), QStringList());
        scene.person.click("accountsPage");
        scene.person.awaitRow("accounts", u"Working"_s);
        scene.person.awaitRow("watches", u"RFIs, Submittals, Drawings"_s);
        const QString vendor = vendorOf(kind).name;
        QVERIFY(scene.person.rows("accounts").first().startsWith(vendor + ", Personal sign-in |"_L1));
        FakeClock nextWeek;
        nextWeek.setBy(scene.clock.now() + 7 * 24h - nextWeek.now());
        // All three lists are overdue then, and every file with them.
        QCOMPARE(Desk(scene.folder, nextWeek).queries.accountHealth().first().gaps,
                 3 + scene.desk.queries.revisions().size());
    }

    void wizardEstimatesTheFirstPullAndCanLeaveThePastOut()
    {
        using enum DocumentType;
        WindowFixture scene;
        ScriptedVendor& vendor = scene.vendors.vendor(AccountKind::Procore);
        vendor.fillFirstProject({{Rfi, 2500, 1}, {Submittal, 2, 1}});
        signInAndTickAProject(scene, AccountKind::Procore);
        scene.person.click("submit");
        scene.person.awaitRow("firstPull", u"About %L1 files"_s.arg(expectedFiles(scene, AccountKind::Procore, {Rfi})));
        scene.person.awaitText("estimate", u"takes about 1 h"_s);
        scene.person.awaitText("estimate", u"Earlier versions come on top"_s);

        vendor.fillFirstProject({{Rfi, 1, 1}, {Submittal, 1, 1}});
        scene.person.click("withPast");
        finish(scene);
        QVERIFY(!scene.desk.queries.watches().at(0).withPast);
        scene.person.click("accountsPage");
        scene.person.awaitRow("watches", u"Without earlier versions"_s);
    }

    void recordsAreListedWithTheirFiles()
    {
        WindowFixture scene;
        Person& person = scene.person;
        signInAndTickAProject(scene, AccountKind::Procore);
        person.click("submit");
        finish(scene);
        person.click("logsPage");
        person.click("SUBMITTAL");
        person.click("allRecords");
        person.awaitRows("log", 5);
        person.click("RFI");
        person.awaitRow("log", u"RFI-011"_s);
        person.awaitRows("log", 5);
        person.type("search", u"roof drain"_s);
        person.awaitRows("log", 1);
        for (const QString& fact : {u"RFI-014"_s, u"Open"_s, u"2026-02-05"_s, u"Project architect"_s})
            person.awaitRow("log", fact);
        person.clickRow("log", u"Roof drain slope"_s);
        person.awaitText("recordDetail", u"Roof drain slope (text).html"_s);
        person.awaitText("recordDetail", u"Open in Procore"_s);
    }

    void caveatsCanBeReadAndCopied()
    {
        WindowFixture scene;
        Person& person = scene.person;
        signInAndTickAProject(scene, AccountKind::Procore, 2);
        person.click("submit");
        finish(scene);
        person.click("accountsPage");
        person.clickRow("watches", u"Caveats: RFIs"_s);
        person.click("showCaveats");
        person.awaitText("caveats", u"draft and private RFIs"_s);
        person.click("submit");
        QVERIFY(QGuiApplication::clipboard()->text().contains("private submittals"_L1));
    }

    void writesAReportOnAnAccount()
    {
        WindowFixture scene;
        Person& person = scene.person;
        signInAndTickAProject(scene, AccountKind::Bluebeam);
        person.click("cancel");
        person.click("accountsPage");
        person.awaitRows("accounts", 1);
        person.click("accountReport");
        person.click("submit");
        person.pickFile(scene.scratchPath(u"report.json"_s));
        person.awaitText("toast", u"calls, 0 differences"_s);
        QVERIFY(readFile(scene.scratchPath(u"report.json"_s)).contains("bluebeam"));
    }

    void sheetsNeedNoSecondSignIn()
    {
        WindowFixture scene;
        signInAndTickAProject(scene, AccountKind::Autodesk);
        QVERIFY(scene.person.find<QAbstractButton>("DRAWING_SET")->isChecked());
        QVERIFY(!scene.person.sees("needsPermission"));
        scene.person.click("submit");
        scene.person.awaitRows("firstPull", 3);
        QCOMPARE(signInsToWrite(scene), 1);
    }

    void declinedPermissionIsExplainedAndAskedForInAStepOfItsOwn()
    {
        WindowFixture scene;
        Person& person = scene.person;
        for (const char* step :
             {"addAccount", "autodesk", "submit", "submit", "allowTypes", "signIn", "submit", "tickAll"})
            person.click(step);
        QCOMPARE(signInsToWrite(scene), 0);
        QVERIFY(!person.find<QAbstractButton>("DRAWING_SET")->isChecked());
        person.click("DRAWING_SET");
        person.awaitText("needsPermission", u"Drawings need one more permission"_s);
        person.click("submit");
        QCOMPARE(person.read("stepTitle"), u"One more permission");
        person.awaitText("whyPermission", u"changes nothing"_s);

        person.click("back");
        QVERIFY(person.find<QAbstractButton>("DRAWING_SET")->isChecked());
        for (const char* step : {"submit", "signIn", "submit"})
            person.click(step);
        QCOMPARE(signInsToWrite(scene), 1);
        person.awaitRow("firstPull", u"Drawings"_s);
    }

    void rulesCanBeReadWholeAndAmended()
    {
        WindowFixture scene;
        signInAndTickAProject(scene, AccountKind::Bluebeam);
        scene.person.awaitAnswers();
        for (const DocumentType type : allOf<DocumentType>()) {
            const auto* rule = scene.person.front()->findChild<QLineEdit*>(keyOf(type) + "Rule"_L1);
            QVERIFY(!rule->text().isEmpty());
            QVERIFY2(!rule->isVisible() || rule->width() > rule->fontMetrics().horizontalAdvance(rule->text()),
                     qPrintable(rule->text()));
        }
        scene.person.type("RFIRule", u"Questions/"_s);
        scene.person.click("submit");
        finish(scene);
        const Watch watch = scene.desk.queries.watches().first();
        QCOMPARE(watch.types.first().rule, u"Questions/");
        QCOMPARE(watch.types.last().rule, QString());
    }

    void projectGetsTheOfficesNameOrJoinsAnother()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.track("a", 1, u"Depot"_s);
        person.click("accountsPage");
        const QList<VendorProject> theirs = scene.vendors.vendor(AccountKind::Procore).projects();
        signInAndTickAProject(scene, AccountKind::Procore);
        person.type("project", u"2417 Clinic"_s);
        person.awaitRow("vendorProjects", theirs[0].name + u" → 2417 Clinic"_s);
        person.clickRow("vendorProjects", theirs[1].name);
        person.type("project", u"depot"_s);
        person.awaitText("nameOutcome", u"join it"_s);
        for (const char* step : {"back", "submit", "submit"})
            person.click(step);
        finish(scene);
        QCOMPARE(scene.desk.queries.projects().join(u", "), u"2417 Clinic, Depot");
        QVERIFY(QFileInfo::exists(scene.scratchPath(u"archive/2417 Clinic/RFIs"_s)));

        person.click("accountsPage");
        person.click("chooseProjects");
        person.awaitRow("vendorProjects", u"→ 2417 Clinic"_s);
        person.awaitText("nameOutcome", u"watched already"_s);
    }

    void wizardKeepsWhatWasTyped()
    {
        WindowFixture scene;
        Person& person = scene.person;
        person.click("addAccount");
        person.click("submit");
        person.type("name", u"Head office"_s);
        person.click("back");
        person.press(Qt::Key_Escape);
        person.awaitText("cancel", u"Keep editing"_s);
        person.click("cancel");
        person.click("submit");
        QCOMPARE(person.read("name"), u"Head office");

        for (const char* step : {"submit", "signIn", "submit"})
            person.click(step);
        person.type("project", u"2417"_s);
        person.clickRow("vendorProjects", scene.vendors.vendor(AccountKind::Procore).projects().at(1).name);
        person.click("cancel");
        person.awaitText("submit", u"Discard"_s);
        person.click("submit");
        person.click("accountsPage");
        person.awaitRow("accounts", u"Head office, Procore"_s);
    }

    void signsInAgainChangesAndRemoves()
    {
        WindowFixture scene;
        Person& person = scene.person;
        signInAndTickAProject(scene, AccountKind::Procore);
        person.click("submit");
        finish(scene);
        scene.vendors.vendor(AccountKind::Procore).revokeSignIn();
        person.trigger("pullAll");
        person.awaitText("resumeHold", u"Go to Accounts"_s);
        QCOMPARE(person.read("holdSubject"),
                 "On hold at Procore: "_L1 + scene.desk.queries.watches().first().project.name);
        person.click("resumeHold");
        person.awaitRow("accounts", u"Sign-in needed"_s);
        person.click("signInAgain");
        person.awaitText("sign-inVerdict", u"Failed"_s);
        person.click("signIn");
        person.click("submit");
        scene.awaitIdle();
        QCOMPARE(scene.letters(), 0);

        person.clickRow("watches", u"RFIs"_s);
        person.click("changeWatch");
        person.click("SUBMITTAL");
        person.click("submit");
        finish(scene);
        QCOMPARE(scene.desk.queries.watches().first().types.size(), 2);
        person.click("unwatch");
        person.click("submit");
        person.awaitRows("watches", 0);
        person.click("removeAccount");
        person.click("submit");
        person.awaitRows("accounts", 0);
        QCOMPARE(scene.desk.queries.revisions().size(), expectedFiles(scene, AccountKind::Procore, usualTypes));
    }

    void changeOfVendorLeavesTheFirstOnesSecretBehind()
    {
        WindowFixture scene;
        Person& person = scene.person;
        person.click("addAccount");
        QStringList secretKeys;
        for (const char* vendor : {"procore", "autodesk"}) {
            person.click(vendor);
            person.click("submit");
            person.find("clientId");
            person.click("submit");
            person.find("signIn");
            QCOMPARE(scene.desk.queries.accounts().size(), 1);
            secretKeys << scene.desk.queries.accounts().first().secretKey;
            person.click("back");
            person.click("back");
        }
        QVERIFY(secretKeys.first() != secretKeys.last());
        const QByteArray secrets = readFile(scene.folder.path() + "/secrets.json"_L1);
        QVERIFY(!secrets.contains(secretKeys.first().toLatin1()));
    }

    void testNamesTheFailingStep()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.site.setFault([](const demo::Request& request) {
            return demo::Reply{request.headers.value("x-api-key") == "right" ? 200 : 401};
        });
        person.click("addAccount");
        person.click("http");
        person.click("submit");
        person.type("name", u"Portal"_s);
        person.choose("way", u"API key"_s);
        person.type("header", u"X-API-Key"_s);
        person.type("secret", u"wrong"_s);
        person.click("submit");
        person.awaitText("error", u"base URL"_s);
        person.type("baseUrl", scene.site.url().toString());
        person.click("submit");
        person.awaitText("sign-inVerdict", u"Failed"_s);
        QCOMPARE(person.read("connectionVerdict"), u"Passed");
        QCOMPARE(person.read("archiveVerdict"), u"Not tested");
        person.click("back");
        person.type("secret", u"right"_s);
        person.click("submit");
        person.awaitText("archiveVerdict", u"Passed"_s);
        person.click("submit");
        person.awaitAnswers();
        QCOMPARE(person.front(), &scene.window);
        QCOMPARE(scene.desk.queries.accounts().size(), 1);
    }

    void aServersPasswordIsTriedOnce()
    {
        WindowFixture scene;
        Person& person = scene.person;
        QByteArrayList tried;
        scene.site.setFault([&tried](const demo::Request& request) {
            const QByteArray given = QByteArray::fromBase64(request.headers.value("authorization").mid(6));
            if (!given.isEmpty())
                tried << given;
            return demo::Reply{.status = given == "desk:right" ? 200 : 401,
                               .headers = {{{"WWW-Authenticate", "Basic realm=\"plans\""}}}};
        });
        person.click("addAccount");
        person.click("http");
        person.click("submit");
        person.type("name", u"Plan room"_s);
        person.choose("way", u"user name and password"_s);
        person.type("baseUrl", scene.site.url().toString());
        person.type("user", u"desk"_s);
        person.click("submit");
        person.awaitText("error", u"needs its password"_s);
        person.type("secret", u"wrong"_s);
        person.click("submit");
        person.awaitText("sign-inVerdict", u"Failed"_s);
        person.click("back");
        person.type("secret", u"right"_s);
        person.click("submit");
        person.awaitText("archiveVerdict", u"Passed"_s);
        QCOMPARE(tried, (QByteArrayList{"desk:wrong", "desk:right"}));
    }

    void waitThatATestMeetsIsHeldAndShown()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.site.script("/", {retryAfter(429, 1h)});
        person.click("addAccount");
        person.click("http");
        person.click("submit");
        person.type("name", u"Portal"_s);
        person.type("secret", u"a-token"_s);
        person.type("baseUrl", scene.site.url("/").toString());
        person.click("submit");
        person.awaitText("connectionVerdict", u"Failed"_s);
        person.click("test");
        person.awaitText("status", u"on hold"_s);
        QCOMPARE(scene.site.requests().size(), 1);
        QCOMPARE(scene.desk.queries.holds().size(), 1);
    }

    void cancelKeepsNothing()
    {
        WindowFixture scene;
        Person& person = scene.person;
        person.click("addAccount");
        person.click("submit");
        person.click("itNote");
        person.click("submit");
        QVERIFY(QGuiApplication::clipboard()->text().contains("/callback"_L1));
        person.click("submit");
        person.find("signIn");
        QCOMPARE(scene.desk.queries.accounts().size(), 1);
        person.click("cancel");
        person.awaitAnswers();
        QVERIFY(scene.desk.queries.accounts().isEmpty());
    }

#ifdef Q_OS_LINUX
    void withNoKeychainTheFileIsAChoice()
    {
        WindowFixture scene;
        qputenv("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + scene.scratchPath(u"no-bus"_s).toUtf8());
        Settings settings = scene.desk.settings.current();
        settings.secretStorage = SecretStorage::Keychain;
        must(scene.desk.settings.save(settings));
        scene.person.click("addAccount");
        scene.person.click("submit");
        scene.person.find("clientId");
        QVERIFY(!scene.person.sees("useFile"));
        scene.person.click("submit");
        scene.person.awaitText("error", u"keychain"_s);
        QCOMPARE(scene.desk.settings.current().secretStorage, SecretStorage::Keychain);
        scene.person.click("useFile");
        scene.person.click("submit");
        scene.person.find("signIn");
        QCOMPARE(scene.desk.settings.current().secretStorage, SecretStorage::File);
    }
#endif
};

QTEST_MAIN(TestAccountsPage)
#include "TestAccountsPage.moc"
