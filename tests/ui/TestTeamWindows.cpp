#include "app/desktop/Program.h"
#include "core/engine/team/Membership.h"
#include "tests/ui/WindowFixture.h"
#include "ui/common/TypedText.h"
#include "ui/settings/TeamPane.h"

#include <QAbstractButton>
#include <QSignalSpy>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

void keepToLoopback(const DataFolder& folder, const Clock& clock)
{
    Desk desk(folder, clock);
    Settings settings = desk.settings.current();
    settings.proxy.mode = ProxyChoice::Mode::None;
    settings.secretStorage = SecretStorage::File;
    must(desk.settings.save(settings));
}

/// Alex has created the team and pulls for it, and Sam has joined. Both look at its three dead letters.
struct TwoWindows
{
    TwoWindows()
    {
        alex.track("a", 3);
        alex.pullAll();
        for (Person* person : {&alex.person, &sam.person}) {
            person->click("deadLettersPage");
            person->awaitRows("deadLetters", 3);
        }
    }

    DataFolder create(const QString& path, const Clock& clock)
    {
        qputenv("USERNAME", "alex");
        DataFolder folder = database.makeFolder(path);
        keepToLoopback(folder, clock);
        return folder;
    }

    DataFolder join(const QString& path, const Clock& clock)
    {
        alex.person.awaitText("nextCheck", u"This workstation pulls"_s);
        qputenv("USERNAME", "sam");
        DataFolder folder(path);
        must(changeMembership(folder, {.url = database.url()}, {}, clock));
        keepToLoopback(folder, clock);
        return folder;
    }

    void allowConnections(bool allowed) const
    {
        database.administer(u"ALTER DATABASE %1 ALLOW_CONNECTIONS %2"_s.arg(database.name()).arg(int(allowed)));
    }

    ScratchDatabase database;
    WindowFixture alex{[this](const QString& path, LeapingClock& clock) { return create(path, clock); }};
    WindowFixture sam{[this](const QString& path, LeapingClock& clock) { return join(path, clock); }};
};

/// The program's window, which it replaces as it joins or leaves.
Person atWindowOf(const desktop::Program& program, const QString& toast)
{
    awaitOrAbort([&] {
        return program.window() && program.window()->isVisible()
               && Person(program.window()).read("toast").contains(toast);
    });
    return Person(program.window());
}

void quit(desktop::Program& program)
{
    const QSignalSpy finished(&program, &desktop::Program::finished);
    Person(program.window()).trigger("quit");
    awaitOrAbort([&] { return !finished.isEmpty(); });
}

} // namespace

class TestTeamWindows : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { QVERIFY2(isOnPostgres(), "Run it through tests/with_postgres.py."); }

    void twoWindowsTriageOneQueue()
    {
        TwoWindows team;
        Person& alex = team.alex.person;
        Person& sam = team.sam.person;
        sam.awaitText("nextCheck", u"alex on"_s);

        sam.clickRow("deadLetters", u"a001"_s);
        sam.trigger("note");
        sam.type("noteText", u"Asked the architect"_s);
        sam.click("submit");
        sam.awaitText("toast", u"Added the note"_s);
        sam.trigger("assign");
        sam.click("submit");
        sam.awaitText("toast", u"to sam"_s);
        alex.clickRow("deadLetters", u"a001"_s);
        alex.awaitText("deadLetterDetail", u"Asked the architect"_s);
        alex.awaitText("deadLetterDetail", u"To sam."_s);

        team.alex.site.put("/a1.pdf", pdf("a1"));
        sam.click("requeue");
        sam.awaitText("toast", u"1 recovered"_s);
        alex.awaitRows("deadLetters", 2);

        alex.clickRow("deadLetters", u"a002"_s);
        alex.click("dismiss");
        alex.type("reason", u"Void"_s);
        alex.click("submit");
        alex.awaitText("toast", u"Dismissed 1"_s);
        sam.awaitRows("deadLetters", 1);
        QVERIFY(!team.sam.window.findChild<QAction*>(u"undo"_s)->isEnabled());
        alex.trigger("undo");
        sam.awaitRows("deadLetters", 2);
    }

    void secondToActIsToldWhoWasFirst()
    {
        TwoWindows team;
        Person& alex = team.alex.person;
        Person& sam = team.sam.person;
        must(team.alex.desk.queue.pause());
        alex.clickRow("deadLetters", u"a001"_s);
        alex.awaitText("requeue", u"Re-enqueue 1"_s);
        auto* alexRequeues = alex.find<QAbstractButton>("requeue");
        sam.clickRow("deadLetters", u"a001"_s);
        sam.awaitText("dismiss", u"Dismiss 1"_s);
        sam.click("dismiss");
        sam.type("reason", u"Void"_s);

        QTest::mouseClick(alexRequeues, Qt::LeftButton);
        awaitOrAbort([&] { return team.alex.letters(DeadLetterState::Requeued) == 1; });
        sam.click("submit");
        sam.awaitText("toast", u"alex was first (Re-enqueued)"_s);
        QCOMPARE(team.alex.letters(DeadLetterState::Dismissed), 0);
    }

    void savingSettingsKeepsWhatAColleagueHasChanged()
    {
        TwoWindows team;
        team.sam.person.click("settingsPage");
        team.sam.person.awaitAnswers();
        team.sam.person.type("nameTemplate", u"{number}"_s);
        Settings settings = team.alex.desk.settings.current();
        settings.maxParallel = 3;
        must(team.alex.desk.settings.save(settings));
        team.sam.person.click("save");
        team.sam.person.awaitText("toast", u"Saved"_s);
        settings.nameTemplate = u"{number}"_s;
        QVERIFY(team.alex.desk.settings.current() == settings);
    }

    void windowThatStandsBySaysWhoBacksUp()
    {
        TwoWindows team;
        team.sam.person.click("settingsPage");
        team.sam.person.awaitText("latestBackup", u"The workstation that pulls"_s);
    }

    void documentTurnsOverdueWithoutAWrite()
    {
        TwoWindows team;
        team.alex.site.put("/a1.pdf", pdf("a1"));
        must(team.alex.desk.documents.edit({DocumentId{1}}, {.schedule = Every{1h}}));
        team.alex.pullAll();
        // The puller's clock does not leap, so it writes nothing.
        team.sam.person.click("documentsPage");
        team.sam.person.awaitRow("documents", u"Current"_s);
        team.sam.person.awaitAnswers();

        team.sam.clock.leap(2h);
        team.sam.person.awaitRow("documents", u"Overdue"_s);
    }

    void progressShowsInTheWindowThatStandsBy()
    {
        TwoWindows team;
        team.alex.site.put("/a1.pdf", pdf("a1", 400'000));
        team.alex.site.stall("/a1");
        QList<TransferProgress> seen;
        connect(&team.sam.backend, &ui::Backend::progressed, &team.sam,
                [&](const QList<TransferProgress>& transfers) { seen = transfers; });
        must(team.sam.desk.queue.pull({DocumentId{1}}));
        awaitOrAbort([&] { return seen.value(0).received > 0; });
        QCOMPARE(seen.first().total, team.alex.site.content("/a1.pdf").size());
        team.alex.site.heal();
        awaitOrAbort([&] { return seen.isEmpty(); });
    }

    void lostServerIsABannerUntilItIsBack()
    {
        TwoWindows team;
        Person& sam = team.sam.person;
        sam.clickRow("deadLetters", u"a001"_s);
        sam.click("dismiss");
        sam.type("reason", u"Void"_s);
        team.allowConnections(false);
        team.database.dropConnections();
        sam.click("submit");
        sam.awaitText("error", u"nothing can be read or saved"_s);

        team.allowConnections(true);
        sam.click("submit");
        team.alex.person.awaitRows("deadLetters", 2);
        QCOMPARE(team.alex.letters(DeadLetterState::Dismissed), 1);

        team.allowConnections(false);
        team.database.dropConnections();
        sam.awaitText("trouble", u"cannot be reached"_s);
        QVERIFY(!sam.sees("nextCheck"));
        sam.click("mendTeamAddress");
        sam.awaitText("teamUrl", team.database.name());
        QCOMPARE(sam.find("teamPassword")->window()->focusWidget(), sam.find("teamPassword"));
        sam.click("cancel");
        // The rows of the last list must not pass for those of another.
        sam.type("search", u"a003"_s);
        sam.awaitRows("deadLetters", 0);
        sam.awaitText("deadLetterDetail", u"How to work"_s);
        QVERIFY(!sam.read("deadLetterDetail").contains("shown"_L1));
        team.allowConnections(true);
        sam.awaitRows("deadLetters", 1);
        awaitOrAbort([&] { return !sam.sees("trouble") && !team.alex.person.sees("trouble"); });
        sam.awaitText("nextCheck", u"pulls for the team"_s);
    }

    void welcomeOffersToJoin()
    {
        const QTemporaryDir scratch;
        desktop::Program newcomer({scratch.filePath(u"data"_s)});
        newcomer.start();
        Person person(newcomer.window());
        awaitOrAbort([&] { return person.sees("welcomeJoinTeam"); });
        person.click("welcomeJoinTeam");
        QVERIFY(person.sees("teamArchive"));
        person.click("cancel");
        quit(newcomer);
    }

    void changeThatFailsLateKeepsWhatWasTyped()
    {
        const QTemporaryDir scratch;
        ScratchDatabase database;
        const DataFolder folder(scratch.filePath(u"data"_s));
        must(folder.prepare());
        keepToLoopback(folder, SystemClock());
        desktop::Program program({folder.path()});
        program.start();
        Person person(program.window());
        person.click("settingsPage");
        person.click("createTeam");
        person.type("teamUrl", database.url().toString());
        person.type("teamPassword", u"Girder"_s);
        // The check passes, and another program fills the database before the copy begins.
        connect(program.window()->findChild<ui::TeamPane*>(), &QObject::destroyed, this,
                [&] { database.makeFolder(scratch.filePath(u"rival"_s)); });
        const QPointer before = program.window();
        person.click("submit");
        awaitOrAbort([&] { return !before && program.window(); });

        person = Person(program.window());
        person.awaitText("error", u"has a team already"_s);
        QCOMPARE(person.read("teamUrl"), database.url().toString());
        QCOMPARE(person.find<QLineEdit>("teamPassword")->text(), u"Girder"_s);
        QVERIFY(ui::holdsTypedText(person.find("teamUrl")->window()));
        person.click("cancel");
        quit(program);
    }

    void settingsCreateJoinAndLeave()
    {
        const QTemporaryDir scratch;
        ScratchDatabase database;
        const SystemClock clock;
        const DataFolder first(scratch.filePath(u"first"_s));
        const DataFolder second(scratch.filePath(u"second"_s));
        for (const DataFolder& folder : {first, second}) {
            must(folder.prepare());
            keepToLoopback(folder, clock);
            must(Desk(folder, clock)
                     .documents.add({.url = QUrl("http://127.0.0.1:9/"_L1 + QDir(folder.path()).dirName()),
                                     .schedule = Manual{}}));
        }
        const auto openSettings = [](desktop::Program& program) {
            program.start();
            Person person(program.window());
            person.click("settingsPage");
            return person;
        };

        desktop::Program founder({first.path()});
        Person person = openSettings(founder);
        person.click("createTeam");
        person.type("teamUrl", u"postgresql://alex:secret@127.0.0.1/pulldesk"_s);
        person.click("submit");
        person.awaitText("error", u"Leave the password out"_s);
        person.type("teamUrl", database.url().toString());
        person.click("submit");
        atWindowOf(founder, u"is in the team"_s).awaitText("teamMembers", u"pulling, this workstation"_s);
        quit(founder);

        desktop::Program joiner({second.path()});
        person = openSettings(joiner);
        person.click("joinTeam");
        person.type("teamUrl", database.url().toString());
        person.click("submit");
        person.awaitText("error", u"documents of its own"_s);
        person.find<QAbstractButton>("setAside")->click();
        person.click("submit");
        person = atWindowOf(joiner, u"is in the team"_s);
        awaitOrAbort([&] { return !person.find("leaveTeam")->visibleRegion().isEmpty(); });
        person.awaitText("teamMembers", u"not running"_s);

        person.click("leaveTeam");
        person.click("submit");
        person = atWindowOf(joiner, u"has left the team"_s);
        QVERIFY(person.sees("createTeam"));

        person.click("overviewPage");
        person.awaitText("holdReason", u"stays with the team"_s);
        person.click("resumeHold");
        QCOMPARE(person.read("submit"), u"Take over"_s);
        QVERIFY(Desk(second, clock).queries.archive().belongsToOthers());
        person.click("submit");
        awaitOrAbort([&] { return !Desk(second, clock).queries.archive().belongsToOthers(); });
        quit(joiner);
        QCOMPARE(Desk(second, clock).queries.document(DocumentId{1}).value().url.path(), u"/first"_s);
        QCOMPARE(QDir(second.path()).entryList({u"replaced-*.db"_s}).size(), 1);
    }
};

QTEST_MAIN(TestTeamWindows)
#include "TestTeamWindows.moc"
