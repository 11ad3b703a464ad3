#pragma once

#include "app/cli/Invocation.h"
#include "app/common/StopRequests.h"
#include "core/engine/Engine.h"

#include <QElapsedTimer>

namespace pulldesk::cli {

/// Waits for queued pulls, and for files that are to be moved. It runs the data folder's engine if nobody else does, or
/// from the moment they stop.
class PullWaiter : public QObject
{
public:
    static constexpr Duration usualPatience = 15min;
    /// Storing a file takes a moment, unless the archive is away or the old file is locked.
    static constexpr Duration patienceWithFiles = 20s;

    /// `done` is called once the engine has let go. It gives up after `patience` without progress, or at once if
    /// nothing can go on within that time.
    PullWaiter(Invocation& call, QList<DocumentId> documents, Duty duty, Duration patience,
               std::function<void(const Tally&)> done);

private:
    void startEngineIfFree();
    void look();
    bool hasProgressed(const Tally& tally);
    void announceHolds();
    void showProgress(const Tally& tally);
    void stop();

    Invocation& m_call;
    QList<DocumentId> m_documents;
    Duration m_patience;
    Engine m_engine;
    StopRequests m_stopRequests;
    QTimer m_timer;
    QElapsedTimer m_sinceProgress;
    QElapsedTimer m_sinceLook;
    Duration m_lookCost{};
    Tally m_lastTally;
    FilesToMove m_lastFilesToMove;
    std::optional<AttemptId> m_lastPage;
    qint64 m_lastBytesInFlight = 0;
    qint64 m_bytesPerSecond = 0;
    QHash<DocumentId, qint64> m_received;
    QSet<HoldScope> m_announced;
    std::optional<QString> m_damage;
    bool m_stopping = false;
};

/// Ends a command with this result, once the files have followed what it changed.
void finishAfterMoves(Invocation& call, const QJsonObject& record, const QString& forPeople);

} // namespace pulldesk::cli
