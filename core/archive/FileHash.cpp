#include "core/archive/FileHash.h"

#include "core/archive/Hasher.h"

#include <QFileInfo>

namespace pulldesk {

StorageResult readInPieces(const QString& path, qint64 most, const std::function<bool(const QByteArray&)>& take)
{
    constexpr qint64 pieceSize = qint64(1) << 20;
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
        return lastFault(path);
    for (qint64 left = most < 0 ? file.size() : most; left > 0;) {
        QByteArray piece(std::min(left, pieceSize), Qt::Uninitialized);
        const qint64 count = file.read(piece.data(), piece.size());
        if (count < 0)
            return lastFault(path);
        piece.truncate(count);
        if (count == 0 || !take(piece))
            break;
        left -= count;
    }
    return {};
}

Result<QByteArray, StorageFault> hashFile(const QString& path, HashAlgorithm algorithm)
{
    Hasher hasher(algorithm);
    const auto read = readInPieces(path, -1, [&](const QByteArray& piece) {
        hasher.add(piece);
        return true;
    });
    if (!read)
        return read.error();
    return hasher.digest();
}

Result<bool, StorageFault> compareContent(const QString& path, qint64 size, const QString& sha256)
{
    if (const QFileInfo info(path); !info.isFile() || info.size() != size)
        return false;
    const auto digest = hashFile(path);
    if (!digest)
        return digest.error();
    return digest->toHex() == sha256.toLatin1();
}

bool hasContent(const QString& path, qint64 size, const QString& sha256)
{
    const auto same = compareContent(path, size, sha256);
    return same && *same;
}

Result<std::optional<FileStamp>, StorageFault> stampOrDenial(const QString& path)
{
    const auto stamp = stampOf(path);
    const auto opened = stamp ? StorageResult() : readInPieces(path, 0, {});
    if (!opened && opened.error().kind == StorageFault::Kind::Denied)
        return opened.error();
    return stamp;
}

QByteArray shortHash(const QString& text)
{
    Hasher hasher;
    hasher.add(text.toUtf8());
    return hasher.digest().left(4).toHex();
}

} // namespace pulldesk
