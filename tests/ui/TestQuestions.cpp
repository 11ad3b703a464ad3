#include "app/common/Demo.h"
#include "app/demo/Timeline.h"
#include "tests/ui/WindowFixture.h"
#include "ui/common/RowTable.h"

#include <QClipboard>
#include <QDesktopServices>
#include <QMenu>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QUrlQuery>

using namespace pulldesk;
using namespace pulldesk::test;

/// The questions that fill a document controller's day, each from another page and within its number of actions. The
/// data is the demo's: twelve projects from a register and three vendors, three days after their first pull.
class TestQuestions : public QObject
{
    Q_OBJECT

public slots:
    void noteOpened(const QUrl& url) { m_opened << url; }

private slots:
    void initTestCase()
    {
        m_scene = std::make_unique<WindowFixture>([this](const QString& path, LeapingClock& clock) {
            m_demo = std::move(*Demo::start(path, clock));
            clock.leap(demo::slowStart);
            return m_demo->folder();
        });
        m_scene->window.resize(1366, 697); // What a 1366x768 screen leaves beside the title and the task bar.
        settle();
        m_firstDay = m_scene->backend.today();
        m_scene->clock.leap(3 * 24h);
        must(m_scene->desk.queue.pullEverything());
        settle();
        // The leap passes for days in which nothing ran.
        must(m_scene->desk.queue.markRead(allOf<NoticeKind>()));
        QCOMPARE(queries().projects().size(), 12);
        QCOMPARE(queries().accounts().size(), 3);
        for (const auto* scheme : {"file", "mailto"})
            QDesktopServices::setUrlHandler(QString::fromLatin1(scheme), this, "noteOpened");
    }

    void cleanupTestCase()
    {
        for (const auto* scheme : {"file", "mailto"})
            QDesktopServices::unsetUrlHandler(QString::fromLatin1(scheme));
        m_scene.reset();
    }

    void init()
    {
        person().click("accountsPage");
        m_opened.clear();
        m_actionsBefore = person().actions();
    }

    void isA101CurrentAndWhichRevision()
    {
        person().press(Qt::Key_K, Qt::ControlModifier);
        person().type("search", u"a101 riverside"_s);
        const QString issued = formatDate(m_firstDay.addDays(-12));
        person().awaitText("answer", u"A-101 Level 1 floor plan: Rev C, issued %1. Current"_s.arg(issued));
        person().awaitText("reason", u"A-101"_s);
        QCOMPARE(actionsTaken(), 2);

        person().press(Qt::Key_Return);
        awaitOrAbort([this] { return !m_opened.isEmpty(); });
        QVERIFY(m_opened.first().toLocalFile().contains(u"Riverside Medical Center/Drawings/A-101"));
    }

    void searchGivesTheReasonAndLeadsToTheDocument()
    {
        person().press(Qt::Key_K, Qt::ControlModifier);
        person().type("search", u"co016"_s);
        person().awaitText("answer", u"no file. Failed"_s);
        person().awaitText("reason", u"403"_s);
        person().click("showMatch");
        person().awaitText("documentDetail", u"CO-016 Bus charger"_s);
    }

    void isEachProjectComplete()
    {
        person().click("overviewPage");
        person().awaitRows("coverage", 12);
        QCOMPARE(actionsTaken(), 1);
        const auto* table = person().find<ui::RowTable>("coverage");
        QVERIFY(table->viewport()->rect().contains(table->visualRect(table->model()->index(11, 3))));
        person().awaitRow("coverage", u"Cedar Ridge Fire Station | 6 of 6 | Complete"_s);

        person().clickRow("coverage", u"Northgate Parking Structure | 5 of 8 | 3 expected"_s);
        person().awaitRow("types", u"Drawings | 2 of 3 | 1 expected"_s);
        person().awaitRows("projectGaps", 3);
        person().clickRow("projectGaps", u"WAR-01"_s);
        person().awaitText("documentDetail", u"Traffic coating warranty"_s);
    }

    void whatCameInSinceYesterdayAndSendItOn()
    {
        person().click("arrivalsPage");
        person().click("sinceYesterday");
        person().awaitText("summary", formatDate(m_firstDay.addDays(2)));
        const qsizetype arrived = queries().revisionIds({.since = m_scene->clock.now() - 24h}).size();
        person().awaitRows("arrivals", arrived);
        person().awaitRow("arrivals", u"A-102 | Level 2 floor plan"_s);
        QVERIFY(!person().rows("arrivals").filter(u"Replaces "_s).isEmpty());
        QVERIFY(person().rows("arrivals").filter(u"Level 1 floor plan | Riverside"_s).isEmpty());
        person().click("copyFiles");
        person().awaitText("toast", u"Copied %1 files"_s.arg(arrived));
        QCOMPARE(actionsTaken(), 3);
        QCOMPARE(QGuiApplication::clipboard()->mimeData()->urls().size(), arrived);

        person().click("zipFiles");
        person().pickFile(m_scene->scratchPath(u"new"_s));
        person().awaitText("toast", u"Wrote %1 files and a cover list to new.zip"_s.arg(arrived));

        person().clickRow("arrivals", u"A-102 | Level 2 floor plan"_s);
        person().clickRow("arrivals", u"RFI-042"_s, Qt::ControlModifier);
        person().click("openFile");
        awaitOrAbort([this] { return m_opened.size() == 2; });
        person().press(Qt::Key_C, Qt::ControlModifier);
        awaitOrAbort([] { return QGuiApplication::clipboard()->text().startsWith(u"Number\tTitle\tProject"); });
        QCOMPARE(QGuiApplication::clipboard()->text().count(u'\n'), 3);
    }

    void whatDidWeHoldOnThatDay()
    {
        person().click("asOfPage");
        person().type("asOf", formatDate(m_firstDay.addDays(1)));
        person().awaitText("summary", "Held on "_L1 + formatDate(m_firstDay.addDays(1)));
        person().awaitRow("held", u"Superseded by"_s);
        person().click("exportList");
        QCOMPARE(actionsTaken(), 3);
        person().pickFile(m_scene->scratchPath(u"held.csv"_s));
        person().awaitText("toast", u"held.csv"_s);

        const QStringList lines = QString::fromUtf8(readFile(m_scene->scratchPath(u"held.csv"_s)))
                                      .split(u'\n')
                                      .filter(u"Riverside Medical Center,Drawing"_s);
        QCOMPARE(lines.filter(u"A-102,"_s).size(), 1);
        QVERIFY(lines.filter(u"A-102,"_s).first().contains(u"Superseded by"));
        QVERIFY(lines.filter(u"A-101,"_s).first().contains(u",Current,"));
    }

    void whichRfisAreOpenAndWithWhom()
    {
        person().click("logsPage");
        person().awaitRow("log", u"RFI-042 | Slab depression at MRI suite | Riverside Medical Center"_s);
        QCOMPARE(actionsTaken(), 1);
        QVERIFY(person()
                    .rows("log")
                    .filter(u"RFI-042"_s)
                    .first()
                    .contains(u"Open | %1 | 9 days | Structural engineer"_s.arg(formatDate(m_firstDay.addDays(-6)))));
        person().choose("project", u"Summit"_s);
        person().click("allRecords");
        // One row for each record, whatever its attachments.
        const DocumentFilter summit{u"Summit Office Tower"_s, DocumentType::Rfi};
        const qsizetype records = queries().recordIds({summit.project, summit.type}).size();
        QVERIFY(records < queries().documentIds(summit).size());
        person().awaitRows("log", records);
        person().click("openRecords");
        person().awaitRows("log", (records + 1) / 2);

        tick("columns", u"Discipline"_s);
        person().click("SUBMITTAL");
        QCOMPARE(person().find<ui::RowTable>("log")->shownColumns().size(), 8);
        person().click("RFI");
        person().awaitRows("log", (records + 1) / 2);
        person().click("exportLog");
        person().pickFile(m_scene->scratchPath(u"log.csv"_s));
        person().awaitText("toast", u"log.csv"_s);
        QVERIFY(readFile(m_scene->scratchPath(u"log.csv"_s))
                    .contains("Number,Title,Project,Status,Due,Overdue,Ball in court,Discipline,Files"));

        tick("closedStatuses", u"Open"_s);
        person().awaitRows("log", 0);
        tick("closedStatuses", u"Open"_s);
    }

    void whomDoIChase()
    {
        person().click("chase");
        person().clickRow("chases", u"Northgate Parking Structure | General contractor | 2 outstanding | Not yet"_s);
        person().click("submit");
        QCOMPARE(actionsTaken(), 3);
        person().awaitText("outcome", u"recorded"_s);
        QCOMPARE(m_opened.at(0).path(), u"northgate.general-contractor@example.com");
        const QString body = QUrlQuery(m_opened.at(0)).queryItemValue(u"body"_s, QUrl::FullyDecoded);
        QVERIFY2(body.contains(u"WAR-01 Traffic coating warranty, due ") && !body.contains(u"REC-01"),
                 qPrintable(body));
        person().click("cancel");

        person().click("chase");
        person().awaitRow("chases", u"Northgate"_s);
        QVERIFY(!person().rows("chases").filter(u"Northgate"_s).first().contains(u"Not yet"));
        person().click("cancel");
    }

    void overdueRfisAreChasedFromTheirLog()
    {
        person().click("logsPage");
        person().choose("project", u"Riverside"_s);
        person().click("chaseRecords");
        person().awaitRow("chases", u"Riverside Medical Center | Structural engineer | 2 outstanding"_s);
        person().awaitText("subject", u"Riverside"_s);
        QVERIFY(person().find<QPlainTextEdit>("letter")->toPlainText().contains(
            u"- RFI-042 Slab depression at MRI suite, due "));
        person().click("cancel");
    }

    void aMistypedDayListsAndSendsNothing()
    {
        person().click("asOfPage");
        person().type("asOf", u"3/12/2026"_s);
        person().awaitRows("held", 0);
        person().press(Qt::Key_Up);
        person().awaitRow("held", u"A-"_s);
        person().trigger("closeout");
        person().type("asOf", u"2026-02-30"_s);
        person().click("submit");
        person().awaitText("error", u"year-month-day"_s);
        person().click("cancel");
    }

    void aKeyInAnOpenMenuDoesNotTriage()
    {
        person().click("deadLettersPage");
        person().clickRow("groups", u"All"_s);
        person().clickRow("deadLetters", u"CO-016"_s);
        person().press(Qt::Key_F, Qt::AltModifier);
        awaitOrAbort([] { return QApplication::activePopupWidget() != nullptr; });
        QTest::keyClick(QApplication::activePopupWidget(), Qt::Key_N);
        QVERIFY(!QApplication::activeModalWidget());
        QApplication::activePopupWidget()->close();
    }

    void aGroupIsChasedAndAssigned()
    {
        const QList<DeadLetterId> denied =
            queries().deadLetterIds({.errorCode = ErrorCode::http(403), .text = u"CO-016"_s});
        must(m_scene->desk.triage.note(denied, u"They never answer"_s));
        person().click("deadLettersPage");
        person().clickRow("groups", u"Access denied"_s);
        person().click("chaseLetters");
        QCOMPARE(actionsTaken(), 3);
        person().clickRow("chases", queries().deadLetterRows(denied).at(0).document.project);
        person().click("copyLetter");
        const QString letter = QGuiApplication::clipboard()->text();
        QVERIFY2(letter.contains(u"CO-016") && letter.contains(u"PA-019") && !letter.contains(u"never answer"),
                 qPrintable(letter));
        person().awaitAnswers();
        if (person().sees("chases"))
            person().click("cancel");

        person().clickRow("deadLetters", u"1 note, Chased"_s);
        person().press(Qt::Key_G);
        person().click("submit");
        person().awaitText("toast", "to "_L1 + Desk::currentUser());
        person().choose("assignee", u"Mine"_s);
        person().awaitRows("deadLetters", 1);
        person().choose("assignee", u"Anybody"_s);
    }

    void aFindingIsTriagedWithItsDocumentAtHand()
    {
        const DocumentId payApp = queries().documentIds({.text = u"PA-010"_s}).at(0);
        must(m_scene->desk.triage.raise(payApp, {u"low_confidence"_s}, u"<b>Amount</b> read at 0.81"_s));
        person().click("deadLettersPage");
        person().clickRow("groups", u"Finding: low confidence"_s);
        person().awaitText("deadLetterDetail", u"<b>Amount</b> read at 0.81"_s);
        QVERIFY(!person().sees("requeue"));
        person().click("openDocument");
        awaitOrAbort([this] { return !m_opened.isEmpty(); });
        QCOMPARE(readFile(m_opened.first().toLocalFile()), m_scene->stored(payApp));

        person().click("resolveFinding");
        person().type("noteText", u"Checked against the original"_s);
        person().click("submit");
        person().awaitText("toast", u"Resolved 1 finding."_s);
        QCOMPARE(queries().status().openFindings, 0);
    }

    void whatDidThatPullJustDo()
    {
        must(m_scene->desk.queue.pull(queries().documentIds({.text = u"CO-016"_s})
                                      + queries().documentIds({.text = u"A-120 mezzanine"_s})));
        m_scene->awaitIdle();
        person().click("activityPage");
        QCOMPARE(actionsTaken(), 1);
        awaitOrAbort([this] {
            const QString latest = person().rows("finished").mid(0, 20).join(u'\n');
            return latest.contains(u"Cedar Ridge Fire Station | Unchanged")
                   && latest.contains(QRegularExpression(u"CO-016.*Failed.*403"_s));
        });
        person().click("hideUnchanged");
        awaitOrAbort([this] { return person().rows("finished").filter(u"Unchanged"_s).isEmpty(); });
        person().awaitRow("finished", u"Stored"_s);
    }

    void aRestartKeepsTheLastVisit()
    {
        person().click("arrivalsPage");
        person().click("accountsPage");
        const Instant left = m_scene->clock.now();
        m_scene->clock.leap(24h);
        must(m_scene->desk.queue.pullEverything());
        settle();
        const qsizetype arrived = queries().revisionIds({.since = left}).size();
        QVERIFY(arrived > 0);

        for (int start = 0; start < 2; ++start) {
            ui::Workspace workspace(m_scene->backend);
            ui::MainWindow window(workspace);
            window.show();
            Person restarted(&window, [this] { return m_scene->backend.isIdle(); });
            restarted.awaitText("news", u"%1 arrivals"_s.arg(arrived));
            restarted.awaitText("newsDetail", u"0 new, %1 revised"_s.arg(arrived));
            restarted.click("newsButton");
            restarted.awaitRows("arrivals", arrived);
            window.hide();
        }
    }

    void everyControlHasAName()
    {
        for (int page = Qt::Key_1; page <= Qt::Key_9; ++page) {
            person().press(Qt::Key(page), Qt::ControlModifier);
            QCOMPARE(person().namelessControls(), QStringList());
        }
        for (const char* dialog : {"searchAll", "chase", "addLinks", "expect", "history", "closeout"}) {
            person().trigger(dialog);
            awaitOrAbort([this] { return person().front() != &m_scene->window; });
            QCOMPARE(person().namelessControls(), QStringList());
            person().press(Qt::Key_Escape);
        }
    }

private:
    Person& person() { return m_scene->person; }
    const Queries& queries() const { return m_scene->desk.queries; }
    int actionsTaken() { return person().actions() - m_actionsBefore; }

    /// Leaps over the demo's backoffs and vendors' waits.
    void settle()
    {
        awaitOrAbort([this] {
            const Status status = queries().status();
            if (status.running + status.queued == 0 && status.waiting > 0)
                m_scene->clock.leap(2s);
            return queries().pullIds().isEmpty();
        });
        m_scene->awaitIdle();
    }

    /// An entry of a button's menu.
    void tick(const char* button, const QString& text)
    {
        const QList<QAction*> entries = person().find<QToolButton>(button)->menu()->actions();
        const auto entry = std::ranges::find(entries, text, &QAction::text);
        QVERIFY(entry != entries.end());
        (*entry)->trigger();
    }

    std::unique_ptr<Demo> m_demo;
    std::unique_ptr<WindowFixture> m_scene;
    QDate m_firstDay;
    QList<QUrl> m_opened;
    int m_actionsBefore = 0;
};

QTEST_MAIN(TestQuestions)
#include "TestQuestions.moc"
