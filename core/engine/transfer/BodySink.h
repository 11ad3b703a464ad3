#pragma once

#include "core/archive/WorkingFile.h"
#include "core/engine/Workers.h"

namespace pulldesk {

/// Feeds a working file from the engine's thread: one job at a time on a worker, in order, with a bounded backlog.
class BodySink : public QObject
{
    Q_OBJECT

public:
    BodySink(Workers& workers, const QString& path, qint64 sizeLimit);

    /// Runs `work` on the file once all earlier jobs are done, and hands its value to `done`.
    template<typename Work, typename Done>
    void then(Work work, Done done)
    {
        queueWrites();
        m_jobs << [work, done](WorkingFile& file) { return [value = work(file), done] { done(value); }; };
        runJobs();
    }

    void begin(const BodyFacts& facts, bool resume);
    void write(const QByteArray& data);
    void writeAt(qint64 offset, const QByteArray& data);
    bool isIdle() const { return !m_busy; }

signals:
    /// The network should pause while the backlog is full.
    void backlogChanged(bool full);
    /// It comes before the result of any later job.
    void faulted(const pulldesk::BodyFault& fault);
    void threw(const QString& what);

private:
    using Job = std::function<std::function<void()>(WorkingFile&)>;

    struct Piece
    {
        QByteArray data;
        std::optional<qint64> offset;
    };

    void gather(const Piece& piece);
    void queueWrites();
    void runJobs();
    void addToBacklog(qint64 bytes);

    Workers& m_workers;
    std::shared_ptr<WorkingFile> m_file;
    QList<Job> m_jobs;
    bool m_busy = false;
    std::optional<std::pair<BodyFacts, bool>> m_toBegin;
    QList<Piece> m_pieces;
    qint64 m_gathered = 0;
    qint64 m_backlog = 0;
};

} // namespace pulldesk
