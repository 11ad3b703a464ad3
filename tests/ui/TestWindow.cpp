#include "core/domain/ProxyText.h"
#include "tests/ui/WindowFixture.h"
#include "ui/shell/HelpWindow.h"
#include "ui/shell/StatusLine.h"

#include <QAccessible>
#include <QApplication>
#include <QDirIterator>
#include <QHeaderView>
#include <QListWidget>
#include <QTextBrowser>

using namespace pulldesk;
using namespace pulldesk::test;

class TestWindow : public QObject
{
    Q_OBJECT

private slots:
    void overviewCountsEveryGap()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.track("a", 4);
        scene.site.put("/a1.pdf", pdf("1"));
        scene.site.put("/a2.pdf", pdf("2"));
        scene.pullAll();
        must(scene.desk.triage.dismiss({scene.desk.queries.deadLetterIds({}).first()}, u"Void"_s));
        scene.track("unpulled", 1);
        scene.awaitIdle();
        person.awaitRow("coverage", u"2 of 5 current, Checked"_s);
        person.awaitRow("coverage", u"1 failed, 1 dismissed, 1 not checked"_s);
        QCOMPARE(person.read("needs"), u"1");
        QCOMPARE(person.read("news"), u"2 new");
        person.clickRow("coverage", u"Clinic"_s);
        person.awaitRows("documents", 3);

        scene.clock.leap(2h);
        scene.site.put("/a2.pdf", pdf("revised"));
        scene.pullAll();
        person.click("overviewPage");
        person.awaitText("newsDetail", u"1 superseded"_s);
        QCOMPARE(person.read("news"), u"0 new");
        person.click("newsButton");
        person.awaitRows("documents", 1);
    }

    void activityShowsProgressWaitsAndHolds()
    {
        WindowFixture scene;
        Person& person = scene.person;
        must(scene.desk.settings.savePolicies({{DocumentType::Rfi, must(RetryPolicy::create({.baseDelay = 60s}))}}));
        const QList<DocumentId> ids = scene.track("a", 2);
        scene.site.put("/a1.pdf", pdf("1", 400'000));
        scene.site.put("/a2.pdf", pdf("2"));
        scene.site.stall("/a1");
        scene.site.script("/a2.pdf", {{500}});
        person.click("activityPage");
        person.press(Qt::Key_F5);
        person.awaitRow("pulls", u"KiB of 39"_s);
        person.awaitRow("pulls", u"attempt 2 of 5 | Backing off, HTTP 500"_s);
        person.clickRow("pulls", u"a002"_s);
        person.click("tryNow");
        person.awaitRows("pulls", 1);
        QCOMPARE(scene.stored(ids[1]), pdf("2"));
        person.clickRow("pulls", u"a001"_s);
        person.click("cancelPull");
        person.awaitRows("pulls", 0);
        QCOMPARE(scene.letters(), 0);

        scene.site.heal();
        scene.site.script("/a1.pdf", {retryAfter(429, 600s)});
        person.trigger("pause");
        person.trigger("pullAll");
        person.awaitRow("pulls", u"Paused"_s);
        QCOMPARE(scene.site.count("/a1.pdf"), 1);
        person.click("resumeHold");
        person.awaitText("holdEnd", u"Ends in 9:"_s);
        QVERIFY(person.read("holdReason").contains("429"_L1));
        scene.clock.leap(11min);
        scene.awaitIdle();
        QVERIFY(!person.sees("holdReason"));
        QCOMPARE(scene.stored(ids[0]), pdf("1", 400'000));
    }

    void policyIsValidatedAsOneTypes()
    {
        WindowFixture scene;
        Person& person = scene.person;
        person.click("settingsPage");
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
        scene.person.awaitText("maxAttempts", u"5"_s);
        scene.person.type("archive", scene.scratchPath(u"elsewhere"_s));
        scene.person.click("save");
        scene.person.click("leaveFiles");
        scene.person.click("submit");
        scene.person.awaitText("toast", u"are not in the new folder"_s);
    }

    void pullWhilePausedSaysSoAndOffersToResume()
    {
        WindowFixture scene;
        scene.site.put("/a1.pdf", pdf("a"));
        scene.track("a", 1);
        scene.person.trigger("pause");
        scene.person.awaitText("queue", u"Paused"_s);
        scene.person.trigger("pullAll");
        scene.person.awaitText("toast", u"are paused"_s);
        scene.person.click("toastAction");
        scene.person.awaitText("toast", u"1 stored"_s);
    }

    void statusLineTellsPullingFromStoring()
    {
        QCOMPARE(ui::describeQueue({.queued = 5, .running = 22, .storing = 10}), u"12 pulling · 10 storing · 5 queued");
        QCOMPARE(ui::describeQueue({.running = 3, .storing = 3}), u"3 storing");
    }

    void remembersThemeColumnsAndGeometry()
    {
        WindowFixture scene;
        scene.person.click("settingsPage");
        scene.person.choose("theme", u"Dark"_s);
        QVERIFY(scene.window.palette().window().color().lightness() < 64);
        scene.person.click("documentsPage");
        scene.window.resize(790, 590);
        scene.person.find<ui::RowTable>("documents")->horizontalHeader()->resizeSection(0, 60);
        scene.window.close();

        ui::Workspace later(scene.backend);
        ui::MainWindow window(later);
        window.show();
        Person person(&window);
        person.click("documentsPage");
        QCOMPARE(later.theme(), ui::ThemeChoice::Dark);
        QCOMPARE(window.height(), scene.window.height());
        QVERIFY(qAbs(person.find<ui::RowTable>("documents")->columnWidth(0) - 60) < 8);
    }

    void everyControlHasAnAccessibleName()
    {
        WindowFixture scene;
        scene.track("a", 1);
        scene.pullAll();
        QStringList nameless;
        for (const char* page : {"overviewPage", "activityPage", "deadLettersPage", "documentsPage", "recordsPage",
                                 "accountsPage", "settingsPage"}) {
            scene.person.click(page);
            for (QWidget* control : scene.window.findChildren<QWidget*>()) {
                const bool takesFocus =
                    control->isVisible() && (control->focusPolicy() & Qt::TabFocus) && !control->focusProxy();
                if (takesFocus && QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name).isEmpty())
                    nameless << QString::fromLatin1(control->metaObject()->className()) + u' ' + control->objectName();
            }
        }
        QCOMPARE(nameless.join(u", "), QString());
    }

    void helpOpensTheWholeManual()
    {
        WindowFixture scene;
        scene.person.click("deadLettersPage");
        scene.person.press(Qt::Key_F1);
        auto* help = scene.window.findChild<ui::HelpWindow*>();
        QVERIFY(help);
        QVERIFY(help->findChild<QTextBrowser*>()->toPlainText().startsWith("Daily triage"_L1));
        QVERIFY(help->findChild<QListWidget*>()->count() > 10);

        const QRegularExpression link(uR"(\]\((?!https?:)([^)#]+))"_s);
        for (QDirIterator pages(u":/manual"_s, {u"*.md"_s}, QDir::Files, QDirIterator::Subdirectories);
             pages.hasNext();) {
            const QFileInfo page = pages.nextFileInfo();
            for (const QRegularExpressionMatch& match : link.globalMatch(QString::fromUtf8(readFile(page.filePath()))))
                QVERIFY2(QFile::exists(QDir::cleanPath(page.dir().filePath(match.captured(1)))),
                         qPrintable(page.fileName() + match.captured()));
        }
    }
};

QTEST_MAIN(TestWindow)
#include "TestWindow.moc"
