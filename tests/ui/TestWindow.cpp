#include "tests/ui/WindowFixture.h"
#include "ui/shell/StatusLine.h"

#include <QApplication>
#include <QHeaderView>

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
        person.awaitRow("coverage", u"Clinic | 2 of 5"_s);
        person.awaitRow("coverage", u"1 failed, 1 dismissed, 1 not checked"_s);
        QCOMPARE(person.read("needs"), u"1");
        QCOMPARE(person.read("news"), u"2 arrivals");
        person.clickRow("coverage", u"Clinic"_s);
        person.awaitRows("projectGaps", 3);
        person.clickRow("types", u"RFIs"_s);
        person.awaitRows("documents", 3);
        person.click("arrivalsPage");
        person.click("activityPage");

        scene.clock.leap(2h);
        scene.site.put("/a2.pdf", pdf("revised"));
        scene.pullAll();
        person.click("overviewPage");
        person.awaitText("newsDetail", u"0 new, 1 revised"_s);
        QCOMPARE(person.read("news"), u"1 arrival");
        person.click("newsButton");
        person.awaitRows("arrivals", 1);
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
        scene.person.find<ui::RowTable>("documents")->horizontalHeader()->resizeSection(1, 60);
        scene.window.close();

        ui::Workspace later(scene.backend);
        ui::MainWindow window(later);
        window.show();
        Person person(&window);
        person.click("documentsPage");
        QCOMPARE(later.theme(), ui::ThemeChoice::Dark);
        QCOMPARE(window.height(), scene.window.height());
        QVERIFY(qAbs(person.find<ui::RowTable>("documents")->columnWidth(1) - 60) < 8);
    }

    void everyControlHasAnAccessibleName()
    {
        WindowFixture scene;
        scene.track("a", 1);
        scene.pullAll();
        QStringList nameless;
        for (const char* page : {"overviewPage", "activityPage", "deadLettersPage", "documentsPage", "logsPage",
                                 "arrivalsPage", "asOfPage", "accountsPage", "settingsPage"}) {
            scene.person.click(page);
            nameless << scene.person.namelessControls();
        }
        QCOMPARE(nameless.join(u", "), QString());
    }
};

QTEST_MAIN(TestWindow)
#include "TestWindow.moc"
