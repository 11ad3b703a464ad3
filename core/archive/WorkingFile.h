#pragma once

#include "core/archive/ContentCheck.h"
#include "core/archive/FileSystem.h"
#include "core/archive/Hasher.h"
#include "core/archive/Inflater.h"

#include <QFile>

#include <functional>
#include <vector>

class QJsonArray;

namespace pulldesk {

/// What is known of a body before its first byte.
struct BodyFacts
{
    std::optional<qint64> total;      ///< Its size once decoded.
    std::optional<Checksum> checksum; ///< Of its bytes as sent.
    QByteArray validator;             ///< A strong one; without it, the body is never resumed.
    QByteArray source;                ///< Stands for the address that the validator belongs to.
    bool encoded = false;
    // The reply that resumes it need not repeat these two.
    std::optional<QString> servedName;
    QByteArray contentType;
    bool staysPacked = false; ///< It is stored as it comes, and unpacked only to see that it is whole.
};

/// Half open.
struct ByteSpan
{
    qint64 begin = 0;
    qint64 end = 0;

    qint64 size() const { return end - begin; }
};

struct ResumePoint
{
    qint64 offset = 0; ///< The first byte that is missing.
    BodyFacts facts;
    QList<ByteSpan> islands; ///< What is there beyond it.
};

struct WholeBody
{
    QString sha256;
    ContentSample sample;
};

/// Either the body is at fault, or the disk.
using BodyFault = std::variant<Failure, StorageFault>;

/// A body on its way to disk, hashed as it goes. It blocks; use it from one worker at a time.
///
/// Beside a resumable file lies a checkpoint: how many bytes are good, and their hash. A resume trusts only bytes that
/// still have that hash, so it is safe after a power loss although neither file was flushed.
///
/// Bytes that come ahead of their turn form an island. It has a hash of its own in the checkpoint, and is read back
/// into the file's hash once all before it has come. The file's length says nothing of what it holds.
class WorkingFile
{
public:
    /// Of every short-lived file in the archive, as OneDrive and its like leave such files alone.
    static constexpr QLatin1StringView ending{".tmp"};

    WorkingFile(const QString& path, qint64 sizeLimit);

    /// Without one, recover() finds nothing.
    static bool hasCheckpoint(const QString& path);
    /// Where an earlier attempt left off, if that can be built upon.
    std::optional<ResumePoint> recover();

    /// Starts at byte 0, or with `resume` at the point that recover() gave.
    Result<void, BodyFault> begin(const BodyFacts& facts, bool resume);
    Result<void, BodyFault> write(const QByteArray& data);
    /// For bytes that it does not have yet, of a body that is not encoded. Do not mix it with write().
    Result<void, BodyFault> writeAt(qint64 offset, const QByteArray& data);
    /// Checks size and checksum, and closes the file. It is not yet flushed.
    Result<WholeBody, BodyFault> finish();

    /// Keeps what a later attempt can resume, and removes anything else.
    void suspend();
    void discard();

    /// Of the part from byte 0 that has been hashed.
    qint64 size() const { return m_sample.size; }

private:
    struct Island
    {
        ByteSpan span;
        Hasher hasher;
    };

    Result<void, BodyFault> put(qint64 offset, const QByteArray& data);
    void noteWritten(qint64 bytes);
    bool read(ByteSpan span, const std::function<void(const QByteArray&)>& take);
    bool absorbIslands(qint64 most);
    void recoverIslands(const QJsonArray& noted);
    Result<void, BodyFault> append(const QByteArray& data);
    void absorb(const QByteArray& data);
    std::optional<BodyFault> checkChecksum();
    bool isResumable() const;
    QString checkpointPath() const;
    void writeCheckpoint();
    void forget();

    QFile m_file;
    qint64 m_sizeLimit;
    BodyFacts m_facts;
    Hasher m_hasher;
    std::optional<Hasher> m_wireHasher;
    std::optional<Inflater> m_inflater;
    ContentSample m_sample;
    std::vector<Island> m_islands;
    qint64 m_sinceCheckpoint = 0;
    bool m_hasCheckpoint = false;
};

/// The refusal of a body that is, or says it is, larger than `sizeLimit`.
Failure tooLarge(qint64 sizeLimit);

} // namespace pulldesk
