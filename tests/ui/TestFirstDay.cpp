#include "tests/ui/WindowFixture.h"
#include "ui/shell/HelpWindow.h"

#include <QAccessible>
#include <QApplication>
#include <QClipboard>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

QString archiveOf(WindowFixture& scene)
{
    return scene.desk.settings.current().archiveDir;
}

void awaitNoDialog(WindowFixture& scene)
{
    awaitOrAbort([&] { return scene.person.front() == &scene.window; });
}

void editSettings(WindowFixture& scene, const QString& archive)
{
    scene.person.click("settingsPage");
    scene.person.awaitText("nameTemplate", u"{number}"_s);
    scene.person.type("archive", archive);
}

/// What is wrong with a window for a small screen, or for someone who cannot see it.
QStringList faultsOf(const QWidget* window)
{
    // The task bar and the title bar take the rest of 1366x768.
    constexpr QSize room(1350, 690);
    QStringList faults;
    if (window->isWindow() && window->size().boundedTo(room) != window->size())
        faults << u"too large"_s;
    for (QWidget* control : window->findChildren<QWidget*>()) {
        const bool takesFocus =
            control->isVisible() && (control->focusPolicy() & Qt::TabFocus) && !control->focusProxy();
        if (takesFocus && QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name).isEmpty())
            faults << QString::fromLatin1(control->metaObject()->className()) + u' ' + control->objectName();
    }
    return faults;
}

} // namespace

class TestFirstDay : public QObject
{
    Q_OBJECT

private slots:
    void folderTypedOnTheWelcomePageGetsTheFirstPull()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.site.put("/a.pdf", pdf("a"));
        person.awaitText("archive", u"archive"_s);
        person.type("archive", scene.scratchPath(u"share"_s));
        person.click("addLinks");
        person.type("links", scene.site.url("/a.pdf").toString());
        person.click("submit");
        awaitOrAbort([&] { return scene.desk.queries.hasRevisions(); });
        const QString path = scene.desk.queries.revisions().first().path;
        QCOMPARE(readFile(scene.scratchPath("share/"_L1 + path)), pdf("a"));
    }

    void folderChosenOnTheWelcomePageIsInForceAtOnce()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const QString share = scene.scratchPath(u"share"_s);
        QVERIFY(QDir().mkdir(share));
        person.click("browse");
        person.pickFile(share);
        awaitOrAbort([&] { return archiveOf(scene) == share; });

        person.type("archive", scene.scratchPath(u"other\n"_s));
        awaitOrAbort([&] { return archiveOf(scene) == scene.scratchPath(u"other"_s); });
        person.awaitText("archiveOutcome", u"Files go here"_s);
    }

    void welcomePageGoesOnOnlyWithAFolderThatWorks()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const QString before = archiveOf(scene);
        person.awaitText("archive", u"archive"_s);
        person.type("archive", u"Projects"_s);
        person.click("addAccount");
        person.awaitText("submit", u"Correct it"_s);
        QVERIFY(!person.sees("cancel"));
        person.click("submit");
        person.awaitText("archiveOutcome", u"whole path"_s);
        QCOMPARE(person.read("archive"), u"Projects");

        writeFile(scene.scratchPath(u"file"_s), "in the way");
        person.type("archive", scene.scratchPath(u"file/share"_s));
        person.click("addAccount");
        person.click("discard");
        person.awaitText("stepTitle", u"Vendor"_s);
        QCOMPARE(archiveOf(scene), before);
    }

    void leavingSettingsAsksAboutEdits()
    {
        WindowFixture scene;
        Person& person = scene.person;
        const QString before = archiveOf(scene);
        const QString share = scene.scratchPath(u"share"_s);
        editSettings(scene, share);
        person.click("documentsPage");
        person.click("cancel");
        QCOMPARE(person.read("archive"), share);
        QVERIFY(scene.window.findChild<QAction*>(u"settingsPage"_s)->isChecked());

        person.trigger("find");
        person.click("discard");
        QVERIFY(person.find("search"));
        person.click("settingsPage");
        person.awaitText("archive", QDir::toNativeSeparators(before));

        person.type("archive", u"nowhere"_s);
        person.click("documentsPage");
        person.click("submit");
        person.awaitText("toast", u"whole path"_s);
        QCOMPARE(person.read("archive"), u"nowhere");

        person.type("archive", share);
        person.click("documentsPage");
        person.click("submit");
        QVERIFY(person.find("documents"));
        QCOMPARE(archiveOf(scene), share);
    }

    void pullWaitsForUnsavedSettings()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.site.put("/a1.pdf", pdf("a"));
        scene.track("a", 1);
        editSettings(scene, scene.scratchPath(u"share"_s));
        person.press(Qt::Key_F5);
        person.find("discard");
        QVERIFY(scene.desk.queries.pullIds().isEmpty() && scene.site.requests().isEmpty());
        person.click("submit");
        person.awaitText("toast", u"1 stored"_s);
        QVERIFY(QFile::exists(scene.scratchPath("share/"_L1 + scene.desk.queries.revisions().first().path)));
    }

    void invalidPolicyIsNotSavedOnLeaving()
    {
        WindowFixture scene;
        Person& person = scene.person;
        editSettings(scene, scene.scratchPath(u"share"_s));
        person.click("policies");
        person.type("maxAttempts", u"11"_s);
        person.click("policies");
        QCOMPARE(person.read("unsaved"), u"A retry policy is not valid");
        person.click("documentsPage");
        person.awaitText("error", u"not valid"_s);
        person.press(Qt::Key_Return);
        awaitNoDialog(scene);
        QCOMPARE(person.read("archive"), scene.scratchPath(u"share"_s));
    }

    void escapeAndClosingAskBeforeDroppingTypedText()
    {
        WindowFixture scene;
        Person& person = scene.person;
        person.trigger("addLinks");
        person.find("links");
        person.press(Qt::Key_Escape);
        awaitNoDialog(scene);

        person.trigger("addLinks");
        person.type("links", u"half a link"_s);
        person.press(Qt::Key_Escape);
        person.awaitText("cancel", u"Keep editing"_s);
        person.press(Qt::Key_Return);
        QCOMPARE(person.find("links")->property("plainText"), u"half a link"_s);

        QVERIFY(!person.front()->close());
        person.awaitText("submit", u"Discard"_s);
        person.click("submit");
        awaitNoDialog(scene);

        person.trigger("expect");
        person.type("number", u"A-101"_s);
        person.click("cancel");
        awaitNoDialog(scene);
        QVERIFY(!scene.desk.queries.hasDocuments());
    }

    void textThatADialogOpensWithIsNotTyped()
    {
        WindowFixture scene;
        scene.track("a", 1);
        must(scene.desk.projects.edit(u"Clinic"_s, {.contacts = {{u"Architect"_s, u"a@example.com"_s}}}));
        scene.person.click("documentsPage");
        scene.person.clickRow("projects", u"Clinic"_s);
        scene.person.trigger("editProject");
        scene.person.find("contacts");
        scene.person.press(Qt::Key_Escape);
        QCOMPARE(scene.person.front(), &scene.window);
    }

    void bannerNamesTheProjectsThatAreHeld()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.site.setFault([](const demo::Request&) { return retryAfter(429, 1h); });
        scene.track("a", 1, u"Tower <b>"_s);
        scene.track("b", 1, u"Clinic"_s);
        const Site other(scene.clock);
        must(scene.desk.documents.add({.url = other.url("/c.pdf"), .project = u"Depot"_s}));
        person.click("activityPage");
        person.trigger("pullAll");
        person.awaitText("holdSubject", u"On hold"_s);
        QCOMPARE(person.read("holdSubject"), u"On hold: Clinic, Tower <b>");

        for (const char* project : {"c", "d", "e"})
            must(scene.desk.queue.pull(scene.track(project, 1, QString::fromLatin1(project))));
        person.awaitText("holdSubject", u"On hold: c, Clinic, d and 2 more"_s);

        must(scene.desk.queue.cancel(scene.desk.queries.pullIds()));
        QCOMPARE(scene.desk.queries.held().first().projects.size(), 5);
    }

    void pagesAndDialogsFitAndHaveNames()
    {
        WindowFixture scene;
        Person& person = scene.person;
        QCOMPARE(faultsOf(person.find("welcome")), QStringList());
        person.click("settingsPage");
        person.choose("proxyMode", u"Manual"_s);
        person.click("limits");
        person.click("policies");
        QCOMPARE(faultsOf(scene.window.centralWidget()), QStringList());
        person.click("revert");

        QGuiApplication::clipboard()->setText(u"Number\tDrawn by\tLink\nA-1\tKT\tsee mail\nA-2\tKT\t"_s
                                              + scene.site.url("/a.pdf").toString());
        person.trigger("paste");
        person.awaitText("summary", u"1 to add"_s);
        person.choose("scheduleKind", u"times of day"_s);
        QCOMPARE(faultsOf(person.front()), QStringList());
        person.click("cancel");

        person.trigger("addAccount");
        person.click("bluebeam");
        for (const char* step : {"submit", "submit", "signIn", "submit", "tickAll", "submit"}) {
            person.click(step);
            person.awaitAnswers();
            QCOMPARE(faultsOf(person.front()), QStringList());
        }
        person.click("cancel");

        scene.person.trigger("manual");
        Person reader(scene.window.findChild<ui::HelpWindow*>());
        reader.type("search", u"proxy"_s);
        QCOMPARE(faultsOf(reader.front()), QStringList());
    }
};

QTEST_MAIN(TestFirstDay)
#include "TestFirstDay.moc"
