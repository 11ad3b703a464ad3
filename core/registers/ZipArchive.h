#pragma once

#include "core/domain/Result.h"

#include <QByteArray>

#include <functional>
#include <memory>

struct zip;

namespace pulldesk {

class XmlReader;

/// A zip file in memory whose parts are XML. No more than limits::unzippedBytes are unpacked in all.
class ZipArchive
{
public:
    using ElementHandler = std::function<Result<void>(XmlReader&)>;

    static Result<ZipArchive> open(const QByteArray& bytes);

    bool contains(const QString& part) const;

    /// Hands over the bytes of a part in pieces, for as long as `handle` returns true. This is many times quicker than
    /// readElements(), to which it leaves all faults and the counting against the limit.
    void skim(const QString& part, const std::function<bool(const QByteArray&)>& handle) const;

    /// Streams a part, and calls `handle` at the start of each element that an earlier call has not read past.
    Result<void> readElements(const QString& part, const ElementHandler& handle);

private:
    ZipArchive(QByteArray bytes, zip* archive);
    qint64 mostBytes() const;
    quint64 bytesLeft() const;

    QByteArray m_bytes; // libzip reads from these.
    std::unique_ptr<zip, void (*)(zip*)> m_archive;
    qint64 m_unzipped = 0;
};

Error damagedWorkbook(const QString& detail);

} // namespace pulldesk
