#include "core/domain/FileAge.h"
#include "core/store/Database.h"
#include "core/store/Schema.h"
#include "tests/support/EngineFixture.h"

#include <QLockFile>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// A data folder with one document, which nothing has open.
struct ClosedFolder
{
    ClosedFolder()
    {
        must(folder.prepare());
        add(u"first"_s);
    }

    void add(const QString& title) const
    {
        must(Desk(folder, clock).documents.add({.url = QUrl("http://127.0.0.1/"_L1 + title), .title = title}));
    }
    qsizetype documentCount() const { return Desk(folder, clock).queries.documentIds({}).size(); }

    QTemporaryDir scratch;
    FakeClock clock;
    DataFolder folder{scratch.path()};
    QString path = folder.databasePath();
};

QList<Migration> migrationsAnd(std::initializer_list<Migration> more)
{
    return QList<Migration>(migrations().begin(), migrations().end()) + QList<Migration>(more);
}

qsizetype versionOf(Database& database)
{
    return database.query(u"PRAGMA user_version"_s).one<qsizetype>();
}

DocumentId addTitled(EngineFixture& f, const QString& title, const QString& project = u"Clinic"_s,
                     DocumentType type = DocumentType::Rfi)
{
    const QUrl url = f.site.url("/" + QByteArray::number(f.queries.documentIds({}).size()) + ".pdf");
    return must(f.desk.documents.add({.url = url, .type = type, .project = project, .title = title})).document.id;
}

} // namespace

class TestStores : public QObject
{
    Q_OBJECT

private slots:
    void migrationKeepsWhatIsThereAndRunsOnce()
    {
        const ClosedFolder closed;
        Database database(closed.path);
        const auto steps = migrationsAnd({"ALTER TABLE documents ADD COLUMN trade TEXT\n\n"
                                          "UPDATE documents SET trade = title || ' trade'"});
        migrate(database, steps);
        migrate(database, steps);
        QCOMPARE(versionOf(database), steps.size());
        QCOMPARE(database.query(u"SELECT trade FROM documents"_s).all<QString>(), {u"first trade"_s});
    }

    void failingMigrationChangesNothing()
    {
        const ClosedFolder closed;
        Database database(closed.path);
        const auto steps = migrationsAnd({"DELETE FROM documents", "DROP TABLE holds\n\nDROP TABLE no_such_table"});
        QVERIFY_THROWS_EXCEPTION(StoreError, migrate(database, steps));
        QCOMPARE(versionOf(database), std::ssize(migrations()));
        QCOMPARE(closed.documentCount(), 1);
        QVERIFY(HoldStore(database).all().isEmpty());
    }

    void unsoundDatabaseIsRefusedAndLeftUntouched_data()
    {
        using Kind = DatabaseProblem::Kind;
        QTest::addColumn<Kind>("kind");
        QTest::addColumn<QByteArray>("bytes");
        const auto after = [](const QString& sql) {
            const ClosedFolder closed;
            Database(closed.path).execute(sql);
            return readFile(closed.path);
        };
        const QByteArray sound = readFile(ClosedFolder().path);
        QTest::newRow("newer") << Kind::TooNew << after(u"PRAGMA user_version = 999"_s);
        QTest::newRow("another program's") << Kind::Damaged << after(u"PRAGMA application_id = 7"_s);
        QTest::newRow("no database") << Kind::Damaged << QByteArray("Number,Title\n").repeated(500);
        QTest::newRow("cut short") << Kind::Damaged << sound.left(sound.size() / 2);
        QTest::newRow("overwritten inside")
            << Kind::Damaged << QByteArray(sound).replace(8192, 8192, QByteArray(8192, 'x'));
        QTest::newRow("emptied") << Kind::Damaged << QByteArray();
    }
    void unsoundDatabaseIsRefusedAndLeftUntouched()
    {
        QFETCH(QByteArray, bytes);
        const ClosedFolder closed;
        must(closed.folder.backUpDaily(FakeClock::start - 24h));
        QFile::remove(closed.path + "-wal"_L1);
        writeFile(closed.path, bytes);

        const auto prepared = closed.folder.prepare();
        QVERIFY(!prepared);
        QTEST(prepared.error().kind, "kind");
        QVERIFY(prepared.error().message.contains(QDir::toNativeSeparators(closed.path)));
        QVERIFY(readFile(closed.path) == bytes);
    }

    void keepsSevenDailyBackups()
    {
        EngineFixture f;
        for (int day = 0; day < 9; ++day) {
            f.stop(); // It waits for the day's backup.
            f.advance(24h);
            f.restart();
        }
        f.stop();
        const QStringList backups = f.folder.backups();
        QCOMPARE(backups.size(), 7);
        QCOMPARE(QFileInfo(backups.first()).fileName(), u"pulldesk-2026-03-11.db"_s);
        QCOMPARE(QFileInfo(backups.last()).fileName(), u"pulldesk-2026-03-05.db"_s);
    }

    void backupReplacesADamagedDatabaseWhichIsKept()
    {
        const ClosedFolder closed;
        must(closed.folder.backUpDaily(FakeClock::start - 24h));
        closed.add(u"second"_s);
        const QByteArray damaged(9000, 'x');
        writeFile(closed.path, damaged);
        QVERIFY(!closed.folder.backUpDaily(FakeClock::start));
        QCOMPARE(closed.folder.backups().size(), 1);
        QVERIFY(!closed.folder.restore(closed.path));

        FolderLock engineLock = std::move(*closed.folder.lockEngine());
        QVERIFY(!closed.folder.restore(closed.folder.backups().first()));
        engineLock.reset();
        QVERIFY(readFile(must(closed.folder.restore(closed.folder.backups().first()))) == damaged);
        QVERIFY(closed.folder.prepare());
        QCOMPARE(closed.documentCount(), 1);
    }

    void workingFileThatHasJustGoneIsNotAbandoned()
    {
        const QTemporaryDir scratch;
        const QString journal = scratch.filePath(u"journal"_s);
        QVERIFY(!isAbandoned(QFileInfo(journal)));
        writeFile(journal, "x");
        QVERIFY(!isAbandoned(QFileInfo(journal)));
        setFileTime(journal, QDateTime::currentDateTimeUtc().addDays(-2));
        QVERIFY(isAbandoned(QFileInfo(journal)));
    }

    void restoreSaysWhatIsWrongWithAFile_data()
    {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("message");
        const ClosedFolder foreign;
        const QByteArray sound = readFile(foreign.path);
        Database(foreign.path).execute(u"PRAGMA application_id = 7"_s);
        const QString noBackup = u"%1 is not a Pulldesk backup."_s;
        QTest::newRow("empty") << QByteArray() << noBackup;
        QTest::newRow("a short text") << QByteArray("Keep me") << noBackup;
        QTest::newRow("a register") << QByteArray("Number,Title\n").repeated(500) << noBackup;
        QTest::newRow("another program's database") << readFile(foreign.path) << noBackup;
        QTest::newRow("cut short") << sound.left(sound.size() / 2)
                                   << u"The backup %1 is damaged. Try an earlier one."_s;
    }
    void restoreSaysWhatIsWrongWithAFile()
    {
        QFETCH(QByteArray, bytes);
        QFETCH(QString, message);
        const ClosedFolder closed;
        const QString path = closed.scratch.filePath(u"given.db"_s);
        writeFile(path, bytes);
        const auto restored = closed.folder.restore(path);
        QVERIFY(!restored);
        QCOMPARE(restored.error().message, message.arg(QDir::toNativeSeparators(path)));
        QCOMPARE(closed.documentCount(), 1);
    }

    void uneventfulChecksAreFoldedAndFailuresKept()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf", Every{1h});
        f.runUntilIdle();
        for (int check = 1; check <= 30; ++check) {
            if (check == 11)
                f.site.script("/a.pdf", {{404}});
            f.advance(1h);
        }

        QList<qint64> counts;
        const QList<Attempt> attempts = f.queries.attempts(id);
        for (const Attempt& attempt : attempts)
            counts << attempt.count;
        QCOMPARE(counts, (QList<qint64>{1, 6, 1, 1, 1, 1, 1, 15, 1, 1, 1, 1}));
        QCOMPARE(attempts.at(1).startedAt, FakeClock::start + 1h);
        QCOMPARE(attempts.at(1).lastStartedAt, FakeClock::start + 6h);
        QCOMPARE(attempts.at(6).outcome, Outcome::Failed);
    }

    void historyCannotBeEdited()
    {
        EngineFixture f;
        f.pull({addTitled(f, u"Missing"_s)});
        Database database(f.folder.database());
        QVERIFY_THROWS_EXCEPTION(StoreError, database.execute(u"UPDATE dead_letter_events SET note = ''"_s));
        QVERIFY_THROWS_EXCEPTION(StoreError, database.execute(u"DELETE FROM dead_letter_events"_s));
        QCOMPARE(f.queries.events().size(), 1);
    }

    void refusedCommandChangesNothing()
    {
        EngineFixture f;
        const DocumentId id = addTitled(f, u"Slab edge"_s);
        QVERIFY(!f.desk.documents.edit({id, DocumentId{99}}, {.title = u"Other"_s}));
        QCOMPARE(f.row(id).document.title, u"Slab edge"_s);
    }

    void bulkActionMovesThousandsAndNoOther()
    {
        constexpr qsizetype many = 4001;
        EngineFixture f;
        const QList<DocumentId> documents = must(f.desk.together([&]() -> Result<QList<DocumentId>> {
            QList<DocumentId> ids;
            while (ids.size() <= many)
                ids << f.track(f.site.url("/" + QByteArray::number(ids.size()) + ".pdf"));
            return ids;
        }));
        Stores stores(f.folder.database());
        stores.database.transact([&] {
            for (const DocumentId id : documents)
                DeadLetters(stores).recordFailure({{}, id}, {{ErrorCode::http(404), u"Not found"_s}}, f.clock.now());
        });
        const QList<DeadLetterId> opened = f.letters();
        const QList<DeadLetterId> chosen = opened.first(many);
        must(f.desk.triage.dismiss(chosen, u"Void"_s));
        QCOMPARE(f.letters(DeadLetterState::Dismissed), chosen);
        QCOMPARE(f.letters(DeadLetterState::Open), {opened.last()});
        QCOMPARE(f.queries.documentIds({.health = {Health::Dismissed}}).size(), many);
        QCOMPARE(f.events(chosen.last()), u"opened, dismissed"_s);
    }

    void searchTakesOutsideTextAsText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("found");
        QTest::newRow("percent") << "%"
                                 << "100% CD set";
        QTest::newRow("underscore") << "_"
                                    << "door_schedule";
        QTest::newRow("apostrophe") << "'"
                                    << "Owner's comments";
        QTest::newRow("backslash") << "\\"
                                   << "P:\\Drawings";
        for (const char* wildcard : {"*", "?", "[a]", "[", "]"})
            QTest::newRow(wildcard) << wildcard << "Grid [A] 2*4?";
        QTest::newRow("accents and case") << "FACADE"
                                          << "Façade anchors";
        QTest::newRow("every word, in any order") << "set clinic 100"
                                                  << "100% CD set";
        QTest::newRow("words of two documents") << "door anchors"
                                                << "";
        QTest::newRow("SQL") << "x' OR '1'='1"
                             << "";
    }
    void searchTakesOutsideTextAsText()
    {
        QFETCH(QString, text);
        EngineFixture f;
        for (const char* title :
             {"100% CD set", "door_schedule", "Owner's comments", "P:\\Drawings", "Façade anchors", "Grid [A] 2*4?"})
            addTitled(f, QString::fromUtf8(title));
        f.pull(f.queries.documentIds({}));

        QStringList documents;
        for (const DocumentRow& row : f.queries.documentRows(f.queries.documentIds({.text = text})))
            documents << row.document.title;
        QTEST(documents.join(u'|'), "found");

        QStringList letters;
        for (const DeadLetterRow& row : f.queries.deadLetterRows(f.queries.deadLetterIds({.text = text})))
            letters << row.document.title;
        QTEST(letters.join(u'|'), "found");
    }

    void documentsAreFilteredAndSorted()
    {
        EngineFixture f;
        const DocumentId ten = addTitled(f, u"RFI 10"_s);
        const DocumentId nine = addTitled(f, u"rfi 009"_s, u"Depot"_s);
        const DocumentId plan = addTitled(f, u"A-101"_s, u"Depot"_s, DocumentType::DrawingSet);
        f.site.put("/0.pdf", pdf("ten"));
        f.pull({ten, nine});

        const auto sorted = [&](DocumentKey key, Qt::SortOrder direction = Qt::AscendingOrder) {
            return f.queries.documentIds({}, {key, direction});
        };
        QCOMPARE(sorted(DocumentKey::Name), (QList{plan, nine, ten}));
        QCOMPARE(sorted(DocumentKey::Added, Qt::DescendingOrder), (QList{plan, nine, ten}));
        QCOMPARE(sorted(DocumentKey::Project), (QList{ten, plan, nine}));
        QCOMPARE(sorted(DocumentKey::Health), (QList{nine, plan, ten}));
        must(f.desk.documents.edit({ten}, {.revisionLabel = u"B"_s}));
        QCOMPARE(sorted(DocumentKey::Revision), (QList{nine, plan, ten}));
        QCOMPARE(sorted(DocumentKey::LastCheck), (QList{nine, plan, ten}));
        // Descending is the exact reverse, ties included.
        QCOMPARE(sorted(DocumentKey::Revision, Qt::DescendingOrder), (QList{ten, plan, nine}));
        QCOMPARE(sorted(DocumentKey::Project, Qt::DescendingOrder), (QList{nine, plan, ten}));
        QCOMPARE(sorted(DocumentKey::NextCheck, Qt::DescendingOrder), (QList{plan, nine, ten}));

        QCOMPARE(f.queries.documentIds({.project = u"Depot"_s, .type = DocumentType::Rfi}), {nine});
        QCOMPARE(f.queries.documentIds({.health = {Health::Current, Health::NotChecked}}), (QList{ten, plan}));
        QCOMPARE(f.queries.revisionsOf(f.queries.revisionIds({.since = f.clock.now()})).at(0).document, ten);
        QVERIFY(f.queries.revisionIds({.since = f.clock.now() + 1ms}).isEmpty());
    }

    void overviewCountsWhatTheRowsShow()
    {
        EngineFixture f;
        const AccountId account =
            must(f.desk.accounts.save({.name = u"Portal"_s, .baseUrl = f.site.url(), .tokenEnv = u"UNSET"_s})).id;
        const DocumentId late = f.add("/late.pdf", Every{1h});
        const DocumentId failed = f.track(f.site.url("/missing.pdf"));
        const QList<DocumentId> others = f.addMany("/", 4);
        f.pull({failed});
        for (const DocumentId id : others.first(3)) {
            f.advance(1min);
            f.pull({id});
        }
        f.stop();
        f.advance(3h);
        must(f.desk.documents.edit({others[0]}, {.pulling = false}));
        must(f.desk.documents.edit({late, failed, others[2]}, {.account = account}));

        QCOMPARE(f.queries.coverage().size(), 1);
        const Coverage cell = f.queries.coverage().first();
        for (const Health health : {Health::Failed, Health::Overdue, Health::NotChecked, Health::Stopped})
            QCOMPARE(cell.count(health), 1);
        QCOMPARE(cell.count(Health::Current), 2);
        for (const Health health : allOf<Health>())
            QCOMPARE(f.queries.documentIds({.health = {health}}).size(), cell.count(health));
        QCOMPARE(cell.checkedAt, FakeClock::start + 2min);

        const AccountHealth health = f.queries.accountHealth().at(0);
        QCOMPARE(health.documents, 3);
        QCOMPARE(health.openDeadLetters, 1);
        QCOMPARE(health.lastCheckedAt, FakeClock::start + 3min);
    }

    void deadLettersAreFilteredSortedAndGrouped()
    {
        EngineFixture f;
        f.site.failWith(403, "/0");
        for (const DocumentType type : {DocumentType::Submittal, DocumentType::Rfi, DocumentType::PayApp}) {
            f.pull({addTitled(f, displayName(type), u"Clinic"_s, type)});
            f.advance(1h);
        }
        const QList<DeadLetterId> all = f.letters();
        QCOMPARE(f.queries.deadLetterIds({}, {DeadLetterKey::Name}), (QList{all[2], all[1], all[0]}));
        QCOMPARE(f.queries.deadLetterIds({.errorCode = ErrorCode::http(404)}), all.mid(1));
        QCOMPARE(f.queries.deadLetterIds({.text = u"HTTP 403 submittal"_s}), all.mid(0, 1));
        QCOMPARE(f.queries.deadLetterIds({.youngerThan = 2h, .olderThan = 1h}), all.mid(1, 1));
        QCOMPARE(f.queries.deadLetterGroups({}).value(Grouping::Cause),
                 (QList<DeadLetterGroup>{{u"http_404"_s, 2}, {u"http_403"_s, 1, DocumentType::Submittal}}));
    }

    void anObstacleIsACauseOfItsOwn()
    {
        EngineFixture f;
        f.site.failWith(403, "/");
        f.pull({f.add("/denied.pdf"), f.add("/expired.pdf?Expires=1000000000")});
        QCOMPARE(f.queries.deadLetterGroups({}).value(Grouping::Cause).size(), 2);
        const auto expired = f.queries.deadLetterRows(f.queries.deadLetterIds({.obstacle = Obstacle::ExpiredLink}));
        QCOMPARE(expired.size(), 1);
        QCOMPARE(expired[0].letter.failure.code, ErrorCode::http(403));
        QCOMPARE(f.queries.deadLetterIds({.errorCode = ErrorCode::http(403)}).size(), 2);
        QCOMPARE(f.queries.deadLetterIds({.errorCode = ErrorCode::http(403), .obstacle = Obstacle::None}).size(), 1);
    }

    void onlyAFreshDocumentIsHealthy()
    {
        EngineFixture f;
        const DocumentId id = f.add("/a.pdf", Every{1h});
        QCOMPARE(f.row(id).health, Health::NotChecked);
        f.runUntilIdle();
        QCOMPARE(f.row(id).health, Health::Current);

        f.stop();
        f.advance(2h);
        QCOMPARE(f.row(id).health, Health::Overdue);
        must(f.desk.queue.pause());
        f.restart();
        f.runUntilIdle();
        QCOMPARE(f.row(id).health, Health::Overdue);
        // Nothing but an answer makes up for the check that was missed.
        QCOMPARE(must(f.desk.queue.cancel({id})), 1);
        QCOMPARE(f.row(id).health, Health::Overdue);
        must(f.desk.documents.edit({id}, {.pulling = false}));
        must(f.desk.documents.edit({id}, {.schedule = Every{2h}, .pulling = true}));
        QCOMPARE(f.row(id).health, Health::Overdue);
        QCOMPARE(f.queries.coverage().at(0).gaps(), 1);

        f.site.failWith(404);
        must(f.desk.queue.resume({}));
        f.runUntilIdle();
        QCOMPARE(f.row(id).health, Health::Failed);
        must(f.desk.triage.dismiss(f.letters(), u"Withdrawn"_s));
        QCOMPARE(f.row(id).health, Health::Dismissed);

        f.site.heal();
        f.pull({id});
        QCOMPARE(f.queries.coverage().at(0).gaps(), 0);
        must(f.desk.documents.edit({id}, {.pulling = false}));
        QCOMPARE(f.row(id).health, Health::Stopped);
    }
};

QTEST_GUILESS_MAIN(TestStores)
#include "TestStores.moc"
