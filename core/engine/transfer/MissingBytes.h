#pragma once

#include "core/archive/WorkingFile.h"

namespace pulldesk {

/// The parts of a file that have yet to come.
class MissingBytes
{
public:
    /// All from `first` to `total`, but for the `islands`.
    MissingBytes(qint64 first, qint64 total, const QList<ByteSpan>& islands);

    /// Notes that `span` has come, and returns the parts of it that were missing.
    QList<ByteSpan> take(ByteSpan span);

    /// In order. No two touch.
    const QList<ByteSpan>& spans() const { return m_spans; }
    qint64 count() const;
    /// The first missing bytes at or after `offset`. Empty, and at the file's end, if there are none.
    ByteSpan from(qint64 offset) const;

private:
    QList<ByteSpan> m_spans;
    qint64 m_total;
};

} // namespace pulldesk
