#pragma once

#include "core/domain/Attempt.h"

namespace pulldesk {

class Database;

/// The history of attempts. Runs of uneventful checks, and of failures that a person has dealt with, are folded.
class AttemptStore
{
public:
    explicit AttemptStore(Database& database)
        : m_db(database)
    {
    }

    /// So many of a run's latest attempts keep a row of their own.
    static constexpr int unfolded = 4;

    /// To be committed before the request is sent, so that a crash cannot hide a try.
    void begin(DocumentId document, int number, Instant now);
    /// What a running attempt has received so far, for other processes to see.
    void setBytes(AttemptId id, qint64 bytes);
    qint64 bytesInFlight();
    /// Each is of another document.
    void finish(QList<Attempt> attempts);
    /// For an attempt that ended before it sent anything.
    void withdraw(DocumentId document, AttemptId id);
    /// After a crash or an exit: attempts that were running were interrupted.
    void interruptRunning(const QString& message);

    /// Oldest first; only the latest `most` if that is given.
    QList<Attempt> history(DocumentId document, std::optional<int> most = {});
    QList<Attempt> all();
    std::optional<Instant> latestStart();
    /// Changes as long as pages of vendors' lists are being read.
    std::optional<AttemptId> latestPageRead();

private:
    void saveEnd(const Attempt& attempt);
    QList<AttemptId> runEndingWith(const Attempt& latest);
    void fold(DocumentId document, const QList<AttemptId>& run);

    Database& m_db;
};

} // namespace pulldesk
