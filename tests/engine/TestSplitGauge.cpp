#include "core/engine/transfer/SplitGauge.h"

#include <QTest>

using namespace pulldesk;

namespace {

constexpr qint64 megabyte = 1'000'000;

/// Its speeds are in bytes a second.
struct Line
{
    qint64 eachConnection = 0;
    qint64 inAll = 0;
    Duration slowStart{}; ///< For so long it brings a third.
    bool isDiskTheLimit = false;
};

/// Each change in the number of connections, until the file is whole or `most` has passed.
QList<int> connectionsOver(const Line& line, qint64 size, Duration most = 30s)
{
    constexpr Duration period = 50ms;
    SplitGauge gauge(6);
    QList<int> counts{1};
    for (Duration time{}; size > 0 && time < most; time += period) {
        const qint64 speed = std::min(line.eachConnection * gauge.wanted(), line.inAll);
        const qint64 bytes = speed / (1s / period) / (time < line.slowStart ? 3 : 1);
        size -= bytes;
        gauge.note({period, line.isDiskTheLimit ? period / 2 : 0ms, bytes, gauge.wanted(), size});
        if (gauge.wanted() != counts.last())
            counts << gauge.wanted();
    }
    return counts;
}

} // namespace

class TestSplitGauge : public QObject
{
    Q_OBJECT

private slots:
    void keepsConnectionsThatEachBringTheirShare()
    {
        QCOMPARE(connectionsOver({8 * megabyte, 100 * megabyte}, 1000 * megabyte), (QList{1, 6}));
    }

    void decidesWithinAHundredthOfTheTime()
    {
        QCOMPARE(connectionsOver({8 * megabyte, 100 * megabyte}, 100 * megabyte, 150ms), (QList{1, 6}));
    }

    void givesAllBackOnALineThatIsCappedAsAWhole()
    {
        QCOMPARE(connectionsOver({8 * megabyte, 8 * megabyte}, 1000 * megabyte), (QList{1, 6, 1}));
    }

    void isNotMisledByASlowStart()
    {
        QCOMPARE(connectionsOver({8 * megabyte, 8 * megabyte, 300ms}, 200 * megabyte), (QList{1, 6, 1}));
    }

    void keepsAsManyAsFillTheLine()
    {
        QCOMPARE(connectionsOver({8 * megabyte, 24 * megabyte}, 1000 * megabyte), (QList{1, 6, 1, 3}));
    }

    void triesAgainAfterAMinute()
    {
        QCOMPARE(connectionsOver({megabyte, megabyte}, 1000 * megabyte, 90s), (QList{1, 6, 1, 6, 1}));
    }

    void leavesAloneWhatCannotGain()
    {
        QCOMPARE(connectionsOver({200 * megabyte, 1000 * megabyte}, 5000 * megabyte), QList{1});
        QCOMPARE(connectionsOver({8 * megabyte, 100 * megabyte}, 7 * megabyte), QList{1});
        QCOMPARE(connectionsOver({8 * megabyte, 100 * megabyte, 0ms, true}, 100 * megabyte), QList{1});
        QCOMPARE(connectionsOver({0, 0}, 100 * megabyte), QList{1});
    }
};

QTEST_GUILESS_MAIN(TestSplitGauge)
#include "TestSplitGauge.moc"
