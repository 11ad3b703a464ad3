#include "core/archive/WorkingFile.h"

#include "core/archive/FileHash.h"
#include "core/domain/Text.h"

#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace pulldesk {
namespace {

constexpr qint64 leastCheckpointGap = qint64(512) * 1024;
constexpr qint64 mostCheckpointGap = qint64(16) * 1024 * 1024;
constexpr qint64 readBackSize = qint64(256) * 1024;
/// Each write has so many times its size read back, so that the hash catches up without stalling the download.
constexpr qint64 readBackPace = 4;

QString checkpointOf(const QString& path)
{
    constexpr auto ending = WorkingFile::ending;
    return (path.endsWith(ending) ? path.chopped(ending.size()) : path) + ".checkpoint"_L1 + ending;
}

QString toBase64(const QByteArray& bytes)
{
    return QString::fromLatin1(bytes.toBase64());
}

QByteArray fromBase64(const QJsonValue& value)
{
    return QByteArray::fromBase64(value.toString().toLatin1());
}

} // namespace

Failure tooLarge(qint64 sizeLimit)
{
    return {ErrorKind::TooLarge, Tr::tr("The file is larger than the limit of %1.").arg(describeSize(sizeLimit))};
}

WorkingFile::WorkingFile(const QString& path, qint64 sizeLimit)
    : m_file(path)
    , m_sizeLimit(sizeLimit)
{
}

bool WorkingFile::hasCheckpoint(const QString& path)
{
    return QFileInfo::exists(checkpointOf(path));
}

QString WorkingFile::checkpointPath() const
{
    return checkpointOf(m_file.fileName());
}

bool WorkingFile::isResumable() const
{
    return !m_facts.validator.isEmpty() && !m_facts.encoded && m_facts.total && size() > 0 && size() < *m_facts.total;
}

void WorkingFile::writeCheckpoint()
{
    QJsonObject checkpoint{{u"offset"_s, size()},
                           {u"sha256"_s, toBase64(m_hasher.digest())},
                           {u"total"_s, m_facts.total.value_or(0)},
                           {u"validator"_s, toBase64(m_facts.validator)},
                           {u"source"_s, toBase64(m_facts.source)},
                           {u"type"_s, toBase64(m_facts.contentType)}};
    if (m_facts.servedName)
        checkpoint[u"name"] = *m_facts.servedName;
    if (m_facts.checksum) {
        checkpoint[u"algorithm"] = int(m_facts.checksum->algorithm);
        checkpoint[u"checksum"] = toBase64(m_facts.checksum->digest);
    }
    QJsonArray islands;
    for (const Island& island : m_islands)
        islands.append(QJsonArray{island.span.begin, island.span.end, toBase64(island.hasher.digest())});
    if (!islands.isEmpty())
        checkpoint[u"islands"] = islands;
    // A checkpoint that is lost or torn costs a download from byte 0, and no more. It is written over the last one
    // and padded, so that a kill never finds it emptied.
    if (QFile file(checkpointPath()); file.open(QIODevice::ReadWrite))
        file.write(QJsonDocument(checkpoint).toJson(QJsonDocument::Compact).leftJustified(file.size()));
    m_hasCheckpoint = true;
}

std::optional<ResumePoint> WorkingFile::recover()
{
    QFile file(checkpointPath());
    m_hasCheckpoint = file.open(QIODevice::ReadOnly);
    if (!m_hasCheckpoint)
        return std::nullopt;
    const QJsonObject checkpoint = QJsonDocument::fromJson(file.read(65'536)).object();
    file.close();
    m_facts = {.total = checkpoint[u"total"].toInteger(),
               .validator = fromBase64(checkpoint[u"validator"]),
               .source = fromBase64(checkpoint[u"source"]),
               .contentType = fromBase64(checkpoint[u"type"])};
    if (const QJsonValue name = checkpoint[u"name"]; name.isString())
        m_facts.servedName = name.toString();
    const int algorithm = checkpoint[u"algorithm"].toInt(-1);
    if (algorithm >= 0 && algorithm <= int(HashAlgorithm::Sha512))
        m_facts.checksum = {HashAlgorithm(algorithm), fromBase64(checkpoint[u"checksum"])};

    const auto read =
        readInPieces(m_file.fileName(), checkpoint[u"offset"].toInteger(), [this](const QByteArray& piece) {
            absorb(piece);
            return true;
        });
    if (!read || !isResumable() || m_hasher.digest() != fromBase64(checkpoint[u"sha256"])) {
        discard();
        return std::nullopt;
    }
    recoverIslands(checkpoint[u"islands"].toArray());
    ResumePoint point{size(), m_facts};
    for (const Island& island : m_islands)
        point.islands << island.span;
    return point;
}

void WorkingFile::recoverIslands(const QJsonArray& noted)
{
    if (noted.isEmpty() || !m_file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return;
    const qint64 total = m_facts.total.value_or(0);
    for (const auto& entry : noted) {
        const QJsonArray fields = entry.toArray();
        Island island{{fields.at(0).toInteger(), fields.at(1).toInteger()}, Hasher()};
        const bool isWithin = island.span.begin >= 0 && island.span.size() > 0 && island.span.end <= total;
        if (isWithin && read(island.span, [&](const QByteArray& piece) { island.hasher.add(piece); })
            && island.hasher.digest() == fromBase64(fields.at(2)))
            m_islands.push_back(std::move(island));
    }
    // A byte is left to ask for, as only a reply shows that the file is still the source's.
    if (!absorbIslands(total - 1 - size()) || size() == total - 1)
        m_islands.clear();
    m_file.close();
}

Result<void, BodyFault> WorkingFile::begin(const BodyFacts& facts, bool resume)
{
    if (!resume)
        forget();
    m_facts = facts;
    m_sinceCheckpoint = 0;
    if (facts.encoded || facts.staysPacked)
        m_inflater.emplace();
    if (facts.checksum && !resume && (facts.encoded || facts.checksum->algorithm != HashAlgorithm::Sha256))
        m_wireHasher.emplace(facts.checksum->algorithm);

    qint64 kept = size();
    for (const Island& island : m_islands)
        kept = std::max(kept, island.span.end);
    const auto mode = resume ? QIODevice::ExistingOnly : QIODevice::Truncate;
    if (!m_file.open(QIODevice::ReadWrite | QIODevice::Unbuffered | mode) || (resume && !m_file.resize(kept)))
        return BodyFault(lastFault(m_file.fileName()));
    return {};
}

Result<void, BodyFault> WorkingFile::write(const QByteArray& data)
{
    m_islands.clear();
    if (m_wireHasher)
        m_wireHasher->add(data);
    if (!m_inflater)
        return append(data);

    Result<void, BodyFault> result;
    const bool sound = m_inflater->add(
        data, [&](const QByteArray& piece) { return m_facts.staysPacked || bool(result = append(piece)); });
    if (!sound)
        return BodyFault(Failure(ErrorKind::Truncated, Tr::tr("The file came compressed, and could not be unpacked.")));
    return m_facts.staysPacked ? append(data) : result;
}

Result<void, BodyFault> WorkingFile::writeAt(qint64 offset, const QByteArray& data)
{
    if (auto written = put(offset, data); !written)
        return written;
    if (offset == size()) {
        if (m_wireHasher)
            m_wireHasher->add(data);
        absorb(data);
    } else {
        auto island = std::ranges::find(m_islands, offset, [](const Island& each) { return each.span.end; });
        if (island == m_islands.end())
            island = m_islands.insert(island, {{offset, offset}, Hasher()});
        island->hasher.add(data);
        island->span.end += data.size();
    }
    if (!absorbIslands(readBackPace * data.size()))
        return BodyFault(lastFault(m_file.fileName()));
    noteWritten(data.size());
    return {};
}

Result<void, BodyFault> WorkingFile::append(const QByteArray& data)
{
    if (auto written = put(size(), data); !written)
        return written;
    absorb(data);
    noteWritten(data.size());
    return {};
}

Result<void, BodyFault> WorkingFile::put(qint64 offset, const QByteArray& data)
{
    if (offset + data.size() > m_sizeLimit)
        return BodyFault(tooLarge(m_sizeLimit));
    if (!m_file.isOpen())
        return BodyFault(StorageFault{StorageFault::Kind::Other, Tr::tr("%1 is not open.").arg(m_file.fileName())});
    if ((m_file.pos() != offset && !m_file.seek(offset)) || m_file.write(data) != data.size()) {
        const StorageFault fault = lastFault(m_file.fileName());
        // A later write that succeeded would leave a gap.
        m_file.close();
        return BodyFault(fault);
    }
    return {};
}

void WorkingFile::noteWritten(qint64 bytes)
{
    m_sinceCheckpoint += bytes;
    if (m_sinceCheckpoint < std::clamp(size() / 8, leastCheckpointGap, mostCheckpointGap))
        return;
    m_sinceCheckpoint = 0;
    if (isResumable())
        writeCheckpoint();
    // What has yet to be read back should stay in memory.
    if (m_file.seek(size()))
        startWriteback(m_file);
}

bool WorkingFile::read(ByteSpan span, const std::function<void(const QByteArray&)>& take)
{
    if (!m_file.seek(span.begin))
        return false;
    while (span.size() > 0) {
        const QByteArray piece = m_file.read(std::min(span.size(), readBackSize));
        if (piece.isEmpty())
            return false;
        take(piece);
        span.begin += piece.size();
    }
    return true;
}

/// Hashes up to `most` bytes of the islands that the hashed part has reached. False if they cannot be read.
bool WorkingFile::absorbIslands(qint64 most)
{
    const auto take = [this](const QByteArray& piece) {
        if (m_wireHasher)
            m_wireHasher->add(piece);
        absorb(piece);
    };
    for (const qint64 limit = size() + most;;) {
        std::erase_if(m_islands, [this](const Island& island) { return island.span.end <= size(); });
        const auto reached =
            std::ranges::find_if(m_islands, [this](const Island& island) { return island.span.begin <= size(); });
        if (reached == m_islands.end() || size() >= limit)
            return true;
        if (!read({size(), std::min(reached->span.end, limit)}, take))
            return false;
    }
}

void WorkingFile::absorb(const QByteArray& data)
{
    m_hasher.add(data);
    m_sample.size += data.size();
    if (m_sample.head.size() < ContentSample::headSize)
        m_sample.head += data.left(ContentSample::headSize - m_sample.head.size());
    if (data.size() >= ContentSample::tailSize || m_sample.tail.isEmpty())
        m_sample.tail = data;
    else
        m_sample.tail = m_sample.tail.right(ContentSample::tailSize - data.size()).append(data);
}

std::optional<BodyFault> WorkingFile::checkChecksum()
{
    if (!m_facts.checksum)
        return std::nullopt;
    QByteArray digest = m_wireHasher ? m_wireHasher->digest() : m_hasher.digest();
    if (!m_wireHasher && m_facts.checksum->algorithm != HashAlgorithm::Sha256) {
        const auto whole = hashFile(m_file.fileName(), m_facts.checksum->algorithm);
        if (!whole)
            return whole.error();
        digest = *whole;
    }
    if (digest == m_facts.checksum->digest)
        return std::nullopt;
    // Whatever compressed the file on the way may have left the checksum of the plain one.
    if (m_facts.encoded) {
        const auto plain = hashFile(m_file.fileName(), m_facts.checksum->algorithm);
        if (plain && *plain == m_facts.checksum->digest)
            return std::nullopt;
    }
    return Failure(ErrorKind::ChecksumMismatch, Tr::tr("The file does not match the checksum that the vendor gave."));
}

Result<WholeBody, BodyFault> WorkingFile::finish()
{
    if (!absorbIslands(m_facts.total.value_or(0) - size()))
        return BodyFault(lastFault(m_file.fileName()));
    if (m_inflater && !m_inflater->isComplete())
        return BodyFault(Failure(ErrorKind::Truncated, Tr::tr("The file came compressed, and its end was missing.")));
    if (m_facts.total && *m_facts.total != size()) {
        return BodyFault(
            Failure(ErrorKind::Truncated,
                    Tr::tr("The vendor stated %L1 bytes, but %L2 arrived.").arg(*m_facts.total).arg(size())));
    }
    // A share may report a full disk only now.
    const qint64 sizeOnDisk = m_file.size();
    m_file.close();
    if (m_file.error() != QFile::NoError)
        return BodyFault(lastFault(m_file.fileName()));
    if (sizeOnDisk != size()) {
        return BodyFault(StorageFault{StorageFault::Kind::Full,
                                      Tr::tr("%1 is shorter than what was written to it.").arg(m_file.fileName())});
    }
    if (const auto fault = checkChecksum())
        return *fault;
    if (std::exchange(m_hasCheckpoint, false))
        QFile::remove(checkpointPath());

    WholeBody body{QString::fromLatin1(m_hasher.digest().toHex()), m_sample};
    body.sample.tail = m_sample.tail.right(ContentSample::tailSize);
    return body;
}

void WorkingFile::suspend()
{
    if (!isResumable())
        return discard();
    m_file.close();
    writeCheckpoint();
}

void WorkingFile::discard()
{
    m_file.remove();
    forget();
}

void WorkingFile::forget()
{
    if (std::exchange(m_hasCheckpoint, false))
        QFile::remove(checkpointPath());
    m_hasher = Hasher();
    m_sample = {};
    m_islands.clear();
    m_facts = {};
}

} // namespace pulldesk
