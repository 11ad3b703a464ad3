#include "app/desktop/Program.h"
#include "app/desktop/StartAtLogin.h"
#include "tests/support/SlowSignIn.h"
#include "tests/ui/WindowFixture.h"

#include <QAbstractButton>
#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QSignalSpy>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// A data folder that tracks one document of a site.
struct Workstation
{
    Workstation()
    {
        QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
        site.put("/a.pdf", pdf("a", 400'000));
        must(folder.prepare());
        Desk desk(folder, clock);
        Settings settings = desk.settings.current();
        settings.proxy.mode = ProxyChoice::Mode::None;
        settings.secretStorage = SecretStorage::File;
        must(desk.settings.save(settings));
        must(desk.documents.add({.url = site.url("/a.pdf")}));
    }

    QTemporaryDir scratch;
    SystemClock clock;
    Site site{clock};
    DataFolder folder{scratch.filePath(u"data"_s)};
};

QWidget* shownDialog()
{
    const QWidgetList windows = QApplication::topLevelWidgets();
    const auto found = std::ranges::find_if(
        windows, [](const QWidget* each) { return each->isVisible() && each->inherits("QDialog"); });
    return found == windows.end() ? nullptr : *found;
}

} // namespace

class TestProgram : public QObject
{
    Q_OBJECT

private slots:
    void secondLaunchRaisesTheFirst()
    {
        const Workstation station;
        desktop::Program first({station.folder.path()});
        first.start();
        first.window()->hide();
        desktop::Program second({station.folder.path()});
        const QSignalSpy finished(&second, &desktop::Program::finished);
        second.start();
        QCOMPARE(finished.value(0), QVariantList{0});
        QVERIFY(!second.window());
        awaitOrAbort([&] { return first.window()->isVisible(); });
    }

    void aLockFromAnotherComputerDoesNotKeepItOut()
    {
        const Workstation station;
        const QString lock = station.folder.path() + "/window.lock"_L1;
        writeFile(lock, "1\npulldesk\nanother-computer\nanother-machine-id\n");
        setFileTime(lock, QDateTime::currentDateTimeUtc().addDays(-1));
        desktop::Program program({station.folder.path()});
        program.start();
        QVERIFY(program.window());
    }

    void theEndOfTheSessionIsACleanStop()
    {
        Workstation station;
        {
            desktop::Program program({station.folder.path()});
            const QSignalSpy finished(&program, &desktop::Program::finished);
            program.start();
            awaitOrAbort([&] { return QFile::exists(station.folder.defaultArchive() + "/.pulldesk/in-use.json"_L1); });
            QEvent quit(QEvent::Quit);
            QCoreApplication::sendEvent(QCoreApplication::instance(), &quit);
            awaitOrAbort([&] { return !finished.isEmpty(); });
        }
        QCOMPARE(QDir(station.folder.path()).entryList({u"*.lock"_s}), QStringList());
        QVERIFY(!QFile::exists(station.folder.defaultArchive() + "/.pulldesk/in-use.json"_L1));
    }

    void secondLaunchLeavesTheKeyboardWithAnOpenDialog()
    {
        const Workstation station;
        desktop::Program program({station.folder.path()});
        program.start();
        Person(program.window()).trigger("addLinks");
        awaitOrAbort([] { return shownDialog() && shownDialog()->isActiveWindow(); });
        QWidget other;
        other.show();
        other.activateWindow();
        awaitOrAbort([&] { return QApplication::activeWindow() == &other; });
        program.window()->bringForward();
        awaitOrAbort([&] { return QApplication::activeWindow() != &other; });
        QCOMPARE(QApplication::activeWindow(), shownDialog());
    }

    void quittingMidTransferLosesNothing()
    {
        Workstation station;
        station.site.stall();
        {
            desktop::Program program({station.folder.path()});
            const QSignalSpy finished(&program, &desktop::Program::finished);
            program.start();
            Person person(program.window());
            person.click("activityPage");
            person.trigger("pullAll");
            person.awaitRow("pulls", u"KiB of"_s);
            person.trigger("quit");
            awaitOrAbort([&] { return !finished.isEmpty(); });
        }
        QCOMPARE(Desk(station.folder, station.clock).queries.attempts({1}).last().outcome, Outcome::Interrupted);
        station.site.heal();
        desktop::Program program({station.folder.path()});
        program.start();
        Person(program.window()).awaitText("gaps", u"1 of 1"_s);
    }

    void quittingOutwaitsATokenRefresh()
    {
        Workstation station;
        Desk desk(station.folder, station.clock);
        const Account account = signInAt(station.site, desk);
        must(desk.documents.add({.url = station.site.url("/b.pdf"), .account = account.id}));
        desktop::Program program({station.folder.path()});
        std::optional<QByteArray> tokenAtEnd;
        const auto end = [&] { tokenAtEnd = tokenAtEnd.value_or(storedRefreshToken(station.folder, account)); };
        connect(&program, &desktop::Program::finished, this, end);
        connect(&program, &desktop::Program::gaveUpStopping, this, end);
        program.start();
        Person person(program.window());
        person.trigger("pullAll");
        awaitOrAbort([&] { return station.site.count("/token") == 1; });

        person.trigger("quit");
        QTimer::singleShot(stopBudget + 1s, &program, [&] { station.site.heal(); });
        awaitOrAbort([&] { return tokenAtEnd && !program.window(); });
        QCOMPARE(tokenAtEnd.value_or(QByteArray()), "successor"_ba);
    }

    void quitAsksAboutUnsavedSettingsAndClosesDialogs()
    {
        const Workstation station;
        desktop::Program program({station.folder.path()});
        const QSignalSpy finished(&program, &desktop::Program::finished);
        program.start();
        Person person(program.window());
        person.click("settingsPage");
        person.click("policies");
        person.awaitText("maxAttempts", u"5"_s);
        person.type("maxAttempts", u"3"_s);
        person.trigger("quit");
        person.click("cancel");
        QVERIFY(program.window()->isVisible());
        person.click("revert");

        QApplication::clipboard()->setText(station.site.url("/b.pdf").toString());
        person.trigger("paste");
        person.awaitText("summary", u"1 to add"_s);
        person.type("project", u"Half typed"_s);
        QAction* quit = program.window()->windowActions().quit;
        quit->trigger();
        quit->trigger();
        person.click("cancel");
        QCOMPARE(person.find<QComboBox>("project")->currentText(), u"Half typed");
        quit->trigger();
        person.click("submit");
        awaitOrAbort([&] { return !finished.isEmpty(); });
    }

    void quittingCanSaveTheSettings()
    {
        const Workstation station;
        desktop::Program program({station.folder.path()});
        const QSignalSpy finished(&program, &desktop::Program::finished);
        program.start();
        Person person(program.window());
        person.click("settingsPage");
        person.awaitText("nameTemplate", u"{number}"_s);
        person.type("nameTemplate", u"{project} {number}"_s);
        person.trigger("quit");
        person.click("submit");
        awaitOrAbort([&] { return !finished.isEmpty(); });
        QCOMPARE(Desk(station.folder, station.clock).settings.current().nameTemplate, u"{project} {number}");
    }

    void closingWithNoTraySaysThatPullsStop()
    {
        if (ui::Tray::isAvailable())
            QSKIP("This desktop has a notification area.");
        const Workstation station;
        desktop::Program program({station.folder.path()});
        const QSignalSpy finished(&program, &desktop::Program::finished);
        program.start();
        Person person(program.window());
        person.click("settingsPage");
        person.awaitText("nameTemplate", u"{number}"_s);
        person.type("nameTemplate", u"{title}"_s);
        program.window()->close();
        person.click("discard");
        QCOMPARE(person.front()->windowTitle(), u"Quit, and stop pulling?");
        person.click("cancel");
        QVERIFY(program.window()->isVisible());

        program.window()->close();
        person.click("minimise");
        QVERIFY(program.window()->isMinimized() && finished.isEmpty());

        program.window()->bringForward();
        program.window()->close();
        person.click("submit");
        awaitOrAbort([&] { return !finished.isEmpty(); });
    }

    void offersABackupForADamagedDatabase()
    {
        const Workstation station;
        must(station.folder.backUpDaily(FakeClock::start));
        writeFile(station.folder.databasePath(), QByteArray(8192, 'x'));
        desktop::Program program({station.folder.path()});
        program.start();
        QVERIFY(!program.window());
        QVERIFY(shownDialog());
        QCOMPARE(readFile(station.folder.databasePath()), QByteArray(8192, 'x'));
        Person(shownDialog()).click("submit");
        QVERIFY(program.window());
        Person(program.window()).awaitText("gaps", u"0 of 1"_s);
    }

    void backsUpAndRestores()
    {
        const Workstation station;
        const QString backup = station.scratch.filePath(u"monday.db"_s);
        desktop::Program program({station.folder.path()});
        program.start();
        const QPointer before = program.window();
        Person person(before);
        person.trigger("backUp");
        person.pickFile(backup);
        person.awaitText("toast", u"backup is written"_s);
        must(Desk(station.folder, station.clock).documents.add({.url = station.site.url("/b.pdf")}));
        person.awaitText("gaps", u"0 of 2"_s);
        person.trigger("restoreBackup");
        person.pickFile(backup);
        person.click("submit");
        awaitOrAbort([&] { return !before && program.window(); });
        Person(program.window()).awaitText("gaps", u"0 of 1"_s);
    }

    void demoIsMarkedAndShowsItsTroubles()
    {
        desktop::Program program({.demo = true});
        program.start();
        Person person(program.window());
        QVERIFY(person.sees("demoTag"));
        person.click("deadLettersPage");
        awaitOrAbort([&] { return person.rows("groups").size() > 4; });
        person.clickRow("groups", u"Not found"_s);
        person.click("requeue");
        person.awaitText("toast", u"recovered"_s);
        QVERIFY(!person.read("toast").startsWith(u'0'));
    }

#ifdef Q_OS_LINUX
    void welcomePageOffersStartAtLogin()
    {
        const QTemporaryDir scratch;
        qputenv("XDG_CONFIG_HOME", scratch.path().toUtf8());
        desktop::Program program({scratch.filePath(u"data"_s)});
        program.start();
        Person person(program.window());
        person.awaitText("archiveOutcome", u"colleagues do not see"_s);
        person.click("startAtLogin");
        QVERIFY(desktop::startsAtLogin());
        person.click("settingsPage");
        QVERIFY(person.find<QAbstractButton>("startAtLogin")->isChecked());
    }

    void startsAtLoginIfAsked()
    {
        const Workstation station;
        qputenv("XDG_CONFIG_HOME", station.scratch.path().toUtf8());
        const QString entry = station.scratch.filePath(u"autostart/org.pulldesk.Pulldesk.desktop"_s);
        desktop::Program program({station.folder.path()});
        program.start();
        Person person(program.window());
        person.click("settingsPage");
        person.click("startAtLogin");
        QVERIFY(readFile(entry).contains("--minimized --data-dir \"" + station.folder.path().toUtf8()));
        person.click("startAtLogin");
        QVERIFY(!QFile::exists(entry));
        must(desktop::setStartsAtLogin(true, u"/srv/50% \"$off\""_s));
        QVERIFY(readFile(entry).contains(R"("/srv/50%% \\"\\$off\\"")"));
        QVERIFY(desktop::startsAtLogin());
        writeFile(entry, readFile(entry) + "Hidden=true\n");
        QVERIFY(!desktop::startsAtLogin());
    }
#endif
};

QTEST_MAIN(TestProgram)
#include "TestProgram.moc"
