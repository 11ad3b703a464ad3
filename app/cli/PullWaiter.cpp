#include "app/cli/PullWaiter.h"

namespace pulldesk::cli {
namespace {

constexpr Duration lookInterval = 200ms;
// Another process's engine writes down what it has received only every other second.
constexpr Duration leastPatienceWithOthers = 3s;
// A tally of many documents takes a while, and the engine shares this thread.
constexpr int restPerLook = 100;
constexpr int restPerIdleLook = 4;
constexpr qsizetype barWidth = 24;

} // namespace

PullWaiter::PullWaiter(Invocation& call, QList<DocumentId> documents, Duty duty, Duration patience,
                       std::function<void(const Tally&)> done)
    : QObject(&call)
    , m_call(call)
    , m_documents(std::move(documents))
    , m_patience(patience)
    , m_engine(call.folder(), call.clock(), {duty})
{
    m_timer.setSingleShot(true);
    call.desk().spareMemory();
    connect(&m_timer, &QTimer::timeout, this, [this] { m_call.guard([this] { look(); }); });
    connect(&m_stopRequests, &StopRequests::stopRequested, this, &PullWaiter::stop);
    connect(&m_engine, &Engine::becameIdle, this,
            [this] { m_timer.start(std::max(restPerIdleLook * m_lookCost - Duration(m_sinceLook.elapsed()), 0ms)); });
    connect(&m_engine, &Engine::progressed, this, [this](const QList<TransferProgress>& transfers) {
        const auto before = std::exchange(m_received, {});
        m_bytesPerSecond = 0;
        for (const TransferProgress& transfer : transfers) {
            m_received.insert(transfer.document, transfer.received);
            m_bytesPerSecond += transfer.bytesPerSecond;
            if (transfer.received > before.value(transfer.document))
                m_sinceProgress.start();
        }
    });
    connect(&m_engine, &Engine::troubled, this, [this](const QString& message, bool damaged) {
        if (!damaged)
            return m_call.output().warn(message);
        m_damage = message;
        stop();
    });
    connect(&m_engine, &Engine::stopped, this, [this, done = std::move(done)] {
        m_call.guard([&] {
            if (m_damage)
                throw Refusal{*m_damage};
            done(m_call.desk().queries.tally(m_documents));
        });
    });
    m_sinceProgress.start();
    m_sinceLook.start();
    startEngineIfFree();
    m_timer.start(lookInterval);
}

void PullWaiter::startEngineIfFree()
{
    if (const auto started = m_engine.start(); !started && started.error().cause != LockRefusal::Cause::Taken)
        throw Refusal{started.error().message};
}

void PullWaiter::look()
{
    if (m_stopping)
        return;
    startEngineIfFree();
    m_sinceLook.start();
    const Queries& queries = m_call.desk().queries;
    const Tally tally = queries.tally(m_documents);
    const FilesToMove files = queries.filesToMove();
    // Moves that another process is making are not what a pull waits for.
    const bool isMoving = files.due > 0 && (m_engine.isPulling() || m_documents.isEmpty());
    if (tally.waiting == 0 && !isMoving)
        return stop();
    if (std::exchange(m_lastFilesToMove, files) != files || hasProgressed(tally))
        m_sinceProgress.start();
    // Until an engine that has just started is idle, it may yet end holds.
    if (m_engine.isIdle()) {
        const auto chance = queries.nextChance(m_documents);
        if (!chance || *chance > queries.now() + m_patience)
            return stop();
    }
    if (Duration(m_sinceProgress.elapsed())
        > (m_engine.isPulling() ? m_patience : std::max(m_patience, leastPatienceWithOthers)))
        return stop();
    announceHolds();
    if (tally.waiting > 0)
        showProgress(tally);
    m_lookCost = Duration(m_sinceLook.elapsed());
    m_timer.start(std::max(lookInterval, std::min(restPerLook * m_lookCost, m_patience / 2)));
}

bool PullWaiter::hasProgressed(const Tally& tally)
{
    const Queries& queries = m_call.desk().queries;
    const auto page = queries.latestPageRead();
    const bool listsMoved = std::exchange(m_lastPage, page) != page && page;
    if (std::exchange(m_lastTally, tally) != tally || listsMoved)
        return true;
    if (m_engine.isPulling())
        return false;
    const qint64 bytes = queries.bytesInFlight();
    return bytes > std::exchange(m_lastBytesInFlight, bytes);
}

void PullWaiter::announceHolds()
{
    for (const Hold& hold : m_call.desk().queries.holds()) {
        if (!hold.isVendorWait() && !m_announced.contains(hold.scope)) {
            m_announced << hold.scope;
            m_call.output().warn(hold.reason);
        }
    }
}

void PullWaiter::showProgress(const Tally& tally)
{
    const qint64 ended = tally.stored + tally.unchanged + tally.failed;
    const qint64 all = ended + tally.waiting;
    const QString bar = QString(barWidth * ended / all, u'#').leftJustified(barWidth, u'.');
    const QString speed = m_bytesPerSecond > 0 ? Tr::tr(", %1/s").arg(describeSize(m_bytesPerSecond)) : QString();
    m_call.output().progress(
        Tr::tr("[%1] %L2 of %L3, %L4 failed%5").arg(bar).arg(ended).arg(all).arg(tally.failed).arg(speed));
}

void PullWaiter::stop()
{
    m_stopping = true;
    m_engine.stop();
}

void finishAfterMoves(Invocation& call, const QJsonObject& record, const QString& forPeople)
{
    const auto finish = [&call, record, forPeople](const Tally& /*tally*/) {
        call.output().result(record, forPeople);
        const FilesToMove files = call.desk().queries.filesToMove();
        const qint64 left = files.due + files.stuck;
        if (left > 0)
            call.output().warn(counted(left,
                                       Tr::tr("The files of %1 document have not moved yet, and will once they can. To "
                                              "see why: pulldesk-cli status"),
                                       Tr::tr("The files of %1 documents have not moved yet, and will once they can. "
                                              "To see why: pulldesk-cli status")));
        call.finish(left > 0 ? ExitStatus::StillWaiting : ExitStatus::Done);
    };
    if (call.desk().queries.filesToMove() == FilesToMove())
        return finish({});
    new PullWaiter(call, {}, Duty::PublishOnly, PullWaiter::patienceWithFiles, finish);
}

} // namespace pulldesk::cli
