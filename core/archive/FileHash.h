#pragma once

#include "core/archive/FileSystem.h"
#include "core/domain/Checksum.h"

#include <functional>

namespace pulldesk {

/// Hands `take` the first `most` bytes of a file, or all for a negative `most`, piece by piece, until it returns false.
StorageResult readInPieces(const QString& path, qint64 most, const std::function<bool(const QByteArray&)>& take);

Result<QByteArray, StorageFault> hashFile(const QString& path, HashAlgorithm algorithm = HashAlgorithm::Sha256);

/// Whether the file has exactly this size and this SHA-256, given in hex.
Result<bool, StorageFault> compareContent(const QString& path, qint64 size, const QString& sha256);
/// The same, where a file that cannot be read does not have it.
bool hasContent(const QString& path, qint64 size, const QString& sha256);

/// As stampOf(), but a file in a folder that may not be read does not pass for a missing one.
Result<std::optional<FileStamp>, StorageFault> stampOrDenial(const QString& path);

/// Eight hex digits that stand for `text` in a file name or a row.
QByteArray shortHash(const QString& text);

} // namespace pulldesk
