#include "ui/common/Backend.h"

#include "core/engine/Engine.h"
#include "core/engine/account/AccountSetup.h"
#include "core/engine/team/TeamLink.h"

namespace pulldesk::ui {
namespace {

// A busy engine changes the database thousands of times a second.
constexpr Duration changeInterval = 100ms;
constexpr Duration engineRetryInterval = 1s;
constexpr Duration clockInterval = 1s;

DeskAccess accessThrough(Backend* backend)
{
    // A token renewal can report a wait after the backend has gone.
    return {[alive = QPointer(backend)](const DeskAccess::Job& job, QObject* context, const DeskAccess::Done& done) {
        if (alive)
            alive->run(job, context, done);
    }};
}

} // namespace

Backend::Backend(const DataFolder& folder, Clock& clock, QObject* parent)
    : QObject(parent)
    , m_folder(folder)
    , m_clock(clock)
    , m_queries(folder, clock)
    , m_moreQueries(folder, clock)
    , m_commands(folder, clock)
    , m_fileWork(folder, clock)
    , m_engine(new Engine(folder, clock))
    , m_accountSetup(new AccountSetup(folder, clock, accessThrough(this), this))
    , m_teamUrl(folder.isInTeam() ? folder.teamLink().url : QUrl())
{
    m_accountSetup->shareUnsavedWaits(*m_engine);
    for (AsyncDesk* desk : {&m_queries, &m_moreQueries})
        desk->whenIdle(this, [this] { postReads(); });

    auto* changeTimer = new QTimer(m_engine);
    changeTimer->setSingleShot(true);
    connect(m_engine, &Engine::changed, changeTimer, [changeTimer] {
        if (!changeTimer->isActive())
            changeTimer->start(changeInterval);
    });
    connect(changeTimer, &QTimer::timeout, this, &Backend::changed);
    connect(m_engine, &Engine::progressed, this, &Backend::progressed);
    connect(m_engine, &Engine::troubled, this,
            [this](const QString& message) { emit troubleChanged(m_engineTrouble = message); });
    connect(m_engine, &Engine::recovered, this, [this] { emit troubleChanged(m_engineTrouble = QString()); });
    connect(m_engine, &Engine::stopped, this, &Backend::stopped);
    connect(&m_engineThread, &QThread::finished, m_engine, &QObject::deleteLater);
    m_engine->moveToThread(&m_engineThread);
    m_engineThread.setObjectName(QStringLiteral("engine"));
    m_engineThread.start();

    connect(&m_waitForEngine, &QTimer::timeout, this, [this] {
        tryToRunEngine();
        // Always on the same desk, as each connection counts versions in its own way.
        const auto look = [this](Desk& desk) {
            return [this, version = desk.queries.version()] {
                if (std::exchange(m_seenVersion, version) != version)
                    emit changed();
            };
        };
        m_queries.post(look, this, [this](const QString& message) { noteReading(message); });
    });
    m_waitForEngine.start(engineRetryInterval);
    tryToRunEngine();

    connect(&m_watchClock, &QTimer::timeout, this, &Backend::readClock);
    if (isInTeam())
        connect(&m_watchClock, &QTimer::timeout, this, &Backend::checkServerAnswers);
    m_watchClock.start(clockInterval);
    readClock();
}

Backend::~Backend()
{
    m_engineThread.quit();
    m_engineThread.wait();
    // Commands can be stuck, and have had the same time as the engine.
    for (AsyncDesk* desk : {&m_commands, &m_fileWork}) {
        if (desk->pending() > 0)
            desk->stopBy(m_stopDeadline);
    }
}

void Backend::postReads()
{
    m_reads.removeIf([](const Read& read) { return !read.context; });
    for (AsyncDesk* desk : {&m_queries, &m_moreQueries}) {
        if (desk->pending() > 0 || m_reads.isEmpty())
            continue;
        const Read read = m_reads.takeFirst();
        desk->post(read.job, read.context, [this, onError = read.onError](const QString& message) {
            noteReading(message);
            if (onError)
                onError();
        });
    }
}

void Backend::tryToRunEngine()
{
    QMetaObject::invokeMethod(m_engine, [this] {
        QMetaObject::invokeMethod(this, [this, started = m_engine->start()] {
            const bool runsElsewhere = !started && started.error().cause == LockRefusal::Cause::Taken;
            const QString trouble = started || runsElsewhere ? QString() : started.error().message;
            if (started)
                m_waitForEngine.stop();
            if (std::exchange(m_startingTrouble, trouble) != trouble)
                emit troubleChanged(m_engineTrouble = trouble);
            if (std::exchange(m_runsEngine, !runsElsewhere) == runsElsewhere)
                emit changed();
        });
    });
}

void Backend::readClock()
{
    const auto minute = std::chrono::floor<std::chrono::minutes>(now());
    if (minute == m_minute)
        return;
    m_minute = minute;
    emit minuteChanged();
    if (isInTeam())
        checkAge();
    else
        emit aged();
}

void Backend::checkAge()
{
    read([](Desk& desk) { return std::pair(desk.queries.lastLapse(), desk.queries.today()); }, this,
         [this](const auto& age) {
             if (const auto before = std::exchange(m_age, age); before != age && before.second.isValid())
                 emit aged();
         });
}

// A server that hangs breaks no connection. It shows only in that the engine's thread, which keeps asking it, is stuck.
void Backend::checkServerAnswers()
{
    constexpr int mostUnanswered = 7;
    if (m_unansweredCalls++ == mostUnanswered && m_engineTrouble.isEmpty())
        emit troubleChanged(tr("The team's database does not answer, so nothing can be read or saved now."));
    QMetaObject::invokeMethod(m_engine, [this] {
        QMetaObject::invokeMethod(this, [this] {
            if (std::exchange(m_unansweredCalls, 0) > mostUnanswered)
                emit troubleChanged(m_engineTrouble);
        });
    });
}

void Backend::noteReading(const QString& trouble)
{
    if (std::exchange(m_readingTrouble, trouble) != trouble)
        emit troubleChanged(trouble.isEmpty() ? m_engineTrouble : trouble);
}

void Backend::noteCommand()
{
    QMetaObject::invokeMethod(m_engine, &Engine::wake);
    emit commandDone();
}

void Backend::stop()
{
    m_stopDeadline.setRemainingTime(stopBudget);
    m_waitForEngine.stop();
    QMetaObject::invokeMethod(m_engine, &Engine::stop);
}

} // namespace pulldesk::ui
