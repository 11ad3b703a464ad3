#include "core/engine/Workers.h"
#include "tests/support/EngineFixture.h"

#include <QSemaphore>
#include <QThread>
#include <QTimer>

using namespace pulldesk;
using namespace pulldesk::test;

class TestWorkers : public QObject
{
    Q_OBJECT

private slots:
    void oneThreadTakesJobsInOrder()
    {
        Workers workers(Workers::Threads::One);
        QList<int> order;
        QSet<QThread*> threads;
        for (int number = 0; number < 100; ++number) {
            workers.run([] { return QThread::currentThread(); }, this,
                        [&, number](QThread* worker) {
                            order << number;
                            threads << worker;
                        });
        }
        waitUntil([&] { return workers.isIdle(); });
        QCOMPARE(order.size(), 100);
        QVERIFY(std::ranges::is_sorted(order));
        QCOMPARE(threads.size(), 1);
        QVERIFY(!threads.contains(thread()));
    }

    void lastJobsRunBeforeTheEnd()
    {
        std::atomic<int> done = 0;
        {
            Workers workers(Workers::Threads::One);
            for (int job = 0; job < 100; ++job)
                workers.run([&done] { ++done; });
        }
        QCOMPARE(done.load(), 100);
    }

    void stuckJobIsLeftBehind()
    {
        // A job without a result sends no event that would end a wait.
        QTimer wakeUp;
        wakeUp.start(10ms);
        const auto share = std::make_shared<QSemaphore>();
        {
            Workers workers;
            workers.run([share] { share->acquire(); });
            waitUntil(&Workers::isAnyJobRunning);
            workers.stopBy(QDeadlineTimer(0));
        }
        QVERIFY(Workers::isAnyJobRunning());
        share->release();
        waitUntil(std::not_fn(&Workers::isAnyJobRunning));
    }
};

QTEST_GUILESS_MAIN(TestWorkers)
#include "TestWorkers.moc"
