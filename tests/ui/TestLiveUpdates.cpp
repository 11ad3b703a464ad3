#include "tests/ui/WindowFixture.h"
#include "ui/common/LiveQuery.h"

#include <QSignalSpy>

using namespace pulldesk;
using namespace pulldesk::test;

namespace {

/// From here on, only the clock moves.
void stopEngine(WindowFixture& scene)
{
    const QSignalSpy stopped(&scene.backend, &ui::Backend::stopped);
    scene.backend.stop();
    awaitOrAbort([&] { return !stopped.isEmpty(); });
}

} // namespace

/// What the window shows follows the clock and survives a failed query, with no click and no change in the database.
class TestLiveUpdates : public QObject
{
    Q_OBJECT

private slots:
    void aSelectAllThatWaitsIsNotForTheNextList()
    {
        WindowFixture scene;
        scene.track("gone", 2 * longestStart);
        scene.window.showPage(ui::PageId::Documents);
        scene.person.awaitRows("documents", qsizetype(2) * longestStart);
        scene.person.awaitAnswers();
        auto* table = scene.person.find<ui::RowTable>("documents");
        auto* search = scene.person.find<QLineEdit>("search");
        connect(qobject_cast<ui::IdModel*>(table->model()), &ui::IdModel::started, &scene, [&] {
            table->selectAll();
            search->setText(u"119.pdf"_s);
        });
        table->sortByColumn(0, Qt::DescendingOrder);
        scene.person.awaitRows("documents", 1);
        scene.person.awaitAnswers();
        QCOMPARE(table->selectedIds(), QList<qint64>());
    }

    void theFirstRowsOfAListAreNeverTakenForAll()
    {
        constexpr int count = 2 * longestStart;
        WindowFixture scene;
        scene.track("gone", count);
        scene.pullAll();
        scene.awaitIdle();
        scene.window.showPage(ui::PageId::DeadLetters);
        scene.person.awaitRows("deadLetters", count);
        scene.person.awaitAnswers();
        auto* table = scene.person.find<ui::RowTable>("deadLetters");
        const auto* model = qobject_cast<ui::IdModel*>(table->model());
        const auto* dismiss = scene.person.find<QAbstractButton>("dismiss");

        int starts = 0;
        connect(model, &ui::IdModel::started, &scene, [&] {
            ++starts;
            QCOMPARE(model->rowCount(), longestStart);
            QVERIFY(model->wholeList().isEmpty());
            emit table->selectionDropped();
            QVERIFY(!dismiss->isEnabled());
            QTest::keySequence(table, QKeySequence::SelectAll);
            QVERIFY(table->selectedIds().isEmpty());
        });
        table->sortByColumn(0, Qt::DescendingOrder);
        scene.person.awaitAnswers();
        QCOMPARE(starts, 1);
        QCOMPARE(table->selectedIds().size(), count);

        // A selection outlives another order.
        table->sortByColumn(0, Qt::AscendingOrder);
        scene.person.awaitAnswers();
        QCOMPARE(starts, 1);
        QCOMPARE(table->selectedIds().size(), count);
    }

    void aPageThatReturnsRenewsItsFirstRowsFirst()
    {
        constexpr int count = 2100;
        WindowFixture scene;
        must(scene.desk.together([&]() -> Result<void> {
            scene.track("b", count);
            return {};
        }));
        scene.window.showPage(ui::PageId::Documents);
        scene.person.awaitRows("documents", count);
        const auto* model = qobject_cast<ui::IdModel*>(scene.person.find<ui::RowTable>("documents")->model());
        scene.window.showPage(ui::PageId::Settings);
        const DocumentId added = scene.track("a", 1).first();
        scene.awaitIdle();

        QList<qint64> meanwhile;
        connect(model, &ui::IdModel::started, &scene, [&] {
            meanwhile = model->ids();
            QVERIFY(model->wholeList().isEmpty());
        });
        scene.window.showPage(ui::PageId::Documents);
        awaitOrAbort([&] { return model->wholeList().size() == count + 1; });
        QCOMPARE(meanwhile.value(0), added.value);
        QCOMPARE(meanwhile, model->wholeList());
    }

    void aRenewedStartLeavesNothingToActOnAsAWhole()
    {
        constexpr int count = 2100;
        WindowFixture scene;
        must(scene.desk.together([&]() -> Result<void> {
            for (const DocumentId id : scene.track("b", count))
                must(scene.desk.triage.raise(id, {.code = u"unsigned"_s}, u"No signature"_s));
            return {};
        }));
        scene.window.showPage(ui::PageId::DeadLetters);
        scene.person.awaitRows("deadLetters", count);
        scene.person.awaitAnswers();
        auto* table = scene.person.find<ui::RowTable>("deadLetters");
        const auto* dismiss = scene.person.find<QAbstractButton>("dismiss");
        table->clearSelection();
        emit table->selectionDropped();
        scene.person.clickRow("groups", u"unsigned"_s);
        scene.person.awaitText("dismiss", QLocale().toString(count));
        scene.window.showPage(ui::PageId::Settings);
        emit scene.backend.commandDone();

        std::optional<bool> wasArmed;
        connect(qobject_cast<ui::IdModel*>(table->model()), &ui::IdModel::started, &scene,
                [&] { wasArmed = dismiss->isEnabled(); });
        scene.window.showPage(ui::PageId::DeadLetters);
        awaitOrAbort([&] { return wasArmed && dismiss->isEnabled(); });
        QCOMPARE(wasArmed, std::optional(false));
    }

    void ageFiltersSlide()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.track("a", 2);
        scene.pullAll();
        scene.clock.leap(20h);
        must(scene.desk.queue.pull(scene.track("b", 1)));
        scene.awaitIdle();
        stopEngine(scene);
        const qint64 version = scene.desk.queries.version();

        person.click("deadLettersPage");
        person.choose("age", u"Last 24 hours"_s);
        person.awaitRows("deadLetters", 3);
        person.clickRow("deadLetters", u"b001"_s);
        scene.clock.leap(5h);
        person.awaitRows("deadLetters", 1);
        person.awaitRow("groups", u"All, 1."_s);
        QCOMPARE(person.find<ui::RowTable>("deadLetters")->selectedIds().size(), 1);

        person.choose("age", u"Over a day old"_s);
        person.awaitRows("deadLetters", 2);
        scene.clock.leap(20h);
        person.awaitRows("deadLetters", 3);
        QCOMPARE(scene.desk.queries.version(), version);
    }

    void documentBecomesOverdue()
    {
        WindowFixture scene;
        Person& person = scene.person;
        scene.site.put("/a.pdf", pdf("a"));
        must(scene.desk.documents.add({.url = scene.site.url("/a.pdf"), .schedule = Every{1h}}));
        scene.pullAll();
        stopEngine(scene);
        const qint64 version = scene.desk.queries.version();
        person.awaitText("gaps", u"1 of 1"_s);
        person.click("documentsPage");
        person.clickRow("documents", displayName(Health::Current));
        person.awaitText("documentDetail", displayName(Health::Current));

        scene.clock.leap(2h);
        person.awaitRow("documents", displayName(Health::Overdue));
        person.awaitText("documentDetail", displayName(Health::Overdue));
        person.click("overviewPage");
        person.awaitText("gaps", u"0 of 1"_s);
        QCOMPARE(scene.desk.queries.version(), version);
    }

    void failedQueryIsAskedAgain()
    {
        WindowFixture scene;
        ui::LiveQuery live(scene.backend, nullptr);
        // No change and no new minute may be its reason to ask.
        QVERIFY(scene.backend.disconnect(&live));
        const auto tries = std::make_shared<std::atomic<int>>(0);
        int shown = 0;
        live.ask(
            [tries](Desk&) {
                if (++*tries == 1)
                    throw std::runtime_error("The disk did not answer.");
                return tries->load();
            },
            [&shown](int answer) { shown = answer; });
        awaitOrAbort([&] { return shown > 0; });
        QCOMPARE(shown, 2);
        QVERIFY(!scene.person.sees("trouble"));
    }
};

QTEST_MAIN(TestLiveUpdates)
#include "TestLiveUpdates.moc"
