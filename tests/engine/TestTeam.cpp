#include "core/engine/team/Membership.h"
#include "core/engine/team/TeamLink.h"
#include "core/store/TeamCopy.h"
#include "tests/engine/Colleague.h"

#include <QSettings>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

QList<DeadLetterId> failOne(EngineFixture& f)
{
    f.pull({f.track(f.site.url("/missing.pdf"))});
    return f.letters();
}

} // namespace

/// The records that a team shares, and the way to its server.
class TestTeam : public QObject
{
    Q_OBJECT

private slots:
    void initTestCase() { QVERIFY2(isOnPostgres(), "Run it through tests/with_postgres.py."); }

    void deskReconnectsAndAnInterruptedCommandSaysSo()
    {
        EngineFixture f;
        f.stop();
        const DocumentId id = f.add("/a.pdf");
        f.database.dropConnections();
        must(f.desk.documents.edit({id}, {.title = u"Plan"_s}));
        const auto interrupted = [&]() -> Result<void> {
            must(f.desk.documents.edit({id}, {.title = u"Section"_s}));
            f.database.dropConnections();
            return {};
        };
        QVERIFY_THROWS_EXCEPTION(StoreError, (void)f.desk.together(interrupted));
        QCOMPARE(f.row(id).document.title, u"Plan"_s);
    }

    void firstToActWins()
    {
        EngineFixture f;
        Colleague sam(f);
        const QList<DeadLetterId> ids = failOne(f);
        must(sam.desk.triage.dismiss(ids, u"Void"_s));
        const EventId seen = f.queries.latestEvent();
        must(sam.desk.triage.assign(ids, u"sam"_s));

        TriageCommands late = f.desk.triage.asSeen({DeadLetterState::Open});
        const QString told = u"sam was first (Dismissed: Void), so the entry for missing.pdf was left as it is."_s;
        QCOMPARE(must(late.requeue(ids)).describeForestalled(), told);
        QCOMPARE(must(f.desk.triage.dismiss(ids, u"Other"_s)).describeForestalled(), told);
        QCOMPARE(late.correctUrl(ids.first(), f.site.url("/b.pdf")).error().message, told);
        QVERIFY(must(f.desk.triage.asSeen({.assignments = seen}).assign(ids, u"kim"_s)).letters.isEmpty());
        QCOMPARE(f.events(ids.first()), u"opened, dismissed, assigned"_s);
        QCOMPARE(must(sam.desk.triage.dismiss(ids, u"Again"_s)).describeForestalled(),
                 u"You had dealt with it (Dismissed: Void), so the entry for missing.pdf was left as it is."_s);

        QCOMPARE(must(f.desk.triage.asSeen({DeadLetterState::Dismissed}).requeue(ids)).letters, ids);
    }

    void undoTakesBackOnlyOnesOwn()
    {
        EngineFixture f;
        Colleague sam(f);
        const QList<DeadLetterId> ids = failOne(f);
        const Triaged snooze = must(f.desk.triage.snooze(ids, f.clock.now() + 1h));
        const Triaged dismissal = must(sam.desk.triage.dismiss(ids, u"Void"_s));
        QCOMPARE(must(f.desk.triage.undo(snooze)).forestalled.size(), 1);
        QCOMPARE(f.letters(DeadLetterState::Dismissed), ids);
        must(sam.desk.triage.undo(dismissal));
        QCOMPARE(f.letters(DeadLetterState::Snoozed), ids);

        const ActionId added = f.queries.latestAction();
        QVERIFY(sam.desk.history.undo(added).error().message.contains(u"done by controller"));
        QCOMPARE(must(f.desk.history.undo(added)).removed, 1);
    }

    void refusedCommandLeavesOwnSettingsAlone()
    {
        EngineFixture f;
        const Settings before = f.desk.settings.current();
        QVERIFY(!f.desk.together([&]() -> Result<void> {
            Settings settings = before;
            settings.proxy = {ProxyChoice::Mode::Manual, u"proxy"_s, 8080};
            must(f.desk.settings.adopt(settings));
            return Error{u"No."_s};
        }));
        QVERIFY(f.desk.settings.current() == before);
    }

    void badOwnSettingIsBlamedOnItsFile()
    {
        EngineFixture f;
        QSettings(f.folder.teamPath(), QSettings::IniFormat)
            .setValue(QString(SettingsStore::ownGroup) + "/secret-store"_L1, u"often"_s);
        try {
            f.desk.settings.current();
            QFAIL("The value was taken.");
        } catch (const StoreError& error) {
            QVERIFY(error.message().contains(uR"(team.ini, "often" is no value for secret-store)"));
            QVERIFY(!error.isDamage());
        }
    }

    void commandOnTheDatabaseThatWasGivenUpIsRefused()
    {
        EngineFixture f;
        f.stop();
        must(changeMembership(f.folder, {TeamRequest::Kind::Leave}, {}, f.clock));
        QVERIFY_THROWS_EXCEPTION(StoreError, (void)f.desk.queue.pause());
    }

    void schedulesKeepTheTeamsZone()
    {
        EngineFixture f;
        f.clock.setZone(QTimeZone("Asia/Tokyo"));
        const DocumentId id = f.add("/a.pdf", TimesOfDay{{Qt::Tuesday}, {QTime(6, 0)}});
        f.restart();
        QVERIFY(f.row(id).document.nextRunAt == FakeClock::start + 18h);
    }

    void recordsComeBackWithTheirIds()
    {
        EngineFixture f;
        const auto addAccount = [](Desk& desk, const QString& name) {
            return must(desk.accounts.save({.name = name, .baseUrl = QUrl(u"http://127.0.0.1"_s), .tokenEnv = u"T"_s}))
                .id;
        };
        const AccountId removed = addAccount(f.desk, u"Gone"_s);
        must(f.desk.accounts.remove(removed));
        const QList<DeadLetterId> ids = failOne(f);
        const QString note = u"It's \\' $1 ? \\x00 屋顶"_s;
        must(f.desk.triage.note(ids, note + QChar::Null));
        f.stop();

        must(changeMembership(f.folder, {TeamRequest::Kind::Leave}, {}, f.clock));
        ScratchDatabase other;
        must(changeMembership(f.folder, {TeamRequest::Kind::Create, other.url()}, {}, f.clock));
        Desk desk(f.folder, f.clock);
        QCOMPARE(desk.queries.events().last().note, note + QChar::ReplacementCharacter);
        QCOMPARE(desk.queries.deadLetterIds({.text = u"missing"_s}), ids);
        QVERIFY(addAccount(desk, u"New"_s) > removed);
        QVERIFY(!desk.accounts.check({.name = u"NEW"_s, .baseUrl = f.site.url(), .tokenEnv = u"T"_s}));
    }

    void copyThatDiffersIsRefused()
    {
        EngineFixture f;
        f.stop();
        Database file(f.folder.databasePath());
        Database team(f.folder.database());
        file.execute(u"INSERT INTO register_layouts VALUES ('a', 'b')"_s);
        // Stands in for a server that does not keep what it is given.
        team.execute(u"CREATE FUNCTION spoil() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN "
                     "IF to_regclass('register_layouts') IS NOT NULL THEN "
                     "INSERT INTO register_layouts VALUES ('x', 'y') ON CONFLICT DO NOTHING; END IF; END $$"_s);
        team.execute(
            u"CREATE EVENT TRIGGER spoil ON ddl_command_end WHEN TAG IN ('CREATE TABLE') EXECUTE FUNCTION spoil()"_s);
        const DocumentId id = f.add("/a.pdf");
        QString refusal;
        try {
            team.transact([&] { copyToTeam(file, team); });
        } catch (const StoreError& error) {
            refusal = error.message();
        }
        QCOMPARE(refusal, u"The copy of the table \"register_layouts\" differs from its original."_s);
        QCOMPARE(f.queries.documentIds({}), {id});
    }

    void serverBeyondLoopbackMustProveItsName_data()
    {
        QTest::addColumn<QString>("url");
        QTest::addColumn<QString>("options");
        QTest::newRow("a name") << "postgresql://a@db.example.com/p"
                                << "verify-full system.pem";
        QTest::newRow("an address") << "postgresql://a@10.0.0.5:5433/p"
                                    << "verify-full system.pem";
        QTest::newRow("a name like loopback's") << "postgresql://a@localhost.example.com/p"
                                                << "verify-full system.pem";
        QTest::newRow("by choice") << "postgresql://a@db.example.com/p?sslmode=require"
                                   << "require";
        QTest::newRow("loopback") << "postgresql://a@[::1]/p"
                                  << "prefer";
    }
    void serverBeyondLoopbackMustProveItsName()
    {
        QFETCH(QString, url);
        QTEST(TeamLink{must(parseTeamUrl(url))}.tlsOptions(u"system.pem"_s).values().join(u' '), "options");
    }

    void serversTimeIsCorrectedOnlyWhereItIsProvedWrong()
    {
        TeamSession session;
        QVERIFY(!session.now());
        const Duration askedAt = SystemClock().uptime();
        session.noteTime(FakeClock::start, askedAt);
        // An answer that was an hour on its way.
        session.noteTime(FakeClock::start - 30min, askedAt - 1h);
        QVERIFY(std::chrono::abs(session.now().value() - FakeClock::start) < 10min);
        session.noteTime(FakeClock::start - 24h, SystemClock().uptime());
        QVERIFY(session.now() < FakeClock::start - 23h);
    }
};

QTEST_GUILESS_MAIN(TestTeam)
#include "TestTeam.moc"
