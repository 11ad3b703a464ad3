#pragma once

#include "core/engine/loop/ArchiveWriter.h"
#include "core/engine/loop/Recorder.h"

namespace pulldesk {

/// Takes whole working files to their names, in batches: flush them, record where each is to go, rename, and only
/// then record the revisions. A crash between any two steps leaves something that the next start can finish.
class Publisher : public QObject
{
public:
    Publisher(LoopContext& context, Recorder& recorder, ArchiveMonitor& archive, ArchiveWriter& writer);

    /// `result` ended with a received file.
    void add(const TransferResult& result);

    /// Within a turn's transaction: records what the workers have done.
    void recordFinishedWork();
    /// Later in it: records where the files that are due are to go.
    void planNextBatch();
    /// After it: has the next batch flushed. With `hurry`, a small batch does not wait for more.
    void dispatch(bool hurry);

    /// Whether the document's working file is still in use, although its attempt is over.
    bool isFlushing(DocumentId document) const;
    bool isBacklogged() const;
    bool isIdle() const;
    std::optional<Instant> nextDeadline() const;

private:
    void flush();
    QList<PlaceJob> plan(QList<Publication> publications);
    void place(QList<Publication>& publications, const QHash<DocumentId, Document>& documents,
               const QHash<DocumentId, std::optional<Revision>>& currents);
    void recordPlacing(const QList<PlaceJob>& jobs, const QList<PlaceResult>& results);
    Success recordPlaced(const Document& document, const std::optional<Revision>& current,
                         const Publication& publication, const PlaceResult& placed);
    void recordUnplaced(const Document& document, Publication publication, const PlaceResult& result);
    void forget(DocumentId document);
    void commit(const Document& document, const std::optional<Revision>& current, const Publication& publication,
                const PlaceResult& placed);
    std::optional<KnownPastVersion> pastVersionOf(const Document& document);
    void retryLater(Publication& publication, const StorageFault& fault);
    void save(const Publication& publication);

    LoopContext& m_context;
    Stores& m_stores;
    Recorder& m_recorder;
    ArchiveMonitor& m_archive;
    ArchiveWriter& m_writer;

    QList<TransferResult> m_unflushed;
    Duration m_flushAt{};
    QList<TransferResult> m_flushing;
    std::optional<QList<StorageResult>> m_flushResults;

    QSet<DocumentId> m_trusted;
};

} // namespace pulldesk
