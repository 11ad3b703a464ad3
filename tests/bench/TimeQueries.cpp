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

constexpr int queryRepeats = 3;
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
    watch.time(u"newsSince the beginning"_s, [&] { return queries.newsSince({}).added; });
    watch.time(u"finishedIds"_s, [&] { return queries.finishedIds(false).size(); });
    watch.time(u"accountHealth"_s, [&] { return queries.accountHealth().size(); });
    watch.time(u"pullIds"_s, [&] { return queries.pullIds().size(); });
}

/// Times the start of a list and the whole of it, under each filter in its usual order, and in each order.
template<typename Filter, typename Key, typename Ids>
void timeList(Stopwatch& watch, const QString& list, const QList<std::pair<QString, Filter>>& filters, Order<Key> usual,
              const QString& keyNames, Ids ids)
{
    const auto time = [&](const QString& name, const Filter& filter, Order<Key> order) {
        watch.time(u"%1 %2: start"_s.arg(list, name), [&] { return ids(filter, order, Extent::Start).size(); });
        watch.time(u"%1 %2: whole"_s.arg(list, name), [&] { return ids(filter, order, Extent::Whole).size(); });
    };
    for (const auto& filter : filters)
        time(filter.first, filter.second, usual);
    int key = 0;
    for (const QString& name : keyNames.split(u','))
        time("by "_L1 + name, filters.first().second, {Key(key++), Qt::DescendingOrder});
}

QStringList searches()
{
    return {u"e"_s, u"zq"_s, u"facade"_s, u"facade clash"_s, u"level 3"_s, u"rfi"_s, u"rfi4711"_s};
}

template<typename Filter>
QList<std::pair<QString, Filter>> withSearches(QList<std::pair<QString, Filter>> filters)
{
    for (const QString& text : searches()) {
        Filter filter = filters.first().second;
        filter.text = text;
        filters.emplace_back(u'"' + text + u'"', filter);
    }
    return filters;
}

void timeDocuments(Stopwatch& watch, const Queries& queries)
{
    timeList(
        watch, u"documents"_s,
        withSearches<DocumentFilter>({{u"all"_s, {}},
                                      {u"of a project"_s, {.project = queries.projects().value(10)}},
                                      {u"of a type"_s, {.type = DocumentType::Rfi}},
                                      {u"failed"_s, {.health = {Health::Failed}}},
                                      {u"behind"_s, {.health = {Health::Behind}}},
                                      {u"overdue"_s, {.health = {Health::Overdue}}},
                                      {u"stopped"_s, {.health = {Health::Stopped}}}}),
        Order<DocumentKey>{DocumentKey::Name},
        u"added,name,title,project,type,health,revision,issue,arrival,source,schedule,last check,next check,status"_s,
        std::bind_front(&Queries::documentIds, &queries));
    for (const QString& text : searches())
        watch.time(u"best matches \"%1\""_s.arg(text), [&] { return queries.bestMatches(text, 50).size(); });
    const QList<DocumentId> ids = queries.documentIds({}, {DocumentKey::Name}).mid(0, screenful);
    watch.time(u"documentRows"_s, [&] { return queries.documentRows(ids).size(); });
}

void timeDeadLetters(Stopwatch& watch, const Queries& queries)
{
    const auto filters =
        withSearches<DeadLetterFilter>({{u"open"_s, {}},
                                        {u"all"_s, {.state = std::nullopt}},
                                        {u"snoozed"_s, {.state = DeadLetterState::Snoozed}},
                                        {u"of a cause"_s, {.errorCode = ErrorCode::http(404)}},
                                        {u"of a project"_s, {.project = queries.projects().value(10)}},
                                        {u"of a type"_s, {.type = DocumentType::Rfi}},
                                        {u"of an account"_s, {.account = queries.accounts().value(0).name}},
                                        {u"of this week"_s, {.youngerThan = 7 * 24h}}});
    timeList(watch, u"dead letters"_s, filters, Order<DeadLetterKey>{DeadLetterKey::Age},
             u"opened,name,URL,type,exception,attempts,age,failure time,state,assignee"_s,
             std::bind_front(&Queries::deadLetterIds, &queries));
    for (const auto& filter : filters) {
        watch.time("groups "_L1 + filter.first,
                   [&] { return queries.deadLetterGroups(filter.second).value(Grouping::Cause).size(); });
    }
    const QList<DeadLetterId> ids = queries.deadLetterIds({}).mid(0, screenful);
    watch.time(u"deadLetterRows"_s, [&] { return queries.deadLetterRows(ids).size(); });
}

void timeLogs(Stopwatch& watch, const Queries& queries)
{
    const RecordFilter all{.type = DocumentType::Rfi, .withDocuments = true};
    RecordFilter open = all;
    open.progression = Progression::Open;
    RecordFilter ofProject = all;
    ofProject.project = queries.projects().value(10);
    timeList(watch, u"log"_s,
             withSearches<RecordFilter>({{u"open"_s, open}, {u"all"_s, all}, {u"of a project"_s, ofProject}}),
             Order<RecordKey>{RecordKey::DueOn},
             u"name,title,project,label,status,issue,due date,ball in court,discipline,account,files,category"_s,
             std::bind_front(&Queries::recordIds, &queries));
    const QList<RecordId> ids = queries.recordIds(all).mid(0, screenful);
    watch.time(u"recordDetails"_s, [&] { return queries.recordDetails(ids).size(); });
}

void timeRevisions(Stopwatch& watch, const Queries& queries)
{
    const Instant now = queries.now();
    const QString project = queries.projects().value(10);
    const QString keyNames = u"arrival,name,title,project,type,label,issue,news,standing,source"_s;
    const auto ids = std::bind_front(&Queries::revisionIds, &queries);
    timeList(watch, u"arrivals"_s,
             withSearches<RevisionFilter>({{u"all"_s, {}},
                                           {u"of a project"_s, {.project = project}},
                                           {u"of a type"_s, {.type = DocumentType::Rfi}},
                                           {u"of a year"_s, {.since = now - 365 * 24h}},
                                           {u"of a week"_s, {.since = now - 7 * 24h}}}),
             Order<RevisionKey>{RevisionKey::Stored, Qt::DescendingOrder}, keyNames, ids);
    timeList(watch, u"as of"_s,
             withSearches<RevisionFilter>({{u"today"_s, {.asOf = now}},
                                           {u"of a project"_s, {.project = project, .asOf = now}},
                                           {u"of a type"_s, {.type = DocumentType::Rfi, .asOf = now}},
                                           {u"three years ago"_s, {.asOf = now - 3 * 365 * 24h}}}),
             Order<RevisionKey>{RevisionKey::Project}, keyNames, ids);
    const QList<RevisionId> first = queries.revisionIds({}).mid(0, screenful);
    watch.time(u"revisionRows"_s, [&] { return queries.revisionRows(first).size(); });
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
        timeLogs(watch, desk.queries);
        timeRevisions(watch, desk.queries);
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
