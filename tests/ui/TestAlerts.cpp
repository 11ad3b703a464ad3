#include "tests/ui/WindowFixture.h"
#include "ui/alerts/AlertsPane.h"
#include "ui/shell/Notifier.h"

#include <QDir>
#include <QLabel>
#include <QLineEdit>
#include <QSignalSpy>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// The pane by itself, and a site that takes whatever it is sent.
struct PaneScene : WindowFixture
{
    PaneScene()
    {
        window.hide();
        hook.failWith(202);
        pane.resize(560, 360);
        pane.show();
        QVERIFY(QTest::qWaitForWindowExposed(&pane));
    }

    void fillIn(const QString& name, const QString& format, const QString& address)
    {
        user.type("alertName", name);
        user.choose("alertFormat", format);
        user.type("alertAddress", address);
        user.click("submit");
    }

    void add(const QString& name, const QString& format)
    {
        user.click("addAlert");
        fillIn(name, format, toText(hook.url('/' + name.toLatin1() + "?sig=5e3c7e7d11aa")));
        user.awaitRow("alerts", name);
        user.awaitAnswers();
    }

    Site hook{clock};
    ui::AlertsPane pane{workspace};
    Person user{&pane, [this] { return backend.isIdle(); }};
};

} // namespace

class TestAlerts : public QObject
{
    Q_OBJECT

private slots:
    void addsTestsAndRemovesAnAlert()
    {
        PaneScene scene;
        QVERIFY(!scene.pane.findChild<QWidget*>(u"testAlert"_s)->isEnabled());
        scene.add(u"Office"_s, u"Microsoft Teams"_s);
        scene.add(u"Site"_s, u"Slack"_s);

        scene.user.click("testAlert");
        scene.user.awaitText("alertOutcome", u"\"Site\" has accepted"_s);
        QVERIFY(scene.hook.requests().at(0).body.contains("plain_text"));
        scene.user.awaitRow("alerts", u"Works"_s);

        scene.hook.failWith(404);
        scene.user.clickRow("alerts", u"Office"_s);
        scene.user.click("testAlert");
        scene.user.awaitText("alertOutcome", u"HTTP 404 Not Found from the server. The address may be wrong"_s);
        QVERIFY(scene.hook.requests().at(1).body.contains("AdaptiveCard"));
        scene.user.awaitRow("alerts", u"Failing"_s);

        QStringList shown = scene.user.rows("alerts");
        for (const QLabel* label : scene.pane.findChildren<QLabel*>())
            shown << label->text();
        QVERIFY(!shown.join(u' ').contains("5e3c7e7d11aa"_L1));
        QVERIFY(!shown.join(u' ').contains("127.0.0.1"_L1));

        scene.user.click("removeAlert");
        scene.user.click("submit");
        scene.user.awaitRows("alerts", 1);
        QCOMPARE(scene.desk.alerts.all().at(0).name, u"Site"_s);
        QVERIFY(scene.desk.queries.status().notices.isEmpty());
    }

    void aRefusalKeepsWhatWasTyped()
    {
        PaneScene scene;
        scene.add(u"Office"_s, u"Slack"_s);
        scene.user.click("addAlert");
        scene.fillIn(u"office"_s, u"Slack"_s, toText(scene.hook.url("/a")));
        scene.user.awaitText("error", u"already"_s);
        scene.fillIn(u"Site"_s, u"Slack"_s, u"hooks.example.test/T0/secret"_s);
        scene.user.awaitText("error", u"starts with https://"_s);
        QVERIFY(!scene.user.read("error").contains("T0/secret"_L1));
        QCOMPARE(scene.user.find<QLineEdit>("alertName")->text(), u"Site"_s);
        scene.user.click("cancel");
        QCOMPARE(scene.desk.alerts.all().size(), 1);
    }

    void setsTestsAndClearsTheHeartbeat()
    {
        PaneScene scene;
        scene.user.click("setHeartbeat");
        scene.user.type("heartbeatAddress", u"monitor"_s);
        scene.user.click("submit");
        scene.user.awaitText("error", u"https://"_s);
        scene.user.type("heartbeatAddress", toText(scene.hook.url("/ping")));
        scene.user.press(Qt::Key_Return);
        scene.user.awaitText("heartbeat", u"127.0.0.1"_s);
        awaitOrAbort([&] { return scene.hook.count("/ping") == 1; });
        scene.user.click("testHeartbeat");
        scene.user.awaitText("alertOutcome", u"has answered"_s);
        QCOMPARE(scene.hook.count("/ping"), 2);

        scene.user.click("setHeartbeat");
        scene.user.find<QLineEdit>("heartbeatAddress")->clear();
        scene.user.click("submit");
        scene.user.awaitText("heartbeat", u"none"_s);
        QCOMPARE(scene.desk.alerts.heartbeatUrl(), QString());
    }

    void aRunIsOneNotification()
    {
        WindowFixture scene;
        const ui::Notifier notifier(scene.backend);
        QSignalSpy notified(&notifier, &ui::Notifier::notified);
        scene.site.put("/a1.pdf", pdf("a"));
        scene.track("a", 3);
        scene.pullAll();
        awaitOrAbort([&] { return !notified.isEmpty(); });
        scene.awaitIdle();
        QCOMPARE(notified.size(), 1);
        const QStringList lines = notified[0][1].toString().split(u'\n');
        QVERIFY(lines.value(0).startsWith("2 dead letters opened"_L1));
        QCOMPARE(lines.value(1), u"1 file stored: 1 new."_s);
        QCOMPARE(notified[0][2].value<ui::PageId>(), ui::PageId::DeadLetters);
    }

    void aLaterStartTellsOnlyOfWhatStillHolds()
    {
        WindowFixture scene;
        scene.site.put("/a1.pdf", pdf("a"));
        scene.track("a", 1);
        scene.pullAll();
        awaitOrAbort([&] { return scene.desk.alerts.latestMessage() == MessageId{1}; });
        QVERIFY(QDir(scene.scratchPath(u"archive"_s)).removeRecursively());
        scene.clock.leap(1min);
        awaitOrAbort([&] { return scene.desk.alerts.latestMessage() == MessageId{2}; });
        scene.clock.leap(1h);

        const ui::Notifier notifier(scene.backend);
        QSignalSpy notified(&notifier, &ui::Notifier::notified);
        awaitOrAbort([&] { return !notified.isEmpty(); });
        QVERIFY(notified[0][1].toString().startsWith("The archive folder"_L1));
        QVERIFY(!notified[0][1].toString().contains(u'\n'));
    }
};

QTEST_MAIN(TestAlerts)
#include "TestAlerts.moc"
