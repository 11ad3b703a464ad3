#include "core/engine/transfer/BodySink.h"

namespace pulldesk {
namespace {

constexpr qint64 jobSize = qint64(256) * 1024;
constexpr qint64 fullBacklog = qint64(1) * 1024 * 1024;

} // namespace

BodySink::BodySink(Workers& workers, const QString& path, qint64 sizeLimit)
    : m_workers(workers)
    , m_file(std::make_shared<WorkingFile>(path, sizeLimit))
{
}

void BodySink::begin(const BodyFacts& facts, bool resume)
{
    m_toBegin = {facts, resume};
}

void BodySink::write(const QByteArray& data)
{
    gather({data, std::nullopt});
}

void BodySink::writeAt(qint64 offset, const QByteArray& data)
{
    gather({data, offset});
}

void BodySink::gather(const Piece& piece)
{
    m_pieces << piece;
    m_gathered += piece.data.size();
    if (m_gathered >= jobSize) {
        queueWrites();
        runJobs();
    }
}

void BodySink::queueWrites()
{
    if (!m_toBegin && m_pieces.isEmpty())
        return;
    const qint64 bytes = std::exchange(m_gathered, 0);
    m_jobs.append(
        [this, bytes, toBegin = std::exchange(m_toBegin, {}), pieces = std::exchange(m_pieces, {})](WorkingFile& file) {
            Result<void, BodyFault> result;
            if (toBegin)
                result = file.begin(toBegin->first, toBegin->second);
            for (const Piece& piece : pieces) {
                if (result)
                    result = piece.offset ? file.writeAt(*piece.offset, piece.data) : file.write(piece.data);
            }
            return [this, bytes, result] {
                if (!result)
                    emit faulted(result.error());
                addToBacklog(-bytes);
            };
        });
    addToBacklog(bytes);
}

void BodySink::addToBacklog(qint64 bytes)
{
    const bool wasFull = m_backlog >= fullBacklog;
    m_backlog += bytes;
    if (wasFull != (m_backlog >= fullBacklog))
        emit backlogChanged(!wasFull);
}

// All jobs that are waiting go in one trip, which makes a small file a single trip.
void BodySink::runJobs()
{
    if (m_busy || m_jobs.isEmpty())
        return;
    m_busy = true;
    const auto work = [this, file = m_file, jobs = std::exchange(m_jobs, {})] {
        QList<std::function<void()>> continuations;
        for (const Job& job : jobs) {
            try {
                continuations << job(*file);
            } catch (const std::exception& error) {
                continuations << [this, what = QString::fromUtf8(error.what())] { emit threw(what); };
            }
        }
        return continuations;
    };
    m_workers.run(work, this, [this](const QList<std::function<void()>>& continuations) {
        m_busy = false;
        runJobs();
        for (const auto& continuation : continuations)
            continuation();
    });
}

} // namespace pulldesk
