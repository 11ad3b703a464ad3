#include "core/domain/ProxyText.h"
#include "tests/ui/WindowFixture.h"

using namespace pulldesk;
using namespace pulldesk::test;

class TestSettingsPage : public QObject
{
    Q_OBJECT

private slots:
    void tabGoesThroughSettingsFromTheTop()
    {
        WindowFixture scene;
        Person& person = scene.person;
        person.click("settingsPage");
        person.find("archive")->setFocus();
        QStringList stops;
        while (stops.size() < 20 && !stops.contains("policies"_L1)) {
            person.press(Qt::Key_Tab);
            stops << scene.window.focusWidget()->objectName();
        }
        QCOMPARE(stops.join(u' '), u"browse folderTemplate nameTemplate theme proxyMode caFile browse backUp addAlert "
                                   u"statusPage setHeartbeat limits policies");
        person.press(Qt::Key_Space);
        QVERIFY(person.sees("maxAttempts"));
    }

    void settingsShowTheLastBackupAndMakeOne()
    {
        WindowFixture scene;
        must(scene.folder.backUpDaily(scene.clock.now()));
        scene.person.click("settingsPage");
        scene.person.awaitText("latestBackup", u"Last daily backup"_s);
        scene.person.click("backUp");
        scene.person.pickFile(scene.scratchPath(u"monday.db"_s));
        scene.person.awaitText("toast", u"backup is written"_s);
    }

    void policyIsValidatedAsOneTypes()
    {
        WindowFixture scene;
        Person& person = scene.person;
        person.click("settingsPage");
        QVERIFY(person.sees("archive") && !person.sees("maxAttempts") && !person.sees("jitter"));
        person.click("policies");
        person.choose("type", u"Takeoff"_s);
        person.type("maxAttempts", u"11"_s);
        QCOMPARE(person.read("waits"), u"Max attempts must be from 1 to 10.");
        QVERIFY(!scene.window.findChild<QAction*>(u"save"_s)->isEnabled());
        person.type("maxAttempts", u"3"_s);
        person.type("baseDelay", u"10s"_s);
        QVERIFY2(person.read("waits").startsWith(u"Waits: 10 s to 15 s · 20 s to 30 s."),
                 qPrintable(person.read("waits")));
        person.click("save");
        person.awaitText("toast", u"Saved."_s);
        QCOMPARE(scene.desk.settings.policies()[DocumentType::Takeoff]->baseDelay.count(), 10'000);
        QCOMPARE(scene.desk.settings.policies()[DocumentType::Rfi]->maxAttempts, 5);
    }

    void settingsAreSavedOrRefusedWhole()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const Settings before = scene.desk.settings.current();
        person.click("settingsPage");
        person.type("archive", scene.scratchPath(u"elsewhere"_s));
        person.type("nameTemplate", u"{sheet}"_s);
        person.click("save");
        person.awaitText("toast", u"{sheet}"_s);
        QVERIFY(scene.desk.settings.current() == before);
        person.type("nameTemplate", u"{project} {number}"_s);
        QCOMPARE(person.read("nameExample"), QDir::toNativeSeparators(u"For example: Clinic/RFIs/Clinic 042.pdf"_s));
        person.choose("proxyMode", u"Manual"_s);
        person.type("proxyAddress", u"127.0.0.1:3128"_s);
        person.type("proxyUser", u"desk"_s);
        person.type("proxyPassword", u"hush"_s);
        person.click("save");
        awaitOrAbort([&] { return !scene.desk.queries.connectivity().proxyPasswordKey.isEmpty(); });
        const Settings after = scene.desk.settings.current();
        QCOMPARE(after.archiveDir, scene.scratchPath(u"elsewhere"_s));
        QCOMPARE(formatProxy(after.proxy), u"http://desk@127.0.0.1:3128");
        QCOMPARE(after.maxFileSize, before.maxFileSize);
        person.click("limits");
        person.type("largestFile", u"1 MB"_s);
        person.click("revert");
        person.awaitText("largestFile", u"GiB"_s);
    }

    void proxyPasswordGoesOnlyToItsProxy()
    {
        WindowFixture scene;
        Person& person = scene.person;
        Site oldProxy(scene.clock);
        Site newProxy(scene.clock);
        for (Site* proxy : {&oldProxy, &newProxy}) {
            proxy->setFault([](const demo::Request& request) {
                demo::Reply reply{request.headers.value("Proxy-Authorization").isEmpty() ? 407 : 404};
                reply.headers.add("Proxy-Authenticate", "Basic realm=office");
                return reply;
            });
        }
        scene.track("a", 1);
        const auto credentialsSeenBy = [&](const Site& proxy) {
            person.click("save");
            person.awaitText("toast", u"Saved."_s);
            person.click("closeToast");
            scene.pullAll();
            return QByteArray::fromBase64(proxy.requests().last().headers.value("Proxy-Authorization").mid(6));
        };
        person.click("settingsPage");
        person.choose("proxyMode", u"Manual"_s);
        person.type("proxyAddress", oldProxy.url().authority());
        person.type("proxyUser", u"desk"_s);
        person.type("proxyPassword", u"hush"_s);
        QCOMPARE(credentialsSeenBy(oldProxy), "desk:hush");
        const QByteArray key = scene.desk.queries.connectivity().proxyPasswordKey.toUtf8();
        const QString secrets = scene.folder.path() + "/secrets.json"_L1;

        person.click("limits");
        person.type("largestFile", u"1 GiB"_s);
        QCOMPARE(credentialsSeenBy(oldProxy), "desk:hush");
        QVERIFY(readFile(secrets).contains(key));

        person.type("proxyAddress", newProxy.url().authority());
        QCOMPARE(credentialsSeenBy(newProxy), "desk:");
        awaitOrAbort([&] { return !readFile(secrets).contains(key); });
    }

    void warnsOfFilesLeftInTheOldArchive()
    {
        WindowFixture scene;
        scene.site.put("/a1.pdf", pdf("a"));
        scene.track("a", 1);
        scene.pullAll();
        scene.person.click("settingsPage");
        scene.person.awaitText("archive", u"archive"_s);
        scene.person.type("archive", scene.scratchPath(u"elsewhere"_s));
        scene.person.click("save");
        scene.person.click("leaveFiles");
        scene.person.click("submit");
        scene.person.awaitText("toast", u"are not in the new folder"_s);
    }
};

QTEST_MAIN(TestSettingsPage)
#include "TestSettingsPage.moc"
