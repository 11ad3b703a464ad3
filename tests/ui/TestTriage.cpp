#include "tests/ui/WindowFixture.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QHeaderView>
#include <QScrollBar>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// The dead letters page, sorted by name.
class TriageScene : public WindowFixture
{
public:
    ui::RowTable* table() const { return person.find<ui::RowTable>("deadLetters"); }

    void open(qsizetype expected)
    {
        pullAll();
        person.click("deadLettersPage");
        person.awaitRows("deadLetters", expected);
        table()->sortByColumn(0, Qt::AscendingOrder);
        person.awaitAnswers();
    }

    void publish(const QByteArray& prefix, int count)
    {
        for (int number = 1; number <= count; ++number)
            site.put('/' + prefix + QByteArray::number(number) + ".pdf", pdf(prefix + QByteArray::number(number)));
    }

    QString selectedName() const
    {
        person.awaitAnswers();
        return table()->selectionModel()->selectedRows().value(0).data().toString().section(u' ', 0, 0);
    }
};

} // namespace

class TestTriage : public QObject
{
    Q_OBJECT

private slots:
    void clearsFiveHundredInFifteenActions()
    {
        TriageScene scene;
        Person& person = scene.person;
        const QHash<QByteArray, demo::Reply> faults{{"denied", {403}},
                                                    {"missing", {404}},
                                                    {"gone", {410}},
                                                    {"refused", {400}},
                                                    {"page", {200, "<html><body>Sign in</body></html>"}}};
        bool accessGranted = false;
        for (const QByteArray& prefix : faults.keys())
            scene.track(prefix + '/', 100);
        scene.publish("denied/", 100);
        scene.publish("page/", 100);
        scene.site.setFault([&](const demo::Request& request) {
            return accessGranted ? std::nullopt : std::optional(faults[request.path().split('/')[1]]);
        });
        scene.pullAll();
        QCOMPARE(scene.desk.queries.deadLetterGroups({}).value(Grouping::Cause).size(), 5);
        QCOMPARE(person.read("needs"), u"500");
        accessGranted = true;

        person.click("needsButton");
        for (const QString& cause : {u"Access denied"_s, u"Not the document"_s}) {
            person.clickRow("groups", cause);
            person.awaitText("requeue", u"all 100"_s);
            person.click("requeue");
            scene.awaitIdle();
            person.awaitText("toast", u"100 recovered, 0 failed again"_s);
        }
        person.clickRow("groups", u"Not found"_s);
        person.awaitText("snooze", u"all 100"_s);
        person.press(Qt::Key_S);
        person.click("submit");
        person.clickRow("groups", u"All"_s);
        person.awaitText("dismiss", u"all 200"_s);
        person.press(Qt::Key_D);
        person.type("reason", u"Withdrawn"_s);
        person.press(Qt::Key_Return);
        person.awaitRows("deadLetters", 0);

        QVERIFY2(person.actions() <= 15, qPrintable(QString::number(person.actions())));
        QCOMPARE(scene.letters(), 0);
        QCOMPARE(scene.letters(DeadLetterState::Resolved), 200);
        QCOMPARE(scene.letters(DeadLetterState::Snoozed), 100);
        QCOMPARE(scene.letters(DeadLetterState::Dismissed), 200);
    }

    void bulkActionTouchesExactlyWhatTheFilterShows()
    {
        TriageScene scene;
        scene.track("wall", 200, u"Depot"_s, DocumentType::Submittal);
        scene.track("roof", 5, u"Depot"_s, DocumentType::Submittal);
        scene.track("wallrfi", 5, u"Depot"_s);
        scene.track("wallclinic", 5, u"Clinic"_s, DocumentType::Submittal);
        scene.open(215);
        scene.person.choose("project", u"Depot"_s);
        scene.person.choose("type", u"Submittal"_s);
        scene.person.type("search", u"wall"_s);
        scene.person.awaitText("dismiss", u"all 200"_s);
        scene.person.click("dismiss");
        scene.person.type("reason", u"Void"_s);
        scene.person.click("submit");
        scene.person.awaitText("toast", u"Dismissed 200"_s);
        const Queries& queries = scene.desk.queries;
        QCOMPARE(scene.letters(), 15);
        QCOMPARE(queries
                     .deadLetterIds({.state = DeadLetterState::Dismissed,
                                     .project = u"Depot"_s,
                                     .type = DocumentType::Submittal,
                                     .text = u"wall"_s})
                     .size(),
                 200);
    }

    void requeueTellsHowItCameOut()
    {
        TriageScene scene;
        scene.track("a", 5);
        scene.open(5);
        scene.publish("a", 3);
        scene.person.press(Qt::Key_R);
        scene.person.find("cancel")->setFocus();
        scene.person.press(Qt::Key_Return);
        scene.awaitIdle();
        QCOMPARE(scene.letters(), 5);

        must(scene.desk.queue.pause());
        scene.person.press(Qt::Key_R);
        scene.person.press(Qt::Key_Return);
        scene.person.awaitRows("deadLetters", 0);
        must(scene.desk.queue.cancel(scene.desk.queries.pullIds()));
        scene.person.awaitText("toast", u"0 recovered, 0 failed again, 5 called off"_s);
        must(scene.desk.queue.resume({}));
        scene.person.awaitRows("deadLetters", 5);
        scene.person.press(Qt::Key_R);
        scene.person.press(Qt::Key_Return);
        scene.person.awaitText("toast", u"3 recovered, 2 failed again"_s);
        scene.person.awaitRows("deadLetters", 2);
    }

    void requeueLaterWaits()
    {
        TriageScene scene;
        const DocumentId id = scene.track("a", 1).first();
        scene.open(1);
        scene.publish("a", 1);
        scene.person.click("requeueLater");
        scene.person.click("submit");
        scene.person.click("activityPage");
        scene.person.awaitRow("pulls", u"a001"_s);
        QCOMPARE(scene.site.count("/a1.pdf"), 1);
        scene.clock.leap(24h);
        scene.awaitIdle();
        QCOMPARE(scene.stored(id), pdf("a1"));
    }

    void keysMoveOnAndUndo()
    {
        TriageScene scene;
        Person& person = scene.person;
        scene.track("a", 4);
        scene.open(4);
        person.clickRow("deadLetters", u"a001"_s);
        person.press(Qt::Key_Down);
        person.press(Qt::Key_D);
        person.press(Qt::Key_Return);
        person.awaitText("error", u"needs a reason"_s);
        person.type("reason", u"Void"_s);
        person.click("stopPulling");
        person.press(Qt::Key_Return);
        person.awaitRows("deadLetters", 3);
        QCOMPARE(scene.selectedName(), u"a003");
        QVERIFY(!scene.desk.queries.document({2})->pulling);
        person.press(Qt::Key_Z, Qt::ControlModifier);
        person.awaitRows("deadLetters", 4);
        QVERIFY(scene.desk.queries.document({2})->pulling);

        person.press(Qt::Key_S);
        person.press(Qt::Key_Return);
        person.awaitRows("deadLetters", 3);
        QCOMPARE(scene.selectedName(), u"a004");
        person.click("toastAction");
        person.awaitRows("deadLetters", 4);
    }

    void undoBringsBackAnEarlierSnooze()
    {
        TriageScene scene;
        Person& person = scene.person;
        scene.track("a", 3);
        scene.open(3);
        const Instant soon = scene.clock.now() + 1min;
        const Instant nextMonth = scene.clock.now() + 30 * 24h;
        must(scene.desk.triage.snooze({{1}}, nextMonth));
        const auto snoozeOf = [&](DeadLetterId id) {
            return scene.desk.queries.deadLetterDetail(id).value().row.letter.snoozedUntil;
        };
        person.choose("state", u"Snoozed"_s);
        person.awaitRows("deadLetters", 1);
        person.click("dismiss");
        person.type("reason", u"Void"_s);
        person.click("submit");
        person.awaitRows("deadLetters", 0);
        person.click("toastAction");
        person.awaitRows("deadLetters", 1);
        QCOMPARE(snoozeOf({1}), nextMonth);

        // One that has run out meanwhile stays over.
        must(scene.desk.triage.snooze({{2}}, soon));
        const Triaged snoozed = must(scene.desk.triage.snooze({{1}, {2}, {3}}, scene.clock.now() + 24h));
        scene.clock.leap(2min);
        must(scene.desk.triage.undo(snoozed));
        QCOMPARE(snoozeOf({1}), nextMonth);
        QCOMPARE(scene.letters(), 2);
    }

    void snoozeEndsOrIsReopened()
    {
        TriageScene scene;
        Person& person = scene.person;
        scene.track("a", 2);
        scene.open(2);
        person.click("snooze");
        person.click("submit");
        person.awaitRows("deadLetters", 0);
        person.choose("state", u"Snoozed"_s);
        person.clickRow("deadLetters", u"a001"_s);
        person.awaitText("deadLetterDetail", u"Snoozed until"_s);
        person.press(Qt::Key_O);
        person.awaitRows("deadLetters", 1);
        QCOMPARE(scene.letters(), 1);
        scene.clock.leap(8 * 24h);
        person.awaitText("badge", u"2"_s);
    }

    void notesAndCopiesStayTextAndHoldNoSecret()
    {
        TriageScene scene;
        Person& person = scene.person;
        scene.site.setFault([](const demo::Request&) { return demo::Reply{403, "<b>Ask</b> the admin"}; });
        must(scene.desk.documents.add(
            {.url = scene.site.url("/a.pdf?X-Amz-Signature=hush1234"), .title = u"<i>Slab</i>"_s}));
        scene.open(1);
        person.clickRow("deadLetters", u"<i>Slab</i>"_s);
        person.press(Qt::Key_N);
        person.type("noteText", u"Asked <u>twice</u>"_s);
        person.press(Qt::Key_Return);
        for (const QString& text : {u"Asked <u>twice</u>"_s, u"<i>Slab</i>"_s, u"<b>Ask</b>"_s, Desk::currentUser()})
            person.awaitText("deadLetterDetail", text);
        person.press(Qt::Key_C);
        const QString copied = QGuiApplication::clipboard()->text();
        QVERIFY2(copied.contains("http_403"_L1) && copied.contains("Attempt 1"_L1) && !copied.contains("hush1234"_L1),
                 qPrintable(copied));
    }

    void aCopyDoesNotNameAShareLinkByItsToken()
    {
        TriageScene scene;
        must(scene.desk.documents.add({.url = scene.site.url("/s/Hush1234Hush1234")}));
        scene.open(1);
        scene.person.clickRow("deadLetters", u"Hush1234Hush1234"_s);
        scene.person.awaitText("deadLetterDetail", u"http_404"_s);
        scene.person.press(Qt::Key_C);
        const QString copied = QGuiApplication::clipboard()->text();
        QVERIFY2(copied.contains("http_404"_L1) && !copied.contains("Hush1234"_L1), qPrintable(copied));
    }

    void correctsTheUrl()
    {
        TriageScene scene;
        const DocumentId id = scene.track("a", 1).first();
        scene.publish("b", 1);
        scene.open(1);
        scene.person.clickRow("deadLetters", u"a001"_s);
        scene.person.press(Qt::Key_U);
        scene.person.type("url", u"not a link"_s);
        scene.person.click("submit");
        QVERIFY(scene.person.sees("error"));
        scene.person.type("url", scene.site.url("/b1.pdf").toString());
        scene.person.click("submit");
        scene.person.awaitText("toast", u"1 recovered"_s);
        QCOMPARE(scene.stored(id), pdf("b1"));
    }

    void acceptsARefusedFileAndOneFetchedByHand()
    {
        TriageScene scene;
        Person& person = scene.person;
        const QList<DocumentId> ids = scene.track("a", 2);
        const QByteArray odd = "\x01\x02 a scanner's idea of a PDF";
        scene.site.put("/a1.pdf", odd);
        writeFile(scene.scratchPath(u"mailed.pdf"_s), pdf("mailed"));
        scene.open(2);
        person.clickRow("deadLetters", u"a001"_s);
        person.press(Qt::Key_A);
        person.click("submit");
        person.awaitRows("deadLetters", 1);
        person.press(Qt::Key_F);
        person.pickFile(scene.scratchPath(u"mailed.pdf"_s));
        person.awaitRows("deadLetters", 0);
        QCOMPARE(scene.stored(ids[0]), odd);
        QCOMPARE(scene.stored(ids[1]), pdf("mailed"));
        person.click("documentsPage");
        person.clickRow("documents", u"a002"_s);
        person.awaitText("documentDetail", u"Supplied by hand"_s);
    }

    void liveUpdatesKeepSelectionAndPlace()
    {
        TriageScene scene;
        scene.track("m", 80);
        scene.open(80);
        scene.person.clickRow("deadLetters", u"m050"_s);
        const auto topName = [&] { return scene.table()->indexAt({5, 5}).data().toString(); };
        const QString top = topName();
        QVERIFY(top > u"m001");
        scene.track("a", 30);
        scene.pullAll();
        scene.person.awaitRows("deadLetters", 110);
        QCOMPARE(scene.selectedName(), u"m050");
        QCOMPARE(topName(), top);
    }

    void aRowThatGoesAwayLeavesNoTarget()
    {
        TriageScene scene;
        scene.track("a", 3);
        scene.open(3);
        scene.person.clickRow("deadLetters", u"a001"_s);
        scene.publish("a", 1);
        scene.pullAll();
        scene.person.awaitRows("deadLetters", 2);
        scene.person.press(Qt::Key_D);
        scene.person.awaitAnswers();
        QCOMPARE(scene.person.front(), &scene.window);
    }

    void theLastRowOfAGroupLeadsToARowAndNotToAGroup()
    {
        TriageScene scene;
        scene.track("a", 1);
        scene.track("b", 3);
        scene.site.failWith(403, "/b");
        scene.open(4);
        scene.publish("a", 1);
        scene.person.clickRow("groups", u"Not found"_s);
        QCOMPARE(scene.selectedName(), u"a001");
        scene.person.press(Qt::Key_R);
        scene.awaitIdle();
        QCOMPARE(scene.selectedName(), u"b001");
        QCOMPARE(scene.person.read("requeue"), u"Re-enqueue 1");

        scene.person.press(Qt::Key_F, Qt::ControlModifier);
        scene.person.type("search", u"b00"_s);
        scene.person.press(Qt::Key_Down);
        QVERIFY(scene.table()->hasFocus());
        QCOMPARE(scene.selectedName(), u"b001");
    }

    void groupsSortsAndExports()
    {
        TriageScene scene;
        Person& person = scene.person;
        scene.track("a", 2, u"Clinic"_s);
        scene.track("b", 3, u"Depot"_s);
        scene.open(5);
        QCOMPARE(scene.table()->horizontalScrollBar()->maximum(), 0);
        QHeaderView* header = scene.table()->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {40, header->height() / 2});
        person.awaitAnswers();
        QVERIFY(person.rows("deadLetters").first().startsWith("b003"_L1));
        person.choose("grouping", u"project"_s);
        person.clickRow("groups", u"Clinic"_s);
        person.awaitRows("deadLetters", 2);
        person.trigger("exportDeadLetters");
        person.pickFile(scene.scratchPath(u"letters.csv"_s));
        person.awaitText("toast", u"Wrote 2 rows"_s);
        const QByteArray written = readFile(scene.scratchPath(u"letters.csv"_s));
        QVERIFY(written.contains("a002") && !written.contains("Depot"));
    }
};

QTEST_MAIN(TestTriage)
#include "TestTriage.moc"
