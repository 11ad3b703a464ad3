// Times what the window asks of the database, in a data folder that pulldesk-make-history has generated. The bulk
// actions run on a copy, so the folder stays as it is.
//
// Usage: pulldesk-time-queries DATA_DIR [PART_OF_A_NAME]

#include "core/domain/Text.h"
#include "core/engine/Desk.h"

#include <QCoreApplication>
#include <QElapsedTimer>
#include <QFile>
#include <QTemporaryDir>
#include <QTextStream>

#include <ctime>

namespace pulldesk {
namespace {

constexpr int queryRepeats = 5;
constexpr qsizetype bulkSize = 50'000;
constexpr qsizetype screenful = 100;

/// Prints a line for each piece of work: its median time, its median CPU time, and how many rows it gave.
class Stopwatch
{
public:
    explicit Stopwatch(QString only)
        : m_only(std::move(only))
    {
        m_out << u"%1 %2 %3 %4\n"_s.arg(u"Work"_s, -48).arg(u"ms"_s, 8).arg(u"CPU ms"_s, 8).arg(u"Rows"_s, 8);
    }

    bool wants(const QString& name) const { return name.contains(m_only); }

    void time(const QString& name, const std::function<qint64()>& work, int repeats = queryRepeats)
    {
        if (!wants(name))
            return;
        QList<double> elapsed;
        QList<double> cpu;
        qint64 rows = 0;
        for (int i = 0; i < repeats; ++i) {
            QElapsedTimer timer;
            timer.start();
            const std::clock_t cpuBefore = std::clock();
            rows = work();
            cpu << 1e3 * double(std::clock() - cpuBefore) / CLOCKS_PER_SEC;
            elapsed << double(timer.nsecsElapsed()) / 1e6;
        }
        m_out
            << u"%1 %2 %3 %4"_s.arg(name, -48).arg(median(elapsed), 8, 'f', 1).arg(median(cpu), 8, 'f', 1).arg(rows, 8)
            << Qt::endl;
    }

private:
    static double median(QList<double> values)
    {
        std::sort(values.begin(), values.end());
        return values[values.size() / 2];
    }

    QString m_only;
    QTextStream m_out{stdout};
};

void timePages(Stopwatch& watch, const Queries& queries)
{
    watch.time(u"hasDocuments"_s, [&] { return queries.hasDocuments(); });
    watch.time(u"projects"_s, [&] { return queries.projects().size(); });
    watch.time(u"status"_s, [&] { return queries.status().openDeadLetters; });
    watch.time(u"coverage"_s, [&] { return queries.coverage().size(); });
    watch.time(u"days"_s, [&] { return queries.days(30).size(); });
    watch.time(u"newsSince"_s, [&] { return queries.newsSince(queries.now() - 7 * 24h).added; });
    watch.time(u"accountHealth"_s, [&] { return queries.accountHealth().size(); });
    watch.time(u"pullIds"_s, [&] { return queries.pullIds().size(); });
}

void timeDocuments(Stopwatch& watch, const Queries& queries)
{
    const auto time = [&](const QString& name, const DocumentFilter& filter, Order<DocumentKey> order) {
        watch.time("documentIds "_L1 + name, [&] { return queries.documentIds(filter, order).size(); });
    };
    int key = 0;
    for (const QString& name :
         u"added,name,project,type,health,revision,schedule,last check,next check"_s.split(u',')) {
        time("by "_L1 + name, {}, {DocumentKey(key)});
        time(u"by %1, descending"_s.arg(name), {}, {DocumentKey(key++), Qt::DescendingOrder});
    }
    const QList<std::pair<QString, DocumentFilter>> filters{
        {u"of a project"_s, {.project = queries.projects().value(10)}},
        {u"of a type"_s, {.type = DocumentType::Rfi}},
        {u"failed"_s, {.health = {Health::Failed}}},

        {u"rare words"_s, {.text = u"facade clash"_s}},
        {u"common word"_s, {.text = u"e"_s}}};
    for (const auto& filter : filters) {
        time(filter.first + ", by name"_L1, filter.second, {DocumentKey::Name});
        time(filter.first + ", by project"_L1, filter.second, {DocumentKey::Project});
    }
    const QList<DocumentId> ids = queries.documentIds({}, {DocumentKey::Name}).mid(0, screenful);
    watch.time(u"documentRows"_s, [&] { return queries.documentRows(ids).size(); });
}

void timeDeadLetters(Stopwatch& watch, const Queries& queries)
{
    const auto time = [&](const QString& name, const DeadLetterFilter& filter, Order<DeadLetterKey> order) {
        watch.time("deadLetterIds "_L1 + name, [&] { return queries.deadLetterIds(filter, order).size(); });
    };
    const DeadLetterFilter anyState{.state = std::nullopt};
    int key = 0;
    for (const QString& name : u"opened,name,URL,type,exception,attempts,failure time,state"_s.split(u',')) {
        time("open, by "_L1 + name, {}, {DeadLetterKey(key)});
        time(u"all, by %1, descending"_s.arg(name), anyState, {DeadLetterKey(key++), Qt::DescendingOrder});
    }
    const QList<std::pair<QString, DeadLetterFilter>> filters{
        {u"open"_s, {}},
        {u"all"_s, anyState},
        {u"of a cause"_s, {.errorCode = ErrorCode::http(404)}},
        {u"of a project"_s, {.project = queries.projects().value(10)}},
        {u"of a type"_s, {.type = DocumentType::Rfi}},
        {u"of an account"_s, {.account = queries.accounts().value(0).name}},
        {u"of this week"_s, {.youngerThan = 7 * 24h}},
        {u"rare words"_s, {.text = u"facade denied"_s}},
        {u"all, common word"_s, {.state = std::nullopt, .text = u"vendor"_s}}};
    for (const auto& filter : filters) {
        time(filter.first + ", latest first"_L1, filter.second, {DeadLetterKey::FailedAt, Qt::DescendingOrder});
        watch.time(u"deadLetterGroups %1, by cause"_s.arg(filter.first),
                   [&] { return queries.deadLetterGroups(filter.second, Grouping::Cause).size(); });
    }
    int grouping = int(Grouping::Project);
    for (const QString& name : {u"project"_s, u"account"_s, u"type"_s}) {
        watch.time("deadLetterGroups open, by "_L1 + name,
                   [&] { return queries.deadLetterGroups({}, Grouping(grouping)).size(); });
        watch.time("deadLetterGroups all, by "_L1 + name,
                   [&] { return queries.deadLetterGroups(anyState, Grouping(grouping)).size(); });
        ++grouping;
    }
    const QList<DeadLetterId> ids = queries.deadLetterIds({}).mid(0, screenful);
    watch.time(u"deadLetterRows"_s, [&] { return queries.deadLetterRows(ids).size(); });
}

void timeBulkActions(Stopwatch& watch, const DataFolder& original, const Clock& clock)
{
    if (!watch.wants(u"bulk"_s))
        return;
    const QTemporaryDir scratch(original.path() + "/copy"_L1);
    const DataFolder folder(scratch.path());
    if (!QFile::copy(original.databasePath(), folder.databasePath()) || !flushFiles({folder.databasePath()}))
        throw std::runtime_error("The database could not be copied.");
    Desk desk(folder, clock);
    const QList<DeadLetterId> ids = desk.queries.deadLetterIds({}).mid(0, bulkSize);
    const auto time = [&](const QString& name, const std::function<Result<Triaged>()>& action) {
        watch.time(
            "bulk "_L1 + name, [&] { return action()->letters.size(); }, 1);
    };
    const QString reason = u"No longer needed."_s;
    time(u"dismiss"_s, [&] { return desk.triage.dismiss(ids, reason); });
    time(u"restore"_s, [&] { return desk.triage.restore(ids); });
    time(u"requeue"_s, [&] { return desk.triage.requeue(ids); });
    watch.time(u"bulk queued: status"_s, [&] { return desk.queries.status().queued; });
    watch.time(u"bulk queued: pullIds"_s, [&] { return desk.queries.pullIds().size(); });
    watch.time(u"bulk queued: coverage"_s, [&] { return desk.queries.coverage().size(); });
    time(u"dismiss and stop pulling"_s, [&] { return desk.triage.dismiss(ids, reason, true); });
}

void timeEverything(const DataFolder& folder, const QString& only)
{
    const SystemClock clock;
    Stopwatch watch(only);
    watch.time(u"prepare and open"_s, [&] { return folder.prepare() && Desk(folder, clock).queries.hasDocuments(); });
    {
        const Desk desk(folder, clock);
        timePages(watch, desk.queries);
        timeDocuments(watch, desk.queries);
        timeDeadLetters(watch, desk.queries);
    }
    timeBulkActions(watch, folder, clock);
}

} // namespace
} // namespace pulldesk

int main(int argc, char* argv[])
{
    const QCoreApplication application(argc, argv);
    const QStringList arguments = QCoreApplication::arguments();
    const pulldesk::DataFolder folder(arguments.value(1));
    try {
        if (arguments.size() < 2 || !QFile::exists(folder.databasePath()))
            throw std::runtime_error("Usage: pulldesk-time-queries DATA_DIR [PART_OF_A_NAME]");
        pulldesk::timeEverything(folder, arguments.value(2));
    } catch (const std::exception& error) {
        QTextStream(stderr) << error.what() << '\n';
        return 2;
    }
    return 0;
}
